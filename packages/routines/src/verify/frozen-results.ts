import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import type { JsonValue } from '@terno/protocol';
import { isValue } from '../bounds/token.js';
import { callText } from '../script/outcome.js';
import { derivation, percentagesIn, totalsOf } from './derived.js';
import { contentOf, type Recorded } from './evidence.js';
import type { Example, ExampleStep, Trial } from './example.js';
import { CONSTANT_ADVICE, isJsonText, placesOf } from './input-checks.js';
import { type Probe, variantsOf } from './probe.js';
import { refuse } from './refusal.js';
import { holds, leavesOf } from './scramble.js';
import type { Source } from './source.js';

/** Their results say how things are named, and hold no value of the day. */
const REFERENCES = ['search_knowledge', 'describe_table', 'search_tools', 'activate_skill'];
/** A number, a version, a date, a hash, an id such as INV-42, or a token for a personal value. */
const FIGURE = /\[pii:\w+\]|\b(?=[a-f]*\d)[\da-f]{7,}\b|\b[A-Z]{1,8}[-_]?\d[\w-]*|(?<![\p{L}\d])v?\d+(?:[.:-]\d+)*/gu;
const STANDARDS = /^(UTF|ISO|SHA|MD|RFC|HTTP)[-_]?\d/;
/** Letters and digits mixed, as in the id of something that a call has just made. */
const ID = /\b(?=[\w-]*\d[a-z])[\w-]{6,}/gi;
const NUMBERING_SEARCH = /\b(grep|rg)\b[^|;&]* (-[a-zA-Z]*n|--line-number)/;
/** With the file's name, if that comes before it. */
const LINE_NUMBER = /^(?:[^:\n]*:)??\d+:/gm;
const MAX_FACTS = 40;

/** Refuses a value that the model read, or worked out, and then wrote into the code. `probe` runs with that value changed. */
export function checkFrozenResults(
  trial: Trial,
  example: Example,
  source: Source,
  probe: (value: string) => Probe,
): void {
  const { calls, said } = trial.evidence;
  const inputs = leavesOf(trial.input);
  const isSuspect = (value: string): boolean =>
    source.holds(value) && !holds(said, value) && !inputs.some((each) => holds(each, value));
  const seen = new Map(calls.map((call) => [call, seenIn(call, inputs)]));
  const probes = new Map<string, Probe>();
  const probeFor = (value: string): Probe => probes.get(value) ?? (probes.set(value, probe(value)).get(value) as Probe);
  const originOf = (value: string, before: number): Recorded | undefined => {
    // What the model wrote before any result had it is its own.
    const written = calls.find(({ input }) => leavesOf(input).some((text) => value.length > 2 && holds(text, value)));
    return calls.slice(0, Math.min(before, written?.index ?? before)).findLast((call) => {
      const { fields, text } = seen.get(call) as Seen;
      return fields.has(value) || (isFigure(value) && value.length > 2 && holds(text, value));
    });
  };
  const check = (value: string, before: number, where: string, stays: () => boolean): void => {
    const origin = originOf(value, before);
    if (origin && stays())
      refuse(
        `${JSON.stringify(value)} came from ${callText(origin)}, and is frozen into ${where}. Make that call in the code, and take the value from its result. ${CONSTANT_ADVICE}`,
      );
    const facts = [
      ...inputs,
      ...calls.slice(0, before).flatMap((call) => [...(seen.get(call) as Seen).fields].filter(isFigure)),
    ];
    const figures = [...new Set(facts)].slice(0, MAX_FACTS);
    const totals = calls.slice(0, before).flatMap((call) => (seen.get(call) as Seen).totals);
    const sum =
      !origin && derivation(value, { inputs, figures, totals, percentages: percentagesIn(said), now: trial.now });
    if (sum)
      refuse(
        `${JSON.stringify(value)} is ${sum}, and is frozen into ${where}. Work it out in the code. ${CONSTANT_ADVICE}`,
      );
  };

  const lookedUp = new Set(example.steps.map(({ record }) => seen.get(record)?.text.trim()));
  const isFixedPlace = (text: string): boolean => !lookedUp.has(text) && existsSync(resolve(trial.workdir, text));
  // A name or an address that was looked up is told from prose, so it counts inside a longer text too.
  const names = [...new Set([...seen.values()].flatMap(({ answers }) => answers))].filter(
    (text) => text.length > 2 && /^\p{Lu}|@/u.test(text) && trial.code.includes(text),
  );
  const ids = [...seen.values()]
    .flatMap((each) => each.ids)
    .filter((id) => trial.code.includes(id) && !isFixedPlace(id));
  /** A short number in a longer text is often there by chance, unless it was looked up. 0 and 1 are everywhere. */
  const isChance = (value: string, { tokens, record }: ExampleStep, place: number): boolean => {
    if (!/^\d{1,2}$/.test(value)) return false;
    const isLookedUp = calls.slice(0, record.index).some((call) => seen.get(call)?.answers.includes(value));
    const isWhole = tokens[place]?.text === value || tokens[place]?.kind === 'json';
    return Number(value) < 2 ? !(isLookedUp && isWhole) : !(isLookedUp || isWhole);
  };
  for (const step of example.steps)
    for (const value of [...valuesIn(step, isFixedPlace), ...names, ...ids].filter(isSuspect)) {
      const places = placesOf(step, value).filter((place) => !isChance(value, step, place));
      const stays = (): boolean =>
        places.some((place) => variantsOf([probeFor(value)], step, place).some((text) => holds(text, value)));
      if (places.length > 0) check(value, step.record.index, callText(step.call), stays);
    }
  const returned = leavesOf(example.returned).flatMap((text) => [text, ...figuresIn(text)]);
  for (const value of returned.filter((each) => isFigure(each) && each.length > 1).filter(isSuspect))
    check(value, calls.length, 'what the code returns', () => {
      const { ending } = probeFor(value);
      return ending?.type === 'return' && leavesOf(ending.value).some((text) => holds(text, value));
    });
}

