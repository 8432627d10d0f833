import { dirname, resolve } from 'node:path';
import { absolutePath, isInside, realTarget } from '@terno/internal/files/real-path';
import { messageOf } from '@terno/internal/text';
import {
  type JsonObject,
  type JsonValue,
  type NextStep,
  type Step,
  type StepContext,
  TernoError,
} from '@terno/protocol';
import { type Bound, BoundsCheck, problemWithInput } from '../bounds/bounds.js';
import { changeInCsvFiles } from '../bounds/csv-files.js';
import { harmToExistingFile } from '../bounds/existing-files.js';
import { folderEnteredBy } from '../bounds/hidden-failure.js';
import { stagedByOthers } from '../bounds/staged-files.js';
import { unescapedIn } from '../bounds/unescaped.js';
import { checkInput } from '../inputs.js';
import { SAVE_TOOL } from '../names.js';
import type { ScriptState } from '../script/engine.js';
import { listSteps, memoOf, reportOf } from '../script/journal.js';
import { clockAndSeed, type LiveScripts } from '../script/live-scripts.js';
import { callText, outcomeOf } from '../script/outcome.js';
import { textOfValue } from '../script/run-script.js';
import { describeBadValues, Shadow } from '../shadow/shadow.js';
import { flawInEdited } from '../shadow/written-files.js';
import { hashOf, type Routine } from '../store/format.js';
import { STOPS_TO_SET_ASIDE } from '../store/ledger.js';
import type { RoutineLibrary } from '../store/library.js';
import { changedProgram } from '../store/programs.js';
import { answerOf } from './answer.js';
import { changeIn } from './fingerprints.js';
import { withoutHarmlessError } from './harmless-errors.js';
import { judgeLastStep } from './judge-step.js';
import type { RoutineOutcome, Stop, StopCode } from './result.js';
import { testRoutine } from './test-routine.js';

const MAX_UNDER_WAY = 100;
/** So that the cause, which follows it, is not buried. */
const SHORT_CALL = 100;
/** These speak against the routine itself. */
const FAULTS: readonly StopCode[] = ['changed', 'step_failed', 'shape_changed', 'code_failed'];

export interface RunRequest {
  name: string;
  input?: Record<string, unknown>;
  /** Whether its result is the run's answer, so that the model need not be asked again. */
  finish?: boolean;
}

/** What is known of a run under way. All of it follows from the file and the journal, so another process can rebuild it. */
interface UnderWay {
  routine: Routine;
  input: JsonObject;
  check: BoundsCheck;
  shadow: Shadow;
  /** The bound of each step so far. */
  bounds: Bound[];
  /** The steps that have ended, as the code sees them. */
  steps: Step[];
}

/** Runs routines step by step, and holds each to what was approved. */
export class RoutineRuns {
  readonly #underWay = new Map<string, UnderWay>();

  constructor(
    private readonly library: RoutineLibrary,
    private readonly scripts: LiveScripts,
    private readonly workdir: string,
  ) {}

