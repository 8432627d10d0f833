import { isMissing, valueKind } from './column.js';
import { commentCount, commonest, filledCount, type Row, storedCell } from './row.js';

/** How many filled rows may stand above the header. */
const MAX_TITLE_ROWS = 30;
const YEAR = /^(?:19|20)\d\d$/;
const UNIT = /^(?:[([].*[)\]]|[^\d\s]{1,8}[23]?|in \S+)$/;

export interface Top {
  titles: Row[];
  /** Undefined when the data starts at once. */
  header?: Row;
  /** A row below the header that belongs to it. */
  below?: { kind: 'units' | 'header'; row: Row };
  /** One for each cell of the header; empty where it has none. */
  names: string[];
  /** What the header was taken on: numbers in even steps, or a cell fewer than the rows have. */
  doubt?: 'numbers' | 'row names';
}

/** Tells titles, header and units apart in a table's first rows. `known` is the header's place among them, or -1 for none. */
export function findTop(rows: readonly Row[], separator: string | undefined, known?: number): Top {
  const kinds = columnKinds(rows);
  const comments = commentsIn(rows, kinds);
  const first = known ?? comments;
  const named = separator !== undefined && hasRowNames(rows.slice(Math.max(0, first)), kinds, separator) && first >= 0;
  const at = named ? first : (known ?? comments + headerIndex(rows.slice(comments), kinds));
  const [titles, row, rest] = [rows.slice(0, Math.max(0, at)), rows[at], rows.slice(at + 1)];
  if (!row) return { titles, names: [] };
  if (named)
    return { titles, header: { ...row, cells: ['', ...row.cells] }, names: ['', ...row.cells], doubt: 'row names' };
  const numbers = known === undefined && isData(row, rest, kinds);
  if (numbers && !(goesInSteps(row, kinds) && !rest.some((other) => goesInSteps(other, kinds))))
    return { titles, names: [] };

  const above = row.afterGap || at === comments ? undefined : titles.at(-1);
  const names = namesOf(row, above, known === undefined);
  const top: Top = { titles, header: row, names, doubt: numbers ? 'numbers' : undefined };
  const [next, following] = rest;
  if (!next || !following) return top;
  if (isUnits(next, kinds)) return { ...top, below: { kind: 'units', row: next } };
  // Below a header of two rows, pandas gives the names of the index a third.
  if (above && next.cells.every((cell, index) => (names[index] ? cell === '' : isLabel(cell))) && !names[0]) {
    return {
      ...top,
      names: names.map((name, index) => name || (next.cells[index] ?? '')),
      below: { kind: 'header', row: next },
    };
  }
  return top;
}

/** The last row that starts with `#` is the header, if it has the width of the rows and they have no other. */
function commentsIn(rows: readonly Row[], kinds: Kinds): number {
  const count = commentCount(rows);
  const [last, next] = [rows[count - 1], rows[count]];
  if (!last || !next) return 0;
  if (
    rows
      .slice(0, count)
      .some(
        (row) =>
          kinds.size > 0 &&
          isData(row, rows.slice(count), kinds) &&
          !row.padded &&
          row.cells.length === next.cells.length,
      )
  )
    return 0;
  const prose = last.cells.length !== next.cells.length || (last.padded && !next.padded);
  return prose || (kinds.size > 0 && labelsOverValues(next, kinds) === kinds.size) ? count : count - 1;
}

/** R leaves out the header's cell above its row names. An unquoted comma in every row would look the same. */
function hasRowNames([header, ...rows]: readonly Row[], kinds: Kinds, separator: string): boolean {
  const [first] = rows;
  if (!header || !first || !header.cells.every(isLabel) || labelsOverValues(first, kinds) > 0) return false;
  return (
    (header.quoted && first.quoted
      ? kinds.size > 0 || header.cells.length > 1
      : separator !== ',' && kinds.size > 0 && header.cells.length > 1) &&
    rows.every(({ cells }) => cells.length === header.cells.length + 1) &&
    rows.some(({ cells }) => cells.at(-1)) &&
    new Set(rows.map(({ cells }) => cells[0])).size === rows.length
  );
}

type Kinds = Map<number, string>;

/** The kind of value in each column that holds values in most of its lower rows. */
function columnKinds(rows: readonly Row[]): Kinds {
  const lower = rows.slice(rows.length >> 1);
  const counts = new Map<number, { kind?: string; balance: number }>();
  for (const row of lower) {
    for (const index of row.cells.keys()) {
      const text = storedCell(row, index);
      if (isMissing(text)) continue;
      const kind = valueKind(text);
      const count = counts.get(index) ?? { balance: 0 };
      counts.set(index, { kind: kind ?? count.kind, balance: count.balance + (kind ? 1 : -1) });
    }
  }
  return new Map([...counts].flatMap(([index, { kind, balance }]) => (kind && balance >= 0 ? [[index, kind]] : [])));
}

const isLabel = (text: string): boolean => !isMissing(text) && !valueKind(text);
const labelsOverValues = (row: Row, kinds: Kinds): number =>
  [...kinds.keys()].filter((index) => isLabel(storedCell(row, index))).length;

