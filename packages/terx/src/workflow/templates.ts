import { Stop } from './report.js';
import { mapTemplates } from './steps.js';

export type Variables = ReadonlyMap<string, string>;

export const VARIABLE_NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;
/** `{{{{` stands for a literal `{{`. */
const TOKEN =
  /\{\{\{\{|\{\{\s*([\p{L}_][\p{L}\p{N}_.-]*)(?:\|(lower|upper|part \d+\/\d+|chars \d+-\d+\/\d+))?\s*\}\}/gu;

export function escapeTemplate(text: string): string {
  return text.replaceAll('{{', '{{{{');
}

export function variablesIn(value: unknown): string[] {
  const names = new Set<string>();
  mapTemplates(value, (template) => {
    if (!template.includes('{{')) return template;
    for (const [, name] of template.matchAll(TOKEN)) if (name) names.add(name);
    return template;
  });
  return [...names];
}

/** Changes the text between a template's placeholders. */
export function mapLiterals(template: string, change: (literal: string) => string): string {
  let result = '';
  let position = 0;
  for (const { 0: token, index } of template.matchAll(TOKEN)) {
    result += change(template.slice(position, index)) + token;
    position = index + token.length;
  }
  return result + change(template.slice(position));
}

export function requireVariables(value: unknown, variables: Variables): void {
  const missing = variablesIn(value).filter((name) => !variables.has(name));
  if (missing.length > 0) throw new Stop('missing_variable', `Pass a value for ${missing.join(', ')} in "variables".`);
}

/** Fills in every template. A value stays one value: it is encoded for a URL or a selector, and is never filled in itself. */
export function fill<Value>(value: Value, variables: Variables): Value {
  requireVariables(value, variables);
  return mapTemplates(value, (template, field) => {
    if (!template.includes('{{')) return template;
    const filled = template.replace(
      TOKEN,
      (token, name: string | undefined, filter: string | undefined, offset: number) => {
        if (name === undefined) return '{{';
        const text = derive(name, variables.get(name) as string, filter);
        if (field === 'url' && offset > 0) return encodeForUrl(name, text, template.slice(0, offset));
        return field === 'selectorExists' && template !== token ? encodeForSelector(text) : text;
      },
    );
    const mayBeEmpty = field === 'text' || field === 'option' || template.trim() === '';
    if (filled.trim() === '' && !mayBeEmpty) {
      throw new Stop('missing_variable', `${template} is empty, and would match anything. Pass a value for it.`);
    }
    return filled;
  });
}

/** The runs of letters and digits in a value, such as a date's day, month and year. */
export function partsOf(value: string): string[] {
  return value.match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** `part 2/3` is the second of three parts, and `chars 1-2/6` the first two of six characters. */
function derive(name: string, value: string, filter: string | undefined): string {
  if (filter === undefined) return value;
  if (filter === 'lower') return value.toLowerCase();
  if (filter === 'upper') return value.toUpperCase();
  const numbers = (filter.match(/\d+/g) as string[]).map(Number);
  const [unit, pieces] = filter.startsWith('part') ? ['parts', partsOf(value)] : ['characters', Array.from(value)];
  const count = numbers.pop();
  if (pieces.length !== count)
    throw new Stop('invalid_variable', `${name} goes into boxes that take ${count} ${unit}, and has ${pieces.length}.`);
  return pieces.slice((numbers[0] as number) - 1, numbers.at(-1)).join('');
}

/** The text of a template that is no placeholder, piece by piece. */
export function literalsIn(template: string): string[] {
  const literals: string[] = [];
  mapLiterals(template, (literal) => {
    literals.push(literal);
    return literal;
  });
  return literals;
}

function encodeForUrl(name: string, text: string, before: string): string {
  if (!/[?#]/.test(before) && /^\.{0,2}$/.test(text)) {
    throw new Stop('invalid_url', `The value of ${name} is empty or only dots, and would lead to another path.`);
  }
  return encodeURIComponent(text.toWellFormed());
}

function encodeForSelector(text: string): string {
  return text.replace(/^\d|[^\w\u0080-\uffff]/g, (character) => `\\${character.charCodeAt(0).toString(16)} `);
}
