import { normalize, undecorated } from '../text.js';
import type { Constants } from '../workflow/contract.js';
import { partsOf } from '../workflow/filters.js';
import type { Observation } from './observation.js';

/** What the caller has said to be the same whatever the variables are. */
export class ConstantList {
  readonly coversAll: boolean;
  readonly #listed: string[];

  constructor(constants: Constants | undefined) {
    this.coversAll = constants === true;
    this.#listed = Array.isArray(constants) ? constants.map((each) => undecorated(each).toLowerCase()) : [];
  }

  has(text: string | undefined): boolean {
    return Boolean(text) && this.#listed.includes(undecorated(text as string).toLowerCase());
  }

  /** Whether it has the control's name, or one of these texts. */
  names({ element }: Observation, texts: string[] = []): boolean {
    const { name, label, caption, key } = element ?? {};
    return [name, label, caption, key, ...texts].some((each) => this.has(each));
  }

  /** Whether it has each of these pieces of text, whole or word by word. */
  coversWords(pieces: string[]): boolean {
    const known = new Set(this.#listed.flatMap(partsOf));
    return (
      pieces.length > 0 &&
      pieces.every((piece) => partsOf(normalize(piece).toLowerCase()).every((word) => known.has(word)))
    );
  }
}