function headerIndex(rows: readonly Row[], kinds: Kinds): number {
  const usual = commonest(rows.map(filledCount)).value;
  const top = rows.slice(0, MAX_TITLE_ROWS + 1);
  // A header may leave its corner empty.
  const breadth = (row: Row): number => filledCount(row) + Number(row.cells[0] === '' && row.cells[1] !== '');
  let at = Math.max(
    0,
    top.findIndex((row) => breadth(row) * 2 > usual),
  );
  let widest = 0;
  for (const [index, row] of top.entries()) {
    const current = top[at] as Row;
    const filled = filledCount(row);
    if (index > at && index < rows.length - 1 && row.cells.every((cell) => !valueKind(cell) || YEAR.test(cell))) {
      const repeats = new Set(current.cells.filter(Boolean)).size < filledCount(current);
      const groups = repeats || [...kinds.keys()].some((column) => !current.cells[column]);
      const distinct = new Set([...kinds.keys()].map((column) => row.cells[column])).size;
      const years = groups && !isData(row, rows.slice(index + 1), kinds) && labelsOverValues(current, kinds) > 0;
      const overValues = kinds.size > 0 && (labelsOverValues(row, kinds) === kinds.size || (years && index === at + 1));
      // Titles and groups of columns are narrower than the header. Export details are pairs, set off by an empty row.
      const doubles = filled >= 2 * widest && filled > breadth(current);
      const wider = filled > widest && (overValues || row.afterGap || doubles);
      const belowPairs =
        row.afterGap &&
        filled === widest &&
        (widest === 1
          ? index === 1 && / /.test(current.cells.join(''))
          : widest === 2 && (overValues || /:$/.test(current.cells.find(Boolean) ?? '')));
      const belowGroups =
        index === at + 1 &&
        overValues &&
        (groups || filled > filledCount(current) || (distinct > 1 && !isUnits(row, kinds)));
      if (wider || belowPairs || belowGroups) at = index;
    }
    widest = Math.max(widest, filled);
  }
  return at;
}

/** A header has a word over a column of values, or counts through years. */
function isData(row: Row, below: readonly Row[], kinds: Kinds): boolean {
  const over = [...kinds].filter(([index]) => !isMissing(storedCell(row, index)));
  if (over.length === 0 || over.some(([index, kind]) => valueKind(storedCell(row, index)) !== kind)) return false;
  // As pandas names columns that have no names, beside its index.
  const numbered = row.cells.every((cell, index) => cell === (index === 0 ? '' : String(index - 1)));
  if (numbered && below.every((other) => other.cells[0])) return false;
  const cells = over.map(([index]) => storedCell(row, index));
  const steps = new Set(cells.slice(1).map((cell, at) => Number(cell) - Number(cells[at])));
  const counts = steps.size === 1 && (steps.has(1) || steps.has(-1));
  if (!cells.every((cell) => YEAR.test(cell))) return true;
  const yearsBelow = below.every((other) => over.every(([index]) => YEAR.test(storedCell(other, index))));
  return below.length > 0 && yearsBelow && !counts;
}

/** As sizes, months and hours do. */
function goesInSteps(row: Row, kinds: Kinds): boolean {
  const numbers = [...kinds.keys()].sort((a, b) => a - b).map((index) => Number(storedCell(row, index) || NaN));
  const [step = 0, ...others] = numbers.slice(1).map((number, at) => number - (numbers[at] as number));
  return step > 0 && others.length > 0 && others.every((other) => other === step);
}

function isUnits(row: Row, kinds: Kinds): boolean {
  const labels = labelsOverValues(row, kinds);
  return (
    (labels > 0 || (kinds.size > 0 && row.cells.every((cell) => /^[-–—]?$/.test(cell)))) &&
    row.cells.every((cell, index) => {
      if (isMissing(cell)) return true;
      return isLabel(cell) && UNIT.test(cell) && (kinds.has(index) || /^([([]|units?$)/i.test(cell));
    })
  );
}

/** The row above gives a name that is missing, and is part of one that can't stand alone. */
function namesOf(header: Row, above: Row | undefined, mayJoin: boolean): string[] {
  const names = header.cells.map((cell) => cell.replace(/\s+/g, ' ').trim());
  if (!above || filledCount(above) < 2) return names;
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) !== index));
  // Groups leave names that are distinct alone. A full row above is the first line of each, and so is pandas' top level.
  const full = names.length > 2 && new Set(above.cells.filter(Boolean)).size === names.length;
  const twoRows = mayJoin && (full || (names[0] === '' && above.cells[0] === '')) && !above.cells.some(valueKind);
  let group = '';
  return names.map((name, index) => {
    group = above.cells[index] || group;
    if (name === '') return above.cells[index] ?? '';
    return (twoRows || repeated.has(name) || (mayJoin && YEAR.test(name) && names.includes(''))) && group !== name
      ? `${group} ${name}`.trim()
      : name;
  });
}
