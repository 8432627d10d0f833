import type { Blank } from '../bounds/blank.js';
import type { Bound } from '../bounds/bounds.js';
import { isArgument, keyOf, type Token } from '../bounds/token.js';
import type { ExampleStep } from './example.js';
import type { Probe } from './probe.js';

type Pattern = Bound['pattern'];

/** The places of the example's first and last item, and the one blank that stands for any number of them. */
interface List {
  first: number;
  last: number;
  blank: Blank;
}

/** Lets a blank stand for many values wherever a longer list gave the step more. `pattern` has a part for each token. */
export function withLists(
  pattern: Pattern,
  step: ExampleStep,
  probes: readonly Probe[],
  others: readonly (Probe & { longer?: unknown })[],
): Pattern {
  const longerIn = (some: readonly Probe[]): Token[][] =>
    some.flatMap(({ calls }) =>
      calls.flatMap((each) => (each.step === step && each.tokens.length > step.tokens.length ? [each.tokens] : [])),
    );
  const byInput = longerIn(others.filter(({ longer }) => longer === 'input'));
  const lists = [...longerIn(probes).slice(0, 1), ...byInput].flatMap((longer) =>
    listsIn(pattern, step.tokens, longer, byInput.includes(longer)),
  );
  // From the last, so that the places of the others stay.
  return [...new Map(lists.map((list) => [list.last, list])).values()]
    .sort((a, b) => b.last - a.last)
    .reduce((each, { first, last, blank }) => each.toSpliced(first, last - first + 1, blank), pattern);
}

/** Each program of a command line may be given a list. */
function listsIn(pattern: Pattern, short: readonly Token[], long: readonly Token[], isInput: boolean): List[] {
  const [starts, longStarts] = [short, long].map((tokens) => [
    0,
    ...tokens.flatMap(({ kind }, place) => (kind === 'program' ? place : [])),
    tokens.length,
  ]) as [number[], number[]];
  return starts.slice(0, -1).flatMap((start, at) => {
    const [own, longer] = [short.slice(start, starts[at + 1]), long.slice(longStarts[at], longStarts[at + 1])];
    if (longer.length <= own.length) return [];
    const differs = own.findIndex((token, place) => token.text !== longer[place]?.text);
    const firstNew = differs < 0 ? own.length : differs;
    // The new item came after one of the list's, or was sorted before them all.
    const found = [firstNew - 1, firstNew].flatMap((place) => listAt(pattern, start + place, longer[place + 1]) ?? []);
    return found.find(({ blank }) => Boolean(blank.inputs) === isInput) ?? found[0] ?? [];
  });
}

/** The list that has an item at `place`. `next` is what followed that place when the list was longer. */
function listAt(pattern: Pattern, place: number, next: Token | undefined): List | undefined {
  const item = pattern[place];
  if (typeof item !== 'object' || !next) return undefined;
  const isOption = next.text.startsWith('-') && keyOf(next) === pattern[place - 1];
  const between = isOption || keyOf(next) === '<,>' ? keyOf(next) : undefined;
  if (!isArgument({ kind: item.any }) && !(between && ['number', 'string'].includes(item.any))) return undefined;
  // The example's list may have had several items, and one is enough.
  const endTowards = (side: 1 | -1): number => {
    const stride = between ? 2 * side : side;
    let end = place;
    while (isTwin(pattern[end + stride], item) && (!between || pattern[end + side] === between)) end += stride;
    return end;
  };
  return { first: endTowards(-1), last: endTowards(1), blank: { ...item, many: true, ...(between && { between }) } };
}

function isTwin(part: string | Blank | undefined, other: Blank): boolean {
  return (
    typeof part === 'object' && part.any === other.any && part.prefix === other.prefix && part.inputs === other.inputs
  );
}
