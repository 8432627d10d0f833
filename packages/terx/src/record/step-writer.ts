import { markedSecrets } from '@terno/internal/secrets/in-text';
import { downloadName } from '../perform/execution.js';
import { isActing } from '../workflow/actions.js';
import { Redactor } from '../workflow/redaction.js';
import type { Reason } from '../workflow/report.js';
import { MAX_STEPS, mapTemplates, type Step, type StepOf, stepSchema, targetOf } from '../workflow/steps.js';
import { describeTarget, type Target } from '../workflow/target.js';
import { fill, variablesIn } from '../workflow/templates.js';
import { outputsOf } from '../workflow/workflow.js';
import { effectOf, formOf } from './evidence.js';
import { type Observation, SEEN } from './observation.js';
import { namesRecord, withPatterns } from './patterns.js';
import { choosingVariables, type PlaceRules, Places } from './places.js';
import { withPremises } from './premises.js';
import { Steering } from './steering.js';
import { completeTarget, type TargetContext, targetOfElement } from './targets.js';
import { Templater } from './templater.js';
import { linkOf, type Reading, UNNAMED, type ValueOptions, Values } from './values.js';

/** So many characters in a row, pressed outside any field, are text rather than shortcuts. */
const KEYS_AS_TEXT = 3;

export interface WriterSetup extends PlaceRules, ValueOptions {
  /** The address before the first step. */
  startUrl: string;
  /** It learns each typed text that must not be shown. */
  redactor: Redactor;
  /** Steps that come first, as they are. */
  earlier?: Step[];
  /** Default: true. */
  seesIdleSteps?: boolean;
}

export interface Written {
  steps: Step[];
  /** Why the steps can't be kept. */
  problems: Reason[];
  /** The variables for whose present values alone the steps hold. */
  pinned: Set<string>;
  /** The variables that no step shows. They may have steered the run in a way that can't be seen. */
  unused: string[];
  /** The controls whose setting no variable or constant explains. */
  unexplained: string[];
  /** Whether the postcondition held just before each action. */
  provenBefore: (boolean | undefined)[];
}

/** Writes observations as steps, whatever route they came by: each literal matched to its variable, each step with its evidence. */
export function writeSteps(observations: Observation[], setup: WriterSetup): Written {
  return new StepWriter(setup, observations).write();
}

class StepWriter {
  readonly #templater: Templater;
  readonly #values: Values;
  readonly #places: Places;
  readonly #steering: Steering;
  /** Not the run's own, which also hides unnamed text: a row that was searched for must still be told from the others. */
  readonly #redactor: Redactor;
  readonly #observations: Observation[];
  readonly #steps: Step[];
  readonly #done: { seen: Observation; gave: string | undefined }[] = [];
  /** Each step that read something, which a later step may turn out to use. */
  readonly #readers: { index: number; reading: Reading }[] = [];
  readonly #ledToId = new Set<string>();

  constructor(
    private readonly setup: WriterSetup,
    observations: Observation[],
  ) {
    const { variables, startUrl, earlier = [] } = setup;
    this.#templater = new Templater(variables);
    this.#redactor = new Redactor(variables);
    this.#values = new Values(this.#templater, setup.redactor, setup);
    this.#places = new Places(setup, this.#redactor, startUrl);
    this.#steering = new Steering(variables);
    this.#steps = [...earlier];
    for (const step of earlier) this.#places.bind(structuredClone(step));
    this.#observations = withPremises(withPatterns(observations, this.#templater), this.#templater);
  }

