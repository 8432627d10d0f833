import { isJson } from '@terno/internal/text';
import type { JsonSchema, JsonValue } from '@terno/protocol';
import { isArgument, isValue } from '../bounds/token.js';
import { problemWithValue } from '../inputs.js';
import { callText } from '../script/outcome.js';
import type { Example, ExampleStep, Trial } from './example.js';
import { breaksScript } from './nested-code.js';
import { doubled, hostileValue, otherValues, withParts } from './other-values.js';
import { differs, type Probe, probe, variantsOf } from './probe.js';
import { refuse } from './refusal.js';
import { holds, leavesOf, rewriteValue, scrambler, wholeValue } from './scramble.js';
import type { Source } from './source.js';
import { textToBeSplit } from './split-text.js';

const MAX_NAMED = 40;
/** A part of the hostile value that no quoting changes. */
const HOSTILE_MARK = ' | * -- ';
export const BRANCH_ADVICE =
  'A routine may do only what was really done: remove that branch, or give a run that took it as the example.';
export const CONSTANT_ADVICE = 'If it is a constant that only happens to be equal, make it an input with a `default`.';

/** How the code behaved with other values for one input. */
export interface InputProbes {
  name: string;
  schema: JsonSchema;
  probes: (Probe & { value: JsonValue })[];
  /** With quotes and semicolons, unless its schema keeps them out. */
  hostile?: Probe & { value: JsonValue };
}

const shown = (value: JsonValue | undefined): string => JSON.stringify(value).slice(0, 100);

/** Tries other values for one input, and refuses unless it matters, is nowhere frozen in, and stays one value. */
export function checkInputUse(
  trial: Trial,
  example: Example,
  source: Source,
  name: string,
  schema: JsonSchema,
): InputProbes {
  const given = trial.input[name] as JsonValue;
  const tryValue = (value: JsonValue): Probe & { value: JsonValue } => {
    // Results that named the example's value now name this one, so that a look-up still finds it.
    const [before, after] = [leavesOf(given), leavesOf(value)];
    const swap = (text: string): string =>
      before.reduce(
        (each, old, at) =>
          old.length > 2 ? each.replace(wholeValue(old), () => within(each, after[at] ?? old)) : each,
        text,
      );
    return {
      ...probe(trial, example, { input: { [name]: value }, results: (result) => rewriteValue(result, swap) }),
      value,
    };
  };
  const others = otherValues(schema, given);
  const probes = others.map(tryValue);
  const tryNamed = (values: readonly JsonValue[]): typeof probes =>
    values
      .filter((value) => typeof value === typeof given && value !== given && !problemWithValue(schema, value))
      .slice(0, MAX_NAMED)
      .map((value) => ({ ...probe(trial, example, { input: { [name]: value } }), value }));
  // Code that checks its input against a list throws for each made-up value, which shows nothing of what varies.
  const listed = tryNamed(probes.every(({ ending }) => ending?.type === 'error') ? source.choices() : []).filter(
    ({ ending, calls }) => ending?.type === 'return' && calls.length === example.steps.length,
  );
  probes.push(...listed);
  for (const each of probes) checkFrozen(trial, example, source, name, each);

  const matters =
    others.length > 0
      ? others.some((value) => differs(probe(trial, example, { input: { [name]: value } }), example))
      : source.holds(name);
  if (!matters)
    refuse(
      `The input ${name} makes no difference to the calls or to what is returned. Use input.${name}, or remove it.`,
    );
  checkEqualInput(trial, example, name, probes);
  if (Array.isArray(given)) checkLongerList(trial, example, name, schema, given);
  const isFreeText = typeof given === 'string' && !schema.enum;
  // Like a number, a date may be a limit that selects more rows or fewer. Code that names its year is tied to the example.
  const year = /^(\d{4})-\d\d(?!\d)/.exec(String(given))?.[1];
  const isLimit = year !== undefined && !source.holds(year);
  for (const each of probes) checkBranches(example, source, name, each, { given, isFreeText: isFreeText && !isLimit });
  for (const each of tryNamed(source.comparedWith(name))) checkNoNewCall(name, each);

  // What is worked out from a frozen value no longer looks like it, so the calls don't show it.
  const isShared = Object.values(trial.input).filter((each) => each === given).length > 1;
  if (isFreeText && given.length > 2 && !isShared && listed.length === 0 && source.quotes(given))
    refuse(
      `${shown(given)} is the example's ${name}, and is frozen into the code. Use input.${name} there. ${CONSTANT_ADVICE}`,
    );

  const value = hostileValue(schema, given);
  const hostile = value === undefined ? undefined : tryValue(value);
  if (hostile) checkQuoting(name, hostile, Array.isArray(given));
  return { name, schema, probes, hostile };
}

