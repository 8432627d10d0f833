import { createReadStream } from 'node:fs';
import { decodeText } from '@terno/internal/files/decode-text';
import { foldText, queryTerms } from '@terno/internal/ranking/terms';

const PASSAGE_BYTES = 1500;
/** Past this many distinct sets of matched terms, only passages with a rare term are still kept. */
const MAX_GROUPS = 1000;

interface Passage {
  /** From 1, as is `line`. */
  number: number;
  line: number;
  bytes: Buffer;
}

/** As many passages as fit, from number `first` on. */
export async function passagesFrom(path: string, first: number, budget: number, signal: AbortSignal): Promise<string> {
  const kept: Passage[] = [];
  let total = 0;
  for await (const passage of passagesOf(path, signal)) {
    if (kept.length === countFor(budget)) return `${render(kept)}\n[continues at passage ${passage.number}]`;
    total = passage.number;
    if (total >= first) kept.push(passage);
  }
  return kept.length > 0 ? `${render(kept)}\n[end]` : `There is no passage ${first}: the last is ${total}.`;
}

/**
 * The passages that share the rarest words with `query`, in the file's order. With `ends`, the first and last are
 * always among them. One pass, in bounded memory: passages with the same words score alike, so few of each are kept.
 */
export async function relevantPassages(
  path: string,
  { query, budget, ends, signal }: { query: string; budget: number; ends: boolean; signal: AbortSignal },
): Promise<string> {
  const count = countFor(budget);
  const terms = queryTerms(query).map((text) => ({
    text: foldText(text).replace(/(?<=[a-z]{4})(?:ing|e[ds]|s)$/, ''),
    passages: 0,
  }));
  const groups = new Map<string, { matched: typeof terms; passages: Passage[] }>();
  const opening: Passage[] = [];
  let last: Passage | undefined;
  for await (const passage of passagesOf(path, signal)) {
    last = passage;
    if (opening.length < count) opening.push(passage);
    const text = folded(passage.bytes);
    const matched = terms.filter((term) => text.includes(term.text));
    if (matched.length === 0) continue;
    for (const term of matched) term.passages++;
    const key = matched.map((term) => term.text).join(' ');
    if (!groups.has(key) && (groups.size < MAX_GROUPS || matched.some((term) => term.passages <= count))) {
      groups.set(key, { matched, passages: [] });
    }
    const kept = groups.get(key)?.passages;
    // A copy, so that the block that it was read in can be freed.
    if (kept && kept.length < count) kept.push({ ...passage, bytes: Buffer.from(passage.bytes) });
  }
  const total = last?.number ?? 0;
  const score = (matched: typeof terms): number =>
    matched.reduce((sum, term) => sum + Math.log((total + 1) / term.passages), 0);
  const best = [...groups.values()]
    .sort((a, b) => score(b.matched) - score(a.matched))
    .flatMap((group) => group.passages);
  const chosen = new Map<number, Passage>();
  for (const passage of ends && last ? [...opening.slice(0, 1), last, ...best, ...opening] : best) {
    if (chosen.size < count) chosen.set(passage.number, passage);
  }
  if (chosen.size === 0) return 'No passage has any of those words.';
  return `${chosen.size} of ${total} passages:\n${render([...chosen.values()].sort((a, b) => a.number - b.number))}`;
}

function countFor(budget: number): number {
  return Math.max(3, Math.floor(budget / PASSAGE_BYTES));
}

function folded(bytes: Buffer): string {
  const text = bytes.toString('latin1');
  if (Buffer.byteLength(text) === text.length) return text.toLowerCase();
  return foldText(decodeText(bytes));
}

function render(passages: readonly Passage[]): string {
  return passages
    .map(({ number, line, bytes }) => `[passage ${number}, line ${line}]\n${decodeText(bytes).replace(/\r?\n$/, '')}`)
    .join('\n');
}

async function* passagesOf(path: string, signal: AbortSignal): AsyncGenerator<Passage> {
  let rest: Buffer = Buffer.alloc(0);
  let number = 1;
  let line = 1;
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 18 })) {
    rest = Buffer.concat([rest, chunk]);
    while (rest.length > PASSAGE_BYTES) {
      const bytes = rest.subarray(0, cutPoint(rest));
      rest = rest.subarray(bytes.length);
      yield { number: number++, line, bytes };
      for (let at = bytes.indexOf('\n'); at >= 0; at = bytes.indexOf(10, at + 1)) line++;
    }
  }
  if (rest.length > 0) yield { number, line, bytes: rest };
}

/** After a line if one ends late enough, else after a word, else between characters. */
function cutPoint(bytes: Buffer): number {
  for (const separator of ['\n', ' ']) {
    const at = bytes.subarray(0, PASSAGE_BYTES).lastIndexOf(separator);
    if (at >= PASSAGE_BYTES / 2) return at + 1;
  }
  let at = PASSAGE_BYTES;
  while (at > PASSAGE_BYTES - 3 && ((bytes[at] ?? 0) & 0xc0) === 0x80) at--;
  return at;
}
