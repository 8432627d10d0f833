import { TernoError } from '@terno/protocol';
import type { BrowserPage } from '../browser/connection.js';
import { Driver } from '../browser/driver.js';
import { type ElementHandle, type PageSnapshot, takeSnapshot } from '../browser/snapshot.js';
import type { World } from '../browser/world.js';
import { Execution } from '../perform/execution.js';
import { Recorder } from '../record/recorder.js';
import { Run } from '../run/run.js';
import { runInTab, type SavedRunOptions } from '../run/run-saved.js';
import type { DryRunReport, RunOptions } from '../run/session.js';
import type { ReplayCache } from '../store/cache.js';
import type { ApprovalVerifier } from '../workflow/approval.js';
import { type Contract, parseContract } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import { type RunResult, Stop } from '../workflow/report.js';
import type { SavedWorkflow } from '../workflow/saved.js';

const SECRET_NAME = /pass|secret|token|key|pin|otp|credential|cvv|card/i;

export interface WorkspaceOptions {
  cache: ReplayCache;
  /** Called whenever a page is needed, so that a browser can start late, or again. */
  page(): Promise<BrowserPage>;
  approvalVerifier?: ApprovalVerifier;
  timeoutMs?: number;
  uploadDir: string;
}

interface OpenTask {
  end(success: boolean): void;
  result: Promise<RunResult>;
}

/**
 * A browser that is driven one call at a time, as by a model. Between `startTask` and `finishTask` the steps are
 * recorded; outside a task they are guarded just the same, and forgotten. Calls must not overlap.
 */
export class Workspace {
  #recorder: Recorder | undefined;
  #task: OpenTask | undefined;
  #tabId: string | undefined;
  #lastId = 0;
  readonly #elements = new Map<number, ElementHandle>();
  readonly #ids = new WeakMap<World, Map<number, number>>();
  readonly #secrets = new Redactor(new Map());

  constructor(private readonly options: WorkspaceOptions) {}

  async recorder(): Promise<Recorder> {
    if (this.#recorder) return this.#recorder;
    const { timeoutMs, uploadDir } = this.options;
    const contract = { ...parseContract({ task: 'browse', scopeId: 'none', timeoutMs }), uploadDir };
    const driver = await Driver.open(await this.options.page(), { timeoutMs: contract.timeoutMs, tabId: this.#tabId });
    this.#recorder = new Recorder(new Execution(driver, contract), 'certain');
    await this.#recorder.start();
    return this.#recorder;
  }

  /** Replays the task if it is recorded. Otherwise starts recording it, and returns nothing. */
  async startTask(contract: Contract, options: RunOptions): Promise<RunResult | undefined> {
    const run = await this.#open(contract);
    const close = (): Promise<void> => {
      this.#tabId = run.tabId;
      return run.close();
    };
    if (run.entry || contract.mode === 'replay') return run.replay(options).finally(close);
    return new Promise((resolve, reject) => {
      const drive = (recorder: Recorder): Promise<void> =>
        new Promise((succeed, fail) => {
          const end = (success: boolean): void =>
            success ? succeed() : fail(new Stop('abandoned', 'The task was ended without success.'));
          this.#recorder = recorder;
          this.#task = { end, result };
          resolve(undefined);
        });
      const result = run.record(drive, options, 'certain').finally(close);
      result.then(resolve, reject);
    });
  }

  /** Runs a saved workflow, and goes on in the tab where it ended. No secret shows in its outputs. */
  async runSaved(workflow: SavedWorkflow, options: Omit<SavedRunOptions, 'page' | 'cache'>): Promise<RunResult> {
    if (this.#task) throw new TernoError('task_open', 'A task is still being recorded. Finish it first.');
    for (const [name, value] of Object.entries(options.variables ?? {}))
      if (workflow.inputs[name]?.secret) this.hide(name, String(value));
    await this.release();
    const page = await this.options.page();
    const { report, outputs, tabId } = await runInTab(workflow, {
      ...this.options,
      ...options,
      page,
      tabId: this.#tabId,
    });
    this.#tabId = tabId;
    return {
      report,
      outputs: Object.fromEntries(Object.entries(outputs).map(([name, text]) => [name, this.redact(text)])),
    };
  }

  /** From now on `redact` hides this value. */
  hide(name: string, value: string): void {
    this.#secrets.add(name, value);
  }

  async dryRun(contract: Contract, options: RunOptions): Promise<DryRunReport> {
    const run = await this.#open(contract);
    return run.dryRun(options).finally(() => run.close());
  }

  finishTask(success: boolean): Promise<RunResult> {
    const task = this.#task;
    if (!task)
      throw new TernoError(
        'no_task',
        'No task is being recorded. A task that was replayed or refused needs no finishing.',
      );
    this.#task = undefined;
    this.#recorder = undefined;
    this.#elements.clear();
    task.end(success);
    return task.result;
  }

  async snapshot(): Promise<PageSnapshot> {
    const recorder = await this.recorder();
    this.#elements.clear();
    return recorder.exclusively(() =>
      takeSnapshot(
        recorder.execution.driver,
        (handle) => this.#register(handle),
        (text) => this.redact(text),
      ),
    );
  }

  /** An element of the latest snapshot. An id is never given to another element. */
  element(id: number): ElementHandle {
    const handle = this.#elements.get(id);
    if (!handle) throw new Stop('target_changed', `There is no element ${id} now. Look at the page again.`);
    return handle;
  }

  /** Lets the signal of the call in hand stop a wait. */
  obey(signal: AbortSignal | undefined): void {
    if (this.#recorder) this.#recorder.execution.driver.signal = signal;
  }

  /** Hides the values of the variables, of any task so far, whose names suggest a secret. */
  redact(text: string): string {
    return this.#secrets.redact(text);
  }

  /** Lets go of the page unless a task is open, so that the next call starts afresh. */
  async release(): Promise<void> {
    const recorder = this.#recorder;
    if (this.#task || !recorder) return;
    this.#recorder = undefined;
    this.#elements.clear();
    this.#tabId = recorder.execution.driver.tabId;
    await recorder.close().catch(() => {});
    await recorder.execution.driver.close();
  }

  async close(): Promise<void> {
    if (this.#task) await this.finishTask(false).catch(() => {});
    await this.release();
  }

  async #open(contract: Contract): Promise<Run> {
    if (this.#task) throw new TernoError('task_open', 'A task is still being recorded. Finish it first.');
    for (const [name, value] of contract.variables) if (SECRET_NAME.test(name)) this.#secrets.add(name, value);
    await this.release();
    const { cache, approvalVerifier, uploadDir } = this.options;
    return Run.open({
      cache,
      approvalVerifier,
      page: await this.options.page(),
      contract: { ...contract, uploadDir },
      tabId: this.#tabId,
    });
  }

  #register(handle: ElementHandle): number {
    const ids = this.#ids.get(handle.view.world) ?? new Map<number, number>();
    const id = ids.get(handle.ref) ?? ++this.#lastId;
    this.#ids.set(handle.view.world, ids.set(handle.ref, id));
    this.#elements.set(id, handle);
    return id;
  }
}
