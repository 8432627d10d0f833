import { isObject } from '@terno/internal/is-object';
import { headOf } from '@terno/internal/text';
import type { JsonObject, JsonValue } from '@terno/protocol';
import { z } from 'zod';
import type { Call } from '../script/engine.js';
import { type Blank, blankSchema, complaintAbout, isPlaceOf, traitsOf } from './blank.js';
import { callTokens } from './call-tokens.js';
import type { Shape } from './shape.js';
import { missingValueOf, tokensByRow } from './sql-rows.js';
import { keyOf, syntax, type Token } from './token.js';

/** One kind of call that a routine was approved to make. */
export const boundSchema = z.strictObject({
  tool: z.string(),
  /** Whether it only reads. */
  reads: z.boolean(),
  pattern: z.array(z.union([z.string(), blankSchema])),
  /** The stretches of the pattern that may be left out, each from its first place up to the one after it. */
  optional: z.array(z.tuple([z.int(), z.int()])).optional(),
  /** Whether it may write any number of rows. The pattern has one. */
  manyRows: z.boolean().optional(),
  /** The files that it may write, with `*` for what varies. */
  writes: z.array(z.string()).optional(),
  /** Whether one run may make it many times. */
  repeats: z.boolean().optional(),
  /** Whether the very same call may come twice. */
  twice: z.boolean().optional(),
  /** It failed in the recorded run, and the code went on. */
  mayFail: z.boolean().optional(),
  /** A part of its command, or its reply, reported an error in the recorded run, and the whole succeeded. */
  mayComplain: z.boolean().optional(),
  /** The fields by which each reply in the example said that its effect took place. The code doesn't look at them. */
  confirms: z.array(z.string()).optional(),
  /** Its reply had a next page in the recorded run, and the code didn't look at that. */
  mayHaveMore: z.boolean().optional(),
  /** Its command begins with `cd FOLDER;`, and the example's folder was on this machine, not in a sandbox. */
  entersFolder: z.boolean().optional(),
  /** Its `sed -i` puts in a value that varies, and found the place for it in the example. */
  substitutes: z.boolean().optional(),
  /** The commands of its line, from 0, that may not replace a file, since the job removes what that is made from. */
  onlyCreate: z.array(z.int()).optional(),
  /** Its command appends to files that ended in a line break after the example. */
  appendsLines: z.boolean().optional(),
  /** The shapes of the CSV files that its command reads by the position of their columns. */
  headers: z.array(z.custom<Shape>()).optional(),
  /** How many of those files' first columns it takes by splitting at commas, so that none may hold one in quotes. */
  plainColumns: z.int().optional(),
  result: z.custom<Shape>((value) => value !== undefined && value !== null),
});
export type Bound = z.infer<typeof boundSchema>;

const SHOWN_LENGTH = 60;
const PLACEHOLDER = /\{(\w+)(?:\.([\w.]+))?\}/g;
/** The word with the one before or after it. */
const PHRASE = /\p{L}{1,30} (?:undefined|NaN)\b|\b(?:undefined|NaN) \p{L}{1,30}/gu;
const PERSONAL_TOKEN = /\[pii:\w+\]/;
const quoted = (text: string): string => JSON.stringify(headOf(text, 80));

/** Follows one run, and says of each call whether it was approved. */
export class BoundsCheck {
  readonly #used = new Set<Bound>();
  readonly #made = new Map<string, number>();
  readonly #phrases = new Set<string>();
  #hasTokens = false;
  readonly #listedAgain: [value: string, times: number][];

  constructor(
    private readonly bounds: readonly Bound[],
    input: JsonObject = {},
  ) {
    this.#listedAgain = Object.values(input).flatMap(repeatsIn);
    this.note(input);
  }

  /** Takes a result. Where it speaks of `undefined`, as a commit's subject may, no value is missing. */
  note(value: JsonValue | undefined): void {
    for (const phrase of phrasesIn(value)) this.#phrases.add(phrase);
    if (isObject(value) && value.rows) this.#hasTokens ||= PERSONAL_TOKEN.test(JSON.stringify(value.rows));
  }

  /** Whether a call has the structure of an approved one, whatever its values. */
  knows(call: Call): boolean {
    return this.bounds.some((bound) => bound.tool === call.name && fitRows(bound, callTokens(call, bound)));
  }

