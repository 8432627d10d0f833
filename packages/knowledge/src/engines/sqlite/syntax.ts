import type { SyntaxRules } from '../syntax-rules.js';

export const SQLITE: SyntaxRules = {
  tokenizer: 'sqlite',
  lineComments: ['--'],
  unsafeComments: [],
  nameQuote: '"',
  backslashEscapes: false,
  lowersBareNames: false,
  textType: 'TEXT',
  placeholder: '?',

  unsafeFunctions:
    /^(load_extension|(read|write)file|edit|eval|fsdir|zipfile|fts3_tokenizer|optimize|sqlite_(log|dbpage))$/,
  unsafePhrases: [],
  tableFunctions: /^(jsonb?_(each|tree)|generate_series|pragma_(table|index|foreign_key_list)\w*)$/,
  callsAsFields: false,

  selectModifiers: [],
  lateralAliases: false,
  expandingFunctions: [],
  starInExpressions: false,
  structFields: false,
  innerNamesHideOuter: true,
  inTakesTable: true,
  alwaysRecursive: true,
  filterClauses: [],
  offsetStandsAlone: false,
  joinWords: [],
  joinModifiers: [],
  sourcePrefixes: [],
  functionsSeeLaterTables: true,
  pivots: false,
  wholeRowColumn: true,
  plansQuoteValues: false,
  hiddenViewAdvice: null,

  dynamicTypes: true,
  opaqueTypes: null,
  rowId: '_rowid_',
  blockSample: null,
  plannedRows: null,
};
