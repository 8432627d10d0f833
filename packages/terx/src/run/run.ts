import { messageOf } from '@terno/internal/text';
import type { BrowserPage } from '../browser/connection.js';
import { Driver } from '../browser/driver.js';
import { Execution } from '../perform/execution.js';
import { Recorder } from '../record/recorder.js';
import type { Link } from '../record/templater.js';
import { type AuditEvent, appendAudit } from '../store/audit.js';
import { type Digester, isExpired, OPEN, type ReplayCache } from '../store/cache.js';
import type { CacheEntry, ReplayStore } from '../store/store.js';
import {
  type ApprovalSubject,
  type ApprovalVerifier,
  consumeApproval,
  requireApprovalParts,
} from '../workflow/approval.js';
import { type Contract, matchesRoute } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import { type Reason, type ReplayReport, type RunResult, Stop } from '../workflow/report.js';
import { type Condition, describeStep, type Step } from '../workflow/steps.js';
import { fill } from '../workflow/templates.js';
import { approvalSubject, revealConditions } from './identity.js';
import { lookUp } from './look-up.js';
import { reasonOf, redacted } from './reasons.js';
import { entryOf, reasonsNotToStore } from './recording.js';
import { checkSteps, rehearse, replaySteps } from './replay.js';
import type { DryRunReport, RunOptions } from './session.js';

export interface RunSetup {
  cache: ReplayCache;
  page: BrowserPage;
  contract: Contract;
  approvalVerifier?: ApprovalVerifier;
  tabId?: string;
  /** No code of the caller's comes between opening the run and starting it. */
  startsAtOnce?: boolean;
}

/** One run of one workflow: the lookup, then a replay or a recording, then its report. */
export class Run {
  /** What the lookup found. An expired entry counts: it is refused, not run cold in silence. */
  entry: CacheEntry | undefined;
  readonly #started = performance.now();
  readonly #contract: Contract;
  /** Said of a cold run, beside its outcome. */
  readonly #notes: Reason[] = [];
  #ids: string[] = [];
  #page: { execution: Execution; start: URL } | { error: unknown } = { error: undefined };

  private constructor(
    private readonly setup: RunSetup,
    private readonly store: ReplayStore,
    private readonly digesters: [Digester, ...Digester[]],
  ) {
    this.#contract = setup.contract;
  }

  /** Throws only if the cache can't be opened. A page that can't be reached is a refusal later on. */
  static async open(setup: RunSetup): Promise<Run> {
    const { store, digesters } = await setup.cache[OPEN]();
    const run = new Run(setup, store, digesters);
    const { timeoutMs, sideEffect, precondition } = setup.contract;
    const expected = setup.startsAtOnce ? filledPrecondition(setup.contract) : undefined;
    let driver: Driver | undefined;
    try {
      driver = await Driver.open(setup.page, {
        timeoutMs,
        readOnly: sideEffect === 'read_only',
        tabId: setup.tabId,
        expected,
      });
      const execution = new Execution(driver, setup.contract);
      if (driver.start.holds) execution.noteHolding(precondition);
      run.#page = { execution, start: new URL(driver.start.url) };
      await run.#lookUp();
    } catch (error) {
      await driver?.close();
      run.#page = { error };
    }
    return run;
  }

  async replay(options: RunOptions): Promise<RunResult> {
    try {
      const { execution, entry, steps } = await this.#checkWarm(options, false);
      await this.#approve(options, entry);
      await replaySteps(execution, steps, entry.lastActionProves);
    } catch (error) {
      return this.#finish('replay', error);
    }
    return this.#finish('replay');
  }

