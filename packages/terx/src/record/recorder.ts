import { TernoError } from '@terno/protocol';
import pLimit from 'p-limit';
import { unlessGone } from '../browser/channel.js';
import type { BrowserPage } from '../browser/connection.js';
import type { Driver } from '../browser/driver.js';
import type { ElementHandle } from '../browser/snapshot.js';
import { topOf } from '../browser/tab.js';
import type { ElementDescription, Purpose } from '../page/messages.js';
import { type Execution, purposeOf } from '../perform/execution.js';
import { isPresent, STALE, stopFor } from '../perform/locate.js';
import { describeStep, isActing } from '../workflow/actions.js';
import { parseInput } from '../workflow/contract.js';
import { type Reason, Stop } from '../workflow/report.js';
import { type Step, stepSchema, targetOf } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import { escapeTemplate, fill } from '../workflow/templates.js';
import { type ActionOptions, actionsOf, type BrowserActions } from './actions.js';
import { type Observation, SEEN } from './observation.js';
import { showsReads, watchCalls } from './watch/library-calls.js';
import { Watcher } from './watch/watcher.js';

export interface PerformOptions {
  dialog?: ActionOptions['dialog'];
  /** The element that was pointed at, and where a drag is to end. The step's own targets are then only stand-ins. */
  element?: ElementHandle;
  destination?: ElementHandle;
}

/** Performs the steps of a cold run, and gathers observations of them and of all else that is done to the page. */
export class Recorder {
  /** Whether a `setChecked` that changes nothing is observed too. */
  readonly seesIdleSteps: boolean;
  /** The steps that failed after they had reached the page. */
  readonly failed: Step[] = [];
  /** The caller has scrolled since the last step. */
  scrolled = false;
  readonly #watcher: Watcher;
  readonly #rejections: Reason[] = [];
  readonly #queue = pLimit(1);
  #closed = false;

  constructor(
    readonly execution: Execution,
    private readonly page: BrowserPage,
    private readonly author: 'code' | 'model',
  ) {
    this.#watcher = new Watcher(execution, showsReads(page));
    this.seesIdleSteps = showsReads(page) || execution.contract.capture !== 'page';
    execution.followsChanges = true;
  }

  get observations(): Observation[] {
    return this.#watcher.observations;
  }

