import { readFile, stat } from 'node:fs/promises';
import { decodeText } from '@terno/internal/decode-text';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { checkInputs, type InputValues } from '../workflow/inputs.js';
import type { SavedWorkflow } from '../workflow/saved.js';

const MAX_FILE_BYTES = 50_000_000;
const MAX_ROWS = 100_000;
/** A title and blank lines may stand above the header. */
const MAX_HEADER_LINE = 20;
const DELIMITERS = [',', ';', '\t', '|'];
const TOTAL = /^((grand |sub)?totals?|sum|summe|gesamt):?$/i;

export interface BatchRow {
  /** Where the row is in its file, for messages and for `retry`. */
  line: number;
  variables: Record<string, string>;
}

interface Line {
  line: number;
  cells: string[];
}

const keyOf = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, '');

/**
 * Reads a CSV file with a column for each input that `fixed` doesn't give. Other columns are ignored. Every row is
 * checked before any is returned, so that a bad one can't stop a batch halfway.
 */
export async function readRows(path: string, workflow: SavedWorkflow, fixed: InputValues = {}): Promise<BatchRow[]> {
  const refuse = (problem: string): never => {
    throw new TernoError('invalid_input', `${path}: ${problem}`);
  };
  const names = Object.keys(workflow.inputs).filter((name) => fixed[name] === undefined);
  const wanted = names.filter((name) => !workflow.inputs[name]?.secret);
  if (names.length === 0)
    refuse(`every input of ${workflow.name} has its value already, so all rows would be the same.`);
  const text = await readText(path).catch((cause: unknown) =>
    refuse(`can't be read (${messageOf(cause)}). Check the path.`),
  );
  const { header, lines } = await tableOf(text, wanted.length > 0 ? wanted : names, refuse);
  const headings = header.cells.map(keyOf);
  const columns = Object.keys(workflow.inputs)
    .map((name) => ({ name, index: headings.indexOf(keyOf(name)) }))
    .filter(({ index }) => index >= 0);
  for (const { name, index } of columns) {
    if (headings.lastIndexOf(keyOf(name)) !== index) refuse(`two columns are named ${name}. Remove one.`);
    if (!names.includes(name)) refuse(`${name} is a column, and is also given for all rows. Remove one of the two.`);
  }
  const width = header.cells.findLastIndex(Boolean) + 1;
  const rows = lines.filter(({ cells }) => cells.some(Boolean) && cells.map(keyOf).join() !== headings.join());
  if (rows.length === 0 || rows.length > MAX_ROWS)
    refuse(`has ${rows.length} rows below its header. A batch takes 1 to ${MAX_ROWS}.`);
  const last = rows.at(-1) as Line;
  if (TOTAL.test(last.cells.find(Boolean) ?? '') && rows.length > 1)
    refuse(`line ${last.line} looks like a total. Remove it or, if it is a row to run, move it up.`);
  const empty = columns.find(({ index }) => rows.every(({ cells }) => !cells[index]));
  if (empty && rows.length > 1)
    refuse(`the column ${empty.name} is empty. Fill it, or remove it and pass --var ${empty.name}=.`);
  return rows.map(({ line, cells }) => {
    if (cells.length < width || cells.slice(header.cells.length).some(Boolean))
      refuse(
        `line ${line} has ${cells.length} cells, and the header has ${width}. Quote a value that holds the separator, and remove notes and totals.`,
      );
    const variables = Object.fromEntries(
      columns.map(({ name, index }) => [name, cellValue(cells[index] as string, workflow.inputs[name]?.type)]),
    );
    if (Object.values(variables).every((value) => value === ''))
      refuse(`line ${line} has no value for any input. Remove it.`);
    try {
      checkInputs(workflow, { ...fixed, ...variables });
    } catch (error) {
      refuse(`line ${line}: ${messageOf(error)}`);
    }
    return { line, variables };
  });
}

/** A spreadsheet may write 30 as 30.0 or 3.0E+01. In a long number the exponent hides lost digits, so that one stays, and is refused. */
function cellValue(cell: string, type: string | undefined): string {
  if (type !== 'number') return cell;
  return /^-?\d(\.\d+)?e[+-]?0?[0-5]$/i.test(cell) ? String(Number(cell)) : cell.replace(/^(-?\d+)\.0$/, '$1');
}

async function readText(path: string): Promise<string> {
  if ((await stat(path)).size > MAX_FILE_BYTES) throw new Error(`it is larger than ${MAX_FILE_BYTES} bytes`);
  const text = decodeText(await readFile(path));
  if (text.includes('\0')) throw new Error('it is not text; save it as CSV');
  // The last is the end-of-file mark that DOS programs write.
  return text.replace(/\r\n?/g, '\n').replaceAll('\u001a', '');
}

/** The separator is the one under which some line names every wanted column. */
async function tableOf(
  text: string,
  wanted: string[],
  refuse: (problem: string) => never,
): Promise<{ header: Line; lines: Line[] }> {
  const { parse } = await import('csv-parse/sync');
  const read = (part: string, delimiter: string, offset: number): Line[] => {
    const records = parse(part, { delimiter, info: true, trim: true, relax_column_count: true, relax_quotes: true });
    return (records as unknown as { record: string[]; info: { lines: number } }[]).map(({ record, info }) => ({
      line: offset + info.lines - record.join().split('\n').length + 1,
      cells: record.map((cell) => cell.replace(/^[\u00a0\u200b]+|[\u00a0\u200b]+$/g, '')),
    }));
  };
  const physical = text.split('\n');
  for (const [index, line] of physical.slice(0, MAX_HEADER_LINE).entries()) {
    for (const delimiter of DELIMITERS) {
      const cells = line.split(delimiter).map((cell) => keyOf(cell.replaceAll('"', '')));
      if (!wanted.every((name) => cells.includes(keyOf(name)))) continue;
      try {
        const [header, ...lines] = read(physical.slice(index).join('\n'), delimiter, index);
        if (header) return { header, lines };
      } catch (error) {
        refuse(`is not CSV below line ${index + 1} (${messageOf(error).split(':')[0]}). Check its quotes.`);
      }
    }
  }
  return refuse(
    `no header names the column${wanted.length > 1 ? 's' : ''} ${wanted.join(', ')}. Put that in the first line.`,
  );
}
