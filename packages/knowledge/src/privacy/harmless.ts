// Research stores a column's values only where something shows that they are nobody's. Not being detected is not enough.
import type { ColumnKind } from '../engines/column-kind.js';
import type { ColumnSchema } from '../engines/dialect.js';
import type { TableContext } from './detect.js';
import { telltaleIn } from './patterns.js';
import { LOOKUPS, partsOf, THINGS } from './vocabulary.js';

const MEASURE =
  /^(amount|total|subtotal|sum|price|cost|revenue|sales|profit|budget|quota|due|count|qty|quantity|size|bytes|length|duration|ms|milliseconds|seconds|cents|population|area|volume|weight|distance|views|ytd)$/;
/** The least and the greatest of these are two people's own. */
const PRIVATE_MEASURE = /^(salary|wage|income|pay|bonus)$/;
const EVENT =
  /^(at|on|(creat|updat|modif|delet|archiv|chang|join|hir|start|end|regist|sign|activ|expir|last|valid|order|ship|enrol|terminat)\w*)$/;
const LABEL = /^(name|title|label|code|number|no|abbreviation|abbr|symbol|slug|id|nom|nombre|titel|bezeichnung)$/;
/** What a table of codes lists. Its descriptions say what the codes mean. */
const CODES = /^(type|status|category|role|method|color|colour)$/;
const STATES =
  /^(yes|no|true|false|none|all|other|unknown|default|new|old|open|closed|(in)?active|(en|dis)abled|pending|draft|done|completed?|cancell?ed|failed|success|error|ok|approved|rejected|(un)?paid|shipped|delivered|public|private|low|medium|normal|high)$/i;
/** Too short to be a name or a number that is someone's. */
const CODE = /^\s*([A-Z\d]{0,3}|[a-z]{1,2}|\d\d:\d\d(:\d\d)?|\\x0[01])\s*$/;
const SMALL_NUMBER = /^-?\d{1,6}(\.\d+)?(e-\d+)?$/;

export interface ColumnValues {
  column: ColumnSchema;
  kind: ColumnKind;
  /** Distinct. */
  values: readonly string[];
  /** Whether they are few, and repeat. */
  isEnum: boolean;
}

/** For a column that is not personal. */
export function isHarmless(table: TableContext, { column, kind, values, isEnum }: ColumnValues): boolean {
  const parts = partsOf(column.name);
  const has = (pattern: RegExp): boolean => parts.some((part) => pattern.test(part));
  if (kind === 'boolean' || column.labels || /^(enum|set)\(/i.test(column.type)) return true;
  if (kind === 'time') return !table.isAboutPeople || has(EVENT);
  if (has(PRIVATE_MEASURE) && kind !== 'text') return false;
  if (values.every((value) => SMALL_NUMBER.test(value) || CODE.test(value))) return true;
  if (kind === 'integer' || kind === 'number')
    return has(MEASURE) || (parts.at(-1) === 'id' && !table.isAboutPeople) || namesThing(table, parts);
  if (kind !== 'text') return false;
  const states = values.filter((value) => STATES.test(value)).length;
  return namesThing(table, parts) || (isEnum && states * 2 >= values.length);
}

/** `status`, `product_name`, or `name` in a table of things. */
function namesThing({ subject, isAboutPeople }: TableContext, parts: readonly string[]): boolean {
  // `head_of_state` is a head, and `country_of_origin` a country.
  const head = parts.includes('of') ? parts.slice(0, parts.indexOf('of')) : parts;
  const words = head.filter((part) => !/^(\d+|full|short|long|display|official)$/.test(part));
  const [last = '', qualifier] = [words.at(-1), words.at(-2)];
  if (last === 'description') return CODES.test(qualifier ?? subject.at(-1) ?? '');
  if (!LABEL.test(last)) return THINGS.has(last);
  if (qualifier !== undefined) return THINGS.has(qualifier) || LOOKUPS.has(qualifier) || /^post(al)?$/.test(qualifier);
  const row = subject.at(-1) ?? '';
  return isAboutPeople ? last === 'title' : THINGS.has(row) || LOOKUPS.has(row);
}

/** Even a harmless column may hold a stray address, a long number or a key. */
export function isHarmlessText(value: string): boolean {
  return !telltaleIn(value) && !/\d{9}|(?=\S*\d)(?=\S*[a-z])[\w+/=]{20}/i.test(value);
}
