import { basename, resolve } from 'node:path';
import { isSecretParameter } from '@terno/internal/secrets/names';
import { parseKey } from '../browser/input.js';
import { escapeRegExp, hasParts, normalize } from '../text.js';
import type { Constants } from '../workflow/contract.js';
import { partsOf } from '../workflow/filters.js';
import type { Redactor } from '../workflow/redaction.js';
import type { DialogAnswer, StepOf } from '../workflow/steps.js';
import { escapeTemplate, fill, literalOf, mapLiterals, variablesIn } from '../workflow/templates.js';
import { ConstantList } from './constants.js';
import { linkOf, nameOf, type Observation } from './observation.js';
import { MIN_FOLLOWED_LENGTH, Readings } from './readings.js';
import { reformatted } from './reformatted.js';
import { partsAround } from './targets.js';
import type { Templater } from './templater.js';
import { TypedText, UNNAMED } from './typed-text.js';

const CREDENTIALS = /^https?:\/\/[^/?#]*@/;

export interface ValueOptions {
  constants?: Constants;
  /** A person has seen the choices and ticks, so none needs to be in `constants`. */
  choicesReviewed?: boolean;
}

/** Writes what steps type, choose and open as templates, and notes each literal that nothing explains. */
export class Values {
  /** The controls whose setting may have been computed from the variables. */
  readonly unexplained = new Set<string>();
  /** The variables from which a part of an address, or of what the script waited for, may have been made. */
  readonly sources = new Set<string>();
  readonly constants: ConstantList;
  readonly readings: Readings;
  readonly typed: TypedText;

  constructor(
    private readonly templater: Templater,
    redactor: Redactor,
    private readonly options: ValueOptions,
  ) {
    this.constants = new ConstantList(options.constants);
    this.readings = new Readings(templater, this.constants);
    this.typed = new TypedText(templater, redactor, this.constants, this.readings, this.unexplained);
  }

  /** `typed` is all that earlier steps typed. */
  option({ option }: StepOf<'select'>, seen: Observation, typed: string[]): string {
    const { templater } = this;
    const { value = '' } = seen;
    // A short value can equal a typed variable by chance, so it isn't linked to one.
    const template =
      templater.whole(option) ??
      (typed.includes(value) ? undefined : templater.whole(value)) ??
      this.readings.follow(option) ??
      (/\d/.test(option) && variablesIn(option).length === 0 ? reformatted(option, templater.variables) : undefined) ??
      templater.inTemplate(
        option,
        seen.author === 'script' ? { link: 'possible', short: 'chance' } : { link: linkOf(seen) },
      );
    if (variablesIn(template).length === 0) this.requireExplained(seen, [literalOf(template), value]);
    return template;
  }

  /** A key that took an option, as the choice of that option. Undefined if it seems to have done something else. */
  choice(seen: Observation, searched: boolean): Pick<StepOf<'select'>, 'option' | 'optionParts'> | undefined {
    const { templater } = this;
    const { labels = [], active, marked } = seen.choices ?? {};
    const label = labels[active ?? 0];
    if (label === undefined) return undefined;
    const whole = templater.whole(label);
    if (whole) return { option: whole };
    const mentions = templater.mentions(label, 'chance');
    if (
      !mentions &&
      active === undefined &&
      !(searched && (seen.outcome.showsChoice || (marked && labels.length === 1)))
    )
      return undefined;
    const template = templater.fromPage(label, { link: 'certain', short: 'chance' });
    const parts = mentions ? partsAround(template) : searched && labels.length === 1 ? ['', ''] : undefined;
    const filled = parts && fill(parts, templater.variables);
    // If the variable's own option was there and the key took another, the script is at fault, or means that one.
    const isExact = labels.some((each) => templater.whole(each) !== undefined);
    if (filled && !isExact && labels.filter((each) => hasParts(each, filled)).length === 1)
      return { option: '', optionParts: parts };
    if (!mentions) this.requireExplained(seen, [label]);
    return { option: templater.fixed(label) };
  }

  /** `ticks` are all the boxes that the run set. */
  checked(
    { checked }: StepOf<'setChecked'>,
    seen: Observation,
    byVariable: boolean,
    ticks: Observation[],
  ): boolean | string {
    if (typeof checked === 'string' || seen.author === 'code') return checked;
    const flags = [...this.templater.variables].filter(([, value]) => /^(true|false)$/.test(value));
    const words = wordsOf(`${seen.element?.label} ${seen.element?.key ?? ''}`);
    const fitting = flags.filter(([, value]) => value === String(checked)).map(([name]) => name);
    const alike = fitting.filter((name) =>
      wordsOf(name).some((word) => words.some((each) => each.startsWith(word) || word.startsWith(each))),
    );
    const isSole = flags.length === 1 && ticks.length === 1 && !this.constants.names(seen);
    const [name, ...others] = seen.element?.role === 'radio' ? [] : alike.length > 0 ? alike : isSole ? fitting : [];
    if (name && others.length === 0) return `{{${name}}}`;
    if (!(byVariable && checked)) this.requireExplained(seen, []);
    return checked;
  }

  /** For a choice or a tick that no variable explains. `names` are what else `constants` may call it. */
  requireExplained(seen: Observation, names: string[], shownAs = nameOf(seen)): void {
    const { constants, choicesReviewed } = this.options;
    if (seen.author !== 'code' && constants !== true && !choicesReviewed && !this.constants.names(seen, names))
      this.unexplained.add(shownAs);
  }

  key(key: string, seen: Observation): string {
    try {
      const character = variablesIn(key).length === 0 && parseKey(key).text?.trim();
      if (character && seen.element?.editable) return this.typed.template(key, seen);
    } catch {
      this.templater.reject('unrecorded_input', `The run had the key ${key}, and no step can repeat that.`);
    }
    return key;
  }

  file(template: string, path: string | undefined, seen: Observation): string {
    const { templater } = this;
    if (variablesIn(template).length > 0) return template;
    const name = literalOf(template);
    const known = seen.author === 'script' ? path : (path ?? name);
    const value = [...templater.variables.values()].find((each) =>
      known
        ? each === known || each === name || resolve(each) === resolve(known)
        : each !== name && basename(each) === name,
    );
    if (value) return templater.whole(value) as string;
    if (!known)
      templater.reject('unrecorded_input', 'A file was uploaded from memory, and a replay needs one on disk.');
    const written = templater.fromPage(known ?? name, { link: linkOf(seen), short: 'chance' });
    if (known && variablesIn(written).length === 0) this.requireExplained(seen, [known, basename(known)]);
    return written;
  }

  url(url: string, seen: Observation): string {
    const { templater } = this;
    if (CREDENTIALS.test(url)) {
      templater.reject('unrecorded_navigation', 'A URL holds a user name or a password. Sign in before the run.');
      return UNNAMED;
    }
    const link = this.readings.all.findLast(
      ({ text }) =>
        /^(\/|https?:)/.test(text) && URL.canParse(url) && URL.canParse(text, url) && new URL(text, url).href === url,
    );
    if (link) return this.readings.use(link);
    const template = mapLiterals(templater.inUrl(url, linkOf(seen)), (literal) =>
      literal.replace(/(?<=[^/]\/|=)[^/?&=#]+(?=$|[/?&#])/g, (part) =>
        part.length < MIN_FOLLOWED_LENGTH ? part : (this.readings.followWhole(part) ?? part),
      ),
    );
    const parameters = Array.from(template.matchAll(/[?&#]([\w-]+)=(?!\{\{|&|$)/g), ([, name]) => name as string);
    if (!parameters.some(isSecretParameter)) return template;
    templater.reject(
      'unnamed_text',
      'A URL holds what looks like a secret. Pass it in "variables", and write "{{name}}" in the URL.',
    );
    return UNNAMED;
  }

  /** `rowTexts` are those of the record that a variable chose, and so differ from run to run. */
  answer({ type, message, accept, text }: DialogAnswer, seen: Observation, rowTexts: string[]): DialogAnswer {
    const { templater } = this;
    const own = rowTexts.filter((each) => !templater.whole(each)).sort((a, b) => b.length - a.length);
    const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${own.map(escapeRegExp).join('|')})(?![\\p{L}\\p{N}])`, 'gu');
    const open = own.length > 0 ? normalize(message).replace(pattern, '…') : normalize(message);
    const namesRow = open !== normalize(message) || undefined;
    return {
      type,
      message: templater.fromPage(namesRow ? open : message, { link: 'certain', short: 'certain' }),
      namesRow,
      accept,
      text: text && this.typed.template(seen.promptText ?? escapeTemplate(text), { ...seen, element: undefined }),
    };
  }
}

function wordsOf(text: string): string[] {
  return partsOf(text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()).filter(
    (word) => word.length >= 3 && !/^(the|has|use|and|for)$/.test(word),
  );
}
