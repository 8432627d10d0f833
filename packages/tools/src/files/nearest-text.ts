import { headOf } from '@terno/internal/text';

const MAX_COMPARED_LINES = 12;
const MAX_SHOWN_LINES = 30;
const MAX_LINE_LENGTH = 400;
const MAX_FILE_LENGTH = 2_000_000;
const LEAST_LIKENESS = 0.5;

/** The lines of `text` that are most like `wanted`, with their numbers. Undefined if none are much like it. */
export function nearestText(text: string, wanted: string): string | undefined {
  if (text.length > MAX_FILE_LENGTH) return undefined;
  const lines = text.split(/\r\n?|\n/);
  const wantedLines = wanted.trim().split(/\r\n?|\n/);
  // Blank lines are passed over on both sides, since they are what a model most often adds or drops.
  const filled = lines.flatMap((line, index) => (line.trim() ? [{ index, pairs: pairsOf(line) }] : []));
  const sought = wantedLines.filter((line) => line.trim()).map(pairsOf);
  const compared = sought.slice(0, MAX_COMPARED_LINES);
  const weight = compared.reduce((sum, pairs) => sum + pairs.size, 0);

  let best = { at: -1, score: LEAST_LIKENESS * weight };
  for (let at = 0; at < filled.length; at++) {
    const score = compared.reduce((sum, pairs, by) => sum + pairs.size * likeness(pairs, filled[at + by]?.pairs), 0);
    if (score > best.score) best = { at, score };
  }
  const window = best.at < 0 ? [] : filled.slice(best.at, best.at + sought.length);
  const [first, last] = [window[0]?.index, window.at(-1)?.index];
  if (first === undefined || last === undefined) return undefined;
  return lines
    .slice(first, Math.min(last + 1, first + MAX_SHOWN_LINES))
    .map((line, by) => {
      const shown = line.length > MAX_LINE_LENGTH ? `${headOf(line, MAX_LINE_LENGTH)} [cut]` : line;
      return `${first + by + 1}\t${shown}`;
    })
    .join('\n');
}

/** The number of the line at each of these rising positions. */
export function lineNumbersAt(text: string, positions: readonly number[]): number[] {
  const lineEnd = text.includes('\n') ? '\n' : '\r';
  let line = 1;
  let next = text.indexOf(lineEnd);
  return positions.map((position) => {
    for (; next >= 0 && next < position; next = text.indexOf(lineEnd, next + 1)) line++;
    return line;
  });
}

function pairsOf(line: string): Set<string> {
  const squeezed = `${line.replace(/\s+/g, '').slice(0, MAX_LINE_LENGTH)} `;
  return new Set(Array.from({ length: squeezed.length - 1 }, (_, at) => squeezed.slice(at, at + 2)));
}

/** From 0 to 1. What is sought may be only a part of a line, so what else the line holds counts for little. */
function likeness(sought: Set<string>, line: Set<string> | undefined): number {
  if (!line) return 0;
  let shared = 0;
  for (const pair of sought) if (line.has(pair)) shared++;
  return shared / (sought.size + (line.size - shared) / 4);
}
