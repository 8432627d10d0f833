import { applyFilter, FILTER } from './filters.js';
import { Stop } from './report.js';
import { mapTemplates } from './steps.js';

export type Variables = ReadonlyMap<string, string>;

export const VARIABLE_NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;
/** `{{{{` stands for a literal `{{`. */
const TOKEN = new RegExp(String.raw`\{\{\{\{|\{\{\s*([\p{L}_][\p{L}\p{N}_.-]*)(?:\|(${FILTER}))?\s*\}\}`, 'gu');

export function escapeTemplate(text: string): string {
  return text.replaceAll('{{', '{{{{');
}

/** The text of a template that has no variable in it. */
export function literalOf(template: string): string {
  return template.replaceAll('{{{{', '{{');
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
        const text = applyFilter(name, variables.get(name) as string, filter);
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
