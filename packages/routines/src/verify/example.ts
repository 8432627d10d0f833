import { isDeepStrictEqual } from 'node:util';
import { isObject } from '@terno/internal/is-object';
import type { JsonObject, JsonValue, RunScope } from '@terno/protocol';
import { callTokens, identityOf } from '../bounds/call-tokens.js';
import type { Token } from '../bounds/token.js';
import { EXPORT_TOOLS, isBrowserTool, WORKFLOW_TOOL } from '../names.js';
import type { Call, Engine } from '../script/engine.js';
import { callText } from '../script/outcome.js';
import { type DryRun, dryRun } from './dry-run.js';
import type { Evidence, Recorded } from './evidence.js';
import { onlyReads } from './reading.js';
import { refuse } from './refusal.js';

const MAX_TURNS = 20;
const MAX_LISTED = 12;

/** What a routine is tried with. */
export interface Trial {
  engine: Engine;
  code: string;
  input: JsonObject;
  now: number;
  evidence: Evidence;
  tools: RunScope['tools'];
  workdir: string;
}

/** A call that the code makes with the example, and the real one that vouches for it. */
export interface ExampleStep {
  call: Call;
  tokens: Token[];
  record: Recorded;
}

export interface Example {
  steps: ExampleStep[];
  returned: JsonValue | undefined;
}

/** Runs the code with the example, and refuses unless each of its calls was really made, in that order. */
export function matchExample(trial: Trial): Example {
  const { calls } = trial.evidence;
  if (calls.length === 0)
    refuse('This conversation records no call. Do the job first, with the values of `example`, and then save it.');
  const identities = calls.map((call) => identityOf(call, trial.workdir));
  let best: { run: DryRun; matched: Recorded[] } | undefined;
  // The job may have been done more than once, and the latest time counts.
  for (const turn of [...new Set(calls.map((call) => call.turn))].reverse().slice(0, MAX_TURNS)) {
    const matched: Recorded[] = [];
    const start = calls.findIndex((call) => call.turn === turn);
    const run = dryRun(trial.engine, trial, (call) => {
      const identity = identityOf(call, trial.workdir);
      const from = (matched.findLast(({ reads }) => !reads)?.index ?? start - 1) + 1;
      const record = choose(calls.slice(from), (each) => identities[each.index] === identity);
      if (record) matched.push(record);
      return record?.outcome;
    });
    if (!best || run.ending?.type === 'return' || matched.length > best.matched.length) best = { run, matched };
    if (run.ending?.type === 'return') break;
  }
  const { run, matched } = best as NonNullable<typeof best>;
  for (const call of run.calls) checkCallable(call, trial);
  const last = run.calls.at(-1);
  if (!run.ending) {
    const same = calls.filter(({ index }) => identities[index] === identityOf(last as Call, trial.workdir));
    const later = laterUnmade(trial, identities, matched).map((call) => `\n- ${callText(call)}`);
    const more = later.length > 0 ? `\nThese later calls of the code were not made either:${later.join('')}` : '';
    refuse(whyUnmatched(last as Call, same, trial) + more);
  }
  if (run.ending.type === 'error') {
    const where = last
      ? `after ${callText(last)}, which gave ${gist(matched.at(-1)?.outcome.value)}`
      : 'before its first call';
    refuse(`With the example, the code fails ${where}: ${run.ending.message}`);
  }
  if (matched.length === 0) refuse('With the example, the code makes no call, so there is nothing to verify.');
  checkOrder(matched);
  const steps = matched.map((record, at) => {
    const call = run.calls[at] as Call;
    return { call, record, tokens: callTokens(call, record) };
  });
  return { steps, returned: run.ending.value };
}

