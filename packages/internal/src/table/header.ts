import { isMissing, valueKind } from './column.js';
import { commonest, filledCount, type Row, storedCell } from './row.js';

/** How many filled rows may stand above the header. */
const MAX_TITLE_ROWS = 30;
const YEAR = /^(?:19|20)\d\d$/;
const UNIT = /^(?:[([].*[)\]]|[^\d\s]{1,8}[23]?|in \S+)$/;

export interface Top {
  titles: Row[];
  /** Undefined when the data starts at once. */
  header?: Row;
  /** A row of units below the header. */
  units?: Row;
  /** One for each cell of the header; empty where it has none. */
  names: string[];
}

/** Tells titles, header and units apart in a table's first rows. `known` is the header's place among them, or -1 for none. */
export function findTop(rows: readonly Row[], known?: number): Top {
  const kinds = columnKinds(rows);
  const at = known ?? headerIndex(rows, kinds);
  const header = rows[at];
  if (!header || (known === undefined && isData(header, rows.slice(at + 1), kinds))) {
    return { titles: rows.slice(0, Math.max(0, at)), names: [] };
  }
  const next = rows[at + 1];
  return {
    titles: rows.slice(0, at),
    header,
    units: next && rows.length > at + 2 && isUnits(next, kinds) ? next : undefined,
    names: namesOf(header, header.afterGap ? undefined : rows[at - 1]),
  };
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
      const overValues = kinds.size > 0 && labelsOverValues(row, kinds) === kinds.size;
      const repeats = new Set(current.cells.filter(Boolean)).size < filledCount(current);
      // Titles and groups of columns are narrower than the header. Export details are pairs, set off by an empty row.
      const doubles = filled >= 2 * widest && filled > breadth(current);
      const wider = filled > widest && (overValues || row.afterGap || doubles);
      const belowPairs =
        row.afterGap &&
        filled === widest &&
        (widest === 1
          ? index === 1 && / /.test(current.cells.join(''))
          : widest === 2 && (overValues || /:$/.test(current.cells.find(Boolean) ?? '')));
      const belowGroups = index === at + 1 && overValues && (repeats || filled > filledCount(current));
      if (wider || belowPairs || belowGroups) at = index;
    }
    widest = Math.max(widest, filled);
  }
  return at;
}

/** A header has a word over a column of values, or counts through years or months. */
function isData(row: Row, below: readonly Row[], kinds: Kinds): boolean {
  const over = [...kinds].filter(([index]) => !isMissing(storedCell(row, index)));
  if (over.length === 0 || over.some(([index, kind]) => valueKind(storedCell(row, index)) !== kind)) return false;
  // As pandas names columns that have no names, beside its index.
  const numbered = row.cells.every((cell, index) => cell === (index === 0 ? '' : String(index - 1)));
  if (numbered && below.every((other) => other.cells[0])) return false;
  const cells = over.map(([index]) => storedCell(row, index));
  const steps = new Set(cells.slice(1).map((cell, at) => Number(cell) - Number(cells[at])));
  const counts = steps.size === 1 && (steps.has(1) || steps.has(-1));
  if (!cells.every((cell) => YEAR.test(cell))) return !(counts && cells.length > 2 && /^[01]$/.test(cells[0] ?? ''));
  const yearsBelow = below.every((other) => over.every(([index]) => YEAR.test(storedCell(other, index))));
  return below.length > 0 && yearsBelow && !counts;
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

/** Where a name is missing or used twice, the group above it tells it apart. */
function namesOf(header: Row, above: Row | undefined): string[] {
  const names = header.cells.map((cell) => cell.replace(/\s+/g, ' ').trim());
  if (!above || filledCount(above) < 2) return names;
  const repeated = new Set(names.filter((name, index) => names.indexOf(name) !== index));
  let group = '';
  return names.map((name, index) => {
    group = above.cells[index] || group;
    if (name === '') return above.cells[index] ?? '';
    return repeated.has(name) ? `${group} ${name}`.trim() : name;
  });
}
