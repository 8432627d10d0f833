import type { SyntaxRules } from '../syntax-rules.js';

export const POSTGRESQL: SyntaxRules = {
  tokenizer: 'postgresql',
  lineComments: ['--'],
  unsafeComments: [],
  nameQuote: '"',
  backslashEscapes: false,
  lowersBareNames: true,
  textType: 'TEXT',
  queryWords: [],
  listings: /^show (time zone|transaction isolation level|(?!all$|\w*(conninfo|command|passphrase))\w+)$/,
  placeholder: '$1',

  unsafeFunctions: new RegExp(
    `^(${[
      'pg_(read|ls|file|logdir|advisory|try_advisory|sleep|terminate|cancel|reload|rotate|log|notify|switch|create|drop)\\w*',
      'pg_(logical|replication|backup|promote|wal|import|export|copy|hba|ident|show|config|control|stat_(file|reset|get))\\w*',
      '(dblink|postgres_fdw|lo_|crosstab|connectby|xpath_table|http_|ts_(stat|rewrite)|binary_upgrade)\\w*|\\w+_to_xml\\w*',
      'set_config|setseed|nextval|setval|loread|lowrite|txid_current|pg_current_xact_id|get_raw_page|operator',
    ].join('|')})$`,
  ),
  unsafePhrases: [],
  // Any function may give rows; the unsafe ones are refused by name.
  tableFunctions: /./,
  callsAsFields: true,

  selectModifiers: [],
  lateralAliases: false,
  expandingFunctions: [],
  starInExpressions: false,
  structFields: false,
  innerNamesHideOuter: true,
  inTakesTable: false,
  alwaysRecursive: false,
  filterClauses: [],
  offsetStandsAlone: true,
  joinWords: [],
  joinModifiers: [],
  sourcePrefixes: ['lateral', 'only'],
  functionsSeeLaterTables: false,
  pivots: false,
  wholeRowColumn: false,
  plansQuoteValues: false,
  hiddenViewAdvice: null,

  dynamicTypes: false,
  opaqueTypes: null,
  rowId: null,
  blockSample: (percent) => `TABLESAMPLE SYSTEM (${percent}) REPEATABLE (1)`,
  plannedRows: /rows=(\d+)/,
};
