import { isChanging } from '../text.js';
import { escapeTemplate, literalOf, mapLiterals } from '../workflow/templates.js';
import type { ConstantList } from './constants.js';
import type { Templater } from './templater.js';

/** A shorter text that was read shows in typed text by chance too often. */
export const MIN_FOLLOWED_LENGTH = 3;

/** Something that was read from the page, and may go into a later step. */
export interface Reading {
  name: string;
  text: string;
  followed: boolean;
}

/** What a run has read so far, and where that turns up again. */
export class Readings {
  readonly all: Reading[] = [];

  constructor(
    private readonly templater: Templater,
    private readonly constants: ConstantList,
  ) {}

  /** The template with each text that was read put in by name. Undefined if it holds none. */
  follow(template: string): string | undefined {
    const followed =
      this.followWhole(literalOf(template)) ??
      this.all.toReversed().reduce((result, reading) => {
        // A state such as "Unpaid" is read to be gone by, even if a letter has the same word.
        const isState = /^\p{L}+$/u.test(reading.text) && isChanging(reading.text);
        if (
          reading.text.length < MIN_FOLLOWED_LENGTH ||
          isState ||
          this.constants.coversWords([reading.text]) ||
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
            : literal.replace(source, () => this.use(reading));
        });
      }, template);
    return followed === template ? undefined : followed;
  }

  followWhole(text: string): string | undefined {
    const reading = this.all.findLast((each) => each.text === text && text !== '');
    return reading && this.use(reading);
  }

  use(reading: Reading): string {
    reading.followed = true;
    return `{{${reading.name}}}`;
  }
}
