export interface JoinEnd {
  table: string;
  columns: string[];
}

/** `from` refers to `to`, as a foreign key does. */
export interface Relationship {
  from: JoinEnd;
  to: JoinEnd;
  /** Open. */
  source: 'declared' | 'inferred' | 'user';
  /** From 0 to 1. */
  confidence: number;
  cardinality: 'many-to-one' | 'one-to-one' | 'many-to-many';
  evidence: string[];
}

export function describeJoin({ from, to }: Pick<Relationship, 'from' | 'to'>): string {
  return from.columns.map((column, at) => `${from.table}.${column} = ${to.table}.${to.columns[at]}`).join(' AND ');
}
