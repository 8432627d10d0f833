import type { SyntaxRules } from '../syntax-rules.js';

export const MYSQL: SyntaxRules = {
  tokenizer: 'mysql',
  lineComments: ['--', '#'],
  unsafeComments: [
    { shape: /^\/\*M?!/i, reason: 'MySQL runs what is in a /*! comment. Remove it.' },
    { shape: /^--\S/, reason: 'in MySQL, -- needs a space after it to be a comment. Add one, or write "- -".' },
  ],
  nameQuote: '`',
  backslashEscapes: true,
  lowersBareNames: false,
  textType: 'CHAR',
  queryWords: [],
  listings:
    /^show (table status( (from|in) \S+)?( like \S+)?|((global|session) )?variables like \S+|collation|character set)$/,
  placeholder: '?',

  unsafeFunctions:
    /^(load_file|sleep|benchmark|\w+_locks?|sys_\w+|nextval|setval|last_insert_id|(master|source)_\w+_wait|wait_\w+|(spider|group_replication|keyring|audit|asynchronous|version_tokens)_\w+|des_(en|de)crypt|binlog_gtid_pos)$/,
  lastingEffects:
    /\b((load_file|get_lock|sys_(exec|eval|set)|spider_\w*direct_sql)\s*\(|into\s+(out|dump)file\b|set\s+(@@)?(global|persist)\b|kill\s+(query\b|connection\b|\w+\s*;))/i,
  unsafePhrases: [[':='], ['procedure'], ['next', 'value', 'for']],
  // There is only JSON_TABLE.
  tableFunctions: /./,
  callsAsFields: false,

  selectModifiers: [
    'distinctrow',
    'high_priority',
    'straight_join',
    'sql_small_result',
    'sql_big_result',
    'sql_calc_found_rows',
  ],
  lateralAliases: true,
  expandingFunctions: [],
  starInExpressions: false,
  structFields: false,
  innerNamesHideOuter: true,
  inTakesTable: false,
  alwaysRecursive: false,
  filterClauses: [],
  offsetStandsAlone: false,
  joinWords: ['straight_join'],
  joinModifiers: [],
  sourcePrefixes: ['lateral', 'only'],
  functionsSeeLaterTables: false,
  pivots: false,
  wholeRowColumn: false,
  plansQuoteValues: true,
  hiddenViewAdvice: 'Grant SHOW VIEW.',

  dynamicTypes: false,
  opaqueTypes: /^(geo|vector|(multi)?(point|linestring|polygon))/,
  rowId: null,
  blockSample: null,
  plannedRows: null,
};