  async nextStep(request: RunRequest, context: StepContext): Promise<NextStep> {
    const { idempotencyKey: key, steps } = context;
    const known = this.#underWay.get(key);
    this.#underWay.delete(key);
    const run = known?.bounds.length === steps.length ? known : await this.#begin(request, context);
    if ('code' in run) return this.#end(request, context, undefined, run);
    for (const step of steps.slice(run.steps.length)) run.steps.push(withoutHarmlessError(step, run.routine.code));
    const counted = { ...context, steps: run.steps };
    const next = await this.#step(run, counted);
    if (!('call' in next)) return this.#end(request, counted, run, next);
    this.#underWay.set(key, run);
    if (this.#underWay.size > MAX_UNDER_WAY) this.#underWay.delete(this.#underWay.keys().next().value ?? '');
    return next;
  }

  /** All that can be checked before the first effect. A run that is resumed is checked again, since days may have passed. */
  async #begin({ name, input: given = {} }: RunRequest, context: StepContext): Promise<UnderWay | Stop> {
    const library = this.library.forUser(context.user);
    let routine: Routine;
    let input: JsonObject;
    try {
      routine = await library.load(name);
      input = checkInput(routine, given);
    } catch (error) {
      if (!(error instanceof TernoError)) throw error;
      return { code: error.code === 'invalid_input' ? 'invalid_input' : 'unavailable', message: error.message };
    }
    if (context.steps.length === 0 && (await library.ledger.isSetAside(name))) {
      const advice = `Do the job another way and save it again, or bring it back with: terno routines restore ${name}`;
      return {
        code: 'set_aside',
        message: `It is set aside, since it stopped ${STOPS_TO_SET_ASIDE} times in a row. ${advice}`,
      };
    }
    const folder = library.root && routine.folder && resolve(library.root, routine.folder);
    if (folder && folder !== this.workdir)
      return { code: 'unavailable', message: `Its paths start in ${folder}, where it was taught. Run it from there.` };
    const problem = problemWithInput(routine.bounds, input);
    if (problem) return { code: 'out_of_bounds', message: `${problem}, which was not approved.` };
    const unescaped = unescapedIn(routine.unescaped ?? [], input);
    if (unescaped) return { code: 'out_of_bounds', message: unescaped };
    const edit =
      hashOf(routine.code) === routine.verified ? undefined : await testRoutine(routine, this.scripts.limits);
    if (edit) return { code: 'changed', message: `Its code was edited since it was verified. ${edit}` };
    const change = await changeIn(routine.fingerprints, context);
    if (change) return { code: change.absent ? 'unavailable' : 'changed', message: change.message };
    const program = await changedProgram(routine, this.workdir);
    if (program) return { code: 'changed', message: program };
    const [staged] = context.steps.length === 0 ? await stagedByOthers(routine.bounds, this.workdir) : [];
    if (staged)
      return {
        code: 'out_of_bounds',
        message: `Its commit would take in ${staged}, which is staged. Commit or unstage that first.`,
      };

    const source = { code: routine.code, input, ...clockAndSeed(context) };
    const shadow = await Shadow.start(source, routine.tolerated ?? [], this.scripts.limits);
    const run: UnderWay = {
      routine,
      input,
      check: new BoundsCheck(routine.bounds, input),
      shadow,
      bounds: [],
      steps: [],
    };
    for (const { call, result } of context.steps) {
      const verdict = run.check.admit(call);
      if ('problem' in verdict) return { code: 'changed', message: 'It was revised while this run was waiting.' };
      run.bounds.push(verdict.bound);
      run.check.note(outcomeOf(result).value);
    }
    return run;
  }