/** Where two inputs are equal in the example, the code may use one for both, and only report the other. */
function checkEqualInput({ input }: Trial, example: Example, name: string, probes: readonly Probe[]): void {
  const twin = Object.keys(input).find((other) => other !== name && input[other] === input[name]);
  const places = example.steps.flatMap((step) => placesOf(step, String(input[name])));
  const isIdle = (each: Probe): boolean =>
    !differs({ ...each, ending: { type: 'return', value: example.returned } }, example);
  if (twin && places.length > 1 && probes.length > 0 && probes.every(isIdle))
    refuse(
      `The input ${name} makes no difference to the calls, and equals ${twin} in the example. Use input.${name} where it belongs.`,
    );
}

/** Code that takes a list's items by their positions would drop the others in silence. */
function checkLongerList(trial: Trial, example: Example, name: string, schema: JsonSchema, given: JsonValue[]): void {
  const renamed = (key: string) => (value: JsonValue) => rewriteValue(value, scrambler(key, {}));
  const first = given.map(renamed('first'));
  const longer = doubled(first, renamed('second')) as JsonValue[];
  if (Number(schema.maxItems) <= given.length) return;
  const [short, long] = [first, longer].map((value) => probe(trial, example, { input: { [name]: value } })) as [
    Probe,
    Probe,
  ];
  const texts = ({ calls }: Probe): string => JSON.stringify(calls.map(({ call }) => call));
  const isUsed = leavesOf(first).some((item) => item.length > 2 && texts(short).includes(item));
  if (isUsed && long.ending?.type === 'return' && texts(short) === texts(long))
    refuse(
      `With a longer ${name}, the code makes the same calls, and reports success. Handle each item, or give it \`maxItems\`.`,
    );
}

