import type { Column } from '@terno/internal/table/column-types';
import type { TableOptions } from '@terno/internal/table/options';
import { readTable, type Table } from '@terno/internal/table/read-table';
import type { Row } from '@terno/internal/table/row';
import type { Sheet } from '@terno/internal/table/workbook';
import { headOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

const MAX_CELL_LENGTH = 200;
const MAX_APART = 12;

/** A table's shape, what to know of it, and its first rows and last. Values stay as they are spelt. */
export function describeTable(table: Table, budget: number): string {
  const { columns, rowCount, first, last, apart } = table;
  if (columns.length === 0) return 'No rows.';
  const show = (cells: string[]): string =>
    clip(JSON.stringify(cells.map((cell) => clip(cell, MAX_CELL_LENGTH))), budget / 4);
  const showRow = (row: Row): string => show(columns.map(({ index }) => cellText(row, index)));
  const lines = [
    ...summaryOf(table).map((line) => clip(line, budget / 4)),
    ...[...new Set([...apart.slice(0, MAX_APART / 2), ...apart.slice(-MAX_APART / 2)])].map(({ kind, row }) => {
      const text = kind === 'title' || kind === 'note' ? show(row.cells.filter(Boolean)) : showRow(row);
      return `Not data (${kind}, ${row.line}): ${clip(text, budget / MAX_APART)}`;
    }),
    ...(table.header ? [`Taken as the header: ${show(columns.map(({ name }) => name))}`] : []),
  ];
  let shown = 0;
  for (const row of first) {
    if (shown > 0 && lines.join('\n').length > budget * 0.75) break;
    lines.push(showRow(row));
    shown++;
  }
  if (shown + 1 < rowCount) lines.push('[more rows]');
  if (last && shown < rowCount) lines.push(showRow(last));
  return lines.join('\n');
}

export interface SheetTable {
  sheet: Sheet;
  table: Table;
}

/** A sheet that holds several tables is read as one, and says so. */
export async function sheetTables(sheets: readonly Sheet[], options: TableOptions): Promise<SheetTable[]> {
  const tables: SheetTable[] = [];
  for (const sheet of sheets) {
    const table = await readTable(sheet, options).catch(async (error) => {
      if (!(error instanceof TernoError)) throw error;
      const whole = await readTable(sheet, { ...options, header: undefined, rows: 'all' });
      return { ...whole, notes: [error.message, ...whole.notes] };
    });
    tables.push({ sheet, table: { ...table, notes: [...sheet.notes, ...table.notes] } });
  }
  return tables;
}

export function describeSheet({ sheet, table }: SheetTable, budget: number): string {
  const body = table.columns.length === 0 ? [...table.notes, 'No rows.'].join('\n') : describeTable(table, budget);
  const comments = commentsOf(sheet);
  return [titleOf(sheet), body, ...(comments.length > 0 ? [clip(comments.join('\n'), budget / 4)] : [])].join('\n');
}

/** All that the sheets hold, a row to a line, in pieces. */
export async function* workbookText(tables: readonly SheetTable[]): AsyncGenerator<string> {
  for (const { sheet, table } of tables) {
    yield `${[titleOf(sheet), ...summaryOf(table), ...commentsOf(sheet)].join('\n')}\n`;
    for await (const batch of sheet.rows()) {
      yield Array.from(batch, (row) => {
        const cells = row.cells.slice(0, row.cells.findLastIndex(Boolean) + 1).map((_, index) => cellText(row, index));
        return `Row ${row.line}: ${JSON.stringify(cells)}\n`;
      }).join('');
    }
  }
}

function summaryOf({ rowCount, columns, notes }: Table): string[] {
  const remarks = [...columns.flatMap(({ note }) => note ?? []), ...columns.flatMap(spellingOf)];
  return [
    `${rowCount} rows and ${columns.length} columns, not counting empty rows or the header.`,
    ...notes,
    ...(remarks.length > 0 ? [remarks.join('\n')] : []),
  ];
}

/** Values are shown as they are spelt, so the model is told what the whole column has settled. */
function spellingOf({ name, type }: Column): string[] {
  const column = `The column ${JSON.stringify(name)}`;
  if (type.kind === 'number') return type.mark === 'comma' && !type.plain ? [`${column} has a decimal comma.`] : [];
  const first = 'format' in type ? /^%([dmy]).%[md]/.exec(type.format ?? '')?.[1] : undefined;
  return first ? [`${column} has the ${{ d: 'day', m: 'month', y: 'year' }[first]} first.`] : [];
}

const titleOf = ({ title, hidden }: Sheet): string => `Sheet: ${title}${hidden ? ' (hidden)' : ''}`;
const commentsOf = ({ comments }: Sheet): string[] =>
  comments.map(({ cell, text }) => `Comment on ${cell}: ${JSON.stringify(text)}`);
const clip = (text: string, length: number): string =>
  text.length > length ? `${headOf(text, Math.floor(length))}…` : text;

/** Where a format rounds or scales a number, or shows its sign by colour alone, the stored one follows. */
function cellText({ cells, values }: Row, index: number): string {
  const [text = '', value] = [cells[index], values?.[index]];
  const digits = (number: string): string => number.replace(/\D/g, '').replace(/^0+|0+$/g, '');
  if (value === undefined || !Number.isFinite(Number(value))) return text;
  const unsigned = Number(value) < 0 && !/[-−(]/.test(text);
  const scaled = /^-?[\d,.]+$/.test(text) && Number(text.replaceAll(',', '')) !== Number(value);
  const hides = unsigned || scaled || digits(text) !== digits(value);
  return hides ? `${text} (${value})` : text;
}
