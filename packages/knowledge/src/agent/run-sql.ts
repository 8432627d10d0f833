import { csvLine, csvText } from '@terno/internal/table/csv-writer';
import { headOf } from '@terno/internal/text';
import type { ScriptView, ToolDisplay } from '@terno/protocol';
import { z } from 'zod';
import type { Value } from '../engines/dialect.js';
import type { KnowledgeBase } from '../knowledge-base.js';
import type { QueryResult } from '../query/query-result.js';
import { type KnowledgeTool, MAX_OUTPUT_LENGTH, previewQuery, QueryInput } from './tool.js';

export type SaveFile = (
  name: string,
  data: Uint8Array,
  options: { signal?: AbortSignal; user?: string },
) => Promise<string>;

const SHOWN_ROWS = 100;
const SCRIPT_ROWS = 50_000;
const SAVED_ROWS = 200_000;
const MAX_CELL_LENGTH = 500;
const MAX_NOTES_LENGTH = 3000;
/** What a person is shown is saved with the conversation. */
const MAX_DISPLAY = { cell: 2000, length: 400_000 };

const Input = QueryInput.extend({
  max_rows: z.number().int().min(1).max(1000).optional().describe(`How many rows to show. Default: ${SHOWN_ROWS}.`),
});
const SaveAs = z
  .string()
  .regex(/^\w[\w-]{0,63}(\.csv)?$/)
  .optional()
  .describe('A file name such as sales.csv, to save the whole result for run_python.');

export function runSqlTool(
  kb: KnowledgeBase,
  saveFile?: SaveFile,
): KnowledgeTool<z.infer<typeof Input> & { save_as?: string }> {
  return {
    name: 'run_sql',
    description: `Runs one read-only ${kb.syntax} query, and gives the result as CSV.`,
    input: saveFile ? Input.extend({ save_as: SaveAs }) : Input,
    preview: previewQuery,
    fingerprints: ({ sql }, { signal }) => kb.fingerprints(sql, { signal }),
    async execute({ sql, params, max_rows: asked, save_as: name }, { signal, user, scripted }) {
      const wanted = asked ?? SHOWN_ROWS;
      const most = scripted ? SCRIPT_ROWS : wanted;
      const result = await kb
        .forUser(user)
        .query(sql, { params, personal: 'tokens', maxRows: name ? SAVED_ROWS : most, signal });
      const count = name ? Math.min(wanted, 5) : wanted;
      const reply = {
        content: csvOf(result, count),
        display: displayOf(result, count, { sql, params }),
        forScript: dataOf(result, scripted ? most : count, scripted),
      };
      if (!name || !saveFile) return reply;
      const data = Buffer.from(csvText([result.columns, ...result.rows]));
      const path = await saveFile(name.replace(/(\.csv)?$/, '.csv'), data, { signal, user });
      return { ...reply, content: `Saved ${result.rows.length} rows as ${path}, for run_python.\n${reply.content}` };
    },
  };
}

/** The first rows, with long values cut, as far as they fit. */
function fit(rows: readonly Value[][], limits: { cell: number; length: number }): Value[][] {
  const cut = (value: Value): Value =>
    typeof value === 'string' && value.length > limits.cell ? `${headOf(value, limits.cell)}[...]` : value;
  let length = 0;
  return rows
    .map((row) => row.map(cut))
    .filter((row) => {
      length += row.join().length;
      return length < limits.length;
    });
}

/** A script gets whole values. For the model's own call, this is what a routine is verified against. */
function dataOf({ columns, rows, truncated }: QueryResult, count: number, whole = false): ScriptView {
  const kept = whole ? rows.slice(0, count) : fit(rows.slice(0, count), { ...MAX_DISPLAY, length: MAX_OUTPUT_LENGTH });
  const cut = `A script gets at most ${SCRIPT_ROWS} rows: let the query sum them up, or page through them.`;
  return { data: { columns, rows: kept }, ...((truncated || kept.length < rows.length) && { cut }) };
}

function sizeOf({ rows, truncated }: QueryResult, shown: number): string {
  if (!truncated && shown === rows.length) return `${shown} ${shown === 1 ? 'row' : 'rows'}`;
  return `showing ${shown}; ${truncated ? `the result was cut at ${rows.length}` : `there are ${rows.length}`}`;
}

function csvOf(result: QueryResult, count: number): string {
  const rows = fit(result.rows.slice(0, count), { cell: MAX_CELL_LENGTH, length: MAX_OUTPUT_LENGTH });
  const lines = [result.columns, ...rows].map((row) => csvLine(row, { nullText: 'NULL', verbatim: true }));
  const personal = result.masked.length > 0 ? `; personal data: ${result.masked.join(', ')}` : '';
  const notes = headOf(result.notes?.map((note) => `\nNote on ${note}`).join('') ?? '', MAX_NOTES_LENGTH);
  return `${lines.join('\n')}\n(${sizeOf(result, rows.length)}${personal})${notes}`;
}

function displayOf(result: QueryResult, count: number, query: z.infer<typeof QueryInput>): ToolDisplay {
  const rows = fit(result.rows.slice(0, count), MAX_DISPLAY);
  const { sql, params } = query;
  return {
    type: 'table',
    sql,
    ...(params && { params }),
    columns: result.columns,
    rows,
    note: sizeOf(result, rows.length),
  };
}
