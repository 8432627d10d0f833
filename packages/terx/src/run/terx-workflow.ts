import type { RunResult } from '../workflow/report.js';
import {
  type ColdRun,
  type DryRunReport,
  openSession,
  parseWorkflowOptions,
  type RunOptions,
  sessionFor,
  type WorkflowOptions,
} from './session.js';

/** A browser task that runs its callback once, and from then on replays what the callback did. */
export class TerxWorkflow {
  readonly #options: WorkflowOptions;

  /** Throws a `TernoError` on invalid options. It holds nothing open between runs. */
  constructor(options: WorkflowOptions) {
    parseWorkflowOptions(options);
    this.#options = { ...options };
  }

  /**
   * Replays the recording if there is one, and otherwise calls `cold` and records it. A replay that stops never falls
   * back to `cold`. A refusal or a failure is a report; only the callback's own errors, and the cache's, are thrown.
   */
  async run(cold?: ColdRun, options: RunOptions = {}): Promise<RunResult> {
    const session = await openSession({ ...parseWorkflowOptions(this.#options), startsAtOnce: true });
    return session.hit || !cold || this.#options.mode === 'replay'
      ? session.replay(options)
      : session.record(cold, options);
  }

  /** Checks the contract, the variables and the first target. It gives the page no input, and uses no approval. */
  async dryRun(options: Pick<RunOptions, 'signal'> = {}): Promise<DryRunReport> {
    const session = await sessionFor(this.#options);
    return session.dryRun(options).finally(session.close);
  }
}
