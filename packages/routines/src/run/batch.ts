import { readRows } from '@terno/internal/batch/rows';
import { runRows } from '@terno/internal/batch/run-rows';
import { type JsonObject, type JsonValue, TernoError } from '@terno/protocol';
import { checkInput, inputFromText, typesOf } from '../inputs.js';
import type { Routine } from '../store/format.js';
import type { RoutineResult } from './result.js';

export interface RoutineRowResult {
  line: number;
  /** A `refused` or `pending` row had no effect, and the next batch runs it. One `in_doubt` stopped halfway or was cut off, and is not run again. */
  status: 'done' | 'refused' | 'in_doubt' | 'pending';
  /** Whether this is the result of an earlier batch. */
  earlier: boolean;
  reasons: { code: string; message: string }[];
  outputs: { output?: JsonValue };
}

export interface RoutineBatchOptions {
  /** A CSV or xlsx file with a column for each input. */
  file: string;
  /** Values for all rows. */
  input?: JsonObject;
  /** Where results are kept. A batch that finds the file goes on from there. Default: beside `file`. */
  resultsPath?: string;
  /** The lines of rows in doubt that you have checked, and want to run again. */
  retry?: number[];
  signal?: AbortSignal;
  /** Gets what the user should know of how the file was read. */
  onNote?(note: string): void;
  onRow?(result: RoutineRowResult, total: number): void;
}

export interface RoutineBatchResult {
  results: RoutineRowResult[];
  resultsPath: string;
}

/** Checks every row, and then runs each through `run`: never twice one that was done or may have been. */
export async function runBatch(
  routine: Routine,
  { file, input: fixed = {}, retry, signal, onNote, onRow, ...options }: RoutineBatchOptions,
  run: (input: JsonObject) => Promise<RoutineResult>,
): Promise<RoutineBatchResult> {
  const { name } = routine;
  const inputOf = (cells: Record<string, string>): JsonObject => {
    // An empty cell leaves an input at its default.
    const filled = Object.entries(cells).filter(
      ([input, text]) => text !== '' || routine.inputs[input]?.default === undefined,
    );
    return checkInput(routine, { ...fixed, ...inputFromText(routine, Object.fromEntries(filled)) });
  };
  const inputs = Object.entries(routine.inputs).map(([input, schema]) => [
    input,
    {
      isNumber: typesOf(schema).every((type) => type === 'number' || type === 'integer'),
      optional: 'default' in schema,
    },
  ]);
  const table = await readRows(file, {
    name,
    inputs: Object.fromEntries(inputs),
    fixed: Object.keys(fixed),
    check: inputOf,
  });
  for (const note of table.notes) onNote?.(`${table.path}: ${note}`);
  const rows = table.rows.map(({ line, variables }) => ({ line, variables: inputOf(variables) }));
  if (retry?.some((line) => !rows.some((row) => row.line === line)))
    throw new TernoError('invalid_input', '--retry takes the lines of rows, such as 3,7.');

  const { resultsPath = `${table.path}.${name}.jsonl` } = options;
  const results = await runRows<RoutineRowResult['outputs']>(
    { format: 'routine-batch', name, inputs: Object.keys(routine.inputs) },
    { rows, resultsPath, retry, signal, onRow: (result) => onRow?.(result, rows.length) },
    async (variables) => async () => {
      const { status, reason, steps, hadEffects, output } = await run(variables as JsonObject);
      if (status === 'done') return { status: 'hit', reasons: [], outputs: { output } };
      const done = steps.filter((step) => step.status === 'done').map(({ call }) => call);
      const { code, message } = reason ?? {
        code: 'paused',
        message: 'A call needs approval, and a batch cannot wait for it.',
      };
      const reasons = [
        { code, message: hadEffects && done.length > 0 ? `${message} Done before that: ${done.join('; ')}` : message },
      ];
      return { status: hadEffects ? 'failed' : 'refused', reasons, outputs: {} };
    },
  );
  return { results, resultsPath };
}
