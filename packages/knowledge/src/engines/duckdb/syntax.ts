import type { SyntaxRules } from '../syntax-rules.js';

export const DUCKDB: SyntaxRules = {
  tokenizer: 'duckdb',
  lineComments: ['--'],
  unsafeComments: [],
  nameQuote: '"',
  backslashEscapes: false,
  lowersBareNames: false,
  textType: 'TEXT',
  queryWords: ['pivot', 'unpivot', 'summarize'],
  listings: null,
  placeholder: '$1',

  unsafeFunctions:
    /^(operator|read_\w+|\w+_scan|glob|getenv|query|query_table|nextval|setseed|sleep_ms|write_log|\w*checkpoint)$/,
  lastingEffects: null,
  unsafePhrases: [],
  // Others read a table or a file that an argument names.
  tableFunctions:
    /^(range|generate_series|unnest|json_each|json_tree|pragma_table_info|duckdb_(tables|columns|views|schemas|constraints|indexes))$/,
  callsAsFields: false,

  selectModifiers: [],
  lateralAliases: true,
  expandingFunctions: ['columns', 'unnest', 'unlist', 'unpack'],
  starInExpressions: true,
  structFields: true,
  // A SEMI JOIN drops its right side's columns.
  innerNamesHideOuter: false,
  inTakesTable: false,
  alwaysRecursive: false,
  filterClauses: ['qualify'],
  offsetStandsAlone: false,
  joinWords: [],
  joinModifiers: ['asof', 'positional', 'semi', 'anti'],
  sourcePrefixes: ['lateral', 'only'],
  functionsSeeLaterTables: false,
  pivots: true,
  wholeRowColumn: false,
  plansQuoteValues: true,
  hiddenViewAdvice: null,

  dynamicTypes: false,
  opaqueTypes: null,
  rowId: null,
  blockSample: null,
  plannedRows: null,
};
