import { childOf, childrenOf, type OfficeArchive, targetOf, type XmlElement } from '../office/archive.js';
import { BUILT_IN_FORMATS, type Cell, cellFormatter } from './cell-format.js';
import type { Row, RowSource } from './row.js';

export const WORKBOOK_PART = /^xl\/workbook\d*\.xml$/;
/** Of rows in use times columns in use. */
const MAX_GRID = 20_000_000;
const BATCH_CELLS = 50_000;
const LISTED = 10;

export interface Sheet extends RowSource {
  title: string;
  hidden: boolean;
  /** What is hidden or left out. No cell is quoted. */
  notes: string[];
  comments: { cell: string; text: string }[];
}

interface Context {
  strings: string[];
  formats: ((digits: string) => Cell)[];
  general: (digits: string) => Cell;
}

/** The filled cells of a row, in order. */
interface SparseRow {
  line: number;
  columns: number[];
  texts: string[];
  values: (string | undefined)[];
}

/** The sheets of an xlsx file, in order. Memory follows the cells in use, and empty columns are left out. */
export async function readWorkbook(archive: OfficeArchive, name: string): Promise<Sheet[]> {
  const part = archive.find(WORKBOOK_PART);
  const workbook = await archive.read(part);
  if (!part || !workbook) throw new Error('it is not an xlsx workbook');
  const related = await archive.relationships(part);
  const date1904 = isTrue(childOf(workbook, 'workbookPr')?.attributes.date1904);
  const strings: string[] = [];
  await archive.read(
    targetOf(related, 'sharedStrings') ?? 'xl/sharedStrings.xml',
    (element) => element.name === 'si' && strings.push(richText(element)) > 0,
  );
  const styles = await archive.read(targetOf(related, 'styles') ?? 'xl/styles.xml');
  const context = { strings, formats: formatsOf(styles, date1904), general: cellFormatter(undefined, date1904) };

  const sheets: Sheet[] = [];
  for (const { attributes } of childrenOf(childOf(workbook, 'sheets'), 'sheet')) {
    const { name: title = '', state = 'visible', id = '' } = attributes;
    const { type, target = '' } = related.get(id) ?? {};
    const content = await readSheet(archive, type === 'worksheet' ? target : undefined, context);
    const hidden = state !== 'visible';
    if (type !== 'worksheet')
      content.notes.push(`It is ${type === 'chartsheet' ? 'a chart' : 'no worksheet'}, which is left out.`);
    if (hidden) content.notes.unshift('This sheet is hidden.');
    sheets.push({ ...content, name: `${name}, sheet ${title}`, title, hidden });
  }
  return sheets;
}

function formatsOf(styles: XmlElement | undefined, date1904: boolean): Context['formats'] {
  const codes = new Map(Object.entries(BUILT_IN_FORMATS));
  for (const { attributes } of childrenOf(childOf(styles, 'numFmts'), 'numFmt')) {
    codes.set(attributes.numFmtId ?? '', attributes.formatCode ?? '');
  }
  const formatters = new Map([...codes].map(([id, code]) => [id, cellFormatter(code, date1904)]));
  const general = cellFormatter(undefined, date1904);
  return childrenOf(childOf(styles, 'cellXfs'), 'xf').map(
    ({ attributes }) => formatters.get(attributes.numFmtId ?? '') ?? general,
  );
}

async function readSheet(
  archive: OfficeArchive,
  part: string | undefined,
  context: Context,
): Promise<Pick<Sheet, 'rows' | 'notes' | 'comments'>> {
  const rows: SparseRow[] = [];
  const hiddenRows: number[] = [];
  let line = 0;
  let unsaved = 0;
  const sheet = await archive.read(part, ({ name, attributes, children }) => {
    if (name !== 'row') return false;
    line = Number(attributes.r) || line + 1;
    const row: SparseRow = { line, columns: [], texts: [], values: [] };
    let column = -1;
    for (const element of children) {
      column = element.attributes.r ? addressOf(element.attributes.r).column : column + 1;
      const cell = cellOf(element, context);
      const formula = cell ? undefined : childOf(element, 'f');
      if (formula) unsaved++;
      const text = formula ? `=${formula.text}` : cell?.text;
      if (!text) continue;
      row.columns.push(column);
      row.texts.push(text);
      row.values.push(cell?.value);
    }
    if (row.columns.length > 0 && rows.push(row) && isTrue(attributes.hidden)) hiddenRows.push(line);
    return true;
  });
  if (part && !sheet) throw new Error(`its part ${part} is missing`);
  rows.sort((a, b) => a.line - b.line);
  const columns = new Set<number>();
  for (const row of rows) for (const column of row.columns) columns.add(column);
  if (rows.length * columns.size > MAX_GRID) throw new Error('a sheet spans over 20 million cells');
  fillMerged(rows, childrenOf(childOf(sheet, 'mergeCells'), 'mergeCell'));
  const used = [...columns].sort((a, b) => a - b);

  const hiddenRanges = childrenOf(childOf(sheet, 'cols'), 'col').filter(({ attributes }) => isTrue(attributes.hidden));
  const hiddenColumns = used.filter((column) =>
    hiddenRanges.some(({ attributes: { min, max } }) => column + 1 >= Number(min) && column + 1 <= Number(max)),
  );
  const list = await archive.read(part && targetOf(await archive.relationships(part), 'comments'));
  const notes = [
    hiddenRows.length > 0 && `Rows hidden in the sheet, and included here: ${listed(hiddenRows)}.`,
    hiddenColumns.length > 0 &&
      `Columns hidden in the sheet, and included here: ${listed(hiddenColumns.map(columnName))}.`,
    unsaved > 0 &&
      `${unsaved} formulas have no saved value, and stand as text. Open the file in a spreadsheet and save it.`,
    childOf(sheet, 'drawing') && 'Its charts, pictures and text boxes are left out.',
  ];
  return {
    rows: () => denseRows(rows, used),
    notes: notes.filter((note) => typeof note === 'string'),
    comments: childrenOf(childOf(list, 'commentList'), 'comment').map((comment) => ({
      cell: comment.attributes.ref ?? '',
      text: richText(childOf(comment, 'text')),
    })),
  };
}