/** Goes on past the first call that wasn't made, with made-up results. A call that differs between two such runs depends on them. */
function laterUnmade(trial: Trial, identities: readonly string[], matched: readonly Recorded[]): Call[] {
  const { calls } = trial.evidence;
  const [first = [], second = []] = [1, 2].map((number) => {
    const unmade: Call[] = [];
    const text = `{"n":${number}}`;
    const standIns: Record<string, JsonValue> = {
      bash: { output: text, exitCode: 0 },
      run_sql: { columns: ['n'], rows: [[number]] },
    };
    dryRun(trial.engine, trial, (call, position) => {
      const record = matched[position] ?? calls[identities.lastIndexOf(identityOf(call, trial.workdir))];
      if (record) return record.outcome;
      if (position > matched.length) unmade.push(call);
      const isWrapped =
        call.name.startsWith('mcp__') &&
        calls.some(({ name, outcome }) => name.startsWith('mcp__') && isObject(outcome.value));
      return unmade.length < MAX_LISTED
        ? { value: standIns[call.name] ?? (isWrapped ? { content: text } : text) }
        : undefined;
    });
    return unmade;
  });
  return first.filter((call) => second.some((other) => isDeepStrictEqual(call, other)));
}

function gist(value: JsonValue | undefined): string {
  return JSON.stringify(value ?? null).slice(0, 300);
}

/** An effect needs a record that succeeded. A reading takes what was seen before anything else changed. */
function choose(later: readonly Recorded[], isSame: (record: Recorded) => boolean): Recorded | undefined {
  const same = later.filter(isSame);
  const succeeded = same.find(({ outcome }) => !outcome.error);
  if (!same[0]?.reads) return succeeded;
  const change = later.find(({ reads, outcome, index }) => !reads && !outcome.error && index > (same[0]?.index ?? 0));
  return succeeded && succeeded.index < (change?.index ?? Number.POSITIVE_INFINITY) ? succeeded : same[0];
}

function checkCallable({ name }: Call, { tools }: Trial): void {
  const effect = tools?.get(name)?.effect;
  if (!effect) refuse(`The code calls ${name}, and there is no such tool.`);
  if ((effect === 'internal' && !EXPORT_TOOLS.includes(name)) || name === 'ask_user')
    refuse(
      `A routine runs with no model and nobody to ask, so it can't call ${name}. Write out the calls that do the work.`,
    );
  if (isBrowserTool(name) && name !== WORKFLOW_TOOL)
    refuse(
      `${name} holds only for the page as it is now. Save the browser's part as a workflow, run it with ${WORKFLOW_TOOL}, and call that.`,
    );
}

function whyUnmatched(call: Call, same: readonly Recorded[], { evidence, tools }: Trial): string {
  const start = `With the example, the code calls ${callText(call)}`;
  if (same.some(({ outcome, reads }) => reads || !outcome.error))
    return `${start} more often, or later, than it was really called. Make the calls in the order in which they were made.`;
  if (same.length > 0) return `${start}, which failed when it was really called. Use only calls that succeeded.`;
  const made = evidence.calls.filter(({ name, outcome }) => name === call.name && !outcome.error).slice(-MAX_LISTED);
  const advice = onlyReads(call, tools)
    ? 'It only reads: make that very call now and save again, or use one that was made.'
    : 'Make the code match what was really done. Do not repeat an effect just to save.';
  return `${start}, which was not made in this conversation. ${advice}${made.map((each) => `\n- made: ${callText(each)}`).join('')}`;
}

/** A reading that really came after an effect says nothing of what the code would see before it. */
function checkOrder(matched: readonly Recorded[]): void {
  const last = matched.findLast(({ reads }) => !reads);
  for (const [at, record] of matched.entries()) {
    const next = matched.slice(at + 1).find(({ reads }) => !reads);
    // One that was made afterwards, to have it on record, is all the evidence that there can be.
    const isAddition = last && (record.attempts > last.attempts || record.turn > last.turn);
    if (record.reads && next && record.index > next.index && !isAddition)
      refuse(
        `The code calls ${callText(record)} before ${callText(next)}, but it was really called after. Keep the order.`,
      );
  }
}
