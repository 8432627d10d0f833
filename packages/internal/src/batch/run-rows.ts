import { type BatchSubject, Journal, type JournalRecord } from './journal.js';

/** Rows that fail one after another mean that something has changed, and each would be one more to check by hand. */
const MAX_FAILURES_IN_A_ROW = 3;

type Reasons = NonNullable<JournalRecord['reasons']>;

interface RowResult<Outputs> {
  line: number;
  status: 'done' | 'refused' | 'in_doubt' | 'pending';
  earlier: boolean;
  reasons: Reasons;
  outputs: Outputs;
  reportPath?: string;
}

/** A `refused` row had no effect. */
interface RowOutcome<Outputs> {
  status: 'hit' | 'refused' | 'failed';
  reasons: Reasons;
  outputs: Outputs;
  reportPath?: string;
}

interface RowsOptions<Outputs> {
  rows: readonly { line: number; variables: Record<string, unknown> }[];
  resultsPath: string;
  retry?: readonly number[];
  signal?: AbortSignal;
  onRow?(result: RowResult<Outputs>): void;
}

/**
 * Runs each row in order, and never twice one that was done or may have been. `prepare` has no effect, and gives the
 * function that has, which is called once the row's start is on disk.
 */
export async function runRows<Outputs extends Record<string, unknown>>(
  subject: BatchSubject,
  { rows, resultsPath, retry, signal, onRow }: RowsOptions<Outputs>,
  prepare: (variables: Record<string, unknown>) => Promise<() => Promise<RowOutcome<Outputs>>>,
): Promise<RowResult<Outputs>[]> {
  const journal = await Journal.open(resultsPath, subject);
  const results: RowResult<Outputs>[] = [];
  let failures = 0;
  try {
    for (const { line, variables } of rows) {
      const row = journal.identify(variables);
      const earlier = journal.latest(row);
      const repeatable =
        !earlier || earlier.status === 'refused' || (earlier.status !== 'hit' && retry?.includes(line));
      let result: RowResult<Outputs> = { line, status: 'pending', earlier: false, reasons: [], outputs: {} as Outputs };
      if (earlier && !repeatable) result = { ...resultOf<Outputs>(earlier), line, earlier: true };
      else if (!signal?.aborted && failures < MAX_FAILURES_IN_A_ROW) {
        const run = await prepare(variables);
        await journal.append({ row, line, status: 'started' });
        const { reportPath, ...outcome } = await run();
        await journal.append({ row, line, ...outcome });
        result = { ...resultOf<Outputs>({ row, line, ...outcome }), reportPath };
        if (outcome.status !== 'refused') failures = outcome.status === 'failed' ? failures + 1 : 0;
      }
      results.push(result);
      onRow?.(result);
    }
  } finally {
    await journal.close();
  }
  return results;
}

function resultOf<Outputs>({ line, status, reasons = [], outputs = {} }: JournalRecord): RowResult<Outputs> {
  const cutOff = {
    code: 'interrupted',
    message: 'The batch was cut off during this row. Check whether it took effect.',
  };
  return {
    line,
    status: status === 'hit' ? 'done' : status === 'refused' ? 'refused' : 'in_doubt',
    earlier: false,
    reasons: status === 'started' ? [cutOff] : reasons,
    outputs: outputs as Outputs,
  };
}
