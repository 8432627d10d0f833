import { normalize } from '../text.js';
import { decodeLeniently } from '../workflow/contract.js';
import { plainSource } from '../workflow/redaction.js';
import type { Reason } from '../workflow/report.js';
import { escapeTemplate, mapLiterals, type Variables } from '../workflow/templates.js';

/** A value shorter than this shows by chance about as often as not. */
const SHORT_LENGTH = 3;

/**
 * Whether a value that shows in a text is there because of its variable. When it is only `possible`, the variable is
 * pinned: the recording holds for this value alone. Otherwise the note "Save" would make a replay click the next note.
 */
export type Link = 'certain' | 'possible';

/** The same for a short value, such as the 7 of "Order 7". As `chance` it stays in the text. */
export type ShortLink = Link | 'chance';

export interface LinkOptions {
  link: Link;
  short?: ShortLink;
}

/** Turns the literal texts of a cold run into templates, so that no variable's value is stored. */
export class Templater {
  readonly pinned = new Set<string>();
  /** Why the run can't be stored, if it can't. */
  readonly problems: Reason[] = [];

  constructor(readonly variables: Variables) {}

  /** For text that the page showed. */
  fromPage(text: string, options: LinkOptions): string {
    return this.inTemplate(escapeTemplate(text), options);
  }

  /** For text that is not expected to hold a value, such as an origin or a column's heading. */
  fixed<Text extends string | undefined>(text: Text): Text {
    return (text && this.fromPage(text, { link: 'possible', short: 'chance' })) as Text;
  }

  /** The template for a text that is exactly one variable's value. */
  whole(text: string, link: Link = 'certain'): string | undefined {
    const names = this.#namesOf(text);
    return names.length > 0 ? this.#placeholder(names, link) : undefined;
  }

  reject(code: Reason['code'], message: string): void {
    this.problems.push({ code, message });
  }

  /** Whether a text shows some variable's value. It changes nothing. */
  mentions(text: string, short: ShortLink): boolean {
    return this.#namesOf(text).length > 0 || (this.#pattern(short)?.test(text) ?? false);
  }

  inTemplate(template: string, { link, short = 'possible' }: LinkOptions): string {
    const replace = (found: string): string | undefined => {
      if (found.length >= SHORT_LENGTH) return this.whole(found, link);
      return short === 'chance' ? undefined : this.whole(found, short);
    };
    const pattern = this.#pattern(short);
    return (
      replace(template) ??
      mapLiterals(template, (literal) =>
        pattern ? literal.replace(pattern, (found) => replace(found) ?? found) : literal,
      )
    );
  }

  /** Replaces whole path segments and query values, in whatever way they are encoded. */
  inUrl(template: string, link: Link): string {
    const whole = this.whole(template, link);
    if (whole) return whole;
    const [, origin = '', rest = ''] = /^([a-z]+:\/\/[^/?#]*)?(.*)$/is.exec(template) ?? [];
    const inParts = mapLiterals(rest, (literal) =>
      literal.replace(/[^/?&=#;]+(?![^/?&=#;]*=)/g, (part) => {
        const readings = [decodeLeniently(part), decodeLeniently(part.replaceAll('+', ' '))];
        const value = readings.find((each) => this.#namesOf(each).length > 0);
        if (value === undefined) return part;
        // "/page/1" may or may not be about a quantity of 1.
        return this.whole(value, value.length < SHORT_LENGTH ? 'possible' : link) as string;
      }),
    );
    return [origin, inParts].map((each) => this.inTemplate(each, { link: 'possible', short: 'chance' })).join('');
  }

  #namesOf(text: string): string[] {
    const wanted = normalize(text);
    const all = wanted === '' ? [] : [...this.variables];
    const exact = all.filter(([, value]) => value === text);
    return (exact.length > 0 ? exact : all.filter(([, value]) => normalize(value) === wanted)).map(([name]) => name);
  }

  #placeholder(names: string[], link: Link): string {
    if (link === 'possible') for (const name of names) this.pinned.add(name);
    else if (names.length > 1) {
      const message = `${names.join(' and ')} have the same value, so it is unclear which was meant. Write {{name}}, or record with different values.`;
      this.problems.push({ code: 'ambiguous_variable', message });
    }
    return `{{${names[0]}}}`;
  }

  #pattern(short: ShortLink): RegExp | undefined {
    const counts = (value: string): boolean =>
      value.length >= SHORT_LENGTH || (short !== 'chance' && /^(\d|\w\w)$/.test(value));
    const values = [...this.variables.values()]
      .filter((value) => value.length <= 2000)
      .map(normalize)
      .filter(counts)
      .sort((a, b) => b.length - a.length);
    return values.length > 0 ? new RegExp(values.map(plainSource).join('|'), 'gu') : undefined;
  }
}
