/** Decides how SQL is read and written. */
export type Syntax = 'sqlite' | 'postgresql' | 'mysql' | 'duckdb';

/** Decimals, integers beyond 2^53, dates and times are text, as the engine prints them. Bytes are `\x` and hex. */
export type Value = string | number | boolean | null;

export interface Rows {
  columns: string[];
  rows: Value[][];
  /** How the files behind these rows were read, where that is not plain. No value is quoted. */
  notes?: string[];
  /** Whether the engine had more rows than were fetched. */
  truncated: boolean;
  /** The places of the columns of a decimal type, if any: their text is a number. */
  decimals?: number[];
}

export interface QueryLimits {
  maxRows: number;
  timeoutMs: number;
  signal?: AbortSignal;
}

export interface StatementOptions extends QueryLimits {
  /** Only for a dialect with `bindsParams`. They stand for `$1`, `$2`, ... on PostgreSQL and DuckDB, else for each `?`. */
  params?: readonly Value[];
}

export interface ColumnSchema {
  name: string;
  /** As the engine spells it. */
  type: string;
  nullable: boolean;
  comment?: string;
  /** All that an enum type allows, in order, where `type` doesn't list it. */
  labels?: string[];
  /** The names of a composite type's fields, at any depth, where its values don't show them. */
  fields?: string[];
}

export interface TableSchema {
  schema: string;
  name: string;
  kind: 'table' | 'view' | 'materialized view';
  comment?: string;
  /** In the order of `SELECT *`. */
  columns: ColumnSchema[];
  primaryKey: string[];
  foreignKeys: { columns: string[]; schema: string; table: string; references: string[] }[];
  indexes: { name: string; columns: string[]; unique: boolean }[];
  /** From the engine's statistics. */
  estimatedRows?: number;
  /** A view's query, through which personal data is followed. */
  definition?: string;
  /** Partitions are listed here, and not as tables. */
  partitions?: { schema: string; name: string }[];
  /** Why its structure could not be read. */
  error?: string;
}

export interface Catalog {
  defaultSchema: string;
  tables: TableSchema[];
  /** Functions that may have effects, or read what the statement doesn't name. Calls to them are refused. */
  unsafeFunctions: string[];
  /** The code of the database's own functions and procedures, which views are followed into. */
  functions?: { name: string; body: string }[];
}

/** One database, reached read-only. Calls may overlap. */
export interface Dialect {
  readonly syntax: Syntax;
  /** The database's name, for people. It holds no secret. */
  readonly name: string;
  /** Tells it from other databases of that name: a file's real path, or a server's address. It holds no secret. */
  readonly location?: string;
  /** Whether `query` binds `params`. Without it, a query that has some is refused. */
  readonly bindsParams?: boolean;
  /** What the user should know of how its files were read when it was opened. */
  readonly notes?: readonly string[];
  readCatalog(options?: { signal?: AbortSignal }): Promise<Catalog>;
  /**
   * Runs one statement, with the engine set to refuse writes. Stops fetching at `maxRows`, and stops the engine at a
   * timeout or an abort. Throws a `TernoError`: `invalid_sql` when the statement could not be compiled, so that the
   * message quotes no data, and `query_failed` when it failed later.
   */
  query(sql: string, options: StatementOptions): Promise<Rows>;
  /** The statements that the server has run on this database, as rows of SQL and a count, where it keeps them. */
  readQueryLog?(limits: QueryLimits): Promise<Rows>;
  close(): Promise<void>;
}
