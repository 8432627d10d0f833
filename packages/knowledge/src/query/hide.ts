import type { Rows, Value } from '../engines/dialect.js';
import { isCoarse } from '../privacy/coarse.js';
import { MASK, maskSecrets, redact } from '../privacy/patterns.js';
import { AGE, CLEAN, DOMAIN, isOnly, SECRET, type Taint } from '../privacy/taint.js';
import type { Tokens } from '../privacy/token-store.js';
import { expandTokens, holdsToken } from '../privacy/token-text.js';
import type { PersonalValues, QueryResult } from './query-result.js';

export interface Hiding {
  taintAt(row: number, column: number): Taint;
  /** The values of the tokens that were bound. An ordinary column that was compared with one would give it away. */
  bound: readonly Value[];
}

/** Shorter values are found inside others by chance. */
const MIN_ECHO_LENGTH = 4;

export async function hide(result: Rows, hiding: Hiding, mode: PersonalValues, store?: Tokens): Promise<QueryResult> {
  if (mode === 'real') return replaceIn(result, hiding, undefined);
  const found = new Set<Value>();
  const masked = replaceIn(result, hiding, (value) => {
    found.add(value);
    return MASK;
  });
  if (mode === 'masked' || !store || found.size === 0) return masked;
  const tokens = await store.tokensFor(found);
  // A token inside a link is never revealed, so a value that has one there gets a token as a whole.
  const linked = new Set<Value>();
  const tokenFor = (value: Value): string => (value === '' ? '' : (tokens.get(String(value)) ?? MASK));
  const replaced = replaceIn(result, hiding, tokenFor);
  const wholes = new Map<Value[], number[]>();
  for (const [rowAt, row] of replaced.rows.entries()) {
    for (const [at, cell] of row.entries()) {
      if (typeof cell !== 'string' || !holdsToken(expandTokens(cell, () => ''))) continue;
      row[at] = withoutSecrets(result.rows[rowAt]?.[at] ?? '');
      linked.add(row[at]);
      wholes.set(row, [...(wholes.get(row) ?? []), at]);
    }
  }
  if (linked.size > 0) for (const [text, token] of await store.tokensFor(linked)) tokens.set(text, token);
  for (const [row, places] of wholes) for (const at of places) row[at] = tokenFor(row[at] ?? '');
  return replaced;
}

function withoutSecrets(value: Value): Value {
  return typeof value === 'string' ? maskSecrets(value) : value;
}

/** With no `replace`, personal values stay. */
function replaceIn(
  result: Rows,
  { taintAt, bound }: Hiding,
  replace: ((value: Value) => string) | undefined,
): QueryResult {
  const texts = new Set(bound.map(String));
  const echoes = [...texts].filter((text) => text.length >= MIN_ECHO_LENGTH);
  const hidden = result.columns.map((_, at) => {
    const taint = taintAt(0, at);
    return replace ? taint !== CLEAN && !isOnly(taint, AGE | DOMAIN) : (taint & SECRET) !== 0;
  });
  const cell = (value: Value, taint: Taint, at: number): Value => {
    if (value === null) return null;
    if (taint & SECRET) {
      hidden[at] = true;
      return MASK;
    }
    if (!replace) return withoutSecrets(value);
    if (taint !== CLEAN && !isCoarse(value, taint)) {
      hidden[at] = true;
      return replace(withoutSecrets(value));
    }
    const text = String(value);
    const isEcho = echoes.some((echo) => text.includes(echo)) || (typeof value === 'string' && texts.has(text));
    if (isEcho) return replace(withoutSecrets(value));
    return typeof value === 'string' ? redact(value, replace) : value;
  };
  const rows = result.rows.map((row, rowAt) => row.map((value, at) => cell(value, taintAt(rowAt, at), at)));
  return { ...result, rows, masked: result.columns.filter((_, at) => hidden[at]) };
}