function within(text: string, value: string): string {
  return /^\s*[[{]/.test(text) && isJson(text) ? JSON.stringify(value).slice(1, -1) : value;
}

function checkFrozen(
  trial: Trial,
  example: Example,
  source: Source,
  name: string,
  tried: Probe & { value: JsonValue },
): void {
  const partsOf = (value: string): string[] => withParts(value, name);
  const kept = leavesOf(tried.value).flatMap(partsOf);
  const shared = Object.entries(trial.input).flatMap(([other, value]) =>
    other === name ? [] : leavesOf(value).flatMap(partsOf),
  );
  const wholes = leavesOf(trial.input[name]);
  for (const value of wholes.flatMap(partsOf)) {
    // "may" and "march" are no months, and another address may share a domain.
    const isWhole = wholes.includes(value);
    const isIn = (text: string): boolean =>
      holds(text, value) && (isWhole || (text.includes(value) && !text.includes(`@${value}`)));
    if (!source.holds(value) || [...kept, ...shared].some((each) => holds(each, value))) continue;
    const complain = (where: string): never =>
      refuse(
        `${shown(value)} is ${isWhole ? '' : 'part of '}the example's ${name}, and is frozen into ${where}. Use input.${name} there. ${CONSTANT_ADVICE}`,
      );
    for (const step of example.steps)
      for (const place of placesOf(step, value))
        if (variantsOf([tried], step, place).some(isIn)) complain(callText(step.call));
    const returned = tried.ending?.type === 'return' ? leavesOf(tried.ending.value) : [];
    if (value.length > 2 && returned.some(isIn)) complain('what the code returns');
  }
}

/** Where a value stands in a call. A short number is a value only as a whole argument, or where a query compares with it. */
export function placesOf({ tokens, record }: ExampleStep, value: string): number[] {
  return tokens.flatMap((token, place) => {
    if (!isValue(token) || !holds(token.text, value)) return [];
    if (token.kind === 'name') {
      // A plain word in a query or in code is a table or a variable, unless it ends a part of sed's s/a/b/.
      const isData = !/^[a-z_]+$/.test(value) || tokens[place + 1]?.text === '/';
      return isData && value.length > 2 && token.text.includes(value) ? [place] : [];
    }
    if (!/^\d{1,2}$/.test(value)) return [place];
    const before = tokens[place - 1];
    // As in `head -n 1` and `cut -f 1`.
    if (record.reads && value === '1' && /^-[a-z]$/.test(before?.text ?? '')) return [];
    if (token.kind === 'number' && before?.text !== 'limit' && !/^[=<>]$|:$/.test(before?.text ?? '')) return [];
    return /^-\d+$/.test(token.text) || before?.text === 'timeout_s:' || before?.text === 'max_rows:' ? [] : [place];
  });
}

function checkNoNewCall(name: string, { value, stray }: Probe & { value: JsonValue }): void {
  if (stray)
    refuse(
      `With ${name} = ${shown(value)}, the code would call ${callText(stray)}, and nothing here shows that this works. ${BRANCH_ADVICE}`,
    );
}

/** Another value must not lead to a call that nothing in the conversation vouches for. */
function checkBranches(
  { steps }: Example,
  source: Source,
  name: string,
  tried: Probe & { value: JsonValue },
  { given, isFreeText }: { given: JsonValue; isFreeText: boolean },
): void {
  const start = `With ${name} = ${shown(tried.value)}, the code`;
  checkNoNewCall(name, tried);
  for (const { step, tokens } of tried.calls) {
    const swapped = tokens.find((token, place) => {
      const isVerb =
        token.text.startsWith('-') || (tokens[place - 1]?.kind === 'program' && /^[a-z-]+$/.test(token.text));
      const isGiven = leavesOf(tried.value).some((value) => token.text.toLowerCase().includes(value.toLowerCase()));
      const before = tokens.length === step.tokens.length ? step.tokens.slice(place, place + 1) : step.tokens;
      const isNew = !before.some(({ text }) => text === token.text);
      return isArgument(token) && isNew && isVerb && !isGiven && source.spells(token.text);
    });
    if (swapped)
      refuse(
        `${start} would put ${swapped.text} in ${callText(step.call)}, and nothing here shows that this works. ${BRANCH_ADVICE}`,
      );
  }
  const effects = (calls: readonly { step: ExampleStep }[]): number =>
    calls.filter(({ step }) => !step.record.reads).length;
  const expected = steps.filter(({ record }) => !record.reads).length;
  // A choice may switch a step off, but one that the job is done for must not switch off the whole job.
  const isSubject =
    typeof given === 'string' && steps.some((step) => !step.record.reads && placesOf(step, given).length > 0);
  const isShort = isFreeText ? effects(tried.calls) !== expected : isSubject && effects(tried.calls) === 0;
  if (isShort && tried.ending?.type === 'return')
    refuse(
      `${start} makes ${effects(tried.calls)} calls with effects in place of ${expected}, and reports success. For a value that it can't handle, throw an error.`,
    );
}

function checkQuoting(name: string, hostile: Probe & { value: JsonValue }, isList: boolean): void {
  const start = `With quotes and a semicolon in ${name}, it does not stay one value`;
  const advice = `In a command, write sh\`... \${input.${name}}\`; in a query, use params; for other code, pass it as an argument; in JSON, use JSON.stringify. Or give it a \`pattern\` that keeps such text out.`;
  if (hostile.stray) refuse(`${start}: ${callText(hostile.stray)}\n${advice}`);
  for (const { step, call, tokens } of hostile.calls) {
    const [was, is] = [step.call, call].map(({ input: { command } }) =>
      typeof command === 'string' ? textToBeSplit(command) : [],
    );
    if (is?.some((text) => !was?.includes(text) && text.includes(HOSTILE_MARK)))
      refuse(
        `${start} in ${callText(step.call)}\nIt is split at its spaces, by xargs or by a $ with no double quotes. Give it a \`pattern\` that keeps out spaces and quotes.`,
      );
    const breaksJson = step.tokens.some(({ text }, place) => isJsonText(text) && !isJson(tokens[place]?.text ?? ''));
    if (breaksJson || (tokens.length === step.tokens.length ? breaksScript(step.tokens, tokens) : !isList))
      refuse(`${start} in ${callText(step.call)}\n${advice}`);
  }
}

export function isJsonText(text: string): boolean {
  return /^\s*[[{]/.test(text) && isJson(text);
}
