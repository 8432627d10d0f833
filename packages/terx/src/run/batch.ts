import { checkInputs, type InputValues, withoutSecrets } from '../workflow/inputs.js';
import type { Outputs, Reason } from '../workflow/report.js';
import { parseWorkflow, type SavedWorkflow } from '../workflow/saved.js';
import { Journal, type JournalRecord } from './journal.js';
import { runWorkflow, type SavedRunOptions } from './run-saved.js';

/** Rows that fail one after another mean that the site has changed, and each would be one more to check by hand. */
const MAX_FAILURES_IN_A_ROW = 3;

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
  const journal = await Journal.open(options.resultsPath, workflow);
  const results: RowResult[] = [];
  let failures = 0;
  try {
    for (const { line, variables } of rows) {
      const row = journal.identify(variables);
      const earlier = journal.latest(row);
      const repeatable =
        !earlier || earlier.status === 'refused' || (earlier.status !== 'hit' && options.retry?.includes(line));
      let result: RowResult = { line, status: 'pending', earlier: false, reasons: [], outputs: {} };
      if (earlier && !repeatable) result = { ...resultOf(earlier), line, earlier: true };
      else if (!options.signal?.aborted && failures < MAX_FAILURES_IN_A_ROW) {
        const approval = await options.approve?.(variables);
        await journal.append({ row, line, status: 'started' });
        const { report, outputs } = await runWorkflow(workflow, { ...options, ...approval, variables });
        const status = report.status === 'miss' ? 'failed' : report.status;
        const record = {
          row,
          line,
          status,
          reasons: report.reasons,
          outputs: withoutSecrets(workflow, variables, outputs),
        };
        await journal.append(record);
        result = { ...resultOf(record), reportPath: report.reportPath };
        if (status !== 'refused') failures = status === 'failed' ? failures + 1 : 0;
      }
      results.push(result);
      options.onRow?.(result);
    }
  } finally {
    await journal.close();
  }
  return results;
}

function resultOf({ line, status, reasons = [], outputs = {} }: JournalRecord): RowResult {
  const cutOff = {
    code: 'interrupted',
    message: 'The batch was cut off during this row. Check whether it took effect.',
  };
  const outcome = status === 'hit' ? 'done' : status === 'refused' ? 'refused' : 'in_doubt';
  return { line, status: outcome, earlier: false, reasons: status === 'started' ? [cutOff] : reasons, outputs };
}