  /** Call it once for each call, in order. */
  admit(call: Call): { bound: Bound; targets: string[] } | { problem: string } {
    if (this.#hasTokens && !('sql' in call.input) && PERSONAL_TOKEN.test(JSON.stringify(call.input)))
      return {
        problem:
          'it has a token for a personal value, which means nothing outside a query (export_result saves the real values)',
      };
    let [problem, nearMiss]: (string | undefined)[] = [];
    const ordered = this.bounds.toSorted((a, b) => Number(this.#used.has(a)) - Number(this.#used.has(b)));
    const split = new Map<boolean, Token[]>();
    for (const bound of ordered.filter(({ tool }) => tool === call.name)) {
      const tokens = split.get(bound.reads) ?? callTokens(call, bound);
      split.set(bound.reads, tokens);
      const filled = fitRows(bound, tokens);
      if (!filled) {
        nearMiss ??= onlyDifference(bound, tokens);
        continue;
      }
      const identity = JSON.stringify([call.name, tokens]);
      const made = this.#made.get(identity) ?? 0;
      // Whoever lists an item twice asks for its call twice.
      const isAsked = this.#listedAgain.some(
        ([value, times]) => times > made && filled.some(([, text]) => comparable(text).includes(value)),
      );
      const again = (this.#used.has(bound) && !bound.repeats) || (made > 0 && !bound.twice && !isAsked);
      const complaint = filled.map(([blank, text]) => complaintIn(blank, text, this.#phrases)).find(Boolean);
      if (complaint || (again && !bound.reads)) {
        problem = complaint ?? 'it would repeat a call that was approved only once';
        continue;
      }
      this.#used.add(bound);
      this.#made.set(identity, made + 1);
      return { bound, targets: tokens.flatMap(({ kind, text }) => (kind === 'target' ? [text] : [])) };
    }
    return {
      problem:
        problem ??
        nearMiss ??
        noneFits(
          this.bounds.filter(({ tool }) => tool === call.name),
          split,
        ),
    };
  }
}

/** Names the approved call that has the same start for longest. `split` has the call's tokens, by a bound's `reads`. */
function noneFits(bounds: readonly Bound[], split: ReadonlyMap<boolean, Token[]>): string {
  const sameStart = (bound: Bound): number => {
    const tokens = split.get(bound.reads) ?? [];
    const other = bound.pattern.findIndex(
      (part, at) => typeof part === 'string' && part !== keyOf(tokens[at] ?? syntax('')),
    );
    return other < 0 ? bound.pattern.length : other;
  };
  const [nearest] = bounds.toSorted((a, b) => sameStart(b) - sameStart(a));
  const hint = nearest ? `. The nearest, with one value for each *, is ${headOf(describeBound(nearest), 400)}` : '';
  return `it is none of the calls that were approved${hint}`;
}

function onlyDifference({ pattern }: Bound, tokens: readonly Token[]): string | undefined {
  if (pattern.length !== tokens.length) return undefined;
  const differences = tokens.flatMap((token, at) => {
    const part = pattern[at];
    return typeof part === 'string' && part !== keyOf(token) ? `${quoted(token.text)} where only ${quoted(part)}` : [];
  });
  return differences.length === 1 ? `it has ${differences[0]} was approved` : undefined;
}

/** Without case, spaces or marks, since code may tidy a value before it uses it. */
function comparable(value: unknown): string {
  return String(value)
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, '');
}

/** The values that a list has more than once, as items or in their fields. */
function repeatsIn(list: JsonValue | undefined): [value: string, times: number][] {
  const times = new Map<string, number>();
  for (const item of Array.isArray(list) ? list : [])
    for (const value of new Set((isObject(item) ? Object.values(item) : [item].flat()).map(comparable)))
      times.set(value, (times.get(value) ?? 0) + 1);
  return [...times].filter(([value, count]) => value !== '' && count > 1);
}

function phrasesIn(value: JsonValue | undefined): string[] {
  if (typeof value === 'object' && value !== null) return Object.values(value).flatMap(phrasesIn);
  return (typeof value === 'string' && /undefined|NaN/.test(value) && value.match(PHRASE)) || [];
}

function complaintIn(blank: Blank, text: string, phrases: Iterable<string>): string | undefined {
  const rest = [...phrases].reduce((each, phrase) => each.replaceAll(phrase, 'x'), text);
  const isProse = rest !== text && !traitsOf(blank, rest).includes('placeholder');
  const complaint = complaintAbout(
    isProse ? { ...blank, allows: [...(blank.allows ?? []), 'placeholder'] } : blank,
    text,
  );
  return complaint && `${quoted(text)} ${complaint}`;
}

function fitRows(bound: Bound, tokens: readonly Token[]): [Blank, string][] | undefined {
  const rows = (bound.manyRows ? tokensByRow(tokens) : [tokens]).map((row) => fit(bound, row));
  return rows.every((row) => row !== undefined) ? rows.flat() : undefined;
}

/** Each blank with its value, if the tokens have the bound's structure. */
function fit(bound: Bound, tokens: readonly Token[], first = 0, from = 0): [Blank, string][] | undefined {
  const { pattern, optional = [] } = bound;
  const filled: [Blank, string][] = [];
  let at = from;
  for (const [place, part] of pattern.entries()) {
    if (place < first) continue;
    // A stretch that starts with a fixed word is left out only where that word is absent.
    for (const [, end] of optional.filter(([start, end]) => start === place && end > start)) {
      const rest = tokens[at] && part === keyOf(tokens[at] as Token) ? undefined : fit(bound, tokens, end, at);
      if (rest) return [...filled, ...rest];
    }
    for (;;) {
      const token = tokens[at++];
      if (!token || (typeof part === 'string' ? part !== keyOf(token) : !isPlaceOf(part, token))) return undefined;
      if (typeof part === 'string') break;
      filled.push([part, (part.any !== 'name' && missingValueOf(token)) || token.text]);
      if (!part.many) break;
      // A list ends as soon as the rest fits.
      const rest = fit(bound, tokens, place + 1, at);
      if (rest) return [...filled, ...rest];
      const next = part.between === undefined ? undefined : tokens[at++];
      if (next && keyOf(next) !== part.between) return undefined;
    }
  }
  return at === tokens.length ? filled : undefined;
}

/** What is wrong with an input that a later step would refuse, so that a run needn't stop halfway for it. */
export function problemWithInput(bounds: readonly Bound[], input: JsonObject): string | undefined {
  const required = bounds.flatMap(({ pattern, optional = [] }) =>
    pattern.filter((_, place) => !optional.some(([start, end]) => place >= start && place < end)),
  );
  for (const blank of required.filter((part) => typeof part !== 'string')) {
    const { inputs = '', prefix = '', suffix = '' } = blank;
    const names = [...inputs.matchAll(PLACEHOLDER)].map(([, name = '']) => name);
    const count = Math.max(0, ...names.map((name) => [input[name]].flat().length));
    for (let at = 0; at < count; at++) {
      const part = inputs.replace(PLACEHOLDER, (_, name: string, field?: string) => {
        const value = input[name];
        const item = Array.isArray(value) ? value[at] : value;
        return String((field && isObject(item) ? item[field] : item) ?? 'x');
      });
      const complaint = complaintIn({ ...blank, form: undefined }, prefix + part + suffix, phrasesIn(input));
      if (complaint) return `With this ${names.join(' and ')}, ${complaint}`;
    }
  }
  return undefined;
}

/** A bound on one line, with `*` for what varies, and brackets around what may be left out. */
export function describeBound({ tool, pattern, optional = [], repeats, reads, manyRows }: Bound): string {
  const short = (text: string): string =>
    (text.length > SHOWN_LENGTH ? `${headOf(text, SHOWN_LENGTH)}…` : text).replaceAll('\n', '↵');
  const wordOf = (part: string | Blank): string => {
    if (typeof part !== 'string')
      return `${short(part.prefix ?? '')}*${short(part.suffix ?? '')}${part.many ? '...' : ''}`;
    return part.startsWith('<') ? part.slice(1, -1) : short(part.replace(/^\\/, ''));
  };
  const words = pattern.flatMap((part, place) => {
    if (part === '<command:>' || part === '<sql:>') return [];
    const opens = optional.filter(([start]) => start === place).length;
    const closes = optional.filter(([, end]) => end === place + 1).length;
    return '['.repeat(opens) + wordOf(part) + ']'.repeat(closes);
  });
  return `${tool} ${words.join(' ')}${manyRows ? '   (many rows)' : ''}${repeats && !reads ? '   (many times)' : ''}`;
}