/** Undefined for a cell with nothing saved in it. */
function cellOf(element: XmlElement, { strings, formats, general }: Context): Cell | undefined {
  const { t: type, s: style = 0 } = element.attributes;
  const saved = childOf(element, 'v')?.text;
  if (type === 'inlineStr') return { text: richText(childOf(element, 'is')) || (saved ?? '') };
  if (type === 'str' && saved !== undefined) return { text: unescaped(saved).trim() };
  if (!saved) return undefined;
  if (type === 's') return { text: strings[Number(saved)] ?? '' };
  if (type === 'b') return { text: isTrue(saved) ? 'TRUE' : 'FALSE' };
  if (type === 'e') return { text: saved };
  if (type === 'd') return { text: saved.replace(/(T00:00:00(\.0+)?)?Z?$/, '').replace('T', ' ') };
  return (formats[Number(style)] ?? general)(saved.trim());
}

/** Text merged down a column holds for each of its rows. A number stays in the first, so that it is added once. */
function fillMerged(rows: SparseRow[], merges: XmlElement[]): void {
  const places = new Map(merges.length > 0 ? rows.map((row, index) => [row.line, index]) : []);
  for (const { attributes } of merges) {
    const [from, to] = (attributes.ref ?? '').split(':').map(addressOf);
    const first = from && places.get(from.line);
    if (!from || !to || first === undefined || from.column !== to.column) continue;
    const { columns, texts, values } = rows[first] as SparseRow;
    const at = columns.indexOf(from.column);
    if (at < 0 || /^-?[\d.]+$/.test(values[at] ?? '')) continue;
    for (let next = first + 1; (rows[next]?.line ?? Infinity) <= to.line; next++) {
      const row = rows[next] as SparseRow;
      // Merges that overlap would otherwise fill the same cells again and again.
      if (row.columns.includes(from.column)) break;
      row.columns.push(from.column);
      row.texts.push(texts[at] as string);
      row.values.push(values[at]);
    }
  }
}

async function* denseRows(rows: readonly SparseRow[], used: readonly number[]): AsyncGenerator<Row[]> {
  const places = new Map(used.map((column, index) => [column, index]));
  const size = Math.ceil(BATCH_CELLS / Math.max(1, used.length));
  for (let start = 0; start < rows.length; start += size) {
    yield rows.slice(start, start + size).map((sparse, offset) => {
      const cells = new Array<string>(used.length).fill('');
      const values: Row['values'] = [];
      for (const [at, column] of sparse.columns.entries()) {
        const place = places.get(column) as number;
        cells[place] = sparse.texts[at] as string;
        values[place] = sparse.values[at];
      }
      return { line: sparse.line, cells, values, afterGap: sparse.line > (rows[start + offset - 1]?.line ?? 0) + 1 };
    });
  }
}

/** Without the phonetic guides of Japanese text. */
function richText(element: XmlElement | undefined): string {
  const runs = element?.children.map((child) =>
    child.name === 'r' ? childOf(child, 't') : child.name === 't' ? child : undefined,
  );
  return unescaped(runs?.map((run) => run?.text ?? '').join('') ?? '').trim();
}

const unescaped = (text: string): string =>
  text.replace(/_x([0-9A-F]{4})_/gi, (_, code) => String.fromCharCode(Number.parseInt(code, 16)));

const isTrue = (flag: string | undefined): boolean => flag === '1' || flag === 'true';

function addressOf(address: string): { column: number; line: number } {
  let [column, at] = [0, 0];
  for (; address.charCodeAt(at) >= 65; at++) column = column * 26 + (address.charCodeAt(at) & 31);
  return { column: column - 1, line: Number(address.slice(at)) };
}

function columnName(column: number): string {
  return (column >= 26 ? columnName(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}

function listed(items: readonly (string | number)[]): string {
  return `${items.slice(0, LISTED).join(', ')}${items.length > LISTED ? ` and ${items.length - LISTED} more` : ''}`;
}
