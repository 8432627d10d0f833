import { normalize } from '../text.js';
import type { ItemFilter } from '../workflow/target.js';

/** What a selector could ask of a row or an option. */
export interface Item {
  /** The classes and states in it, as `.late`, `[data-status=open]` and `:disabled`. */
  marks: string[];
  /** In lower case. */
  text: string;
}

export function passes({ marks, text }: Item, { has = [], lacks = [] }: ItemFilter): boolean {
  const holds = (each: string): boolean => marks.includes(each) || text.includes(normalize(each).toLowerCase());
  return has.every(holds) && !lacks.some(holds);
}
