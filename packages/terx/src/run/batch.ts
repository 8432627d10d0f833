import { runRows } from '@terno/internal/batch/run-rows';
import { checkInputs, type InputValues, withoutSecrets } from '../workflow/inputs.js';
import type { Outputs, Reason } from '../workflow/report.js';
import { parseWorkflow, type SavedWorkflow } from '../workflow/saved.js';
import { runWorkflow, type SavedRunOptions } from './run-saved.js';

export interface BatchOptions extends Omit<SavedRunOptions, 'approvalToken' | 'approvalVerifier'> {
  /** `variables` of the batch go to every row. `line` defaults to the row's position, from 1. */
  rows: { line?: number; variables: InputValues }[];
  /** The file where results are kept. A batch that finds it goes on from there. */
  resultsPath: string;
  /** The lines of rows in doubt that you have checked, and want to run again. */
  retry?: number[];
  /** For a destructive workflow: gives each row its own approval. */
  approve?(variables: InputValues): Promise<Pick<SavedRunOptions, 'approvalToken' | 'approvalVerifier'>>;
  onRow?(result: RowResult): void;
}

export interface RowResult {
  line: number;
  /** A `refused` or `pending` row is run by the next batch. One `in_doubt` failed or was cut off, and is not. */
  status: 'done' | 'refused' | 'in_doubt' | 'pending';
  /** Whether this is the result of an earlier batch. */
  earlier: boolean;
  reasons: Reason[];
  outputs: Outputs;
  /** The page that shows where it stopped in this batch, when `reportDir` is given. */
  reportPath?: string;
}

/** Runs a workflow once for each row, in order, and never twice for a row that was done or may have been. */
export async function runBatch(given: SavedWorkflow, options: BatchOptions): Promise<RowResult[]> {
  const workflow = parseWorkflow(given);
  const rows = options.rows.map(({ line, variables }, index) => ({
    line: line ?? index + 1,
    variables: checkInputs(workflow, { ...options.variables, ...variables }),
  }));
  const inputs = Object.keys(workflow.inputs).filter((name) => !workflow.inputs[name]?.secret);
  return runRows<Outputs>({ format: 'terx-batch', name: workflow.name, inputs }, { ...options, rows }, async (row) => {
    const variables = row as Record<string, string>;
    const approval = await options.approve?.(variables);
    return async () => {
      const { report, outputs } = await runWorkflow(workflow, { ...options, ...approval, variables });
      const { status, reasons, reportPath } = report;
      const shown = withoutSecrets(workflow, variables, outputs);
      return { status: status === 'miss' ? 'failed' : status, reasons, outputs: shown, reportPath };
    };
  });
}
