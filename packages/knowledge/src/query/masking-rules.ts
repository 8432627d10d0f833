import type { Contents } from '../base/contents.js';
import type { MaskingRules } from './guarded-sql.js';

/** A person's decision comes first, then what research found. */
export function maskingRules(contents: () => Contents | undefined, enabled = true): MaskingRules {
  return {
    enabled,
    known(table, column) {
      const { decisions, tables } = contents() ?? {};
      return (
        decisions?.get(table)?.get(column) ?? tables?.get(table)?.columns.find(({ name }) => name === column)?.personal
      );
    },
  };
}
