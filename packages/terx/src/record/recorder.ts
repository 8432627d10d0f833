import { TernoError } from '@terno/protocol';
import { parseKey } from '../browser/input.js';
import type { ElementHandle } from '../browser/snapshot.js';
import { topOf } from '../browser/tab.js';
import type { Execution } from '../perform/execution.js';
import { parseInput } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import type { Reason } from '../workflow/report.js';
import {
  type DialogAnswer,
  describeStep,
  MAX_STEPS,
  mapTemplates,
  type Step,
  stepSchema,
  type Target,
  targetOf,
} from '../workflow/steps.js';
import { fill, variablesIn } from '../workflow/templates.js';
import type { ActionOptions } from './actions.js';
import { type Found, focusedElement, means, staleElement, stateSetBy } from './elements.js';
import { OutsideChanges } from './outside-changes.js';
import { choosingVariables, Places } from './places.js';
import { anchorTarget, type TargetContext, targetOfElement } from './targets.js';
import { type Link, Templater } from './templater.js';
import { PageCapture } from './watch/watcher.js';

const SECRET_PARAMETER = /[?&#][\w-]*(token|secret|password|passwd|api_?key|signature|session)[\w-]*=(?!\{\{|&|$)/i;
const UNNAMED = '{{unnamed}}';

export interface PerformOptions {
  dialog?: ActionOptions['dialog'];
  /** The element that was pointed at. The step's own target is then only a stand-in. */
  element?: ElementHandle;
}

/** Performs the steps of a cold run, and keeps each as a template, with what was seen of its target. */
export class Recorder {
  readonly steps: Step[] = [];
  readonly templater: Templater;
  readonly #outside: OutsideChanges | PageCapture;
  readonly #places: Places;
  #queue: Promise<unknown> = Promise.resolve();
  #closed = false;

  /** `link` says whether a literal that shows a variable's value stands for it: so with an agent, but not in written code. */
  constructor(
    readonly execution: Execution,
    private readonly link: Link,
  ) {
    this.templater = new Templater(execution.contract.variables);
    this.#places = new Places(execution.contract, execution.redactor);
    this.#outside =
      execution.contract.capture === 'page'
        ? new PageCapture(execution, this.templater, this.steps, this.#places)
        : new OutsideChanges(execution.driver);
  }

  /** Why the run can't be stored. */
  get problems(): Reason[] {
    return [...this.templater.problems, ...this.#outside.reasons];
  }

  start(): Promise<void> {
    this.execution.driver.dialogs.policy = {};
    return this.#outside.resume();
  }

  /** Keeps the run from being stored. */
  rejectRecording(code: Reason['code'], message: string): void {
    this.templater.problems.push({ code, message });
  }

  perform(step: Step, options: PerformOptions = {}): Promise<string | undefined> {
    return this.exclusively(() => this.#perform(parseInput(stepSchema, step, `${step.action} step`), options));
  }

  /** Runs work of ours on the page, after what is already queued, and without taking it for an outside change. */
  exclusively<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.#closed)
      return Promise.reject(new TernoError('closed', 'This run has ended. Await each action inside the callback.'));
    const result = this.#queue.then(async () => {
      await this.#outside.pause();
      try {
        return await work();
      } finally {
        await this.#outside.resume();
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  /** Waits for the queued steps, and stops watching. */
  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await this.#queue;
    await this.#outside.pause().finally(() => this.#outside.close());
  }

  async #perform(asked: Step, { dialog, element }: PerformOptions): Promise<string | undefined> {
    const { execution } = this;
    const { driver, contract } = execution;
    const pointed = element ?? (asked.action === 'press' && !asked.target ? await focusedElement(driver) : undefined);
    const written = pointed ? ({ ...asked, ...(await this.#pointAt(pointed, asked)) } as Step) : asked;
    const answers: DialogAnswer[] = [];
    const text = typeof dialog === 'object' ? fill({ text: dialog.promptText }, contract.variables).text : undefined;
    const place = await driver.tab.location();
    let found: Found | undefined;
    const unnamed = this.#unnamedText(asked);
    const shown =
      unnamed === undefined ? written : ({ ...written, [asked.action === 'type' ? 'text' : 'key']: UNNAMED } as Step);
    if (unnamed !== undefined && asked.action === 'type') execution.redactor.add('unnamed', unnamed);

    const before = execution.performed.length;
    let value: string | undefined;
    try {
      value = await execution.perform(written, {
        description: describeStep(shown),
        dialogs: {
          policy: { accept: dialog === undefined ? undefined : dialog !== 'dismiss', text },
          onAnswer: (answer) => answers.push(this.#answer(answer, dialog)),
        },
        onFound: async ({ view, ref }) => {
          if (pointed && (view.world !== pointed.view.world || ref !== pointed.ref)) throw staleElement();
          const within = fill(targetOf(written), contract.variables)?.within;
          const described = await view.world.call('describe', ref, within);
          if (described) found = { view, ref, element: described };
        },
      });
    } catch (error) {
      if (execution.performed.length > before)
        this.rejectRecording('step_failed', `A step failed after it had reached the page: ${describeStep(shown)}.`);
      throw error;
    }
    if (unnamed !== undefined && (asked.action === 'type' || found?.element.editable)) {
      this.rejectRecording(
        'unnamed_text',
        `Text that is no variable was typed (${describeStep(shown)}). Pass it in "variables", and type "{{name}}".`,
      );
    }
    if (this.steps.length === MAX_STEPS)
      this.rejectRecording('too_many_steps', `A workflow has at most ${MAX_STEPS} steps. Split it.`);
    const stored = this.#templated(written, pointed !== undefined);
    const origin =
      asked.action === 'waitFor' ||
      (asked.action === 'navigate' && (asked.newTab || URL.canParse(fill(asked, contract.variables).url)))
        ? undefined
        : place.origin;
    const observed = found
      ? this.#observed(stored, found, pointed !== undefined)
      : { origin: origin && this.#literal(origin), tab: driver.tabs.indexOf(driver.tab) || undefined };
    const toggled = asked.action === 'click' && found ? await stateSetBy(found) : undefined;
    const step = { ...stored, ...observed, ...toggled } as Step;
    // The list of answers stays shared, since a dialog may come after the step has ended.
    this.steps.push({ ...this.#places.bind(step, place.url, found?.element), dialogs: answers });
    return value;
  }

  #literal(text: string): string {
    return this.templater.fromPage(text, 'possible', 'chance');
  }

  #context(hasTwins?: boolean): TargetContext {
    return {
      templater: this.templater,
      // Not the run's own, which also hides unnamed text: a row that was searched for must still be told from the others.
      redactor: new Redactor(this.execution.contract.variables),
      followsVariable: choosingVariables(this.steps).length > 0,
      hasTwins,
    };
  }

  /** What a step types without naming a variable, if anything. */
  #unnamedText(step: Step): string | undefined {
    const typed = step.action === 'type' ? step.text : step.action === 'press' ? step.key : '';
    if (typed === '' || variablesIn(typed).length > 0) return undefined;
    if (step.action === 'press') return parseKey(typed).text?.trim() || undefined;
    return [...this.execution.contract.variables.values()].includes(typed) ? undefined : typed;
  }

  #templated(step: Step, pointed: boolean): Step {
    const { templater, link } = this;
    const target = targetOf(step);
    const templated = mapTemplates(pointed ? { ...step, target: undefined } : step, (template, field) => {
      if (field === 'key' || field === 'checked') return template;
      if (field === 'url') return templater.inUrl(template, link);
      const carriesValue = ['text', 'option', 'files', 'within'].includes(field);
      return (
        (carriesValue && templater.whole(template)) ||
        templater.inTemplate(
          template,
          field === 'name' && !/\s/.test(template) && target?.role === 'button' ? 'possible' : link,
        )
      );
    }) as Step;
    if (templated.action === 'navigate' && SECRET_PARAMETER.test(templated.url)) {
      this.rejectRecording(
        'unnamed_text',
        'A URL holds what looks like a secret. Pass it in "variables", and write "{{name}}" in the URL.',
      );
    }
    return pointed ? ({ ...templated, target } as Step) : templated;
  }

  #observed(step: Step, { view, element }: Found, pointed: boolean): Partial<Step> {
    const given = targetOf(step) as Target;
    const target = pointed ? given : anchorTarget(given, element, step.action === 'read', this.#context());
    const previous = this.steps.findLast((each) => each.action === 'click');
    const repeats =
      step.action === 'click' && previous?.target.role === target.role && previous.target.name === target.name;
    return {
      target: { ...target, frame: view.holder && this.#literal(view.holder.title) },
      origin: this.#literal(view.survey.origin),
      pageOrigin: view.holder && this.#literal(topOf(view).survey.origin),
      tab: this.execution.driver.tabs.indexOf(view.tab) || undefined,
      patient: (step.action === 'click' && element.previous && element.slowReaction) || undefined,
      notPrevious: (repeats && !element.previous && target.within === undefined) || undefined,
    } as Partial<Step>;
  }

  #answer({ type, message, accept, text }: DialogAnswer, asked: PerformOptions['dialog']): DialogAnswer {
    const written =
      typeof asked === 'object' && variablesIn(asked.promptText).length > 0 ? asked.promptText : undefined;
    const template = text && (written ?? this.templater.whole(text));
    if (text && !template)
      this.rejectRecording(
        'unnamed_text',
        'A prompt was answered with text that is no variable. Pass it in "variables".',
      );
    return { type, message: this.templater.fromPage(message, 'certain', 'certain'), accept, text: template };
  }

  /** The target that means this element and no other. */
  async #pointAt(
    { view, ref }: ElementHandle,
    step: Step,
  ): Promise<Pick<Step, 'origin' | 'pageOrigin' | 'tab'> & { target: Target }> {
    const reading = step.action === 'read';
    const element = await view.world
      .survey(false)
      .then(() => view.world.call('describe', ref))
      .catch(() => undefined);
    if (!element) throw staleElement();
    const plain = targetOfElement(element, reading, this.#context());
    const query = {
      target: fill(plain, this.execution.contract.variables),
      purpose: step.action as 'click',
      recorded: false,
    };
    const { refs } = await view.world.call('find', query, false);
    const last = this.steps.findLast(targetOf);
    // After typing, the focus is in the field that was named then, and that name is the better one.
    const typedInto =
      step.action === 'press' &&
      last?.action === 'type' &&
      (await means(fill(last.target, this.execution.contract.variables), { view, ref }));
    const target = typedInto
      ? { ...last.target, page: undefined }
      : anchorTarget(plain, element, reading, this.#context(refs.length > 1));
    return {
      target: { ...target, frame: view.holder && this.#literal(view.holder.title) },
      origin: this.#literal(view.survey.origin),
      pageOrigin: view.holder && this.#literal(topOf(view).survey.origin),
      tab: this.execution.driver.tabs.indexOf(view.tab),
    };
  }
}
