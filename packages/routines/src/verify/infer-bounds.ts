import { extname, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { isObject } from '@terno/internal/is-object';
import type { JsonObject, JsonSchema, JsonValue } from '@terno/protocol';
import { type Allowance, type Blank, DATED, isDate, NUMBER, slashesIn, traitsOf } from '../bounds/blank.js';
import type { Bound } from '../bounds/bounds.js';
import { csvFilesReadBy } from '../bounds/csv-files.js';
import { endsLine, filesContinuedBy } from '../bounds/existing-files.js';
import { folderEnteredBy, hiddenFailureIn } from '../bounds/hidden-failure.js';
import { readReply, unreadNextPage } from '../bounds/replies.js';
import { commonShape, shapeChange, shapeOf } from '../bounds/shape.js';
import { shellFilesIn } from '../bounds/shell-files.js';
import { missingValueOf, rowsOf, tokensByRow } from '../bounds/sql-rows.js';
import { substitutionsIn } from '../bounds/substitutions.js';
import { isArgument, isValue, keyOf, type Token, type ValueKind } from '../bounds/token.js';
import type { Outcome } from '../script/engine.js';
import type { Recorded } from './evidence.js';
import type { Example, ExampleStep } from './example.js';
import { type InputProbes, isJsonText } from './input-checks.js';
import { withLists } from './lists.js';
import { makersOfOnlyCopies } from './only-copies.js';
import { type Probe, variantsOf } from './probe.js';
import { leavesOf } from './scramble.js';
import type { Source } from './source.js';

const MAX_AFFIX = 200;
const ANY_DEPTH = 20;

/** All that was learned by running the code with things changed. */
export interface Findings {
  input: JsonObject;
  source: Source;
  workdir: string;
  inputs: InputProbes[];
  /** With other results, another day, and longer lists. `longer` says which list: a call's result, or an input. */
  others: (Probe & { longer?: Recorded | 'input' })[];
}

/** The most that the routine may do: the example's calls, with a blank wherever a value may differ. */
export function inferBounds({ steps }: Example, findings: Findings): Bound[] {
  const probes = [...findings.others, ...findings.inputs.flatMap((each) => each.probes)];
  const bounds = new Map<string, Bound>();
  const made = new Set<string>();
  const outcomes = new Map<string, Outcome[]>();
  const placeOf = placesAfter(steps, findings.workdir);
  for (const step of steps) {
    const { call, record, tokens } = step;
    const parts = partsOf(step, probes, findings);
    const oneRow = patternOfRow(parts, step, probes, findings);
    const pattern = oneRow ?? withLists(parts, step, probes, findings.others);
    const key = JSON.stringify([
      call.name,
      pattern.map((part) => (typeof part === 'string' ? part : [part.prefix, part.suffix])),
    ]);
    const earlier = bounds.get(key);
    const grows = probes.some(({ calls }) => calls.filter((each) => each.step === step).length > 1);
    const writes = writesOf(parts, tokens);
    const isList = findings.others.some(
      ({ longer, calls, ending }) => longer === record && calls.length > steps.length && ending?.type === 'return',
    );
    const shape = shapeOf(record.outcome.value, {
      names: (field) => field === 'output' || findings.source.holds(field),
      skipsFirst: findings.source.skipsFirst,
    });
    // A list of numbers that had one item is no number.
    const result = isList ? JSON.parse(JSON.stringify(shape).replaceAll('"number as text"', '"string"')) : shape;
    // A step of a loop that doesn't depend on the item.
    const recurs = findings.others.some(({ longer, calls }) => {
      const own = calls.filter((each) => each.step === step).map((each) => JSON.stringify(each.call));
      return (
        (longer === 'input' || pattern.every((part) => typeof part === 'string')) && new Set(own).size < own.length
      );
    });
    // A fixed substitution tidies up, and may rightly find nothing.
    const hasCodeBlank = pattern.some((part) => typeof part !== 'string' && /^(name|string)$/.test(part.any));
    const edits = hasCodeBlank && (!earlier || earlier.substitutes) ? substitutionsIn(call, findings.workdir) : [];
    const reply = readReply(call, record.outcome.value);
    const onlyCreate = earlier ? (earlier.onlyCreate ?? []) : makersOfOnlyCopies(step, parts, steps, findings.workdir);
    const continued = call.name === 'bash' ? filesContinuedBy(shellFilesIn(tokens, findings.workdir)) : [];
    const confirms = (earlier ? (earlier.confirms ?? []) : Object.keys(reply.outcomes)).filter(
      (field) => !record.reads && reply.outcomes[field] === true && !findings.source.holds(field),
    );
    const { headers, plainColumns } = csvFilesReadBy(call, findings.workdir, placeOf);
    const seen = [...(outcomes.get(key) ?? []), record.outcome];
    outcomes.set(key, seen);
    const common = earlier?.result === 'any' ? 'any' : commonShape(earlier?.result ?? 'any', result);
    const fits =
      !record.outcome.error &&
      (!earlier || isDeepStrictEqual(earlier.result, result) || seen.every(({ value }) => !shapeChange(common, value)));
    bounds.set(key, {
      tool: call.name,
      reads: record.reads,
      pattern: pattern.map((part, place) => widened(part, earlier?.pattern[place])),
      ...((oneRow || earlier?.manyRows) && { manyRows: true }),
      ...(writes.length > 0 && { writes }),
      ...((earlier || grows) && { repeats: true }),
      ...((earlier?.twice || recurs || made.has(JSON.stringify(call))) && { twice: true }),
      ...((earlier?.mayFail || record.outcome.error) && { mayFail: true }),
      ...((earlier?.mayComplain || hiddenFailureIn(call, record.outcome.value) || reply.error) && {
        mayComplain: true,
      }),
      ...(confirms.length > 0 && { confirms }),
      ...((earlier?.mayHaveMore || unreadNextPage(reply, findings.source.code) || reply.fullPage) && {
        mayHaveMore: true,
      }),
      ...(folderEnteredBy(call, findings.workdir)?.exists && { entersFolder: true }),
      ...(edits.length > 0 && edits.every(({ applied }) => applied) && { substitutes: true }),
      ...(onlyCreate.length > 0 && { onlyCreate }),
      ...(continued.length > 0 && continued.every(endsLine) && { appendsLines: true }),
      ...(headers && (!earlier || isDeepStrictEqual(headers, earlier.headers)) && { headers }),
      ...(plainColumns && (!earlier || earlier.plainColumns) && { plainColumns }),
      result: fits ? common : 'any',
    });
    made.add(JSON.stringify(call));
  }
  return [...bounds.values()];
}

/** Where a file is once the job is done, if the job has at most moved it. */
function placesAfter(steps: readonly ExampleStep[], workdir: string): (path: string) => string | undefined {
  const moves = steps
    .flatMap(({ call, tokens }) => (call.name === 'bash' ? shellFilesIn(tokens, workdir) : []))
    .flatMap(({ program, replaces }) => (program === 'mv' ? replaces : []));
  const written = steps.flatMap(({ tokens }) =>
    tokens.flatMap(({ kind, text }) => (kind === 'target' ? resolve(workdir, text) : [])),
  );
  return (path) => moves.find(({ from }) => from?.path === path)?.path ?? (written.includes(path) ? undefined : path);
}

/** The files that a call may write, with `*` for what varies. The pieces of a word that the shell expands are one name. */
function writesOf(parts: Bound['pattern'], tokens: readonly Token[]): string[] {
  const words: { text: string; isTarget: boolean }[] = [];
  let depth = 0;
  for (const [place, part] of parts.entries()) {
    const { kind, text } = tokens[place] as Token;
    const step = kind === 'syntax' ? Number(text.endsWith('‹')) - Number(text === '›') : 0;
    // What a substitution runs has files of its own.
    if (depth === 0 || (kind === 'target' && words.at(-1)?.text.includes('$(')))
      words.push({ text: '', isTarget: false });
    depth += step;
    const word = words.at(-1);
    if (!word || step !== 0) continue;
    word.isTarget ||= kind === 'target' && !/^\w+:\/\//.test(text);
    word.text +=
      typeof part === 'string' ? text : `${part.prefix ?? ''}*${'/*'.repeat(part.slashes ?? 0)}${part.suffix ?? ''}`;
  }
  return [...new Set(words.flatMap(({ text, isTarget }) => (isTarget ? text : [])))];
}

/** A blank that two calls of the example share must admit both. */
function widened(part: string | Blank, other: string | Blank | undefined): string | Blank {
  if (typeof part === 'string' || typeof other !== 'object') return part;
  const allows = [...new Set([...(part.allows ?? []), ...(other.allows ?? [])])];
  return tidy({
    ...part,
    allows,
    nullable: part.nullable || other.nullable,
    slashes: Math.max(part.slashes ?? 0, other.slashes ?? 0),
    form: part.form === other.form ? part.form : undefined,
  });
}

/** A part for each of the step's tokens. */
function partsOf(step: ExampleStep, probes: readonly Probe[], findings: Findings): Bound['pattern'] {
  return step.tokens.map((token, place): string | Blank => {
    const variants = variantsOf(probes, step, place);
    if (!isValue(token)) return keyOf(token);
    const isFixed = variants.every((text) => text === token.text) && findings.source.fixes(token.text);
    return isFixed ? keyOf(token) : blankFor(token, variants, step, place, findings);
  });
}

/** The pattern that each row must fit, if other data made the step write more rows or fewer. */
function patternOfRow(
  parts: Bound['pattern'],
  step: ExampleStep,
  probes: readonly Probe[],
  findings: Findings,
): Bound['pattern'] | undefined {
  const rows = rowsOf(step.tokens);
  const first = rows[0] ?? [];
  const tried = probes
    .flatMap(({ calls }) => calls.flatMap((each) => (each.step === step ? [tokensByRow(each.tokens)] : [])))
    .filter(([row]) => row?.length === first.length);
  if (tried.every(({ length }) => length === rows.length)) return undefined;
  const all = [tokensByRow(step.tokens), ...tried].flat();
  return first.map((firstPlace, column) => {
    const variants = [...new Set(all.flatMap((row) => row[column]?.text ?? []))];
    const places = [...new Set(rows.map((row) => row[column] as number))];
    const filled = places.filter((place) => !missingValueOf(step.tokens[place] as Token));
    const part = parts[firstPlace] as string | Blank;
    if (filled.length === 0 || (rows.length > 1 && places.length === 1) || variants.length === 1) return part;
    const merged = filled
      .map((place) => {
        const token = step.tokens[place] as Token;
        return isValue(token) ? blankFor(token, variants, step, place, findings) : keyOf(token);
      })
      .reduce((each, other) => widened(each, other));
    return typeof merged === 'string' ? merged : tidy({ ...merged, nullable: filled.length < places.length });
  });
}

function blankFor(
  { kind, text }: Token & { kind: ValueKind },
  variants: readonly string[],
  step: ExampleStep,
  place: number,
  { source, inputs, input }: Findings,
): Blank {
  const isPath = kind === 'path' || kind === 'target';
  const isFolder = (start: string): boolean =>
    isPath && start.endsWith('/') && variants.length > 0 && source.spells(start);
  let prefix = longest(
    text.length - 1,
    (length) => text.slice(0, length),
    (start) => variants.every((each) => each.startsWith(start)) && (source.hasBeforeValue(start) || isFolder(start)),
  );
  let suffix = longest(
    text.length - prefix.length - 1,
    (length) => text.slice(-length),
    (end) => variants.every((each) => each.endsWith(end)) && source.hasAfterValue(end),
  );
  if (kind === 'json' || kind === 'number') [prefix, suffix] = ['', ''];
  const isWhole = prefix === '' && suffix === '';
  // A path that is all input is held to the example's site, or to its folder and type if it is written.
  const origin = /^\w+:\/\/[^/]+\//.exec(text)?.[0];
  if (origin && isPath && prefix.length < origin.length) prefix = origin;
  else if (isWhole && (kind === 'target' || (isPath && text.startsWith('/')))) {
    prefix = text.slice(0, text.replace(/\/$/, '').lastIndexOf('/') + 1);
    suffix = /^\.[a-z]/i.test(extname(text)) ? extname(text) : '';
  }
  const part = text.slice(prefix.length, text.length - suffix.length);
  const blank: Blank = { any: kind, prefix, suffix };

  const steering = inputs.filter(({ probes }) => variantsOf(probes, step, place).some((each) => each !== text));
  const isTyped = steering.some(({ name }) =>
    [input[name]].flat().some((value) => typeof value !== 'number' && !isObject(value)),
  );
  const isGrouped = variants.some((each) => /\d[,'\s]\d{3}/.test(each.slice(prefix.length)));
  const isNumber = kind === 'number' || (NUMBER.test(part) && !isTyped && !isGrouped);
  const allows: Allowance[] = traitsOf(blank, part);
  if (text.includes('\n')) allows.push('lines');
  // Elsewhere a program may take it for an option, as `kill -1` does.
  const followsName = /^--([a-z][\w-]*)?$/.test(step.tokens[place - 1]?.text ?? '');
  if (isNumber && isArgument({ kind }) && (followsName || steering.some(({ schema }) => namesNegatives(schema))))
    allows.push('negative');
  if (!isPath && steering.some(({ schema }) => schema.default === '')) allows.push('empty');
  if (kind === 'json') allows.push(...(step.record.reads ? (['dash', 'outside'] as const) : []), 'empty', 'lines');
  const verbatim = steering.filter(({ probes, hostile }) => {
    const tried = hostile?.calls.some((each) => each.step === step) ? hostile : probes[0];
    return (
      tried &&
      variantsOf([tried], step, place).some((each) => leavesOf(tried.value).some((value) => each.includes(value)))
    );
  });
  return tidy({
    ...blank,
    form: isNumber ? 'number' : kind === 'text' && isJsonText(text) ? 'json' : dateForm(kind, part, steering, source),
    slashes: isPath ? (isWhole && (kind === 'path' || origin) ? ANY_DEPTH : slashesIn(part)) : 0,
    allows: [...new Set(allows)],
    inputs: kind === 'json' ? undefined : placeholders(text, blank, verbatim, input),
  });
}

/** Where a date must stay one. `steering` has the inputs that change the value. */
function dateForm(kind: ValueKind, part: string, steering: readonly InputProbes[], source: Source): Blank['form'] {
  // A database takes any text for a date, and then sorts and compares it wrongly.
  if (kind === 'string' && isDate(part))
    return steering.some(({ schema }) => 'default' in schema || schema.enum) ? undefined : 'date';
  // Code that cuts a date out of a result unseen makes a folder of whatever stands there.
  const looksForDigits = source.includes('\\d') || source.includes('[0-9]');
  return kind === 'target' && DATED.test(part) && steering.length === 0 && !looksForDigits ? 'dated' : undefined;
}

function namesNegatives({ minimum, exclusiveMinimum, enum: choices, items }: JsonSchema): boolean {
  const isNegative = (value: unknown): boolean => typeof value === 'number' && value < 0;
  return [minimum, exclusiveMinimum, choices].flat().some(isNegative) || (isObject(items) && namesNegatives(items));
}

/** An input's values, or those of its items, by the name that stands for them: `client`, or `items.sku` for a field. */
function namedValues(name: string, given: JsonValue | undefined): { name: string; value: string }[] {
  return [given]
    .flat()
    .flatMap((item) =>
      isObject(item) ? Object.entries(item).map(([field, value]) => [`${name}.${field}`, value]) : [[name, item]],
    )
    .flatMap(([path, value]) => (typeof value === 'object' ? [] : { name: String(path), value: String(value) }))
    .filter((each) => /^[\w.]+$/.test(each.name));
}

/** The varying part with `{name}` for each input that stands in it, and with nothing else of the example. */
function placeholders(
  text: string,
  { prefix = '', suffix = '' }: Blank,
  verbatim: readonly InputProbes[],
  input: JsonObject,
): string | undefined {
  const values = verbatim.flatMap(({ name }) => namedValues(name, input[name]));
  const part = text.slice(prefix.length, text.length - suffix.length);
  let marked = '';
  for (let at = 0; at < part.length; ) {
    const found = values.find(({ value }) => value !== '' && part.startsWith(value, at));
    marked += found ? `{${found.name}}` : part.charAt(at).replace(/[^/ -]/, 'x');
    at += found?.value.length ?? 1;
  }
  return marked.includes('{') && part.length <= MAX_AFFIX
    ? marked.replace(/\{[\w.]+\}|x+/g, (each) => (each[0] === 'x' ? 'x' : each))
    : undefined;
}

function longest(most: number, piece: (length: number) => string, fits: (text: string) => boolean): string {
  for (let length = Math.min(most, MAX_AFFIX); length > 0; length--) if (fits(piece(length))) return piece(length);
  return '';
}

function tidy(blank: Blank): Blank {
  const said = Object.entries(blank).filter(([, value]) => (Array.isArray(value) ? value.length > 0 : value));
  return Object.fromEntries(said) as Blank;
}
