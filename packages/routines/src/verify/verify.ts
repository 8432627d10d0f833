import { basename } from 'node:path';
import { MASK } from '@terno/internal/secrets/mask';
import { messageOf } from '@terno/internal/text';
import type { JsonObject, JsonSchema, JsonValue, RunScope } from '@terno/protocol';
import { type Bound, BoundsCheck } from '../bounds/bounds.js';
import { isArgument } from '../bounds/token.js';
import type { Unescaped } from '../bounds/unescaped.js';
import { checkInput } from '../inputs.js';
import { isBrowserTool, WORKFLOW_TOOL } from '../names.js';
import { type Call, Engine } from '../script/engine.js';
import type { ScriptLimits } from '../script/limits.js';
import { callText } from '../script/outcome.js';
import type { RecordedRun } from '../store/format.js';
import { admitChoices } from './choices.js';
import { dryRun } from './dry-run.js';
import type { Evidence, Recorded } from './evidence.js';
import { type Example, matchExample, type Trial } from './example.js';
import { checkFrozenCopies } from './frozen-copies.js';
import { checkFrozenResults } from './frozen-results.js';
import { type Findings, inferBounds } from './infer-bounds.js';
import { checkInputUse } from './input-checks.js';
import { doubled, repeated } from './other-values.js';
import { probe } from './probe.js';
import { recordRun } from './recorded-run.js';
import { refuse } from './refusal.js';
import { holds, leavesOf, rewriteValue, scrambler, sparing, wholeValue, wordsIn } from './scramble.js';
import { Source } from './source.js';
import { toleratedInExample } from './tolerated.js';
import { findUnescaped } from './unescaped.js';

/** A year, a month, a day and some hours, so that each part of a date changes. */
const LATER_MS = (397 * 24 + 5) * 3_600_000 + 431_000;

export interface Proposal {
  name: string;
  description: string;
  inputs: Record<string, JsonSchema>;
  example: Record<string, unknown>;
  code: string;
  /** The numbers of recorded effects that are no part of the job. */
  skip?: number[];
}

export interface Verified {
  bounds: Bound[];
  unescaped: Unescaped[];
  strictPatterns: boolean;
  tolerated: string[];
  recorded?: RecordedRun;
  /** The real calls that vouch for it, the calls as the code makes them, and the effects that it leaves out. */
  matched: Recorded[];
  calls: Call[];
  skipped: Recorded[];
  /** Takes the example's own values out of a call. */
  hide(input: JsonObject): JsonObject;
}

