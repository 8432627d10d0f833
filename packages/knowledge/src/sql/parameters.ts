import { TernoError } from '@terno/protocol';
import type { SyntaxRules } from '../engines/syntax-rules.js';
import { refusal, type Token } from './tokens.js';

const MAX_PARAMS = 10_000;

export interface Numbered {
  /** Each parameter is in the engine's spelling, and its `text` is its place in the caller's list, from 0. */
  tokens: Token[];
  /** The places of the values that the engine is to be given, in its order. */
  order: number[];
}

/** Reads `$1`, and `?` where the engine has it. Each of the `count` values must be used. */
export function numberParameters(tokens: readonly Token[], count: number, syntax: SyntaxRules): Numbered {
  if (count > MAX_PARAMS) throw refusal(`there are more than ${MAX_PARAMS} params.`);
  const marks = tokens.flatMap(({ kind, raw }) => (kind === 'parameter' ? [raw] : []));
  if (marks.includes('?') && marks.some((mark) => mark !== '?'))
    throw refusal('? and $1 are mixed. Write $1, $2, ... throughout.');
  const places: number[] = [];
  const numbered = tokens.map((token): Token => {
    if (token.kind !== 'parameter') return token;
    if (!/^(\?|[$?][1-9]\d*)$/.test(token.raw))
      throw refusal(`the parameter ${token.raw} has no value. Write $1, $2, ... and pass the values in params.`);
    const place = token.raw === '?' ? places.length : Number(token.raw.slice(1)) - 1;
    if (place >= count)
      throw refusal(`there is no value for the parameter ${token.raw}. Pass it in params, which has ${count}.`);
    places.push(place);
    return { ...token, raw: syntax.placeholder === '?' ? '?' : `$${place + 1}`, text: String(place) };
  });
  const used = new Set(places);
  const all = Array.from({ length: count }, (_, place) => place);
  const unused = all.find((place) => !used.has(place));
  if (unused !== undefined)
    throw new TernoError('invalid_input', `The statement doesn't use $${unused + 1}. Write it there, with no quotes.`);
  return { tokens: numbered, order: syntax.placeholder === '?' ? places : all };
}
