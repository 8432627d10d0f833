import type { ColumnFacts, TableFacts } from '../crawl/profile.js';
import { kindOfType } from '../engines/column-kind.js';
import type { Value } from '../engines/dialect.js';
import { asText, quoteName, quoteTable, quoteText } from '../engines/sql-text.js';
import { wordsOf } from '../names.js';
import { type Outcome, plural, type Run, unlessRefused } from './run.js';

/** Gives undefined when the engine can't run the query, so that the rule is not stated. */
type Read = (sql: string) => Promise<Value[][] | undefined>;

const SOFT_DELETE = /^(is ?)?(deleted|removed|archived|discarded|voided)( ?(at|on|date|flag))?$/;
const CHECKED_ROWS = 100_000;
const YEAR_MS = 365 * 86_400_000;
const NO = ['', '0', 'false', 'f', 'n', 'no'];
const YES = ['1', '-1', 'true', 't', 'y', 'yes', 'x'];
/** Dates that stand for "never". */
const NEVER = ['0000-00-00%', '0001-01-01%', '1900-01-01%', '1970-01-01%', '9999-12-31%', '%infinity'];

const number = (value: Value | undefined): string => Number(value).toLocaleString('en-US');

/** Proposes the rules that a sample alone can't prove, runs each, and keeps those that hold. */
export async function checkRules(run: Run): Promise<Outcome> {
  const read: Read = async (sql) =>
    (await run.dialect.query(sql, { ...run.limits, maxRows: 20 }).catch(unlessRefused))?.rows;
  const tables = run.store.tables().filter(({ sample }) => sample?.rows);
  const held = new Map<string, string[]>();
  await run.each(tables, async (table) => {
    const rules: (string | undefined)[] = [];
    for (const column of table.columns)
      if (SOFT_DELETE.test(wordsOf(column.name).join(' '))) rules.push(await softDelete(run, table, column, read));
    rules.push(await staleness(run, table, read));
    held.set(
      table.table,
      rules.filter((rule) => rule !== undefined),
    );
  });
  const rules = tables.flatMap(({ table }) => (held.get(table) ?? []).map((text) => ({ table, text })));
  const isSame = JSON.stringify(run.store.read('rules')) === JSON.stringify(rules);
  run.store.write('rules', rules);
  return { status: isSame ? 'unchanged' : 'done', detail: `${plural(rules.length, 'rule')} held` };
}

async function softDelete(run: Run, table: TableFacts, column: ColumnFacts, read: Read): Promise<string | undefined> {
  const { syntax } = run.dialect;
  const quoted = quoteName(column.name, syntax);
  const name = /^[a-z_]+$/.test(column.name) ? column.name : quoted;
  const rows = `(SELECT ${quoted} FROM ${quoteTable(table, syntax)} LIMIT ${CHECKED_ROWS}) checked`;
  const count = async (condition: string): Promise<number> =>
    Number((await read(`SELECT count(*) FROM ${rows} WHERE ${condition}`))?.[0]?.[0] ?? 0);

  const conditions = (await count(`${name} IS NULL`)) > 0 ? [`${name} IS NULL`] : [];
  const kind = kindOfType(column.type);
  const isFlag = (kind: string | undefined): boolean => kind === 'boolean' || kind === 'integer' || kind === 'number';
  if (isFlag(column.profile?.kind ?? kind)) {
    // Engines differ in which of these a flag can be compared with.
    for (const zero of [...(kind === 'boolean' ? ['FALSE'] : []), '0', "'0'"]) {
      if ((await count(`${name} = ${zero}`)) === 0) continue;
      conditions.push(`${name} = ${zero}`);
      break;
    }
  }
  const text = `lower(trim(${asText(quoted, syntax)}))`;
  const among = (words: string[]): string => `${text} IN (${words.map((word) => `'${word}'`).join(', ')})`;
  if (!conditions.some((condition) => condition.includes(' = '))) {
    const never = [among(NO), ...NEVER.map((pattern) => `${text} LIKE '${pattern}'`)].join(' OR ');
    const spellings =
      (await read(`SELECT DISTINCT ${asText(quoted, syntax)} FROM ${rows} WHERE ${never} ORDER BY 1`)) ?? [];
    conditions.push(...spellings.map(([value]) => `${name} = ${quoteText(String(value), syntax)}`));
  }
  if (conditions.length === 0) return undefined;

  const filter = conditions.length > 1 ? `(${conditions.join(' OR ')})` : conditions.join();
  // A column that also holds words such as 'active' is a status, and says nothing that a name can settle.
  const isMark = `${among(YES)} OR substr(${text}, 1, 1) BETWEEN '0' AND '9'`;
  if (kind === 'text' && (await count(`NOT (${filter}) AND NOT (${isMark})`)) > 0) return undefined;
  const [total, live] = [await count('1 = 1'), await count(filter)];
  if (live === 0) return undefined;
  const checked = `${total < CHECKED_ROWS ? '' : 'the first '}${number(total)} rows`;
  return `Soft delete: ${column.name} marks ${number(total - live)} of ${checked}. Live rows are those where ${filter}.`;
}

/** The sample suggests that nothing is recent. The whole table must agree. */
async function staleness(run: Run, table: TableFacts, read: Read): Promise<string | undefined> {
  const { latestDate, columns, sample } = table;
  const since = Date.now() - YEAR_MS;
  if (!latestDate || sample?.coverage === 'first' || !(Date.parse(latestDate) < since)) return undefined;
  const { syntax } = run.dialect;
  const day = (time: number): string => `'${new Date(time).toISOString().slice(0, 10)}'`;
  const recent = columns
    .filter(({ profile }) => profile?.kind === 'time')
    .map(({ name }) => `${quoteName(name, syntax)} BETWEEN ${day(since)} AND ${day(Date.now() + YEAR_MS)}`);
  const found = await read(`SELECT 1 FROM ${quoteTable(table, syntax)} WHERE ${recent.join(' OR ')} LIMIT 1`);
  if (found?.length !== 0) return undefined;
  return `Stale: no date is in the last year (the latest sampled is ${latestDate}), so a filter such as "last month" finds nothing.`;
}