  write(): Written {
    const templater = this.#templater;
    const keys = this.#observations.map(({ step }) =>
      step.action === 'press' && /^(Shift\+)?.$/u.test(step.key) ? 'k' : ' ',
    );
    const spellsText = keys.join('').includes('k'.repeat(KEYS_AS_TEXT));
    if (spellsText) templater.reject('unnamed_text', 'Text was typed key by key into something that is no field.');
    for (const [index, seen] of this.#observations.entries()) {
      const step = this.#add(seen, this.#observations.slice(index + 1));
      if (spellsText && step?.action === 'press' && keys[index] === 'k') step.key = UNNAMED;
    }
    this.#settleReadings();
    // Without the fields that are undefined.
    const steps = mapTemplates(
      this.#steps.filter((step) => step.action !== 'read' || step.output || step.keepAs),
      (template) => template,
    );
    if (steps.length > MAX_STEPS)
      templater.reject('too_many_steps', `A workflow has at most ${MAX_STEPS} steps. Split it.`);
    if (steps.some((step) => !stepSchema.safeParse(step).success))
      templater.reject('invalid_step', 'A step has a text that is too long to keep.');
    // A dialog's message only echoes a value; it chooses nothing.
    const used = variablesIn(steps.map((step) => ({ ...step, dialogs: step.dialogs?.map(({ text }) => text) })));
    return {
      steps,
      problems: templater.problems.filter(
        (each, index, all) => all.findIndex(({ message }) => message === each.message) === index,
      ),
      pinned: this.#pinned(),
      unused: [...this.setup.variables.keys()].filter((name) => !used.includes(name)),
      unexplained: [...this.#values.unexplained],
      provenBefore: this.#done.flatMap(({ seen }) => (isActing(seen.step) ? [seen.proven] : [])),
    };
  }

