import { markedSecrets } from '@terno/internal/secrets/in-text';
import { isFormatted, showsAll } from '../page/formatting.js';
import type { Redactor } from '../workflow/redaction.js';
import type { StepOf } from '../workflow/steps.js';
import { escapeTemplate, literalOf, literalsIn, mapLiterals, variablesIn } from '../workflow/templates.js';
import type { ConstantList } from './constants.js';
import { linkOf, nameOf, type Observation } from './observation.js';
import type { Readings } from './readings.js';
import { reformatted, withReformatted } from './reformatted.js';
import type { Templater } from './templater.js';

export const UNNAMED = '{{unnamed}}';
const ONLY_VARIABLES = /^(\{\{[^{}]+\}\})+$/;

/** Writes typed text as a template. Text that nothing explains may be a secret, so it is never kept. */
export class TypedText {
  constructor(
    private readonly templater: Templater,
    private readonly redactor: Redactor,
    private readonly constants: ConstantList,
    private readonly readings: Readings,
    private readonly unexplained: Set<string>,
  ) {}

  ofStep({ text }: StepOf<'type'>, seen: Observation): Pick<StepOf<'type'>, 'text' | 'append' | 'from'> {
    const { kept = '', element, author } = seen;
    if (author !== 'script' || seen.segment) return { text: this.template(text, seen) };
    const now = literalOf(text);
    // Puppeteer's `fill` types only what the old text lacks.
    const isFill = seen.call?.method === 'fill';
    const entered = isFill && seen.entered ? kept + seen.entered : seen.entered;
    const isAdded = !isFill && kept !== '' && now !== kept && !this.templater.whole(now);
    const append = isAdded && now.startsWith(kept) ? 'end' : isAdded && now.endsWith(kept) ? 'start' : undefined;
    if (isAdded && !append && !element?.password && entered && !showsAll(entered, now))
      this.templater.reject(
        'unnamed_text',
        `Text was put into the middle of what ${nameOf(seen)} held, and no step can repeat that.`,
      );
    // A script that read the field, and typed only what it added, has followed what it read.
    if (append) this.readings.followWhole(kept);
    const shown = append === 'end' ? now.slice(kept.length) : append ? now.slice(0, -kept.length) : now;
    // A mask may have formatted what was entered, or spread it over several boxes.
    const masked =
      entered &&
      !this.templater.whole(shown) &&
      (showsAll(entered, shown) ||
        (this.templater.whole(entered) && (isFormatted(entered, shown) || entered.includes(shown))));
    // An editor doesn't show the spaces at its ends.
    const spaced = entered && entered.trim() === shown.trim() && !element?.password;
    const template = this.template(escapeTemplate(masked || spaced ? entered : shown), seen);
    // Keys that step a number or take characters away give another text for another start.
    const start = seen.steppedFrom ?? (isAdded && !append && now !== '' && !element?.password ? kept : undefined);
    const from = variablesIn(template).length === 0 ? start : undefined;
    return {
      text: template,
      append,
      from: from && this.templater.fromPage(from, { link: 'certain', short: 'chance' }),
    };
  }

  template(given: string, seen: Observation): string {
    // Values are matched whatever their spacing, so spaces that were typed around one are set aside.
    const [, before = '', core = '', after = ''] = /^(\s*)(.*?)(\s*)$/s.exec(given) ?? [];
    const isPadded = core !== '' && core !== given && ![...this.templater.variables.values()].includes(given);
    if (isPadded && !seen.element?.password) return before + this.template(core, seen) + after;
    const { templater, redactor } = this;
    const isWritten = variablesIn(given).length > 0;
    const whole = isWritten
      ? undefined
      : (templater.whole(literalOf(given)) ?? reformatted(literalOf(given), templater.variables));
    if (given === '') return '';
    if (whole)
      return [...templater.variables.values()].includes(literalOf(given))
        ? whole
        : given.replace(/\S(.*\S)?/s, () => whole);
    const listed = this.constants.has(literalOf(given));
    const link = isWritten ? linkOf(seen) : 'certain';
    const followed = this.readings.follow(given) ?? given;
    const linked = isWritten || listed ? followed : withReformatted(followed, templater.variables);
    const template = this.#inOtherCase(templater.inTemplate(linked, { link, short: listed ? 'chance' : link }));
    const words = literalsIn(template).filter((each) => /[\p{L}\p{N}]/u.test(each));
    const isVouched = this.constants.coversAll || this.constants.names(seen) || this.constants.coversWords(words);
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

  #inOtherCase(template: string): string {
    return mapLiterals(template, (literal) =>
      literal.replace(/[\p{L}\p{N}]{3,}/gu, (word) => reformatted(word, this.templater.variables) ?? word),
    );
  }
}
