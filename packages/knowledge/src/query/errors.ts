import { TernoError } from '@terno/protocol';
import type { Catalog, TableSchema } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { didYouMean } from '../names.js';
import type { Statement } from '../sql/read-only.js';

/** Errors at run time that are known to quote no value. */
const HARMLESS_ERROR =
  /^(division by zero|(big|small)?int(eger)? (overflow|out of range)|could not determine data type of parameter \$\d+|malformed JSON|more than one row returned by a subquery used as an expression|Subquery returns more than 1 row)$/;
/** How errors at run time begin that go on to quote a value. Only this much is shown. */
const HARMLESS_START =
  /^(invalid input (syntax for type|value for enum) [\w .]{1,40}(?=: ")|date\/time field value out of range|malformed array literal|invalid regular expression|numeric field overflow|Conversion Error: (Could not convert string|invalid (date|time|timestamp) field format))/;
const MISSING_NAME =
  /(?:no such (column|table): "?|(column|relation) "?(?=.* does not exist)|Unknown (column) '|(column)(?: named)? "|(Table) ')([^"']+?)(?:["']| does not| - |$)/;

/** Adds the nearest real name to an engine's error, and keeps personal values out of it. */
export function explain(
  error: unknown,
  {
    statement,
    tables,
    catalog,
    touchesPersonal,
  }: { statement: Statement; tables: TableSchema[]; catalog: Catalog; touchesPersonal: boolean },
): unknown {
  if (!(error instanceof TernoError) || !['invalid_sql', 'query_failed'].includes(error.code)) return error;
  if (error.code === 'query_failed' && touchesPersonal && !HARMLESS_ERROR.test(error.message)) {
    const [start] = HARMLESS_START.exec(error.message) ?? [];
    return new TernoError(
      error.code,
      `The query failed while it ran${start ? `: ${start}. The rest` : '. The reason'} is withheld, since it may quote personal data. Check casts, params and function arguments.`,
    );
  }
  const written = statement.sql.toLowerCase();
  const quotesStatement = (quote: string): boolean => written.includes(quote.slice(1, -1).toLowerCase());
  const message = touchesPersonal
    ? error.message.replace(/"[^"]*"/g, (quote) => (quotesStatement(quote) ? quote : '"..."'))
    : error.message;
  const [, ...groups] = MISSING_NAME.exec(message) ?? [];
  const [kind, name] = groups.filter(Boolean);
  const idOf = (table: TableSchema): string => tableId(table, catalog.defaultSchema);
  const candidates =
    kind === 'column'
      ? tables.flatMap((table) => table.columns.map((column) => `${idOf(table)}.${column.name}`))
      : catalog.tables.map(idOf);
  return new TernoError(error.code, `${message.replace(/\.$/, '')}.${name ? didYouMean(name, candidates) : ''}`);
}
