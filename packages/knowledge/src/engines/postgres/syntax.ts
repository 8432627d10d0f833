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
  lastingEffects: new RegExp(
    [
      '\\bpg_(read|file|terminate|cancel|reload|rotate|switch|create|drop|copy|backup|promote|stat_(statements_)?reset)\\w*\\s*\\(',
      '\\bpg_(logical_(slot_get|emit)|replication_\\w+_advance|wal_replay)\\w*\\s*\\(',
      '\\b(dblink_exec|lo_export|http_(post|put|patch|delete))\\s*\\(|\\bto\\s+program\\b',
      // Another connection is not read-only.
      '\\bdblink(_send_query)?\\s*\\((?=[^]*\\b(insert\\s+into|delete\\s+from|update\\s+\\S+\\s+set|truncate\\s))',
    ].join('|'),
    'i',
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
