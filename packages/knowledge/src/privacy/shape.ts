import { fold } from '../sql/tree.js';
import { CLEAN, type Taint, worstOf } from './taint.js';

export interface TracedColumn {
  /** As written. Absent when the engine chooses it, so that any name may refer to the column. */
  name?: string;
  taint: Taint;
}

/** What a table or a query gives. */
export interface Shape {
  columns: TracedColumn[];
  /** Whether `columns` are just the engine's, in its order. If not, they can only be told apart by name. */
  ordered: boolean;
  /** Columns that `*` leaves out, such as `rowid`. */
  hidden?: TracedColumn[];
  /** Whether it is a table of the catalog, whose names are exact. */
  stored?: boolean;
  /** Where each row describes one column of another shape, that shape. */
  summarised?: Shape;
}

export function unknownColumns(taint: Taint): Shape {
  return { columns: [{ taint }], ordered: false };
}

const indexes = new WeakMap<Shape, Map<string | undefined, TracedColumn[]>>();

/** Every column that `name` might mean. Engines tell duplicates apart by a suffix, as in `email:1` or `email_1`. */
export function columnsNamed(shape: Shape, name: string): TracedColumn[] {
  let index = indexes.get(shape);
  if (!index) {
    index = new Map();
    for (const column of [...shape.columns, ...(shape.hidden ?? [])]) {
      const key = column.name === undefined ? undefined : fold(column.name);
      index.set(key, [...(index.get(key) ?? []), column]);
    }
    indexes.set(shape, index);
  }
  const key = fold(name);
  const duplicates = index.get(key.replace(/([:_]\d+)+$/, '')) ?? [];
  return [...(index.get(key) ?? []), ...(index.get(undefined) ?? []), ...(duplicates.length > 1 ? duplicates : [])];
}

/** For a name that may mean any of several things. */
export function eitherShape(shapes: readonly Shape[]): Shape {
  if (shapes.length === 1 && shapes[0]) return shapes[0];
  const worst = new Map<string | undefined, number>();
  for (const { name, taint } of shapes.flatMap(({ columns }) => columns))
    worst.set(name, taint | (worst.get(name) ?? CLEAN));
  return { columns: [...worst].map(([name, taint]) => ({ name, taint })), ordered: false };
}

/** The result of UNION, INTERSECT or EXCEPT. */
export function combineShapes(first: Shape, second: Shape): Shape {
  if (first.ordered && second.ordered && first.columns.length === second.columns.length) {
    const columns = first.columns.map(({ name, taint }, at) => ({
      name,
      taint: taint | (second.columns[at]?.taint ?? CLEAN),
    }));
    return { columns, ordered: true };
  }
  const worst = worstOf([...first.columns, ...second.columns]);
  return worst === CLEAN ? { columns: first.columns, ordered: false } : unknownColumns(worst);
}

/** Applies a list of aliases, as in `t(a, b)`. */
export function renameColumns(shape: Shape, names: readonly string[] | undefined): Shape {
  if (!names) return shape;
  if (shape.ordered)
    return { ordered: true, columns: shape.columns.map(({ name, taint }, at) => ({ name: names[at] ?? name, taint })) };
  const taint = worstOf(shape.columns);
  return { ordered: false, columns: [...names.map((name) => ({ name, taint })), ...shape.columns] };
}

/** The taint of each of a result's columns. One that the trace didn't foresee has that of all the data `near` it. */
export function taintsOf(shape: Shape, names: readonly string[], near: Taint): Taint[] {
  if (shape.ordered && shape.columns.length === names.length) return shape.columns.map(({ taint }) => taint);
  return names.map((name) => {
    const found = columnsNamed(shape, name);
    return found.length > 0 ? worstOf(found) : near;
  });
}
