import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { escapeRegExp } from '../text.js';
import { type Condition, conditionSchema } from './steps.js';
import { VARIABLE_NAME, type Variables } from './templates.js';

export const sideEffectSchema = z.enum(['read_only', 'mutating', 'destructive']);
export type SideEffect = z.infer<typeof sideEffectSchema>;

export const constantsSchema = z.union([z.boolean(), z.array(z.string().max(10_000)).max(1000)]);
export type Constants = z.infer<typeof constantsSchema>;

export interface ContractOptions {
  /** What the workflow does. With the scope, it names the cache entry, so keep variables' values out of it. */
  task: string;
  /** The tenant, account and environment that a recording is good for. */
  scopeId: string;
  /** Default: `mutating`. */
  sideEffect?: SideEffect;
  variables?: Record<string, string | number | boolean | undefined>;
  /** Must hold before the first step. Without both conditions a run is never stored. */
  precondition?: Condition;
  /** Must become true through the steps. */
  postcondition?: Condition;
  /** The path where a run may start, with `*`, `**` or `:name` for what varies. Default: the path where it was recorded. */
  routePattern?: string;
  /** Default: 1. */
  workflowVersion?: number;
  /** Default: a day. */
  ttlSeconds?: number;
  /** How long to wait for each target or condition. Default: 10 seconds. */
  timeoutMs?: number;
  /** `record` always runs cold, and `replay` never does. Default: `auto`. */
  mode?: 'auto' | 'record' | 'replay';
  /** With `page`, the callback drives the page with its own library, and Terx records what happens. */
  capture?: 'page';
  /** Your word that these texts, or what these controls are set to, are the same whatever the variables are. `true` is all. */
  constants?: Constants;
  /** Where downloads are put. Default: `.terx/downloads`. */
  downloadDir?: string;
  /** A run that stops leaves a page there, with its steps and a screenshot. */
  reportDir?: string;
}

const name = z
  .string()
  .max(2000)
  .refine((value) => value.trim() !== '', 'must not be empty');
const variableValue = z.union([z.string().max(1_000_000), z.number(), z.boolean()]).nullish();

const contractSchema = z.strictObject({
  task: name,
  scopeId: name,
  sideEffect: sideEffectSchema.default('mutating'),
  variables: z
    .record(z.string(), variableValue)
    .refine((all) => Object.keys(all).every((key) => VARIABLE_NAME.test(key)), 'names are letters, digits, _ and -')
    .default({})
    .transform(
      (all): Variables =>
        new Map(Object.entries(all).flatMap(([key, value]) => (value == null ? [] : [[key, String(value)]]))),
    ),
  precondition: conditionSchema.default({}),
  postcondition: conditionSchema.default({}),
  routePattern: name.regex(/^[/*]/, 'must be a path, such as "/team/*"').optional(),
  workflowVersion: z.int().min(0).default(1),
  ttlSeconds: z.number().positive().max(1e10).default(86_400),
  timeoutMs: z.number().positive().max(3_600_000).default(10_000),
  mode: z.enum(['auto', 'record', 'replay']).default('auto'),
  capture: z.literal('page').optional(),
  constants: constantsSchema.optional(),
  downloadDir: name.optional(),
  reportDir: name.optional(),
});

export type Contract = z.infer<typeof contractSchema> & {
  /** Confines uploads, where the steps come from a client. */
  uploadDir?: string;
  /** The variables that a saved workflow declares as secrets. */
  secrets?: string[];
};

export function parseInput<Output>(schema: z.ZodType<Output>, value: unknown, what: string): Output {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new TernoError('invalid_input', `Invalid ${what}. ${problems.join('; ')}.`);
}

export function parseContract(options: ContractOptions): Contract {
  return parseInput(contractSchema, options, 'workflow options');
}

export function isEmpty(condition: Condition): boolean {
  return Object.values(condition).every((value) => value === undefined);
}

/** A pattern is held against the path; one that has a `?` or `#` is held against the query and hash too. */
export function matchesRoute(pattern: string, url: URL): boolean {
  if (pattern === '*') return true;
  const source = pattern
    .split(/(\*+|(?<=\/):\w+)/)
    .map((piece, index) => (index % 2 === 0 ? escapeRegExp(piece) : piece.startsWith('**') ? '.*' : '[^/]*'))
    .join('');
  const route = url.pathname + (pattern.includes('?') ? url.search : '') + (pattern.includes('#') ? url.hash : '');
  const matcher = new RegExp(`^${source.replace(/\\\/$/, '')}/?$`);
  return matcher.test(route) || matcher.test(decodeLeniently(route));
}

export function decodeLeniently(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}
