import { holdsIn } from '../../browser/checks.js';
import { loadCaptureScript } from '../../capture-script.js';
import type { Execution } from '../../perform/execution.js';
import type { Reason } from '../../workflow/report.js';
import { fill } from '../../workflow/templates.js';
import type { Observation, SeenWait } from '../observation.js';
import { Interpreter } from './interpret.js';
import type { LogEntry, ScriptEntry } from './log.js';
import type { SeenCheck } from './predicates.js';
import { WatchedTargets } from './targets.js';

const MAX_LOG_ENTRIES = 1_000_000;

/** Watches a cold run: what others do to the page, and what follows from each action, whoever took it. */
export class Watcher {
  readonly #interpreter: Interpreter;
  readonly #captures: boolean;
  #targets: WatchedTargets | undefined;
  #log: LogEntry[] = [];
  #overflowed = false;
  /** The checks that the script has waited for since its last action. */
  readonly #checks: SeenWait[] = [];

  constructor(
    private readonly execution: Execution,
    private readonly seesReads: boolean,
  ) {
    const { contract, driver } = execution;
    this.#captures = contract.capture === 'page';
    const tabOf = (id: string): number => driver.tabs.findIndex((tab) => tab.id === id);
    this.#interpreter = new Interpreter({ captures: this.#captures, seesReads, tabOf });
  }

  /** In order. A recorder adds its own between `pause` and `resume`. */
  get observations(): Observation[] {
    return this.#interpreter.observations;
  }

  /** What happened that the observations don't explain. */
  get problems(): Reason[] {
    const lost =
      this.observations.some(({ tab }) => tab < 0) && 'The run acted in a tab that closed before Terx could follow it.';
    const more = [lost, this.#overflowed && 'The page did more than a recording can hold. Record a shorter run.'];
    return [
      ...this.#interpreter.problems,
      ...more.flatMap((message) => (message ? { code: 'unrecorded_input', message } : [])),
    ];
  }

  async start(): Promise<void> {
    const { driver, contract } = this.execution;
    const script = await loadCaptureScript(fill(contract.postcondition, contract.variables));
    this.#targets = new WatchedTargets(driver, script, (entry) => this.#note(entry), this.seesReads);
    await this.#targets.start();
    await this.resume();
  }

  /** Call before Terx itself works on the page, and at the end. */
  async pause(): Promise<void> {
    const { driver } = this.execution;
    try {
      await driver.settle();
      await this.#dropPassedChecks();
      await this.#targets?.check();
    } finally {
      if (this.#captures) driver.takeDialogs();
      // The report must list what was done, even if the page has gone.
      await this.#interpreter.take(this.#log.splice(0), false);
    }
  }

  /** Call after Terx's own work. What that set off is its doing; if it never ends, the next step says so. */
  async resume(): Promise<void> {
    const { driver } = this.execution;
    await driver.settle().catch(() => {});
    if (this.#captures) {
      driver.leaveDialogs((answer) => this.#note({ type: 'dialog', answer }));
      for (const { activity } of driver.tabs) activity.startCounting();
    }
    await this.#targets?.check();
    await this.#interpreter.take(this.#log.splice(0), true);
  }

  /** A library's call can return before we hear what it did, so that is waited for, to keep the log in order. */
  async noteCall(entry: ScriptEntry): Promise<void> {
    // A page that is leaving has told of the input that made it leave, and answers nothing until it has left.
    if (!this.execution.driver.isNavigating()) await this.#targets?.flush();
    if (entry.type === 'call') await this.#dropPassedChecks();
    if (entry.type === 'waited' && entry.wait.holds) this.#checks.push(entry.wait);
    this.#note(entry);
  }

  holds(check: SeenCheck): Promise<boolean> {
    const { driver } = this.execution;
    return holdsIn(driver.tabs[0] ?? driver.tab, check).catch(() => false);
  }

  /** A replay may come too late to see what is true only for a moment. */
  async #dropPassedChecks(): Promise<void> {
    for (const wait of this.#checks.splice(0))
      if (wait.holds && !(await this.holds(wait.holds))) wait.holds = undefined;
  }

  async stop(): Promise<void> {
    await this.#targets?.stop();
  }

  #note(entry: LogEntry): void {
    this.#overflowed ||= this.#log.length >= MAX_LOG_ENTRIES;
    if (!this.#overflowed) this.#log.push(entry);
  }
}
