import { basename, resolve } from 'node:path';
import { parseKey } from '../browser/input.js';
import type { ElementDescription } from '../page/lookalikes.js';
import type { Redactor } from '../workflow/redaction.js';
import {
  type DialogAnswer,
  describeTarget,
  MAX_STEPS,
  type Step,
  stepSchema,
  type Target,
  targetOf,
} from '../workflow/steps.js';
import { escapeTemplate, fill, type Variables, variablesIn } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import { Steering } from './steering.js';
import { targetOfSubject } from './subject-target.js';
import type { Templater } from './templater.js';

const UNNAMED = '{{unnamed}}';
/** So many characters in a row, pressed outside any field, are text rather than shortcuts. */
const KEYS_AS_TEXT = 3;
const ONLY_VARIABLES = /^(\{\{[^{}]+\}\})+$/;
const CREDENTIALS = /^https?:\/\/[^/?#]*@/;
const SECRET_PARAMETER = /[?&#][\w-]*(token|secret|password|passwd|api_?key|signature|session)[\w-]*=(?!\{\{|&|$)/i;

export interface TranscriberSetup {
  variables: Variables;
  /** Collects the problems, and the variables that the steps hold for one value only. */
  templater: Templater;
  redactor: Redactor;
  /** The steps so far. New ones are added to it. */
  steps: Step[];
  /** Ties a step to the page where it was seen. */
  bind(step: Step, subject?: ElementDescription): Step;
  /** Typed text that is no variable is kept as it is, because a person will review it. */
  keepsText?: boolean;
}

/** Writes observed actions as steps, with each literal matched to the variable that it stands for. */
export class Transcriber {
  readonly #ledToId = new Set<string>();
  readonly #steering: Steering;

  constructor(private readonly setup: TranscriberSetup) {
    this.#steering = new Steering(setup.variables);
  }

  /** Returns the steps that were added. */
  add(observations: Observation[]): { step: Step; observation: Observation }[] {
    const entered = observations.flatMap(({ deed }) => (deed.action === 'type' ? deed.text : []));
    const keys = observations.map(({ deed }) =>
      deed.action === 'press' && /^(Shift\+)?.$/u.test(deed.key) ? 'k' : ' ',
    );
    const spellsText = keys.join('').includes('k'.repeat(KEYS_AS_TEXT));
    if (spellsText) this.#rejectRecording('unnamed_text', 'Text was typed key by key into something that is no field.');
    return observations.flatMap((observation, index) => {
      const loose = this.#stepOf(observation, entered);
      if (!loose) return [];
      const step = this.setup.bind(loose, observation.subject);
      this.#steering.note(step, observation);
      if (spellsText && step.action === 'press' && keys[index] === 'k') step.key = UNNAMED;
      if (!stepSchema.safeParse(step).success)
        this.#rejectRecording('invalid_step', 'A step has a text that is too long to keep.');
      if (this.setup.steps.push(step) === MAX_STEPS + 1)
        this.#rejectRecording('too_many_steps', `A workflow has at most ${MAX_STEPS} steps. Split it.`);
      return { step, observation };
    });
  }

  /** Call after the last step. A value that shows just once, as a whole row's name or part of a URL, is there for that. */
  settlePins(): void {
    const { templater, steps } = this.setup;
    for (const name of templater.pinned) {
      const [only, ...others] = steps.filter((step) =>
        variablesIn({ ...step, target: { ...targetOf(step), page: undefined }, dialogs: undefined }).includes(name),
      );
      const places =
        only?.action === 'navigate'
          ? only.url.split(/[/?&=#]/).slice(3)
          : only && targetOf(only)?.anchor?.texts.map(({ text }) => text);
      if (others.length === 0 && places?.filter((text) => text === `{{${name}}}`).length === 1)
        templater.pinned.delete(name);
    }
    for (const name of [...this.#ledToId, ...this.#steering.suspects]) templater.pinned.add(name);
  }

  /** The variables that no step shows. They may have steered the run in a way that can't be seen. */
  unusedVariables(alsoUsedIn: unknown): string[] {
    // A dialog's message only echoes a value; it chooses nothing.
    const steps = this.setup.steps.map((step) => ({ ...step, dialogs: step.dialogs?.map(({ text }) => text) }));
    const used = variablesIn([steps, alsoUsedIn]);
    return [...this.setup.variables.keys()].filter((name) => !used.includes(name));
  }

  #rejectRecording(code: string, message: string): void {
    this.setup.templater.problems.push({ code, message });
  }

  #literal(text: string | undefined): string | undefined {
    return text && this.setup.templater.fromPage(text, 'possible', 'chance');
  }

  #stepOf(observation: Observation, entered: string[]): Step | undefined {
    const { deed, subject, origin, pageOrigin, frame, tab } = observation;
    const dialogs = observation.dialogs.map((answer) => this.#answer(answer));
    if (deed.action === 'navigate') return { action: 'navigate', url: this.#url(deed.url), dialogs };
    if (deed.action === 'waitFor')
      return {
        action: 'waitFor',
        condition: { textContains: this.setup.templater.fromPage(deed.text, 'certain', 'chance') },
      };
    const place = {
      origin: this.#literal(origin),
      pageOrigin: this.#literal(pageOrigin),
      tab: tab || undefined,
      dialogs,
    };
    if (deed.action === 'press' && !subject) return { action: 'press', key: this.#key(deed.key), ...place };
    const identified = subject && targetOfSubject(subject, deed.action, entered, this.setup);
    // A hover that can't be named was most likely just the pointer on its way.
    if (deed.action === 'hover' && !identified?.unique) return undefined;
    const target = { ...(identified?.target ?? { role: 'generic', name: '' }), frame: this.#literal(frame) };
    if (!identified?.unique) {
      const advice = 'Give it a name, a test id, or a row with a text of its own.';
      this.#rejectRecording(
        'ambiguous_target',
        `Nothing sets the ${describeTarget(target)} apart from other elements. ${advice}`,
      );
    }
    const common = { target, ...place };
    switch (deed.action) {
      case 'type':
        return { action: 'type', text: this.#text(deed, target, subject), ...common };
      case 'select':
        return { action: 'select', option: this.#option(deed), ...common };
      case 'setChecked':
        return { action: 'setChecked', checked: deed.checked, ...common };
      case 'press':
        return { action: 'press', key: this.#key(deed.key), ...common };
      case 'upload':
        return {
          action: 'upload',
          files: deed.names.map((name, index) => this.#file(name, observation.paths?.[index])),
          ...common,
        };
      case 'read':
        return { action: 'read', output: deed.output, ...common };
      default: {
        const previous = this.setup.steps.findLast((each) => each.action === 'click')?.target;
        const repeats = deed.action === 'click' && previous?.role === target.role && previous.name === target.name;
        const anchored = variablesIn(target).length > 0;
        return {
          action: deed.action,
          ...common,
          notPrevious: (repeats && !subject?.previous && !anchored) || undefined,
          patient: (repeats && subject?.previous) || undefined,
        };
      }
    }
  }

  #text(
    { text, entered, kept }: Extract<Observation['deed'], { action: 'type' }>,
    target: Target,
    subject?: ElementDescription,
  ): string {
    const { templater, redactor, keepsText } = this.setup;
    // A mask may have added spaces and dashes to the digits.
    const masked = entered && /^\d+$/.test(entered) && text.replace(/[ ()/-]/g, '') === entered;
    const typed = masked ? entered : text;
    const whole = templater.whole(typed);
    if (whole || typed === '') return whole ?? '';
    const added = Boolean(kept) && typed.includes(kept as string) && !templater.mentions(kept as string, 'chance');
    const template = templater.fromPage(typed, 'certain', 'certain');
    // The password "admin@2024" holds the user's name, and the rest of it is still a secret.
    const named = subject?.password ? ONLY_VARIABLES.test(template) : keepsText || variablesIn(template).length > 0;
    if (!added && named) return template;
    redactor.add('unnamed', typed);
    this.#rejectRecording(
      'unnamed_text',
      added
        ? `Text was added to what the ${describeTarget(target)} held already, and a replay replaces a field's text. Clear the field first.`
        : `Text that is no variable's value was typed into the ${describeTarget(target)}. ${keepsText ? 'A password is never saved: make it an input, or a secret.' : 'Pass it in "variables".'}`,
    );
    return UNNAMED;
  }

  #option({ label, value = '' }: { label: string; value?: string }): string {
    const { templater } = this.setup;
    // Option 2 need have nothing to do with a quantity of 2 that is typed elsewhere.
    const typedElsewhere = this.setup.steps.some(
      (step) => step.action === 'type' && fill(step, this.#known()).text === value,
    );
    return (
      templater.whole(label) ??
      (typedElsewhere ? undefined : templater.whole(value)) ??
      templater.fromPage(label, 'possible', 'chance')
    );
  }

  #known(): Variables {
    return new Map([['unnamed', ''], ...this.setup.variables]);
  }

  #key(key: string): string {
    try {
      parseKey(key);
    } catch {
      this.#rejectRecording('unrecorded_input', `The run had the key ${key}, and no step can repeat that.`);
    }
    return key;
  }

  #file(name: string, path: string | undefined): string {
    const { variables, templater } = this.setup;
    const values = [...variables.values()];
    const value = values.find((each) =>
      path ? each === path || resolve(each) === path : each !== name && basename(each) === name,
    );
    if (value) return templater.whole(value) as string;
    if (!path)
      this.#rejectRecording('unrecorded_input', 'A file was uploaded from memory, and a replay needs one on disk.');
    return templater.fromPage(path ?? name, 'certain', 'chance');
  }

  #url(url: string): string {
    const { templater, steps } = this.setup;
    if (CREDENTIALS.test(url)) {
      this.#rejectRecording('unrecorded_navigation', 'A URL holds a user name or a password. Sign in before the run.');
      return UNNAMED;
    }
    const template = templater.inUrl(escapeTemplate(url), 'certain');
    if (SECRET_PARAMETER.test(template)) {
      this.#rejectRecording('unnamed_text', 'A URL holds what looks like a secret. Pass it in "variables".');
      return UNNAMED;
    }
    // An id that the program read from the page belongs to the record that the earlier values led to.
    const hasId = /[/=#][\w-]*\d[\w-]*(?=$|[/?&#])/.test(template.replace(/^[a-z]+:\/\/[^/]*|\/v\d+(?=\/)/g, ''));
    if (hasId && variablesIn(template).length === 0) for (const name of variablesIn(steps)) this.#ledToId.add(name);
    return template;
  }

  #answer({ type, message, accept, text }: DialogAnswer): DialogAnswer {
    const { templater, keepsText } = this.setup;
    const template = text && (templater.whole(text) ?? (keepsText ? templater.fromPage(text, 'certain') : undefined));
    if (text && !template)
      this.#rejectRecording(
        'unnamed_text',
        'A prompt was answered with text that is no variable. Pass it in "variables".',
      );
    return { type, message: templater.fromPage(message, 'certain', 'certain'), accept, text: template };
  }
}
