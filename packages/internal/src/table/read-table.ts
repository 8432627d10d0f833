import { type ApartKind, Body } from './body.js';
import { type Column, typeColumns } from './column-types.js';
import { findTop, type Top } from './header.js';
import { optionAdvice, type TableOptions } from './options.js';
import { commonest, firstRows, lineWord, type Row, type RowSource, tableError } from './row.js';

const PROBE_ROWS = 100;
const MAX_COLUMNS = 16_384;
const LISTED_LINES = 5;

export interface Table {
  /** Without those that have neither a name nor a value. */
  columns: Column[];
  header?: Row;
  /** Whether the header lacks a cell for the first column. */
  rowNames: boolean;
  /** How many cells a row has. */
  width: number;
  rowCount: number;
  /** The first twenty rows of data. */
  first: Row[];
  last?: Row;
  /** The rows that are neither header nor data, in order. */
  apart: { kind: ApartKind; row: Row }[];
  /** The line of a last row that is named like a total, and counts as data since it doesn't add up. */
  keptTotal?: number;
  /** The first rows of data that have more or fewer cells than `width`. */
  uneven: Row[];
  /** What a reader must know of how it was read, besides the columns' notes. No cell is quoted. */
  notes: string[];
  /** Reads the data again. */
  rows(): AsyncIterable<Row[]>;
}

/**
 * Finds the table in a CSV file or a sheet, and types its columns from all of its rows. Throws, naming the line, where
 * cells would land in the wrong column. `isHeader` is for a caller that knows some of the names.
 */
export async function readTable(
  source: RowSource,
  options: TableOptions = {},
  isHeader?: (row: Row) => boolean,
): Promise<Table> {
  const probe = await firstRows(source, PROBE_ROWS + (options.header ?? 0));
  const top = findTop(probe, source.separator, knownHeader(probe, source, options, isHeader));
  const start = (top.below?.row ?? top.header ?? top.titles.at(-1))?.line ?? 0;
  const width =
    top.header?.cells.length ?? commonest(probe.slice(top.titles.length).map(({ cells }) => cells.length)).value;
  if (width > MAX_COLUMNS)
    throw tableError(source.name, `it has ${width} columns, and a table may have ${MAX_COLUMNS}.`);

  const readBody = async (summing: boolean): Promise<Body> => {
    const read = new Body(source, top, width, options, summing);
    for await (const batch of source.rows(read)) {
      for (const row of batch) if (row.line > start) read.add(row);
    }
    read.end();
    return read;
  };
  const quick = await readBody(false);
  const body = quick.needsSums ? await readBody(true) : quick;

  const apart: Table['apart'] = [
    ...top.titles.map((row) => ({ kind: 'title' as const, row })),
    ...(top.below ? [top.below] : []),
    ...body.apart,
  ];
  const skipped = new Set(apart.map(({ row }) => row.line));
  return {
    columns: typeColumns(namedColumns(top, body), source, options, top.header?.line),
    header: top.header,
    rowNames: top.doubt === 'row names',
    width,
    rowCount: body.count,
    first: body.first,
    last: body.last,
    apart,
    keptTotal: body.keptTotal,
    uneven: body.uneven,
    notes: notesOn(apart, top, body, source, options),
    async *rows() {
      for await (const batch of source.rows())
        yield [...batch].filter(({ line }) => line > start && !skipped.has(line));
    },
  };
}

function knownHeader(
  probe: Row[],
  source: RowSource,
  { header }: TableOptions,
  isHeader?: (row: Row) => boolean,
): number | undefined {
  if (header === 0) return -1;
  const at = probe.findIndex((row) => (header ? row.line === header : isHeader?.(row)));
  // Names that are merged down a header of two rows stand in both.
  if (at >= 0)
    return !header && probe[at + 1] && isHeader?.(probe[at + 1] as Row) && source.separator === undefined ? at + 1 : at;
  if (header) throw tableError(source.name, `${lineWord(source)} ${header} is empty, so it can't be the header.`);
  return undefined;
}

/** Each name is distinct in any letter case, as SQL needs. */
function namedColumns({ names }: Top, { profiles }: Body): Parameters<typeof typeColumns>[0] {
  const given = new Set(names.map((name) => name.toLowerCase()));
  const taken = new Set<string>();
  return profiles.flatMap((profile, index) => {
    if (!names[index] && profile.count === 0 && profile.missing.size === 0) return [];
    const base = names[index] || `column${index}`;
    let name = base;
    for (let copy = 1; taken.has(name.toLowerCase()) || (name !== base && given.has(name.toLowerCase())); copy++) {
      name = `${base}_${copy}`;
    }
    taken.add(name.toLowerCase());
    return { name, index, profile };
  });
}

function notesOn(apart: Table['apart'], top: Top, body: Body, source: RowSource, options: TableOptions): string[] {
  const word = lineWord(source);
  const places = [...new Set(apart.map(({ kind }) => kind))].map((kind) => {
    const lines = apart.filter((each) => each.kind === kind).map(({ row }) => row.line);
    const more = lines.length > LISTED_LINES ? ` and ${lines.length - LISTED_LINES} more` : '';
    return `${word}${lines.length > 1 ? 's' : ''} ${lines.slice(0, LISTED_LINES).join(', ')}${more} (${kind})`;
  });
  const undo = [
    ...(top.titles.length > 0 ? [`header=${word.toUpperCase()}`] : []),
    ...(body.apart.length > 0 ? ['rows=all'] : []),
  ];
  const notes = [
    source.doubt,
    top.doubt === 'numbers' &&
      `The numbers in ${word} ${top.header?.line} go in even steps, so it is taken as the header. If it is data, ${optionAdvice('header=none')}.`,
    top.doubt === 'row names' &&
      'The header has a cell fewer than each row, so the first column is taken as row names.',
    places.length > 0 &&
      `Set apart from the data: ${places.join('; ')}.${undo.length > 0 ? ` If that is wrong, ${optionAdvice(...undo)}.` : ''}`,
    !top.header &&
      options.header === undefined &&
      body.first[0] &&
      `There seems to be no header. If ${word} ${body.first[0].line} is one, ${optionAdvice(`header=${body.first[0].line}`)}.`,
    body.short.count > 0 &&
      `${body.short.count} rows end early, the first at ${word} ${body.short.line}. Their last cells count as empty.`,
    body.keptTotal !== undefined &&
      `The last row, ${word} ${body.keptTotal}, is named like a total but is not the sum of the others, so it counts as data.`,
  ];
  return notes.filter((note) => typeof note === 'string');
}
