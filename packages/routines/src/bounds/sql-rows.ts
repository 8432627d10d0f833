import { keyOf, type Token } from './token.js';

const LITERAL = '<?>';
const WRITES = /^(insert|replace|update|delete)$/;
/** Between statements, around an embedded script, and at a tool's next argument. */
const BOUNDARY = /^<([;«»}]|\w+:)>$/;
const MISSING = new Map([
  ['null', 'null'],
  ['nan', 'NaN'],
  ['undefined', 'undefined'],
]);

/** Like stretches of `width` tokens, with one mark between each two. */
interface Run {
  start: number;
  width: number;
  count: number;
}

/** What a query has in place of a value that is missing, as JavaScript spells it. */
export function missingValueOf({ kind, text }: Token): string | undefined {
  return kind === 'name' ? MISSING.get(text) : undefined;
}

/**
 * Splits a call that writes many rows, by `VALUES (...), (...)` or by like statements, into the calls that would write one
 * each. Each is a list of places in `tokens`, and all are as long. Any other call is its own only row.
 */
export function rowsOf(tokens: readonly Token[]): number[][] {
  const runs = runsIn(
    tokens.map((token) => (/^(string|number)$/.test(token.kind) || missingValueOf(token) ? LITERAL : keyOf(token))),
  );
  return Array.from({ length: Math.max(1, ...runs.map(({ count }) => count)) }, (_, row) => {
    const places: number[] = [];
    const add = (from: number, to: number): void => {
      for (let place = from; place < to; place++) places.push(place);
    };
    let at = 0;
    for (const { start, width, count } of runs) {
      const own = start + Math.min(row, count - 1) * (width + 1);
      add(at, start);
      add(own, own + width);
      at = start + count * (width + 1) - 1;
    }
    add(at, tokens.length);
    return places;
  });
}

export function tokensByRow(tokens: readonly Token[]): Token[][] {
  return rowsOf(tokens).map((places) => places.map((place) => tokens[place] as Token));
}

function runsIn(keys: readonly string[]): Run[] {
  const runs: Run[] = [];
  const isBoundary = (at: number): boolean => BOUNDARY.test(keys[at] ?? '<;>');
  for (let start = 0; start < keys.length; start++) {
    const isStatement = WRITES.test(keys[start] ?? '') && isBoundary(start - 1);
    if (!isStatement && !(keys[start] === '<(>' && keys[start - 1] === 'values')) continue;
    let width = 1;
    for (let depth = 1; start + width < keys.length && (isStatement ? !isBoundary(start + width) : depth > 0); width++)
      depth += Number(keys[start + width] === '<(>') - Number(keys[start + width] === '<)>');
    const first = keys.slice(start, start + width);
    const repeatsAt = (at: number): boolean =>
      keys[at - 1] === (isStatement ? '<;>' : '<,>') &&
      first.every((key, offset) => key === keys[at + offset]) &&
      (!isStatement || isBoundary(at + width));
    let count = 1;
    while (repeatsAt(start + count * (width + 1))) count++;
    if (count === 1) continue;
    runs.push({ start, width, count });
    start += count * (width + 1) - 2;
  }
  return runs;
}
