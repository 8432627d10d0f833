import { messageOf } from '@terno/internal/text';
import type { BrowserPage } from '../browser/connection.js';
import { Driver } from '../browser/driver.js';
import { Execution } from '../perform/execution.js';
import { reasonsNotToKeep, writeRecording } from '../record/assemble.js';
import { Recorder } from '../record/recorder.js';
import type { Written } from '../record/step-writer.js';
import { type AuditEvent, appendAudit } from '../store/audit.js';
import { isExpired, OPEN, type OpenCache, type ReplayCache } from '../store/cache.js';
import type { CacheEntry } from '../store/store.js';
import { describeStep } from '../workflow/actions.js';
import {
  type ApprovalSubject,
  type ApprovalVerifier,
  consumeApproval,
  requireApprovalParts,
} from '../workflow/approval.js';
import { type Contract, matchesRoute } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import { type PerformedStep, type Reason, type ReplayReport, type RunResult, Stop } from '../workflow/report.js';
import type { Condition, Step } from '../workflow/steps.js';
import { fill } from '../workflow/templates.js';
import type { Workflow } from '../workflow/workflow.js';
import { entryOf, lookUp, workflowIn } from './entries.js';
import { approvalSubject } from './identity.js';
import { reasonOf, redacted } from './reasons.js';
import { checkSteps, rehearse, replaySteps, requireStart } from './replay.js';
import type { DryRunReport, RunOptions } from './session.js';
import { noteSignIn } from './sign-in.js';
import { blankedScreenshot, writeStopPage } from './stop-page.js';

export interface RunSetup {
  cache: ReplayCache;
  page: BrowserPage;
  contract: Contract;
  /** What to replay. Default: what the cache has for the contract. */
  workflow?: Workflow;
  approvalVerifier?: ApprovalVerifier;
  tabId?: string;
  /** No code of the caller's comes between opening the run and starting it. */
  startsAtOnce?: boolean;
}

/** One run of one workflow: the lookup, then a replay or a recording, then its report. */
export class Run {
  /** What there is to replay. An expired recording counts: it is refused, not run cold in silence. */
  workflow: Workflow | undefined;
  #entry: CacheEntry | undefined;
  readonly #started = performance.now();
  readonly #contract: Contract;
  /** Said of a cold run, beside its outcome. */
  #notes: Reason[] = [];
  #ids: string[] = [];
  #page: { execution: Execution; start: URL } | { error: unknown } = { error: undefined };

  private constructor(
    private readonly setup: RunSetup,
    private readonly cache: OpenCache,
  ) {
    this.#contract = setup.contract;
    this.workflow = setup.workflow;
  }

