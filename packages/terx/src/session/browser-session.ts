import { isSecretName } from '@terno/internal/secrets/names';
import { headOf, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import pLimit from 'p-limit';
import { Driver } from '../browser/driver.js';
import { clickMouse } from '../browser/input.js';
import { type PageSnapshot, takeSnapshot } from '../browser/snapshot.js';
import type { Point } from '../page/messages.js';
import { Execution } from '../perform/execution.js';
import { Recorder } from '../record/recorder.js';
import { Run } from '../run/run.js';
import { runInTab, type SavedRunOptions } from '../run/run-saved.js';
import type { DryRunReport, RunOptions } from '../run/session.js';
import type { ReplayCache } from '../store/cache.js';
import { isActing } from '../workflow/actions.js';
import type { ApprovalVerifier } from '../workflow/approval.js';
import { type Contract, parseContract } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import { type Download, type RunResult, Stop } from '../workflow/report.js';
import type { SavedWorkflow } from '../workflow/saved.js';
import type { DialogAnswer } from '../workflow/steps.js';
import { Elements } from './elements.js';
import { type PageOptions, PageSource } from './pages.js';
import type { ActionRequest } from './tools.js';
import { sceneOf, Trail, textOf } from './trail.js';

/** After these, a connection to the page is of no more use. */
const FATAL = /^(browser_error|browser_timeout|tab_closed)$/;

export interface SessionOptions extends PageOptions {
  cache: ReplayCache;
  approvalVerifier?: ApprovalVerifier;
  timeoutMs?: number;
  uploadDir: string;
  downloadDir: string;
}

export interface ActionResult {
  /** Its place in the trail. */
  number: number;
  value?: string;
  dialogs: DialogAnswer[];
  downloads: Download[];
}

/**
 * A browser that a model drives one call at a time. Every action is guarded, and goes into the trail. Between
 * `startTask` and `finishTask` it is also recorded for the cache. Call each method inside `inTurn`.
 */
export class BrowserSession {
  readonly trail = new Trail();
  readonly #pages: PageSource;
  readonly #elements = new Elements();
  readonly #secrets = new Redactor(new Map());
  #recorder: Recorder | undefined;
  #task: { end(success: boolean): void; result: Promise<RunResult> } | undefined;
  #tabId: string | undefined;
  #signal: AbortSignal | undefined;
  readonly #queue = pLimit(1);

  constructor(readonly options: SessionOptions) {
    this.#pages = new PageSource(options);
  }

  /** There is one page, so calls take turns. What it throws is a `TernoError` that shows no secret. */
  inTurn<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    return this.#queue(async () => {
      try {
        if (signal.aborted) throw new TernoError('aborted', 'The call was cancelled.');
        this.#obey(signal);
        return await work();
      } catch (error) {
        const code = error instanceof TernoError ? error.code : 'browser_error';
        if (FATAL.test(code)) await this.#release();
        if (code === 'unexpected_dialog') this.#recorder?.execution.driver.clearFault();
        throw new TernoError(code, headOf(this.redact(messageOf(error)), 3000));
      } finally {
        this.#obey(undefined);
      }
    });
  }

  /** The driver, once all that has followed from the last action is in the trail. */
  async settled(): Promise<Driver> {
    const recorder = await this.#openRecorder();
    return recorder.exclusively(async () => recorder.execution.driver);
  }

  /** Performs one action, and returns once the page has settled. `reveal` may change the step, knowing where it is to act. */
  async act(
    { step, element, destination, dialog }: ActionRequest,
    reveal = (given: typeof step, _origin: string) => given,
  ): Promise<ActionResult> {
    const recorder = await this.#openRecorder();
    const { execution, observations, failed } = recorder;
    const { driver } = execution;
    await driver.settle();
    const before = await sceneOf(driver);
    const [from, to] = await Promise.all(
      [element, destination].map((each) => (each === undefined ? undefined : this.#elements.find(driver, each))),
    );
    const origin = from?.view.survey.origin ?? (await driver.tab.location()).origin;
    const failures = failed.length;
    this.trail.watchWrites(await driver.tab.views());
    const writes = this.trail.nextWrites();
    try {
      const value = await recorder.perform(reveal(step, origin), { element: from, destination: to, dialog });
      const observation = observations.findLast(({ author }) => author === 'model');
      const number = this.trail.add({ before, writes, observation, variables: execution.variables });
      if (isActing(step) || step.action === 'navigate') await recorder.exclusively(() => execution.effects.awaitCalm());
      return { number, value, dialogs: observation?.dialogs ?? [], downloads: await execution.finishDownloads() };
    } catch (error) {
      if (failed.length > failures) this.trail.add({ before, writes, variables: execution.variables });
      throw error;
    }
  }

  /** Clicks with no checks, so nothing that includes it is kept. */
  async clickAt(point: Point): Promise<void> {
    const recorder = await this.#openRecorder();
    const { driver, performed, variables } = recorder.execution;
    recorder.rejectRecording(
      'unrecorded_input',
      'A click by coordinates can not be replayed safely. Use browser_click.',
    );
    performed.push({ action: 'click', description: `click at ${point.x}, ${point.y}` });
    this.trail.add({ before: await sceneOf(driver), writes: this.trail.nextWrites(), variables });
    await recorder.exclusively(() => clickMouse(driver.tab.channel, point));
  }

  /** Returns whether anything moved. A replay of the next action scrolls too, for as long as it needs to. */
  async scroll(by: Point): Promise<boolean> {
    const recorder = await this.#openRecorder();
    recorder.scrolled = true;
    return recorder.exclusively(() => recorder.execution.driver.tab.inTop((world) => world.call('scroll', by)));
  }

  async snapshot(): Promise<PageSnapshot> {
    const recorder = await this.#openRecorder();
    this.#elements.clear();
    return recorder.exclusively(() =>
      takeSnapshot(
        recorder.execution.driver,
        (handle) => this.#elements.register(handle),
        (text) => this.redact(text),
      ),
    );
  }

  /** As Base64. It is refused while the page shows a secret. */
  async screenshot(format: 'png' | 'jpeg'): Promise<string> {
    const driver = await this.settled();
    const shown = await textOf(driver, { withFields: true });
    if (this.redact(shown) !== shown)
      throw new TernoError(
        'secret_on_screen',
        "The page shows a secret, which a picture could not hide. Look at the page's text instead.",
      );
    await driver.tab.channel.send('Page.bringToFront');
    return (
      await driver.tab.channel.send('Page.captureScreenshot', { format, quality: format === 'jpeg' ? 70 : undefined })
    ).data;
  }

  /** Replays the task if it is recorded. Otherwise starts recording it, and returns nothing. */
  async startTask(contract: Contract, options: RunOptions): Promise<RunResult | undefined> {
    const run = await this.#openRun(contract);
    const close = (): Promise<void> => {
      this.#tabId = run.tabId;
      return run.close();
    };
    if (run.workflow || contract.mode === 'replay') return run.replay(options).finally(close);
    return new Promise((resolve, reject) => {
      const drive = (recorder: Recorder): Promise<void> =>
        new Promise((succeed, fail) => {
          const end = (success: boolean): void =>
            success ? succeed() : fail(new Stop('abandoned', 'The task was ended without success.'));
          this.#recorder = recorder;
          this.#task = { end, result };
          resolve(undefined);
        });
      const result = run.record(drive, options, 'model').finally(close);
      result.then(resolve, reject);
    });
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

  async dryRun(contract: Contract, options: RunOptions): Promise<DryRunReport> {
    const run = await this.#openRun(contract);
    return run.dryRun(options).finally(() => run.close());
  }

  /** Runs a saved workflow, and goes on in the tab where it ended. No secret shows in its outputs. */
  async runSaved(workflow: SavedWorkflow, options: Omit<SavedRunOptions, 'page' | 'cache'>): Promise<RunResult> {
    const secrets = Object.entries(options.variables ?? {}).filter(([name]) => workflow.inputs[name]?.secret);
    const page = await this.#handOver(secrets.map(([name, value]) => [name, String(value)]));
    const { report, outputs, tabId } = await runInTab(workflow, {
      ...this.options,
      downloadDir: this.#downloadDir,
      ...options,
      page,
      tabId: this.#tabId,
    });
    this.#tabId = tabId;
    return { report, outputs: this.#secrets.redactOutputs(outputs) };
  }

  /** From now on `redact` hides this value. */
  hide(name: string, value: string): void {
    this.#secrets.add(name, value);
  }

  redact(text: string): string {
    return this.#secrets.redact(text);
  }

  /** Waits for the calls in hand, and abandons an open task. */
  async close(): Promise<void> {
    await this.#queue(() => {});
    if (this.#task) await this.finishTask(false).catch(() => {});
    await this.#release();
    await this.#pages.close();
  }

  /** A running browser's downloads stay its owner's, but for those that a replayed step expects. */
  get #downloadDir(): string | undefined {
    return this.options.launch?.cdpUrl && !this.options.page ? undefined : this.options.downloadDir;
  }

  #obey(signal: AbortSignal | undefined): void {
    this.#signal = signal;
    if (this.#recorder) this.#recorder.execution.driver.signal = signal;
  }

  async #openRecorder(): Promise<Recorder> {
    if (this.#recorder) return this.#recorder;
    const { timeoutMs, uploadDir } = this.options;
    const contract = { ...parseContract({ task: 'browse', scopeId: 'none', timeoutMs }), uploadDir };
    const page = await this.#pages.page();
    const driver = await Driver.open(page, {
      timeoutMs: contract.timeoutMs,
      tabId: this.#tabId,
      downloadDir: this.#downloadDir,
    });
    driver.signal = this.#signal;
    this.#recorder = new Recorder(new Execution(driver, contract), page, 'model');
    await this.#recorder.start();
    return this.#recorder;
  }

  async #openRun(contract: Contract): Promise<Run> {
    const { cache, approvalVerifier, uploadDir } = this.options;
    const page = await this.#handOver([...contract.variables].filter(([name]) => isSecretName(name)));
    return Run.open({
      cache,
      approvalVerifier,
      page,
      contract: { ...contract, uploadDir, downloadDir: this.#downloadDir },
      tabId: this.#tabId,
    });
  }

  /** Frees the page for a run. */
  async #handOver(secrets: [string, string][]): ReturnType<PageSource['page']> {
    if (this.#task) throw new TernoError('task_open', 'A task is still being recorded. Finish it first.');
    for (const [name, value] of secrets) this.hide(name, value);
    await this.#release();
    return this.#pages.page();
  }

  /** Lets go of the page unless a task is open, so that the next call starts afresh. */
  async #release(): Promise<void> {
    const recorder = this.#recorder;
    if (this.#task) return;
    this.trail.restart();
    if (!recorder) return;
    this.#recorder = undefined;
    this.#elements.clear();
    this.#tabId = recorder.execution.driver.tabId;
    await recorder.close().catch(() => {});
    await recorder.execution.driver.close();
  }
}
