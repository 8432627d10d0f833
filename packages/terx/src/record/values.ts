import { basename, resolve } from 'node:path';
import { markedSecrets } from '@terno/internal/secrets/in-text';
import { isSecretParameter } from '@terno/internal/secrets/names';
import { parseKey } from '../browser/input.js';
import { isFormatted, showsAll } from '../page/formatting.js';
import { escapeRegExp, hasParts, isChanging, normalize, undecorated } from '../text.js';
import type { Constants } from '../workflow/contract.js';
import type { Redactor } from '../workflow/redaction.js';
import type { DialogAnswer, StepOf } from '../workflow/steps.js';
import { escapeTemplate, fill, literalsIn, mapLiterals, partsOf, variablesIn } from '../workflow/templates.js';
import type { Observation } from './observation.js';
import { partsAround } from './targets.js';
import type { Link, Templater } from './templater.js';

export const UNNAMED = '{{unnamed}}';
const ONLY_VARIABLES = /^(\{\{[^{}]+\}\})+$/;
const CREDENTIALS = /^https?:\/\/[^/?#]*@/;
/** A shorter text that was read shows in typed text by chance too often. */
const MIN_FOLLOWED_LENGTH = 3;

export interface ValueOptions {
  constants?: Constants;
  /** A person has seen the choices and ticks, so none needs to be in `constants`. */
  choicesReviewed?: boolean;
}

/** Something that was read from the page, and may go into a later step. */
export interface Reading {
  name: string;
  text: string;
  followed: boolean;
}

/** Writes what steps type, choose and open as templates, and notes each literal that nothing explains. */
export class Values {
  /** The controls whose setting may have been computed from the variables. */
  readonly unexplained = new Set<string>();
  /** The variables from which a part of an address may have been made. */
  readonly inAddress = new Set<string>();
  readonly readings: Reading[] = [];

  constructor(
    private readonly templater: Templater,
    private readonly redactor: Redactor,
    private readonly options: ValueOptions,
  ) {}

  text({ text }: StepOf<'type'>, seen: Observation): Pick<StepOf<'type'>, 'text' | 'append'> {
    const { kept = '', entered, element, author } = seen;
    if (author !== 'script' || seen.segment) return { text: this.#typed(text, seen) };
    const now = literalOf(text);
    const isAdded = kept !== '' && now !== kept && !this.templater.whole(now);
    const append = isAdded && now.startsWith(kept) ? 'end' : isAdded && now.endsWith(kept) ? 'start' : undefined;
    if (isAdded && !append && !element?.password && entered && !showsAll(entered, now))
      this.templater.reject(
        'unnamed_text',
        `Text was put into the middle of what ${nameOf(seen)} held, and no step can repeat that.`,
      );
    // A script that read the field, and typed only what it added, has followed what it read.
    if (append) this.#followWhole(kept);
    const shown = append === 'end' ? now.slice(kept.length) : append ? now.slice(0, -kept.length) : now;
    // A mask may have formatted what was entered, or spread it over several boxes.
    const masked =
      entered &&
      !this.templater.whole(shown) &&
      (showsAll(entered, shown) ||
        (this.templater.whole(entered) && (isFormatted(entered, shown) || entered.includes(shown))));
    // An editor doesn't show the spaces at its ends.
    const spaced = entered && entered.trim() === shown.trim() && !element?.password;
    return { text: this.#typed(escapeTemplate(masked || spaced ? entered : shown), seen), append };
  }

  /** `typed` is all that earlier steps typed. */
  option({ option }: StepOf<'select'>, seen: Observation, typed: string[]): string {
    const { templater } = this;
    const { value = '' } = seen;
    // A short value can equal a typed variable by chance, so it isn't linked to one.
    const template =
      templater.whole(option) ??
      (typed.includes(value) ? undefined : templater.whole(value)) ??
      this.#follow(option) ??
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
    const isSole = flags.length === 1 && ticks.length === 1 && !this.#isListed(seen, []);
    const [name, ...others] = seen.element?.role === 'radio' ? [] : alike.length > 0 ? alike : isSole ? fitting : [];
    if (name && others.length === 0) return `{{${name}}}`;
    if (!(byVariable && checked)) this.requireExplained(seen, []);
    return checked;
  }

  /** For a choice or a tick that no variable explains. `names` are what else `constants` may call it. */
  requireExplained(seen: Observation, names: string[], shownAs = nameOf(seen)): void {
    const { constants, choicesReviewed } = this.options;
    if (seen.author !== 'code' && constants !== true && !choicesReviewed && !this.#isListed(seen, names))
      this.unexplained.add(shownAs);
  }

  key(key: string, seen: Observation): string {
    try {
      const character = variablesIn(key).length === 0 && parseKey(key).text?.trim();
      if (character && seen.element?.editable) return this.#typed(key, seen);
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
    const link = this.readings.findLast(
      ({ text }) =>
        /^(\/|https?:)/.test(text) && URL.canParse(url) && URL.canParse(text, url) && new URL(text, url).href === url,
    );
    if (link) return this.#use(link);
    const template = mapLiterals(templater.inUrl(url, linkOf(seen)), (literal) =>
      literal.replace(/(?<=[^/]\/|=)[^/?&=#]+(?=$|[/?&#])/g, (part) =>
        part.length < MIN_FOLLOWED_LENGTH ? part : (this.#followWhole(part) ?? part),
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
      text: text && this.#typed(seen.promptText ?? escapeTemplate(text), { ...seen, element: undefined }),
    };
  }

  #typed(given: string, seen: Observation): string {
    // Values are matched whatever their spacing, so spaces that were typed around one are set aside.
    const [, before = '', core = '', after = ''] = /^(\s*)(.*?)(\s*)$/s.exec(given) ?? [];
    const isPadded = core !== '' && core !== given && ![...this.templater.variables.values()].includes(given);
    if (isPadded && !seen.element?.password) return before + this.#typed(core, seen) + after;
    const { templater, redactor } = this;
    const isWritten = variablesIn(given).length > 0;
    const whole = isWritten ? undefined : (templater.whole(literalOf(given)) ?? this.#derived(literalOf(given)));
    if (given === '') return '';
    if (whole)
      return [...templater.variables.values()].includes(literalOf(given))
        ? whole
        : given.replace(/\S(.*\S)?/s, () => whole);
    const listed = this.#isListed(undefined, [literalOf(given)]);
    const link = isWritten ? linkOf(seen) : 'certain';
    const template = this.#inOtherCase(
      templater.inTemplate(this.#follow(given) ?? given, { link, short: listed ? 'chance' : link }),
    );
    const words = literalsIn(template).filter((each) => /[\p{L}\p{N}]/u.test(each));
    const isVouched = this.options.constants === true || this.#isListed(seen, []) || this.#coversWords(words);
    const hasVariable = variablesIn(template).length > 0;
    if (seen.element?.password) {
      // The password "admin@2024" holds the user's name, and the rest of it is still a secret.
      if (ONLY_VARIABLES.test(template)) return template;
    } else if (markedSecrets(words.join(' ')).length === 0) {
      const isCode = seen.author === 'code';
      if (isVouched || (hasVariable && (words.length === 0 || (isCode && (isWritten || template.includes('{{read.'))))))
        return template;
      if (hasVariable && !isCode) {
        this.unexplained.add(nameOf(seen));
        return template;
      }
    }
    redactor.add('unnamed', literalOf(given));
    const remedy = seen.element?.password
      ? 'A password is never saved: make it a variable, or a secret.'
      : 'Pass it in "variables" or, if it never changes and is no secret, name it in "constants".';
    templater.reject('unnamed_text', `Text that is no variable's value was typed into ${nameOf(seen)}. ${remedy}`);
    return UNNAMED;
  }

  /** A variable in another case, or with its parts in another order, as a date's are. */
  #derived(text: string): string | undefined {
    const found = [...this.templater.variables].flatMap(([name, value]) => {
      if (value.toLowerCase() === text) return `{{${name}|lower}}`;
      if (value.toUpperCase() === text) return `{{${name}|upper}}`;
      const [parts, wanted] = [partsOf(value), partsOf(text)];
      const isPermuted =
        parts.length > 1 &&
        new Set(parts).size === parts.length &&
        [...parts].sort().join() === [...wanted].sort().join();
      return isPermuted
        ? text.replace(/[\p{L}\p{N}]+/gu, (part) => `{{${name}|part ${parts.indexOf(part) + 1}/${parts.length}}}`)
        : [];
    });
    return found.length === 1 ? found[0] : undefined;
  }

  #inOtherCase(template: string): string {
    return mapLiterals(template, (literal) =>
      literal.replace(/[\p{L}\p{N}]{3,}/gu, (word) => this.#derived(word) ?? word),
    );
  }

  /** The template with each text that was read put in by name. Undefined if it holds none. */
  #follow(template: string): string | undefined {
    const followed =
      this.#followWhole(literalOf(template)) ??
      this.readings.toReversed().reduce((result, reading) => {
        // A state such as "Unpaid" is read to be gone by, even if a letter has the same word.
        const isState = /^\p{L}+$/u.test(reading.text) && isChanging(reading.text);
        if (
          reading.text.length < MIN_FOLLOWED_LENGTH ||
          isState ||
          this.#coversWords([reading.text]) ||
          this.templater.whole(reading.text)
        )
          return result;
        const source = escapeTemplate(reading.text);
        return mapLiterals(result, (literal) => {
          const at = literal.indexOf(source);
          const around = `${literal[at - 1] ?? ''}${literal[at + source.length] ?? ''}`;
          // 120 is no part of 1200.
          return at < 0 || (/^[\d.,]+$/.test(source) && /\d/.test(around))
            ? literal
            : literal.replace(source, () => this.#use(reading));
        });
      }, template);
    return followed === template ? undefined : followed;
  }

  #followWhole(text: string): string | undefined {
    const reading = this.readings.findLast((each) => each.text === text && text !== '');
    return reading && this.#use(reading);
  }

  #use(reading: Reading): string {
    reading.followed = true;
    return `{{${reading.name}}}`;
  }

  get #listed(): string[] {
    return Array.isArray(this.options.constants)
      ? this.options.constants.map((each) => undecorated(each).toLowerCase())
      : [];
  }

  #isListed(seen: Observation | undefined, texts: string[]): boolean {
    const { name, label, caption, key } = seen?.element ?? {};
    return [name, label, caption, key, ...texts].some(
      (each) => each && this.#listed.includes(undecorated(each).toLowerCase()),
    );
  }

  /** Whether `constants` has each of these pieces of text, whole or word by word. */
  #coversWords(pieces: string[]): boolean {
    const known = new Set(this.#listed.flatMap(partsOf));
    return (
      pieces.length > 0 &&
      pieces.every((piece) => partsOf(normalize(piece).toLowerCase()).every((word) => known.has(word)))
    );
  }
}

/** In written code a literal is meant as one. A model or a script has only the values to give. */
export function linkOf({ author }: Observation): Link {
  return author === 'code' ? 'possible' : 'certain';
}

/** The text of a template that has no variable in it. */
export function literalOf(template: string): string {
  return template.replaceAll('{{{{', '{{');
}

function nameOf({ element }: Observation): string {
  return element ? `"${element.label || element.role}"` : 'a prompt';
}

function wordsOf(text: string): string[] {
  return partsOf(text.replace(/(?<=[a-z])(?=[A-Z])/g, ' ').toLowerCase()).filter(
    (word) => word.length >= 3 && !/^(the|has|use|and|for)$/.test(word),
  );
}