/** Tries a routine against what was really done, with no effect on the world. Throws `routine_refused` with the reason. */
export async function verify(
  proposal: Proposal,
  evidence: Evidence,
  { tools, secrets }: RunScope,
  { workdir, limits }: { workdir: string; limits: ScriptLimits },
): Promise<Verified> {
  const { code, inputs } = proposal;
  const kept = JSON.stringify([proposal.description, inputs]) + code;
  if (kept.includes(MASK) || secrets?.scan(kept).length)
    refuse('It holds a secret. Let a command read that from a variable or a file.');
  const input = exampleInput(proposal);
  const trial: Trial = { engine: await Engine.create(limits), code, input, now: Date.now(), evidence, tools, workdir };
  const source = new Source(code);
  const example = matchExample(trial);
  const inputProbes = Object.entries(inputs).map(([name, schema]) =>
    checkInputUse(trial, example, source, name, schema),
  );
  checkFrozenResults(trial, example, source, (value) => {
    const other = scrambler('frozen', {})(value);
    const swap = (text: string): string => text.replace(wholeValue(value), () => other);
    return probe(trial, example, { results: (result) => rewriteValue(result, swap) });
  });
  checkFrozenCopies(trial, example, source);

  const keep = new Set([...source.words, ...wordsIn(JSON.stringify(inputs))]);
  const others = otherWorlds(trial, example, new Set([...keep, ...wordsIn(leavesOf(input).join(' '))]));
  const bounds = inferBounds(example, { input, source, workdir, inputs: inputProbes, others });
  const check = new BoundsCheck(bounds, input);
  for (const { call, record } of example.steps) {
    const verdict = check.admit(call);
    check.note(record.outcome.value);
    if ('problem' in verdict)
      refuse(`No bound can be set on ${callText(call)}: ${verdict.problem}. Build that call another way.`);
  }
  admitChoices(trial, example, inputs, bounds);
  const skipped = checkOmissions(trial, example, bounds, proposal.skip ?? []);
  return {
    bounds,
    unescaped: inputProbes.flatMap((each) => findUnescaped(trial, example, each)),
    strictPatterns: /\bRegExp\b|\.replace(All)?\(/.test(code) && passesStrictly(trial, example),
    tolerated: await toleratedInExample(trial, example, limits),
    recorded: recordRun(trial, example, bounds, keep),
    matched: example.steps.map(({ record }) => record),
    calls: example.steps.map(({ call }) => call),
    skipped,
    hide: (value) => rewriteValue(value, scrambler(crypto.randomUUID(), { keep })) as JsonObject,
  };
}

/** If the example too has lines that don't fit, or a replacement that finds nothing, the job is known to pass over those. */
function passesStrictly(trial: Trial, { steps }: Example): boolean {
  const { ending } = dryRun(trial.engine, { ...trial, strictPatterns: true }, (_call, at) => steps[at]?.record.outcome);
  return ending?.type === 'return';
}

function exampleInput(proposal: Proposal): JsonObject {
  try {
    return checkInput(proposal, proposal.example);
  } catch (error) {
    return refuse(`\`example\` must have the values of the run just done. ${messageOf(error)}`);
  }
}

/** Runs with other results, larger amounts, on another day, and with longer lists, which show what varies and what repeats. */
function otherWorlds(trial: Trial, example: Example, keep: Set<string>): Findings['others'] {
  const rewrites = [{ keep }, { words: false }, { keep, numbers: 'long' as const }].map((options, at) =>
    scrambler(`world ${at}`, options),
  );
  const other = (value: JsonValue): JsonValue => rewriteValue(value, rewrites[0] ?? String);
  // A look-up by an input with digits finds nothing in those. A short number may be a key, or equal another by chance.
  for (const length of [1, 3]) {
    const keys = leavesOf(trial.input).filter((value) => value.length >= length && /\d/.test(value));
    if (keys.length > 0) rewrites.push(sparing(keys, scrambler(`world with keys ${length}`, { keep })));
  }
  const lists = Object.entries(trial.input).filter(([, value]) => Array.isArray(value));
  const fresh = (value: JsonValue): JsonValue => rewriteValue(value, scrambler('list', {}));
  const words = example.steps.flatMap(({ tokens }) => tokens.filter(isArgument).map(({ text }) => basename(text)));
  // A listing may be one part of a longer output.
  const withUsedLinesTwice = (result: JsonValue): JsonValue =>
    rewriteValue(result, (text) =>
      text.replace(/^.+\n/gm, (line) => (words.includes(basename(line.trim())) ? line + line : line)),
    );
  return [
    ...rewrites.map((rewrite) => probe(trial, example, { results: (result) => rewriteValue(result, rewrite) })),
    probe(trial, example, {
      input: rewriteValue(trial.input, larger) as JsonObject,
      results: (result) => rewriteValue(result, larger),
    }),
    probe(trial, example, { now: trial.now + LATER_MS, seed: 1 }),
    ...example.steps
      .filter(({ record }, at, all) => at < 20 && at < all.length - 1 && !record.outcome.error)
      .flatMap(({ record }) =>
        [(result: JsonValue): JsonValue => doubled(result, other), repeated, withUsedLinesTwice].map((lengthen) => ({
          ...probe(trial, example, {
            results: (result) => (result === record.outcome.value ? lengthen(result) : result),
          }),
          longer: record,
        })),
      ),
    ...lists.map(([name, value]) => ({
      ...probe(trial, example, { input: { [name]: doubled(value ?? null, fresh) } }),
      longer: 'input' as const,
    })),
  ];
}

/** Each amount a thousand times as large. Dates, times and versions stay. */
function larger(text: string): string {
  return text.replace(/(?<![\w.:/-])\d+(?![\w:/-]|\.\d+\.)/g, '$&000');
}

/** A routine that leaves out one of the job's effects would report success with the job half done. */
function checkOmissions(
  { evidence, input }: Trial,
  { steps }: Example,
  bounds: readonly Bound[],
  skip: readonly number[],
): Recorded[] {
  const matched = steps.map(({ record }) => record);
  const values = leavesOf(input).filter((value) => value.length > 2);
  const hasValue = (call: Recorded): boolean =>
    leavesOf(call.input).some((text) => values.some((value) => holds(text, value)));
  const firstTurn = Math.min(...matched.map(({ turn }) => turn));
  const byInput = new BoundsCheck(
    bounds.filter(
      ({ pattern, repeats }) => !repeats && pattern.some((part) => typeof part !== 'string' && part.inputs),
    ),
  );
  const omitted = evidence.calls.filter((call) => {
    if (call.reads || call.outcome.error || matched.includes(call)) return false;
    if (isBrowserTool(call.name) && matched.some(({ name }) => name === WORKFLOW_TOOL)) return false;
    // The same step of the job, done another time for other values.
    if (!hasValue(call) && values.length > 0 && byInput.knows(call)) return false;
    if (call.turn !== firstTurn && new BoundsCheck(bounds).knows(call)) return false;
    return call.turn >= firstTurn || (call.index >= evidence.sinceSave && hasValue(call));
  });
  const missing = omitted.filter(({ index }) => !skip.includes(index + 1));
  if (missing.length > 0) {
    const list = missing
      .slice(0, 20)
      .map((call) => `\n${call.index + 1}. ${callText(call)}`)
      .join('');
    refuse(
      `These calls were made, may have had effects, and are not in the code:${list}\nAdd those that belong to the job. Give the numbers of the others in \`skip\`.`,
    );
  }
  return omitted;
}