  /** `drive` performs the steps. What it throws is thrown again, unless a step was stopped. */
  async record(drive: (recorder: Recorder) => Promise<unknown>, options: RunOptions, link: Link): Promise<RunResult> {
    let recorder: Recorder | undefined;
    let thrown: { error: unknown } | undefined;
    try {
      const { execution } = await this.#checkCold(options);
      await this.#approve(options, undefined);
      recorder = new Recorder(execution, link);
      await recorder.start();
      try {
        await drive(recorder);
      } catch (error) {
        if (!(error instanceof Stop)) thrown = { error };
        throw error instanceof Stop ? error : new Stop('callback_failed', 'The callback threw an error.');
      } finally {
        await recorder
          .close()
          .catch(() => recorder?.rejectRecording('browser_error', 'The page was lost at the end of the run.'));
      }
      await execution.requireProof();
    } catch (error) {
      const outside = recorder?.problems.filter(({ code }) => code.startsWith('unrecorded_')) ?? [];
      this.#notes.push(...outside);
      const result = await this.#finish('record', error, outside.length > 0);
      if (thrown) throw thrown.error;
      return result;
    }
    await this.#keep(recorder);
    return this.#finish('record');
  }

  async dryRun(options: RunOptions): Promise<DryRunReport> {
    const warm = this.entry !== undefined || this.#contract.mode === 'replay';
    const reasons: Reason[] = [];
    try {
      await (warm ? this.#checkWarm(options, true) : this.#checkCold(options, true));
    } catch (error) {
      reasons.push(reasonOf(error, this.#redactor));
    }
    const phase = warm ? 'replay' : 'record';
    const ready = reasons.length === 0;
    await this.#audit({
      type: 'dry_run',
      outcome: ready ? 'ready' : 'refused',
      phase,
      reasons: reasons.map(({ code }) => code),
    });
    const steps = this.entry?.steps.map((step) => ({ action: step.action, description: describeStep(step) })) ?? [];
    return {
      ready,
      phase,
      reasons,
      steps,
      approval: this.#contract.sideEffect === 'destructive' ? this.#subject(this.entry) : undefined,
    };
  }

  /** The tab where the run has got to. */
  get tabId(): string | undefined {
    return 'execution' in this.#page ? this.#page.execution.driver.tabId : undefined;
  }

  async close(): Promise<void> {
    if ('execution' in this.#page) await this.#page.execution.driver.close();
  }

  #reached(): { execution: Execution; start: URL } {
    if ('error' in this.#page) throw this.#page.error;
    return this.#page;
  }

  async #lookUp(): Promise<void> {
    const { ids, entry, note } = await lookUp(this.store, this.digesters, this.#contract, this.#reached().start);
    this.#ids = ids;
    this.entry = entry;
    if (note) this.#notes.push(note);
  }

  async #checkCold(options: RunOptions, dry = false): Promise<{ execution: Execution }> {
    const { execution, start } = this.#reached();
    const { precondition, postcondition, variables, routePattern, sideEffect } = this.#contract;
    execution.driver.signal = options.signal;
    execution.driver.check();
    fill([precondition, postcondition], variables);
    if (sideEffect === 'destructive' && !dry)
      requireApprovalParts({ token: options.approvalToken, verifier: this.setup.approvalVerifier });
    if (routePattern && !matchesRoute(fill(routePattern, variables), start)) {
      throw new Stop('route_mismatch', `The page is not at ${routePattern}. Open the page where the workflow starts.`);
    }
    await execution.requirePrecondition();
    return { execution };
  }

  /** All that can be checked comes before the approval, so that a refusal doesn't use up a token. */
  async #checkWarm(
    options: RunOptions,
    dry: boolean,
  ): Promise<{ execution: Execution; entry: CacheEntry; steps: Step[] }> {
    const { execution } = this.#reached();
    const { entry } = this;
    const contract = this.#contract;
    if (!entry)
      throw new Stop('not_recorded', 'Nothing is recorded for this task, scope, route and policy. Run it cold first.');
    if (isExpired(entry) || Date.parse(entry.createdAt) + contract.ttlSeconds * 1000 <= Date.now()) {
      if (contract.mode === 'auto' && !dry) await this.store.remove([entry.id]);
      throw new Stop('expired', 'The recording has expired. Run the workflow again to record it anew.');
    }
    const steps = revealConditions(entry.steps, contract);
    await checkSteps(execution, steps);
    await this.#checkCold(options, dry);
    if (dry || contract.sideEffect === 'destructive') await rehearse(execution, steps);
    return { execution, entry, steps };
  }

