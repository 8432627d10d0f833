import { loadCaptureScript } from '../../capture-script.js';
import type { Execution } from '../../perform/execution.js';
import type { Reason } from '../../workflow/report.js';
import { describeStep, isActing, type Step } from '../../workflow/steps.js';
import { fill } from '../../workflow/templates.js';
import type { Places } from '../places.js';
import { Transcriber } from '../step-writer.js';
import type { Templater } from '../templater.js';
import { interpret } from './interpret.js';
import type { LogEntry } from './log.js';
import { WatchedTargets } from './targets.js';

const MAX_LOG_ENTRIES = 1_000_000;

/** Records what another program, or a person, does to the page. A recorder pauses it around steps of its own. */
export class PageCapture {
  /** What happened that the steps don't explain. */
  readonly reasons: Reason[] = [];
  readonly #transcriber: Transcriber;
  #targets: WatchedTargets | undefined;
  #log: LogEntry[] = [];
  #startUrl = '';

  constructor(
    private readonly execution: Execution,
    private readonly templater: Templater,
    steps: Step[],
    places: Places,
  ) {
    const { contract, redactor } = execution;
    this.#transcriber = new Transcriber({
      variables: contract.variables,
      templater,
      redactor,
      steps,
      bind: (step, subject) => places.bind(step, this.#startUrl, subject),
    });
  }

  async resume(): Promise<void> {
    const { driver, contract } = this.execution;
    driver.leaveDialogs((answer) => this.#note({ type: 'dialog', answer }));
    if (this.#targets) await this.#targets.check();
    else {
      this.#startUrl = (await driver.tab.location()).url;
      const script = await loadCaptureScript(fill(contract.postcondition, contract.variables));
      this.#targets = new WatchedTargets(driver, script, (entry) => this.#note(entry));
      await this.#targets.start();
    }
    this.#log = [];
  }

  /** Adds the steps that have been seen since `resume`. */
  async pause(): Promise<void> {
    const { driver, performed, provenBefore } = this.execution;
    try {
      await driver.settle();
      await this.#targets?.check();
    } finally {
      driver.takeDialogs();
      // The report must list what was done, even if the page has gone.
      const tabOf = (id: string): number => driver.tabs.findIndex((tab) => tab.id === id);
      const { observations, problems } = await interpret(this.#log.splice(0), tabOf);
      this.reasons.push(...problems);
      if (observations.some(({ tab }) => tab < 0))
        this.#rejectRecording('The run acted in a tab that closed before Terx could follow it.');
      for (const { step, observation } of this.#transcriber.add(observations)) {
        performed.push({ action: step.action, description: describeStep(step) });
        if (isActing(step)) provenBefore.push(observation.proven === true);
      }
    }
  }

  async close(): Promise<void> {
    const { contract } = this.execution;
    await this.#targets?.stop();
    this.#transcriber.settlePins();
    const start = this.#startUrl.split(/[/?&=#]/);
    for (const name of this.#transcriber.unusedVariables([contract.precondition, contract.routePattern])) {
      // It may have chosen an element by its id or position, which a replay would choose again for any value.
      if (!start.includes(encodeURIComponent(contract.variables.get(name) as string))) this.templater.pinned.add(name);
    }
  }

  #note(entry: LogEntry): void {
    if (this.#log.length < MAX_LOG_ENTRIES) this.#log.push(entry);
    else if (this.reasons.length === 0)
      this.#rejectRecording('The page did more than a capture can hold. Record a shorter run.');
  }

  #rejectRecording(message: string): void {
    this.reasons.push({ code: 'unrecorded_input', message });
  }
}
