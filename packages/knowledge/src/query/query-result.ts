import type { Rows } from '../engines/dialect.js';

/** What stands in a result for a personal value. A secret is `[masked]` in all three. */
export type PersonalValues = 'masked' | 'tokens' | 'real';

export interface QueryResult extends Rows {
  /** The columns whose values were replaced, because they come from personal data. */
  masked: string[];
}
