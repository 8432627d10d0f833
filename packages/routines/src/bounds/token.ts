/**
 * One piece of a call. Only values may differ from run to run.
 * - `syntax`, `program`: an operator, an argument's name, the word that a command starts with
 * - `word`: a command's argument; `path`: one that names a file; `target`: a file that is written
 * - `name`, `number`, `string`: in a query or in code
 * - `text`, `json`: another tool's argument
 */
export interface Token {
  kind: 'syntax' | 'program' | ValueKind;
  text: string;
}

export const VALUE_KINDS = ['word', 'path', 'target', 'name', 'number', 'string', 'text', 'json'] as const;
export type ValueKind = (typeof VALUE_KINDS)[number];

export const syntax = (text: string): Token => ({ kind: 'syntax', text });

export function isValue(token: Token): token is Token & { kind: ValueKind } {
  return token.kind !== 'syntax' && token.kind !== 'program';
}

export function isArgument({ kind }: Pick<Token, 'kind'>): boolean {
  return kind === 'word' || kind === 'path' || kind === 'target';
}

/** As a routine's file has it. No value can be taken for syntax. */
export function keyOf({ kind, text }: Token): string {
  return kind === 'syntax' ? `<${text}>` : text.replace(/^[<\\]/, '\\$&');
}