function figuresIn(text: string): string[] {
  return (text.match(FIGURE) ?? []).filter((each) => !STANDARDS.test(each)).map((each) => each.replace(/^v/, ''));
}

function isFigure(text: string): boolean {
  return figuresIn(text)[0] === text.replace(/^v/, '');
}

/** The values in a call that may have been read somewhere. A file that a listing showed is a fixed place, unless it is dated. */
function valuesIn({ tokens }: ExampleStep, isFixedPlace: (text: string) => boolean): string[] {
  const values = tokens.flatMap((token) => {
    if (!isValue(token)) return [];
    if (token.kind === 'name') return figuresIn(token.text);
    const wholes = token.kind === 'json' && isJsonText(token.text) ? leavesOf(JSON.parse(token.text)) : [token.text];
    const plain = wholes.filter((text) => text.length < 200 && !text.startsWith('-') && !isFixedPlace(text));
    return [...plain, ...figuresIn(token.text)];
  });
  return [...new Set(values)];
}

interface Seen {
  text: string;
  /** What stands in it as a value by itself: all of a short result, a first row's cell, or what follows a name. */
  fields: Set<string>;
  /** Those of them that answer a look-up: the only line or row, or the record of an input. */
  answers: string[];
  ids: string[];
  totals: number[];
}

function seenIn(call: Recorded, inputs: readonly string[]): Seen {
  const { name, input, reads } = call;
  const given = REFERENCES.includes(name) ? null : contentOf(call);
  const isNumbered = name === 'grep' || NUMBERING_SEARCH.test(String(input.command));
  const content = isNumbered && typeof given === 'string' ? given.replace(LINE_NUMBER, '') : given;
  const text = leavesOf(content).join('\n');
  const isKey = (cell: string): boolean => inputs.includes(cell) && !/^\d{0,2}$/.test(cell);
  const isSingle = Array.isArray(content) ? content.length === 1 : !text.trim().includes('\n');
  const own = recordsOf(content, isKey).filter((cell) => cell.length > 1);
  const answers = [...own, ...(isSingle ? leavesOf(content).map((each) => each.trim()) : [])];
  const ids = (!reads && text.match(ID)) || [];
  return {
    text,
    ids,
    totals: totalsOf(content),
    fields: new Set([...fieldsOf(content), ...own, ...ids, ...answers.filter((each) => each.length > 2)]),
    answers,
  };
}

/** The cells of each line, row or object that has a key among them, or stands under one. */
function recordsOf(value: JsonValue | undefined, isKey: (cell: string) => boolean): string[] {
  if (typeof value === 'string') {
    if (isJsonText(value)) return recordsOf(JSON.parse(value), isKey);
    const cellsOf = (line: string): string[] => line.split(/[,;|\t]/).map((cell) => cell.trim().replace(/^"|"$/g, ''));
    return value
      .split('\n')
      .map(cellsOf)
      .filter((cells) => cells.some(isKey))
      .flat();
  }
  if (typeof value !== 'object' || value === null) return [];
  const cells = Object.values(value).flatMap((each) => (typeof each === 'object' ? [] : leavesOf(each)));
  if (cells.some(isKey)) return cells;
  return Object.entries(value).flatMap(([key, each]) => (isKey(key) ? leavesOf(each) : recordsOf(each, isKey)));
}

function fieldsOf(value: JsonValue | undefined): string[] {
  if (Array.isArray(value)) {
    const isTable = value.length > 1 && Array.isArray(value[0]) && value[0].length > 1;
    return value.length === 1 || isTable ? leavesOf(value[0]) : value.filter(isObject).slice(0, 1).flatMap(leavesOf);
  }
  if (isObject(value))
    return (Object.values(value) as JsonValue[]).flatMap((each) =>
      typeof each === 'object' ? fieldsOf(each) : leavesOf(each),
    );
  if (typeof value !== 'string') return leavesOf(value);
  if (isJsonText(value)) return fieldsOf(JSON.parse(value));
  const lines = value.trim().split(/\r?\n/);
  if (lines.length === 1) return [value.trim(), ...value.trim().split(/\s*[,;|\t]\s*|[:=]\s*/), ...figuresIn(value)];
  return lines.flatMap((line) => /^\s*["']?[\w -]{1,30}["']?\s*[:=]\s*["']?(.*?)["']?,?\s*$/.exec(line)?.[1] ?? []);
}
