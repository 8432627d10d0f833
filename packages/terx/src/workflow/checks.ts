import { z } from 'zod';
import { text } from './target.js';

/** The methods that a check may call. Each only reads. */
export const METHODS = [
  ...[
    'querySelector',
    'querySelectorAll',
    'getElementById',
    'getElementsByClassName',
    'getElementsByTagName',
    'closest',
    'matches',
    'checkVisibility',
  ],
  ...['getAttribute', 'hasAttribute', 'getBoundingClientRect', 'contains', 'getItem'],
  ...['includes', 'indexOf', 'startsWith', 'endsWith', 'trim', 'toLowerCase', 'toUpperCase'],
  ...['replace', 'replaceAll', 'split', 'slice', 'at', 'test', 'match', 'join'],
] as const;
/** Their second operand is worked out for each item of the first. */
export const LIST_METHODS = ['some', 'every', 'filter', 'find', 'map'] as const;
export const FUNCTIONS = ['Number', 'String', 'Boolean', 'parseFloat', 'parseInt', 'getComputedStyle'] as const;
export const OPERATORS = [
  '===',
  '!==',
  '==',
  '!=',
  '<',
  '<=',
  '>',
  '>=',
  '+',
  '-',
  '*',
  'in',
  '&&',
  '||',
  '??',
] as const;
const OTHERS = [
  ...['text', 'number', 'regexp', 'true', 'false', 'null', 'undefined'],
  ...['window', 'item', 'get', 'list', 'if', '!', 'typeof', 'decodeURIComponent'],
] as const;

export const MAX_CHECK_SIZE = 300;

const op = z.enum([...METHODS, ...LIST_METHODS, ...FUNCTIONS, ...OPERATORS, ...OTHERS]);

/**
 * A question about the page that a script waited on, as data. It can read properties and compare them. It can't assign,
 * or call anything that is not listed here, so a recording still holds no script.
 */
export interface Check {
  op: z.infer<typeof op>;
  of?: Check[];
  /** A literal's template. */
  text?: string;
  /** For `get`: the property's name. For `regexp`: its flags. For a list method and its `item`: the item's name. */
  attribute?: string;
  /** It gives undefined when its first operand is missing. */
  optional?: boolean;
}

export const checkSchema: z.ZodType<Check> = z.lazy(() =>
  z.strictObject({
    op,
    of: z.array(checkSchema).max(MAX_CHECK_SIZE).optional(),
    text: text.optional(),
    attribute: text.optional(),
    optional: z.boolean().optional(),
  }),
);

/** In the manner of JavaScript, for messages. What only tidies a text is left out. */
export function describeCheck({ op, of = [], text = '', attribute }: Check): string {
  const [first, ...rest] = of.map(describeCheck);
  if (op === 'text') return JSON.stringify(text);
  if (op === 'number') return text;
  if (op === 'list' || op === 'trim' || (op === 'replace' && of[1]?.text === '\\s+')) return first ?? '';
  if (op === 'regexp') return `/${text}/`;
  if (op === 'get') return first === 'window' ? `${attribute}` : `${first}.${attribute}`;
  if (op === '!') return `not (${first})`;
  if (OPERATORS.some((each) => each === op)) return `${first} ${op} ${rest[0]}`;
  if ([...METHODS, ...LIST_METHODS].some((each) => each === op)) return `${first}.${op}(${rest.join(', ')})`;
  return first === undefined ? op : `${op}(${[first, ...rest].join(', ')})`;
}
