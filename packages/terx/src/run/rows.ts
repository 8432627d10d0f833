import { readRows as readBatchRows } from '@terno/internal/batch/rows';
import { checkInputs, type InputValues } from '../workflow/inputs.js';
import type { SavedWorkflow } from '../workflow/saved.js';

export interface BatchRow {
  /** Where the row is in its file, for messages and for `retry`. */
  line: number;
  variables: Record<string, string>;
}

export interface BatchFile {
  /** Without table options. */
  path: string;
  rows: BatchRow[];
  /** What the user should know of how the file was read. */
  notes: string[];
}

/**
 * Reads a CSV or xlsx file with a column for each input that `fixed` doesn't give. Other columns are ignored. Every
 * row is checked before any is returned, so that a bad one can't stop a batch halfway.
 */
export function readRows(given: string, workflow: SavedWorkflow, fixed: InputValues = {}): Promise<BatchFile> {
  const inputs = Object.entries(workflow.inputs).map(([name, { type, secret }]) => [
    name,
    { isNumber: type === 'number', optional: Boolean(secret) },
  ]);
  return readBatchRows(given, {
    name: workflow.name,
    inputs: Object.fromEntries(inputs),
    fixed: Object.keys(fixed).filter((name) => fixed[name] !== undefined),
    check: (variables) => checkInputs(workflow, { ...fixed, ...variables }),
  });
}