  #add(seen: Observation, later: Observation[]): Step | undefined {
    const located = this.#withTargets(seen);
    if (!located) return undefined;
    const valued = this.#withValues(located, seen);
    const step = this.#withEvidence(valued, seen, later);
    this.#steering.note(step, seen);
    const text =
      step.action === 'expect' ? (seen.step as typeof step).text : step.action === 'read' ? seen.value : undefined;
    if (text) {
      const reading = { name: `read.${this.#readers.length + 1}`, text, followed: false };
      this.#values.readings.push(reading);
      this.#readers.push({ index: this.#steps.length, reading });
    }
    this.#steps.push(step);
    this.#done.push({ seen, gave: this.#givenBy(seen) });
    return step;
  }

  /** What an action put in its control, as the page would show it. */
  #givenBy({ step }: Observation): string | undefined {
    const given =
      step.action === 'type'
        ? step.text
        : step.action === 'select'
          ? step.option
          : step.action === 'setChecked'
            ? String(step.checked)
            : undefined;
    return given && variablesIn(given).every((name) => this.setup.variables.has(name))
      ? fill({ text: given }, this.setup.variables).text
      : given;
  }

  #context(seen: Observation): TargetContext {
    const { step, element, segment, read } = seen;
    return {
      templater: this.#templater,
      redactor: this.#redactor,
      reading: step.action === 'read' || read?.call.what === 'content',
      followsVariable:
        choosingVariables(this.#steps).length > 0 || this.#steps.some((each) => targetOf(each)?.onlyResult),
      afterSearch: element !== undefined && this.#steering.soughtFor(element).length > 0,
      entered: this.#observations.flatMap((each) =>
        each.step.action === 'type' && each.element?.role !== 'searchbox' ? (this.#givenBy(each) ?? []) : [],
      ),
      segment,
    };
  }

  /** Undefined for a hover that can't be named, which was most likely just the pointer on its way. */
  #withTargets(seen: Observation): Step | undefined {
    const { step, element, destination, pager, origin, pageOrigin, tab } = seen;
    const fixed = (text: string | undefined): string | undefined => this.#templater.fixed(text);
    if (step.action === 'waitFor') return step;
    // A whole URL can be opened from anywhere.
    if (step.action === 'navigate' && (step.newTab || /^[a-z]+:|^\{\{[^{}]*\}\}$/i.test(step.url))) return step;
    const placed = { ...step, origin: fixed(origin), pageOrigin: fixed(pageOrigin), tab: tab || undefined };
    if (!element && !seen.named && (step.action === 'press' || step.action === 'navigate' || step.action === 'expect'))
      return { ...placed, target: undefined } as Step;
    // Escape only closes what is open, so it needs no name for an element that has the focus and can't be seen.
    if (step.action === 'press' && step.key === 'Escape' && !seen.named && !element?.findable)
      return { ...placed, target: undefined } as Step;
    const target = this.#targetOf(seen);
    if (!target) return undefined;
    const previous = this.#steps.findLast((each) => each.action === 'click')?.target;
    const repeats = step.action === 'click' && previous?.role === target.role && previous.name === target.name;
    const isChosen = target.within !== undefined || (!seen.named && variablesIn(target).length > 0);
    const end = step.action === 'drag' && {
      ...seen,
      step: { action: destination?.name === '' ? 'read' : 'click', target: step.to } as Step,
      element: destination,
      named: step.to !== SEEN,
    };
    return {
      ...placed,
      target,
      notPrevious: (repeats && element && !element.previous && !isChosen) || undefined,
      patient:
        (step.action === 'click' &&
          element?.previous &&
          element.slowReaction &&
          (repeats || seen.author !== 'script')) ||
        undefined,
      pager: pager && this.#pagerOf(pager),
      ...(end && { to: this.#targetOf(end) }),
    } as Step;
  }

  /** The words beside a pager, such as "1–10 of 45", change with each page. */
  #pagerOf(seen: Observation): Target | undefined {
    const target = this.#targetOf(seen);
    return target && (seen.element?.lookalikes.length ? target : { ...target, anchor: undefined, list: undefined });
  }

  #targetOf(seen: Observation): Target | undefined {
    const { step, element, named, frame } = seen;
    const context = this.#context(seen);
    const more = { frame: this.#templater.fixed(frame), scrolled: seen.scrolled || undefined };
    if (named) return { ...completeTarget(targetOf(step) as Target, element, linkOf(seen), context), ...more };
    const typing = this.#steps.at(-1);
    const typedInto = this.#done.at(-1)?.seen.element;
    // After typing, the focus is in the field that was named then, and that name is the better one.
    if (
      step.action === 'press' &&
      typing?.action === 'type' &&
      element?.editable &&
      typedInto?.label === element.label &&
      typedInto.position === element.position &&
      typedInto.key === element.key &&
      element.lookalikes.length === typedInto.lookalikes.length &&
      (element.label !== '' || element.lookalikes.length === 0)
    )
      return { ...typing.target, page: undefined };
    const { target, unique } = element ? targetOfElement(element, context) : { target: SEEN, unique: false };
    if (!unique && step.action === 'hover') return undefined;
    if (!unique && step.action === 'expect')
      this.#templater.reject(
        'unrecorded_read',
        `The script read a ${describeTarget(target)}, and nothing sets that apart from other elements. Give it an id or a test id.`,
      );
    else if (!unique)
      this.#templater.reject(
        'ambiguous_target',
        `Nothing sets the ${describeTarget(target)} apart from other elements. Give it a name, a test id, or a row with a text of its own.`,
      );
    return { ...target, ...more };
  }

  #withValues(step: Step, seen: Observation): Step {
    const values = this.#values;
    const templater = this.#templater;
    const before = this.#done.findLast((each) => each.seen.step.action !== 'press' && isActing(each.seen.step))?.seen;
    switch (step.action) {
      case 'navigate':
        return this.#navigation(step, seen);
      case 'type':
        return { ...step, ...values.text(step, seen) };
      case 'select':
        return { ...step, option: values.option(step, seen, this.#context(seen).entered) };
      case 'setChecked': {
        const ticks = this.#observations.filter(
          (each) =>
            each.step.action === 'setChecked' && each.element?.role !== 'radio' && !namesRecord(each, templater),
        );
        const byVariable = choosingVariables([step]).length > 0 || step.target.onlyResult === true;
        return { ...step, checked: values.checked(step, seen, byVariable, byVariable ? [] : ticks) };
      }
      case 'press': {
        const searched = this.#steering.soughtFor({ role: 'option', regions: [] }).length > 0;
        const choice = step.target && values.choice(seen, searched);
        return choice
          ? ({ ...step, action: 'select', ...choice } as Step)
          : { ...step, key: values.key(step.key, seen) };
      }
      case 'upload':
        return { ...step, files: step.files.map((file, index) => values.file(file, seen.paths?.[index], seen)) };
      case 'waitFor':
        return mapTemplates(step, (text) =>
          templater.inTemplate(
            text,
            seen.author === 'code' ? { link: 'possible' } : { link: 'certain', short: 'chance' },
          ),
        );
      case 'expect':
        if (seen.element?.checked !== undefined && step.text !== undefined) values.requireExplained(seen, []);
        return {
          ...step,
          absent: mapTemplates(step.absent, (text) => templater.fromPage(text, { link: 'certain', short: 'chance' })),
        };
      default: {
        const { target } = step as StepOf<'click'>;
        const isChoice =
          /^(option|menuitem(radio|checkbox))$/.test(target.role) && step.action !== 'hover' && step.action !== 'read';
        if (isChoice && choosingVariables([step]).length === 0 && !target.onlyResult)
          values.requireExplained(seen, [before?.element?.label ?? '', before?.element?.name ?? '']);
        return step;
      }
    }
  }

  #navigation(step: StepOf<'navigate'>, seen: Observation): Step {
    const url = this.#values.url(step.url, seen);
    // An id that was not followed from the page belongs to the record that the earlier values led to.
    const hasId = /[/=#][\w-]*\d[\w-]*(?=$|[/?&#])/.test(url.replace(/^[a-z]+:\/\/[^/]*|\/v\d+(?=\/)/g, ''));
    if (hasId && seen.author !== 'code' && variablesIn(url).length === 0)
      for (const name of variablesIn(this.#steps)) this.#ledToId.add(name);
    // A link that was read may be relative to the page that had it.
    const origin = url.startsWith('{{read.') ? this.#steps.findLast((each) => each.origin)?.origin : step.origin;
    return { ...step, url, origin };
  }

  #withEvidence(given: Step, seen: Observation, later: Observation[]): Step {
    const templater = this.#templater;
    const redactor = this.#redactor;
    const next = later.find(({ step }) => isActing(step) || step.action === 'navigate');
    const reads = later.some(({ step }) => step.action === 'read');
    const isLast = !later.some(({ step }) => isActing(step));
    const form = formOf(seen, {
      earlier: this.#done,
      isLast,
      followsRecord: this.#places.followsRecord,
      seesIdleSteps: this.setup.seesIdleSteps ?? true,
      templater,
      redactor,
    });
    const effect = effectOf(seen, {
      until: next?.begunAt || Number.POSITIVE_INFINITY,
      hasNext: next !== undefined || reads,
      nextNamesRecord: later[0] !== undefined && namesRecord(later[0], templater),
      redactor,
    });
    const dialogs = seen.dialogs.map((answer) => this.#values.answer(answer, seen));
    const download = given.download ?? (seen.outcome.downloaded ? downloadName(outputsOf(this.#steps)) : undefined);
    const step = this.#places.bind(
      { ...given, effect, download, dialogs: dialogs.length > 0 ? dialogs : undefined },
      seen.element,
    );
    const page = targetOf(step)?.page;
    if (page && given.action !== 'select') page.form = form;
    return step;
  }

  /** What a script read is followed, if a later step uses it, and must otherwise be the same. */
  #settleReadings(): void {
    for (const { index, reading } of this.#readers) {
      const step = this.#steps[index] as StepOf<'read' | 'expect'>;
      const { text: _, ...rest } = step as StepOf<'expect'>;
      if (reading.followed) this.#steps[index] = { ...rest, action: 'read', keepAs: reading.name } as Step;
      else if (step.action === 'expect') {
        if (markedSecrets(reading.text).length > 0)
          this.#templater.reject(
            'unrecorded_read',
            'The script read what looks like a secret, and that is never stored. Read it after the last action.',
          );
        step.text = this.#templater.fromPage(reading.text, { link: 'certain', short: 'chance' });
      }
    }
  }

  /** A value that shows just once, as a whole row's name or part of a URL, is there for that, and not by chance. */
  #pinned(): Set<string> {
    const isThereOnce = (name: string): boolean => {
      const uses = this.#steps.filter((step) =>
        variablesIn({ ...step, target: { ...targetOf(step), page: undefined }, dialogs: undefined }).includes(name),
      );
      const places = uses.map((step) =>
        step.action === 'navigate'
          ? step.url.split(/[/?&=#]/).slice(3)
          : targetOf(step)?.anchor?.texts.map(({ text }) => text),
      );
      const isSeen = this.#done.some(({ seen }) => seen.author !== 'code');
      return (
        isSeen &&
        uses.length > 0 &&
        (uses.length === 1 || uses.every((step) => step.action !== 'navigate')) &&
        places.every((each) => each?.filter((text) => text === `{{${name}}}`).length === 1)
      );
    };
    const unexplained = this.#values.unexplained.size > 0 ? this.setup.variables.keys() : [];
    const pinned = [
      ...[...this.#templater.pinned].filter((name) => !isThereOnce(name)),
      ...this.#ledToId,
      ...this.#steering.suspects,
      ...unexplained,
    ];
    return new Set(pinned.filter((name) => this.setup.variables.has(name)));
  }
}
