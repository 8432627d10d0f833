import type { Contents } from '../base/contents.js';
import { FROM_VIEW } from '../privacy/detect.js';
import type { MaskingRules } from './guarded-sql.js';

/** A person's decision comes first, then what research found. */
export function maskingRules(contents: () => Contents | undefined, enabled = true): MaskingRules {
  return {
    enabled,
    known(table, column) {
      const { decisions, tables } = contents() ?? {};
      const found = tables?.get(table)?.columns.find(({ name }) => name === column)?.personal;
      // A query follows a view's columns afresh, and so learns their kind.
      return decisions?.get(table)?.get(column) ?? (found === FROM_VIEW ? undefined : found);
    },
  };
}