  /** Why the run can't be stored, whatever its steps are. */
  get problems(): Reason[] {
    return [...this.#rejections, ...this.#watcher.problems];
  }

  start(): Promise<void> {
    this.execution.driver.dialogs.policy = {};
    return this.#watcher.start();
  }

  /** Runs the caller's code, with Terx's actions as its argument. */
  drive(callback: (browser: BrowserActions) => unknown): Promise<unknown> {
    const actions = actionsOf((step, dialog) => this.perform(step, { dialog }));
    return watchCalls(this.page, async () => callback(actions), {
      note: (entry) => this.#watcher.noteCall(entry),
      holds: (check) => this.#watcher.holds(check),
    });
  }

  rejectRecording(code: Reason['code'], message: string): void {
    this.#rejections.push({ code, message });
  }

  perform(step: Step, options: PerformOptions = {}): Promise<string | undefined> {
    return this.exclusively(() => this.#perform(parseInput(stepSchema, step, `${step.action} step`), options));
  }

  /** Runs work of ours on the page, after what is already queued, and without taking it for an outside change. */
  exclusively<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.#closed)
      return Promise.reject(new TernoError('closed', 'This run has ended. Await each action inside the callback.'));
    const result = this.#queue(async () => {
      await this.#watcher.pause();
      try {
        return await work();
      } finally {
        await this.#watcher.resume();
      }
    });
    // An action that the caller didn't await must not end the process by failing.
    result.catch(() => {});
    return result;
  }

  /** Waits for the queued steps, and stops watching. */
  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await this.#queue(() => {});
    await this.#awaitAnswers().catch(() => {});
    await this.#watcher.pause().finally(() => this.#watcher.stop());
  }

  async #perform(asked: Step, { dialog, element, destination }: PerformOptions): Promise<string | undefined> {
    const { execution } = this;
    const { driver, variables } = execution;
    await this.#awaitTyping(asked);
    const pointed = element ?? (asked.action === 'press' && !asked.target ? await focusedElement(driver) : undefined);
    const { origin } = await driver.tab.location();
    const seen: Observation = {
      step: { ...asked, ...(pointed && { target: SEEN }), ...(destination && { to: SEEN }) } as Step,
      author: this.author,
      named: !pointed && targetOf(asked) !== undefined,
      origin,
      tab: driver.tabs.indexOf(driver.tab),
      scrolled: this.scrolled,
      begunAt: 0,
      at: 0,
      dialogs: [],
      outcome: { changes: [] },
    };
    this.scrolled = false;
    const purpose = purposeOf(asked);
    const step = {
      ...asked,
      ...(pointed && { target: await standInFor(pointed, purpose) }),
      ...(destination && { to: await standInFor(destination, 'hover') }),
    } as Step;
    if (asked.optional && !pointed && !(await this.#isThere(step))) return void this.observations.push(seen);

    const promptText = typeof dialog === 'object' ? dialog.promptText : undefined;
    seen.promptText = promptText;
    const before = execution.performed.length;
    let found: ElementHandle | undefined;
    try {
      const value = await execution.perform(step, {
        pointed,
        dialogs: {
          policy: {
            accept: dialog === undefined ? undefined : dialog !== 'dismiss',
            text: fill({ text: promptText }, variables).text,
          },
          onAnswer: (answer) => seen.dialogs.push(answer),
        },
        onFound: async (handle) => {
          const { view, ref } = handle;
          found = handle;
          const within = fill(targetOf(step), variables)?.within;
          Object.assign(seen, {
            element: (await view.world.call('describe', ref, purpose, within)) ?? seen.element,
            origin: view.survey.origin,
            pageOrigin: view.holder && topOf(view).survey.origin,
            frame: view.holder?.title,
            frameId: view.world.frameId,
            tab: driver.tabs.indexOf(view.tab),
          });
        },
        to: {
          pointed: destination,
          onFound: async ({ view, ref }) => {
            seen.destination = await view.world.call('describe', ref, destination ? 'hover' : 'read');
          },
        },
      });
      seen.at = seen.begunAt = execution.effects.inputAt;
      seen.proven = execution.provenBefore;
      seen.value = value;
      if (found && asked.action === 'click') await keepStateOfBox(seen, found);
      this.observations.push(seen);
      return value;
    } catch (error) {
      // A click whose question was dismissed has been taken back, and can be given again with an answer.
      const takenBack = error instanceof Stop && error.code === 'unexpected_dialog' && asked.action !== 'type';
      if (execution.performed.length > before && !takenBack) {
        this.failed.push(step);
        this.rejectRecording('step_failed', `A step failed after it had reached the page: ${describeStep(step)}.`);
      }
      throw error;
    } finally {
      this.#hideLiteralText(asked);
    }
  }

  /** Code gives the page no time to answer typing, as a person would. So that is waited for before anything but more typing. */
  async #awaitTyping({ action }: Step): Promise<void> {
    const last = this.observations.at(-1);
    if (
      last?.author !== 'code' ||
      last.step.action !== 'type' ||
      !(isActing({ action }) || action === 'read') ||
      action === 'type'
    )
      return;
    await this.execution.effects.awaitCalm();
    await this.#watcher.resume();
    await this.#watcher.pause();
  }

  /** What comes of the last action's requests, such as a download, belongs to the recording. A fault shows again later. */
  async #awaitAnswers(): Promise<void> {
    const { driver, effects } = this.execution;
    if (driver.isSettled() && !this.observations.at(-1)?.outcome.answered) return;
    await driver.settle();
    await effects.beforeInput();
    await effects.awaitCalm();
  }

  async #isThere(step: Step): Promise<boolean> {
    const { driver, effects } = this.execution;
    const request = this.execution.requestOf(step);
    await effects.beforeInput();
    await effects.awaitCalm();
    return !request || isPresent(driver, request);
  }

  /** Text that is neither a variable nor a constant may be a secret, so no report shows it. */
  #hideLiteralText(step: Step): void {
    const { contract, redactor } = this.execution;
    if (step.action === 'type' && !step.text.includes('{{') && !contract.constants && !redactor.shows(step.text))
      redactor.add('unnamed', step.text);
  }
}

/** A target for messages, and by which to find the element again if the page draws it anew. */
async function standInFor({ view, ref }: ElementHandle, purpose: Purpose): Promise<Target> {
  const element: ElementDescription | undefined = await view.world
    .call('describe', ref, purpose)
    .catch(() => undefined);
  if (!element) throw stopFor({ role: 'element', name: '' }, STALE);
  return { role: element.role, name: escapeTemplate(element.name.slice(0, 200)) };
}

async function focusedElement(driver: Driver): Promise<ElementHandle | undefined> {
  await driver.settle();
  let handle: ElementHandle | undefined;
  for (const view of await driver.tab.views()) {
    const inFocusedFrame = view.holder ? view.holder.view === handle?.view && view.holder.ref === handle.ref : true;
    const ref = inFocusedFrame ? await view.world.call('focusedRef') : undefined;
    if (ref !== undefined) handle = { view, ref };
  }
  return handle;
}

/** A click on a checkbox is kept as the state that it gave: a second click on one that is already so would undo it. */
async function keepStateOfBox(seen: Observation, { view, ref }: ElementHandle): Promise<void> {
  if (!/^(checkbox|radio|switch|menuitemcheckbox)$/.test(seen.element?.role ?? '')) return;
  const checked = await unlessGone(view.world.call('isChecked', ref), undefined);
  if (checked !== undefined && (checked !== seen.element?.checked || seen.element.role === 'radio'))
    seen.step = { ...seen.step, action: 'setChecked', checked } as Step;
}