  /** Throws only if the cache can't be opened. A page that can't be reached is a refusal later on. */
  static async open(setup: RunSetup): Promise<Run> {
    const run = new Run(setup, await setup.cache[OPEN]());
    const { timeoutMs, sideEffect, precondition, downloadDir } = setup.contract;
    const expected = setup.startsAtOnce ? filledPrecondition(setup.contract) : undefined;
    let driver: Driver | undefined;
    let early: { url: string; done: Promise<void> } | undefined;
    const lookUpEarly = (url: string): void => {
      if (setup.workflow || !URL.canParse(url)) return;
      early = { url, done: run.#lookUp(new URL(url)) };
      early.done.catch(() => {});
    };
    try {
      driver = await Driver.open(setup.page, {
        timeoutMs,
        readOnly: sideEffect === 'read_only',
        tabId: setup.tabId,
        expected,
        downloadDir,
        meanwhile: lookUpEarly,
      });
      const execution = new Execution(driver, setup.contract);
      if (driver.start.holds) execution.noteHolding(precondition);
      run.#page = { execution, start: new URL(driver.start.url) };
      await early?.done;
      if (!setup.workflow && early?.url !== driver.start.url) await run.#lookUp(new URL(driver.start.url));
    } catch (error) {
      await Promise.allSettled([driver?.close(), early?.done]);
      run.#page = { error };
    }
    return run;
  }

  async replay(options: RunOptions): Promise<RunResult> {
    try {
      const { execution, workflow } = await this.#checkWarm(options, false);
      await this.#approve(options, workflow);
      await replaySteps(execution, workflow, this.cache.signIns);
    } catch (error) {
      return this.#finish('replay', error);
    }
    return this.#finish('replay');
  }

  /** `drive` performs the steps. What it throws is thrown again, unless a step was stopped. */
  async record(
    drive: (recorder: Recorder) => Promise<unknown>,
    options: RunOptions,
    author: 'code' | 'model',
  ): Promise<RunResult> {
    let written: Written | undefined;
    let thrown: { error: unknown } | undefined;
    this.#entry = this.workflow = undefined;
    try {
      const execution = await this.#checkStart(options);
      await this.#approve(options, undefined);
      const recorder = new Recorder(execution, this.setup.page, author);
      await recorder.start();
      try {
        await drive(recorder);
      } catch (error) {
        if (!(error instanceof Stop)) thrown = { error };
        throw error instanceof Stop ? error : new Stop('callback_failed', 'The callback threw an error.');
      } finally {
        await recorder
          .close()
          .catch(() => recorder.rejectRecording('browser_error', 'The page was lost at the end of the run.'));
        written = writeRecording(recorder, { startUrl: this.#reached().start.href });
        if (this.#contract.capture)
          execution.performed.splice(0, Number.POSITIVE_INFINITY, ...listed([...written.steps, ...recorder.failed]));
      }
      await execution.requireProof();
      await execution.finishDownloads();
      noteSignIn(written.steps, execution, this.cache.signIns);
    } catch (error) {
      const outside =
        written?.problems.filter(({ code }) => code.startsWith('unrecorded_') && code !== 'unrecorded_read') ?? [];
      this.#notes.push(...outside);
      const result = await this.#finish('record', error, outside.length > 0);
      if (thrown) throw thrown.error;
      return result;
    }
    await this.#keep(written, author === 'model' || this.#contract.capture === 'page');
    return this.#finish('record');
  }

  async dryRun(options: RunOptions): Promise<DryRunReport> {
    const warm = this.workflow !== undefined || this.#contract.mode === 'replay';
    const reasons: Reason[] = [];
    try {
      await (warm ? this.#checkWarm(options, true) : this.#checkStart(options, true));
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
    const approval = this.#contract.sideEffect === 'destructive' ? this.#subject(this.workflow) : undefined;
    return { ready, phase, reasons, steps: listed(this.workflow?.steps ?? []), approval };
  }

  /** The tab where the run has got to. */
  get tabId(): string | undefined {
    return this.#execution?.driver.tabId;
  }

  async close(): Promise<void> {
    await this.#execution?.driver.close();
  }

  get #execution(): Execution | undefined {
    return 'execution' in this.#page ? this.#page.execution : undefined;
  }

  #reached(): { execution: Execution; start: URL } {
    if ('error' in this.#page) throw this.#page.error;
    return this.#page;
  }

  async #lookUp(start: URL): Promise<void> {
    const { ids, entry, note } = await lookUp(this.cache.store, this.cache.digesters, this.#contract, start);
    this.#ids = ids;
    this.#entry = entry;
    this.workflow = entry && workflowIn(entry, this.#contract);
    this.#notes = note ? [note] : [];
  }

  async #checkStart(options: RunOptions, dry = false): Promise<Execution> {
    const { execution, start } = this.#reached();
    const { precondition, postcondition, variables, routePattern, sideEffect } = this.#contract;
    execution.driver.signal = options.signal;
    execution.driver.check();
    fill([precondition, postcondition], variables);
    if (sideEffect === 'destructive' && !dry)
      requireApprovalParts({ token: options.approvalToken, verifier: this.setup.approvalVerifier });
    if (routePattern && !matchesRoute(fill(routePattern, variables), start))
      throw new Stop('route_mismatch', `The page is not at ${routePattern}. Open the page where the workflow starts.`);
    await requireStart(execution, this.workflow?.steps ?? []);
    return execution;
  }

  /** All that can be checked comes before the approval, so that a refusal doesn't use up a token. */
  async #checkWarm(options: RunOptions, dry: boolean): Promise<{ execution: Execution; workflow: Workflow }> {
    const { execution } = this.#reached();
    const { workflow } = this;
    const [contract, entry] = [this.#contract, this.#entry];
    if (!workflow)
      throw new Stop('not_recorded', 'Nothing is recorded for this task, scope, route and policy. Run it cold first.');
    if (entry && (isExpired(entry) || Date.parse(entry.createdAt) + contract.ttlSeconds * 1000 <= Date.now())) {
      if (contract.mode === 'auto' && !dry) await this.cache.store.remove([entry.id]);
      throw new Stop('expired', 'The recording has expired. Run the workflow again to record it anew.');
    }
    await checkSteps(execution, workflow.steps);
    await this.#checkStart(options, dry);
    if (dry || contract.sideEffect === 'destructive') await rehearse(execution, workflow.steps);
    return { execution, workflow };
  }

  #subject(workflow: Workflow | undefined): ApprovalSubject {
    return approvalSubject(this.cache.digesters[0], this.#contract, workflow?.steps);
  }

  async #approve({ approvalToken, signal }: RunOptions, workflow: Workflow | undefined): Promise<void> {
    if (this.#contract.sideEffect !== 'destructive') return;
    const subject = this.#subject(workflow);
    let outcome = 'denied';
    try {
      await consumeApproval(subject, { token: approvalToken, verifier: this.setup.approvalVerifier }, signal);
      outcome = 'approved';
    } finally {
      await this.#audit({ type: 'approval', outcome, phase: subject.phase });
    }
  }

  async #keep(written: Written, steered: boolean): Promise<void> {
    const [contract, redactor] = [this.#contract, this.#redactor];
    const reasons = reasonsNotToKeep(written, contract, new Redactor(contract.variables));
    this.#notes.push(...reasons);
    if (reasons.length > 0) return;
    try {
      const entry = entryOf(written, this.cache.digesters[0], {
        contract,
        redactor,
        start: this.#reached().start,
        steered,
      });
      await this.cache.store.put([entry], { replacing: this.#ids });
      this.#entry = entry;
    } catch (error) {
      this.#notes.push({ code: 'storage', message: `The run succeeded, but could not be stored: ${messageOf(error)}` });
    }
  }

  get #redactor(): Redactor {
    return this.#execution?.redactor ?? new Redactor(this.#contract.variables);
  }

  #audit(event: AuditEvent): Promise<void> {
    const {
      store,
      digesters: [{ digest }],
    } = this.cache;
    const task = this.#entry?.task ?? this.#redactor.redact(this.#contract.task);
    const entryId = this.setup.workflow ? digest('workflow', this.setup.workflow) : this.#entry?.id;
    return appendAudit(store, { ...event, task, scopeHash: digest('scope', this.#contract.scopeId), entryId });
  }

  async #finish(phase: 'record' | 'replay', error?: unknown, actedOutside = false): Promise<RunResult> {
    const execution = this.#execution;
    const reportDir = error === undefined ? undefined : this.#contract.reportDir;
    const screenshot =
      reportDir && execution
        ? await blankedScreenshot(execution.driver, this.#contract, this.#redactor).catch(() => undefined)
        : undefined;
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
    const recorded = status === 'miss' && this.#entry !== undefined;
    try {
      await this.#audit({
        type: 'run',
        outcome: status,
        phase,
        reasons: reasons.map(({ code }) => code),
        count: steps.length,
        recorded,
      });
      if (status === 'hit' && this.#entry) await this.cache.store.countHit(this.#entry.id);
    } catch (cause) {
      // The steps have happened: the caller must learn that, whatever the store does.
      reasons.push({ code: 'storage', message: `The audit log could not be written: ${messageOf(cause)}` });
    }
    const durationMs = Math.round(performance.now() - this.#started);
    const report: ReplayReport = { status, reasons, recorded, steps, entryId: this.#entry?.id, durationMs };
    try {
      if (reportDir) {
        const task = this.#redactor.redact(this.#contract.task);
        report.reportPath = await writeStopPage(reportDir, { task, report, steps: this.workflow?.steps, screenshot });
      }
    } catch (cause) {
      reasons.push({ code: 'storage', message: `The report could not be written: ${messageOf(cause)}` });
    }
    return { report, outputs: Object.fromEntries(execution?.outputs ?? []) };
  }
}

/** Premises are checks, and no part of what is done. */
function listed(steps: Step[]): PerformedStep[] {
  return steps.flatMap((step) =>
    step.action === 'expect' ? [] : { action: step.action, description: describeStep(step) },
  );
}

/** Undefined when a variable is missing, which the run's own checks go on to report. */
function filledPrecondition({ precondition, variables }: Contract): Condition | undefined {
  try {
    return fill(precondition, variables);
  } catch {
    return undefined;
  }
}
