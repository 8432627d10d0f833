export interface JoinEnd {
  table: string;
  columns: string[];
}

/** `from` refers to `to`, as a foreign key does. */
export interface Relationship {
  from: JoinEnd;
  to: JoinEnd;
  /** Open. `logged` is a join that views or logged queries make. */
  source: 'declared' | 'inferred' | 'logged' | 'user';
  /** From 0 to 1. */
  confidence: number;
  cardinality: 'many-to-one' | 'one-to-one' | 'many-to-many';
  evidence: string[];
}

export function describeJoin({ from, to }: Pick<Relationship, 'from' | 'to'>): string {
  return from.columns.map((column, at) => `${from.table}.${column} = ${to.table}.${to.columns[at]}`).join(' AND ');
}

/** A join below this confidence is a guess: it is shown as one, and no path goes through it. */
const SURE = 0.6;

export const isGuess = ({ confidence }: Pick<Relationship, 'confidence'>): boolean => confidence < SURE;

/** The same for a join and its reverse. */
export const pairOf = ({ from, to }: Pick<Relationship, 'from' | 'to'>): string =>
  from.columns
    .map((column, at) => [`${from.table}\0${column}`, `${to.table}\0${to.columns[at]}`].sort().join('\0'))
    .sort()
    .join('\0');
