import { decodeLeniently } from '../contract/contract.js';
import { plainSource } from '../contract/redaction.js';
import type { Reason } from '../contract/report.js';
import { escapeTemplate, mapLiterals, type Variables } from '../contract/templates.js';
import { normalize } from '../page/text.js';

/** Inside longer text, a value shorter than this is taken for chance. */
const MIN_PARTIAL_LENGTH = 3;

/**
 * Whether a value that shows in a text is there because of its variable. When it is only `possible`, the variable is
 * pinned: the recording holds for this value alone. Otherwise the note "Save" would make a replay click the next note.
 */
export type Link = 'certain' | 'possible';

/** Turns the literal texts of a cold run into templates, so that no variable's value is stored. */
export class Templater {
  readonly pinned = new Set<string>();
  /** Why the run can't be stored, if it can't. */
  readonly problems: Reason[] = [];

  constructor(private readonly variables: Variables) {}

  /** For text that the page showed. */
  fromPage(text: string, link: Link): string {
    return this.inTemplate(escapeTemplate(text), link);
  }

  /** The template for a text that is exactly one variable's value. */
  whole(text: string, link: Link = 'certain'): string | undefined {
    const names = this.#namesOf(text);
    return names.length > 0 ? this.#placeholder(names, link) : undefined;
  }

  /** Whether a text shows some variable's value. It changes nothing. */
  mentions(text: string): boolean {
    return this.#namesOf(text).length > 0 || (this.#pattern(true)?.test(text) ?? false);
  }

  inTemplate(template: string, link: Link): string {
    const pattern = this.#pattern(link === 'certain');
    const whole = (link === 'certain' || template.length >= MIN_PARTIAL_LENGTH) && this.whole(template, link);
    if (whole || !pattern) return whole || template;
    return mapLiterals(template, (literal) => literal.replace(pattern, (found) => this.whole(found, link) ?? found));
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
        // "/page/1" need have nothing to do with a quantity of 1.
        if (value.length < MIN_PARTIAL_LENGTH && link === 'possible') return part;
        return this.whole(value, link) as string;
      }),
    );
    return this.inTemplate(origin, 'possible') + this.inTemplate(inParts, 'possible');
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

  /** Short numbers count only where the link is certain: the 7 of "Order 7" is the order's. */
  #pattern(shortNumbers: boolean): RegExp | undefined {
    const values = [...this.variables.values()]
      .map(normalize)
      .filter(
        (value) =>
          (value.length >= MIN_PARTIAL_LENGTH || (shortNumbers && /^\d+$/.test(value))) && value.length <= 2000,
      )
      .sort((a, b) => b.length - a.length);
    return values.length > 0 ? new RegExp(values.map(plainSource).join('|'), 'gu') : undefined;
  }
}
