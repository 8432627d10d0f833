import { markedSecrets } from '@terno/internal/secrets/in-text';
import { downloadName } from '../perform/execution.js';
import { isActing } from '../workflow/actions.js';
import { Redactor } from '../workflow/redaction.js';
import type { Reason } from '../workflow/report.js';
import { MAX_STEPS, mapTemplates, type Step, type StepOf, stepSchema, targetOf, type Wait } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import { variablesIn } from '../workflow/templates.js';
import { outputsOf } from '../workflow/workflow.js';
import { effectOf, formOf } from './evidence.js';
import type { Observation } from './observation.js';
import { namesRecord, withPatterns } from './patterns.js';
import { pinnedVariables } from './pins.js';
import { choosingVariables, type PlaceRules, Places } from './places.js';
import { peerPlaceOf } from './positions.js';
import { withPremises } from './premises.js';
import type { Reading } from './readings.js';
import { rowChosenBy } from './row-choice.js';
import { Steering } from './steering.js';
import { withTargets } from './step-targets.js';
import { withValues } from './step-values.js';
import { Templater } from './templater.js';
import { UNNAMED } from './typed-text.js';
import { type ValueOptions, Values } from './values.js';
import { waitsBefore } from './waits.js';
import { givenBy, type Writing } from './writing.js';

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
  readonly #writing: Writing;
  readonly #places: Places;
  /** Each step that read something, which a later step may turn out to use. */
  readonly #readers: { index: number; reading: Reading }[] = [];
  /** For each step in turn. They are put in last, so that their variables don't count as used. */
  readonly #waits: (Wait[] | undefined)[] = [];
  /** The last step whose row a variable or a search chose, with that row's texts. */
  #record: { step: Step; texts: string[] } | undefined;

  constructor(
    private readonly setup: WriterSetup,
    observations: Observation[],
  ) {
    const { variables, startUrl, earlier = [] } = setup;
    const templater = new Templater(variables);
    const redactor = new Redactor(variables);
    this.#places = new Places(setup, redactor, startUrl);
    for (const step of earlier) this.#places.bind(structuredClone(step));
    this.#writing = {
      templater,
      redactor,
      values: new Values(templater, setup.redactor, setup),
      steering: new Steering(variables),
      observations: withPremises(withPatterns(observations, templater), templater),
      steps: [...earlier],
      done: [],
    };
  }

  write(): Written {
    const { templater } = this.#writing;
    const keys = this.#writing.observations.map(({ step }) =>
      step.action === 'press' && /^(Shift\+)?.$/u.test(step.key) ? 'k' : ' ',
    );
    const spellsText = keys.join('').includes('k'.repeat(KEYS_AS_TEXT));
    if (spellsText) templater.reject('unnamed_text', 'Text was typed key by key into something that is no field.');
    for (const [index, seen] of this.#writing.observations.entries()) {
      const step = this.#add(seen, this.#writing.observations.slice(index + 1));
      if (spellsText && step?.action === 'press' && keys[index] === 'k') step.key = UNNAMED;
    }
    this.#settleReadings();
    const earlier = this.setup.earlier?.length ?? 0;
    // Without the fields that are undefined.
    const steps = mapTemplates(
      this.#writing.steps
        .map((step, index) => (index < earlier ? step : { ...step, waits: this.#waits[index - earlier] }))
        .filter((step) => step.action !== 'read' || step.output || step.keepAs),
      (template) => template,
    );
    if (steps.length > MAX_STEPS)
      templater.reject('too_many_steps', `A workflow has at most ${MAX_STEPS} steps. Split it.`);
    if (steps.some((step) => !stepSchema.safeParse(step).success))
      templater.reject('invalid_step', 'A step has a text that is too long to keep.');
    // A dialog's message, a title or a wait only echoes a value; it chooses nothing.
    const used = variablesIn(
      steps.map((step) => ({
        ...step,
        title: undefined,
        waits: undefined,
        dialogs: step.dialogs?.map(({ text }) => text),
      })),
    );
    return {
      steps,
      problems: templater.problems.filter(
        (each, index, all) => all.findIndex(({ message }) => message === each.message) === index,
      ),
      pinned: pinnedVariables(this.#writing),
      unused: [...this.setup.variables.keys()].filter((name) => !used.includes(name)),
      unexplained: [...this.#writing.values.unexplained],
      provenBefore: this.#writing.done.flatMap(({ seen }) => (isActing(seen.step) ? [seen.proven] : [])),
    };
  }

  #add(seen: Observation, later: Observation[]): Step | undefined {
    const located = withTargets(seen, this.#writing);
    if (!located) return undefined;
    const valued = withValues(located, seen, this.#writing);
    const step = this.#withEvidence(valued, seen, later);
    this.#writing.steering.note(step, seen);
    const text =
      step.action === 'expect' ? (seen.step as typeof step).text : step.action === 'read' ? seen.value : undefined;
    if (text) {
      const reading = { name: `read.${this.#readers.length + 1}`, text, followed: false };
      this.#writing.values.readings.all.push(reading);
      this.#readers.push({ index: this.#writing.steps.length, reading });
    }
    this.#waits.push(waitsBefore(seen, this.#writing));
    this.#writing.steps.push(step);
    this.#writing.done.push({ seen, gave: givenBy(seen, this.#writing) });
    return step;
  }

  #withEvidence(given: Step, seen: Observation, later: Observation[]): Step {
    const { templater, redactor, values } = this.#writing;
    const next = later.find(({ step }) => isActing(step) || step.action === 'navigate');
    const reads = later.some(({ step }) => step.action === 'read');
    const isLast = !later.some(({ step }) => isActing(step));
    const form = formOf(seen, {
      earlier: this.#writing.done,
      isLast,
      followsRecord: this.#places.followsRecord,
      seesIdleSteps: this.setup.seesIdleSteps ?? true,
      templater,
      redactor,
    });
    const effect = effectOf(seen, {
      until: next?.begunAt || Number.POSITIVE_INFINITY,
      hasNext: next !== undefined || reads,
      nextRegions: next?.element?.regions ?? [],
      nextNamesRecord: later[0] !== undefined && namesRecord(later[0], templater),
      redactor,
    });
    const isChosen = choosingVariables([given]).length > 0 || targetOf(given)?.onlyResult;
    const ownTexts = isChosen && isActing(given) && seen.element?.rowTexts.length ? seen.element.rowTexts : undefined;
    const dialogs = seen.dialogs.map((answer) => values.answer(answer, seen, ownTexts ?? this.#record?.texts ?? []));
    const download =
      given.download ?? (seen.outcome.downloaded ? downloadName(outputsOf(this.#writing.steps)) : undefined);
    const step = this.#places.bind(
      { ...given, effect, download, dialogs: dialogs.length > 0 ? dialogs : undefined },
      seen.element,
    );
    if (ownTexts) this.#record = { step, texts: ownTexts };
    if (this.#record && dialogs.some(({ namesRow }) => namesRow)) this.#record.step.keepsRow = true;
    const page = targetOf(step)?.page;
    if (page && given.action !== 'select') page.form = form;
    if (page) {
      const target = targetOf(step) as Target;
      page.row = rowChosenBy(target, seen, this.#writing);
      page.peers = step.action === 'hover' ? undefined : peerPlaceOf(target, seen, this.#writing);
    }
    return step;
  }

  /** What a script read is followed, if a later step uses it, and must otherwise be the same. */
  #settleReadings(): void {
    for (const { index, reading } of this.#readers) {
      const step = this.#writing.steps[index] as StepOf<'read' | 'expect'>;
      const { text: _, ...rest } = step as StepOf<'expect'>;
      if (reading.followed) this.#writing.steps[index] = { ...rest, action: 'read', keepAs: reading.name } as Step;
      else if (step.action === 'expect') {
        if (markedSecrets(reading.text).length > 0)
          this.#writing.templater.reject(
            'unrecorded_read',
            'The script read what looks like a secret, and that is never stored. Read it after the last action.',
          );
        step.text = this.#writing.templater.fromPage(reading.text, { link: 'certain', short: 'chance' });
      }
    }
  }
}
