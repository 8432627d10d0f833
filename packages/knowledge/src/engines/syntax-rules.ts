/**
 * All that differs between engines' SQL. No code outside `engines/` tests an engine's name, and no field is optional,
 * so a new engine must answer each question that a guard asks.
 */
export interface SyntaxRules extends Spelling, Effects, DataFlow, Sampling {}

/** How statements are written. */
interface Spelling {
  /** Which of sql-formatter's tokenizers reads it. */
  tokenizer: 'sqlite' | 'postgresql' | 'mysql' | 'duckdb';
  lineComments: readonly string[];
  /** Comments that the engine would run, or not take for one, and what to say of each. */
  unsafeComments: readonly { shape: RegExp; reason: string }[];
  nameQuote: string;
  backslashEscapes: boolean;
  /** Whether a name without quotes means its lower case, and only that. */
  lowersBareNames: boolean;
  /** The type that `CAST` takes for text. */
  textType: string;
  /** How a bound parameter is written. */
  placeholder: '$1' | '?';
  /** Words that begin a query, beside the standard's. */
  queryWords: readonly string[];
  /** The engine's own statements that show a setting or list structure, in lower case with single spaces. */
  listings: RegExp | null;
}

/** What the read-only check refuses. */
interface Effects {
  /** Functions that read files, take locks, change settings, run other SQL or reach other servers. */
  unsafeFunctions: RegExp;
  /**
   * What a view must not run, itself or in a function: it outlasts a read-only transaction, or reads the server's files.
   * Null where the engine allows none of that.
   */
  lastingEffects: RegExp | null;
  /** Words in a row, in lower case, that change the session or the database from inside a query. */
  unsafePhrases: readonly (readonly string[])[];
  /** The table functions whose rows come from their arguments alone. */
  tableFunctions: RegExp;
  /** Whether `value.name` may call the function `name`. */
  callsAsFields: boolean;
}

/** The ways in which a column's values can reach a result. */
interface DataFlow {
  /** Words that may stand between `SELECT` and its list, beside `ALL` and `DISTINCT`. */
  selectModifiers: readonly string[];
  /** Whether an item of a select list can use the alias of an earlier one. */
  lateralAliases: boolean;
  /** Functions that may make several columns of one item. */
  expandingFunctions: readonly string[];
  /** Whether `*` inside an expression stands for the columns. */
  starInExpressions: boolean;
  /** Whether `a.b` may be the field `b` of a column `a`. */
  structFields: boolean;
  /** Whether a column of a subquery's own table always hides the same name further out. */
  innerNamesHideOuter: boolean;
  /** Whether `x IN name` reads a table. */
  inTakesTable: boolean;
  /** Whether a `WITH` query sees itself and later ones without `RECURSIVE`. */
  alwaysRecursive: boolean;
  /** Clauses that filter rows, beside `WHERE` and `HAVING`. */
  filterClauses: readonly string[];
  /** Whether `OFFSET` begins a clause with no `LIMIT` before it. */
  offsetStandsAlone: boolean;
  /** Words that join tables, beside `JOIN`. */
  joinWords: readonly string[];
  /** Words before `JOIN`, beside the standard's. */
  joinModifiers: readonly string[];
  /** Words before a table in `FROM` that are no name. */
  sourcePrefixes: readonly string[];
  /** Whether a table function's arguments can name the tables after it. */
  functionsSeeLaterTables: boolean;
  /** Whether it has `PIVOT` and `UNPIVOT`. */
  pivots: boolean;
  /** Whether a table may have a hidden column of its own name that stands for the whole row, as a full-text one does. */
  wholeRowColumn: boolean;
  /** Whether `EXPLAIN` reads rows or statistics, and prints their values. */
  plansQuoteValues: boolean;
  /** What to do about a view whose query the catalog lacks. Null where the engine never hides one. */
  hiddenViewAdvice: string | null;
}

/** How a table is sampled. */
interface Sampling {
  /** Whether a column may hold values of any type, so that any two can be compared with no cast. */
  dynamicTypes: boolean;
  /** Types that can't be cast to text, beside the binary ones. */
  opaqueTypes: RegExp | null;
  /** The integer key of a table that declares none. */
  rowId: string | null;
  /** What follows a table's name to read a repeatable share of its pages. */
  blockSample: ((percent: string) => string) | null;
  /** Finds the estimate of rows in the first line of a plan. */
  plannedRows: RegExp | null;
}