  async #step(
    run: UnderWay,
    context: StepContext,
  ): Promise<Extract<NextStep, { call: unknown }> | Stop | { value?: JsonValue }> {
    const stop = judgeLastStep(run, context.steps, this.workdir);
    if (stop) return stop;
    const { code, strictPatterns } = run.routine;
    const state = await this.scripts.advance({ code, strictPatterns, input: run.input }, context);
    const bad = judgeValues(run, state, context);
    if (bad) return bad;
    if (state.type === 'return') return { value: state.value };
    if (state.type === 'error')
      return {
        code: state.misfit ? 'shape_changed' : 'code_failed',
        message: withSourceOfNaN(state.message, run, context),
        deliberate: state.deliberate,
      };
    const verdict = run.check.admit(state.call);
    const problem = 'problem' in verdict ? verdict.problem : await this.#linkIn(verdict.targets);
    if (problem || 'problem' in verdict)
      return {
        code: 'out_of_bounds',
        message: withSourceOfNaN(`Its next call, ${callText(state.call)}, was not approved: ${problem}.`, run, context),
      };
    const folder = verdict.bound.entersFolder && folderEnteredBy(state.call, this.workdir);
    if (folder && !folder.exists)
      return {
        code: 'out_of_bounds',
        message: `Its next call, ${callText(state.call)}, would run in the wrong place: there is no folder ${folder.name}.`,
      };
    const harm = isLastEditOfFile(verdict.bound, run.routine)
      ? flawInEdited(state.call, this.workdir)
      : harmToExistingFile(verdict.bound, state.call, this.workdir);
    if (harm)
      return { code: 'out_of_bounds', message: `Its next call, ${callText(state.call)}, was not made: ${harm}` };
    const change = changeInCsvFiles(verdict.bound, state.call, this.workdir);
    if (change)
      return { code: 'shape_changed', message: `Its next call, ${callText(state.call)}, was not made: ${change}` };
    run.bounds.push(verdict.bound);
    // The user approved the files that it replaces when it was saved, so it need not have read them.
    return { call: state.call, approved: state.call.name === 'write_file' };
  }

  /** A name that was approved inside the folder must not lead out of it through a link. */
  async #linkIn(targets: readonly string[]): Promise<string | undefined> {
    for (const target of targets.filter((each) => !/^([/~]|\.\.|\w+:)/.test(each))) {
      const path = absolutePath(this.workdir, target);
      const [real = path, folder = path] = await Promise.all(
        [path, dirname(path)].map((each) => realTarget(each).catch(() => each)),
      );
      if (!isInside(folder, real)) return `${target} is a link to ${real}`;
    }
    return undefined;
  }

  async #end(
    { name, finish }: RunRequest,
    context: StepContext,
    run: UnderWay | undefined,
    end: Stop | { value?: JsonValue },
  ): Promise<NextStep> {
    const { steps } = context;
    this.scripts.forget(context.idempotencyKey);
    // The last call may have failed though its tool gave no error.
    const failed = 'code' in end && end.code === 'step_failed' ? steps.at(-1) : undefined;
    const reports = steps.map((step) => ({ ...reportOf(step), ...(step === failed && { status: 'failed' as const }) }));
    const hadEffects = steps.some(({ rejected }, at) => !rejected && !run?.bounds[at]?.reads);
    const memo = (outcome: Pick<RoutineOutcome, 'status' | 'reason'>): JsonObject =>
      ({ ...memoOf(steps), routine: { name, ...outcome, steps: reports, hadEffects } }) as unknown as JsonObject;
    const { ledger } = this.library.forUser(context.user);
    const note: typeof ledger.add = (...entry) =>
      ledger.add(...entry).catch((error: unknown) => {
        context.notice(`This run of ${name} is missing from the ledger: ${messageOf(error)}`, 'warning');
      });

    if (!('code' in end)) {
      if (run) await note(name, { type: 'done', saves: run.routine.taught });
      const returned = end.value === undefined ? '' : ` It returned:\n${textOfValue(end.value)}`;
      const content = `${name} is done: each step went as verified, so there is no need to check.${returned}`;
      const reply = { content, memo: memo({ status: 'done' }), forScript: { data: end.value ?? null } };
      return { reply: finish ? { ...reply, finalAnswer: answerOf(name, end.value) } : reply };
    }
    const { code, message } = end;
    const fault = FAULTS.includes(code) && !(end.deliberate && !hadEffects);
    if (run || code === 'changed' || code === 'out_of_bounds')
      await note(name, { type: 'stopped', reason: code, fault });
    if (fault && (await ledger.isSetAside(name).catch(() => false)))
      context.notice(`${name} is now set aside. Once the cause is mended: terno routines restore ${name}`, 'warning');
    const mayMend = fault || code === 'bad_value' || (code === 'out_of_bounds' && hadEffects);
    const lines = [
      `${name} stopped. ${message}`,
      steps.length > 0
        ? `Its steps so far, of which those that are done must not be repeated:\n${listSteps(reports)}`
        : 'Nothing was done.',
      ...(run && mayMend ? [`Its code:\n${run.routine.code}`] : []),
      ...(mayMend
        ? [
            `If the job can still be done, carry on by hand from there. If the routine is out of date, then call ${SAVE_TOOL} with the same name.`,
          ]
        : []),
    ];
    return {
      reply: { content: lines.join('\n'), isError: true, memo: memo({ status: 'stopped', reason: { code, message } }) },
    };
  }
}

/** An earlier edit may break what a later one mends. */
function isLastEditOfFile(bound: Bound, { bounds }: Routine): boolean {
  return (
    bounds.findLast(({ tool, writes }) => tool === 'edit_file' && String(writes) === String(bound.writes)) === bound
  );
}

function judgeValues({ shadow, bounds }: UnderWay, state: ScriptState, { steps }: StepContext): Stop | undefined {
  if (state.type === 'error' && !state.deliberate) return undefined;
  const bad = shadow.badValuesIn(state, steps, ({ result }) => outcomeOf(result));
  if (!bad && shadow.isOverLimit) {
    const advice = 'Give it less data at a time, or give the heavy work to a command.';
    return { code: 'bad_value', message: `Checking its values took too much time or memory. ${advice}` };
  }
  if (!bad) return undefined;
  const atEnd = bounds.some(({ reads }) => !reads)
    ? 'It may have left out a call, or its answer would be wrong'
    : 'Its answer would be wrong';
  const next =
    state.type === 'call'
      ? `Its next call, ${callText(state.call, SHORT_CALL)}, would be wrong`
      : state.type === 'error'
        ? `Its reason for giving up (${state.message}) may be wrong`
        : atEnd;
  return {
    code: 'bad_value',
    message: `${next}, since a value is missing or misread: in its code, ${describeBadValues(bad)}. Mend the data, or save the routine with code that handles this.`,
  };
}

function withSourceOfNaN(message: string, { shadow }: UnderWay, { steps }: StepContext): string {
  if (!/\bNaN\b|Invalid Date|Date value/.test(message)) return message;
  const sources = describeBadValues(shadow.allBadValues(steps, ({ result }) => outcomeOf(result)));
  return sources ? `${message} In its code, ${sources}.` : message;
}