  #subject(entry: CacheEntry | undefined): ApprovalSubject {
    return approvalSubject(this.digesters[0], this.#contract, entry);
  }

  async #approve({ approvalToken, signal }: RunOptions, entry: CacheEntry | undefined): Promise<void> {
    if (this.#contract.sideEffect !== 'destructive') return;
    const subject = this.#subject(entry);
    let outcome = 'denied';
    try {
      await consumeApproval(subject, { token: approvalToken, verifier: this.setup.approvalVerifier }, signal);
      outcome = 'approved';
    } finally {
      await this.#audit({ type: 'approval', outcome, phase: subject.phase });
    }
  }

  async #keep(recorder: Recorder): Promise<void> {
    const reasons = reasonsNotToStore(recorder);
    this.#notes.push(...reasons);
    this.entry = undefined;
    if (reasons.length > 0) return;
    try {
      const entry = entryOf(recorder, this.digesters[0], this.#reached().start);
      await this.store.put([entry], { replacing: this.#ids });
      this.entry = entry;
    } catch (error) {
      this.#notes.push({ code: 'storage', message: `The run succeeded, but could not be stored: ${messageOf(error)}` });
    }
  }

  get #redactor(): Redactor {
    return 'execution' in this.#page ? this.#page.execution.redactor : new Redactor(this.#contract.variables);
  }

  #audit(event: AuditEvent): Promise<void> {
    const task = this.entry?.task ?? this.#redactor.redact(this.#contract.task);
    const scopeHash = this.digesters[0].digest('scope', this.#contract.scopeId);
    return appendAudit(this.store, { ...event, task, scopeHash, entryId: this.entry?.id });
  }

  async #finish(phase: 'record' | 'replay', error?: unknown, actedOutside = false): Promise<RunResult> {
    const execution = 'execution' in this.#page ? this.#page.execution : undefined;
    // The browser lets go while the log is written.
    void execution?.driver.close();
    // A replay's steps are described from templates, which hold no value.
    const steps = (execution?.performed ?? []).map((step) =>
      phase === 'replay' ? step : { ...step, description: this.#redactor.redact(step.description) },
    );
    const stopped = steps.length > 0 || actedOutside ? 'failed' : 'refused';
    const status = error !== undefined ? stopped : phase === 'replay' ? 'hit' : 'miss';
    const reasons = [
      ...(error === undefined ? [] : [reasonOf(error, this.#redactor)]),
      ...this.#notes.map((note) => redacted(note, this.#redactor)),
    ];
    const recorded = status === 'miss' && this.entry !== undefined;
    try {
      await this.#audit({
        type: 'run',
        outcome: status,
        phase,
        reasons: reasons.map(({ code }) => code),
        count: steps.length,
        recorded,
      });
      if (status === 'hit' && this.entry) await this.store.countHit(this.entry.id);
    } catch (cause) {
      // The steps have happened: the caller must learn that, whatever the store does.
      reasons.push({ code: 'storage', message: `The audit log could not be written: ${messageOf(cause)}` });
    }
    const durationMs = Math.round(performance.now() - this.#started);
    const report: ReplayReport = { status, reasons, recorded, steps, entryId: this.entry?.id, durationMs };
    return { report, outputs: Object.fromEntries(execution?.outputs ?? []) };
  }
}

/** Undefined when a variable is missing, which the run's own checks go on to report. */
function filledPrecondition({ precondition, variables }: Contract): Condition | undefined {
  try {
    return fill(precondition, variables);
  } catch {
    return undefined;
  }
}
