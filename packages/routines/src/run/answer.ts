import { isObject } from '@terno/internal/is-object';
import { clipMiddle } from '@terno/internal/text';
import type { JsonValue } from '@terno/protocol';

const MAX_ANSWER_LENGTH = 30_000;

type Cell = string | number | boolean | null;
const isCell = (value: unknown): value is Cell => typeof value !== 'object' || value === null;

/** A query's result, or a list of like records, as a table. */
export function tableOf(value: JsonValue): { columns: string[]; rows: Cell[][] } | undefined {
  if (isObject(value) && Array.isArray(value.columns) && Array.isArray(value.rows) && Object.keys(value).length === 2) {
    const isFlat = value.rows.every((row) => Array.isArray(row) && row.every(isCell));
    return isFlat ? { columns: value.columns.map(String), rows: value.rows as Cell[][] } : undefined;
  }
  if (
    !Array.isArray(value) ||
    value.length === 0 ||
    !value.every((row) => isObject(row) && Object.values(row).every(isCell))
  )
    return undefined;
  const records = value as Record<string, Cell>[];
  const columns = [...new Set(records.flatMap((record) => Object.keys(record)))];
  return { columns, rows: records.map((record) => columns.map((column) => record[column] ?? null)) };
}

/** What a routine returned, as Markdown for a person. */
export function answerOf(name: string, value: JsonValue | undefined): string {
  const done = `The routine ${name} is done.`;
  return value === undefined || value === null
    ? done
    : `${done}\n\n${clipMiddle(markdownOf(value), MAX_ANSWER_LENGTH)}`;
}

function markdownOf(value: JsonValue): string {
  const inline = (each: unknown): string =>
    (isCell(each) ? String(each ?? '') : JSON.stringify(each))
      .replace(/[\\|*`<]|\](?=\()/g, '\\$&')
      .replace(/\s*\n\s*/g, ' ');
  const row = (cells: readonly unknown[]): string => `| ${cells.map(inline).join(' | ')} |`;
  const table = tableOf(value);
  if (table) return [row(table.columns), `${'|---'.repeat(table.columns.length)}|`, ...table.rows.map(row)].join('\n');
  if (Array.isArray(value)) return value.map((each) => `- ${inline(each)}`).join('\n') || 'It returned an empty list.';
  if (!isObject(value)) return String(value);
  const field = (each: JsonValue): string =>
    tableOf(each) ? `\n\n${markdownOf(each)}\n` : ` ${[each].flat().map(inline).join(', ')}`;
  return Object.entries(value)
    .map(([key, each]) => `- ${inline(key)}:${field(each as JsonValue)}`)
    .join('\n');
}
