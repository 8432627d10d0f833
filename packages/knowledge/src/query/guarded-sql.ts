import { TernoError } from '@terno/protocol';
import type { Catalog, Dialect, QueryLimits, Rows, TableSchema } from '../engines/dialect.js';
import { sampleColumns } from '../engines/sample.js';
import { quoteTable, tableId } from '../engines/sql-text.js';
import { didYouMean } from '../names.js';
import { detectPersonal } from '../privacy/detect.js';
import { MASK, redact } from '../privacy/patterns.js';
import { Relations, type Verdict } from '../privacy/relations.js';
import { CLEAN, maskedColumns, worstOf } from '../privacy/shape.js';
import { checkReadOnly, type Statement } from '../sql/read-only.js';
import { loadTokenizer, refusal } from '../sql/tokens.js';
import { fold, isName, keyword } from '../sql/tree.js';

export interface QueryResult extends Rows {
  /** The columns whose values were replaced, because they come from personal data. */
  masked: string[];
}

export interface MaskingRules {
  /** False turns masking off. */
  enabled: boolean;
  /** What research found, or a person decided. */
  known(table: string, column: string): boolean | string | undefined;
}

const CATALOG_LIFE_MS = 60_000;
const DETECTION_ROWS = 300;
/** Errors at run time that are known to quote no value. */
const HARMLESS_ERROR =
  /^(division by zero|(big|small)?int(eger)? (overflow|out of range)|malformed JSON|more than one row returned by a subquery used as an expression|Subquery returns more than 1 row)$/;
const MISSING_NAME =
  /(?:no such (column|table): "?|(column|relation) "?(?=.* does not exist)|Unknown (column) '|(column)(?: named)? "|(Table) ')([^"']+?)(?:["']| does not| - |$)/;

interface Snapshot {
  relations: Relations;
  unsafeFunctions: Set<string>;
  detected: Map<TableSchema, Map<string, string | undefined>>;
  readAt: number;
}

/** Runs other people's SQL: checks that it only reads, and masks personal data in what comes back. */
export class GuardedSql {
  #snapshot?: Snapshot;

  constructor(
    readonly dialect: Dialect,
    readonly masking: MaskingRules,
  ) {}

  async catalog(signal?: AbortSignal): Promise<Catalog> {
    return (await this.#current(signal)).relations.catalog;
  }

  async query(sql: string, limits: QueryLimits): Promise<QueryResult> {
    const startedAt = Date.now();
    const snapshot = await this.#current(limits.signal);
    try {
      return await this.#query(sql, limits, snapshot);
    } catch (error) {
      // The table or column may be newer than our catalog.
      if (!(error instanceof TernoError) || error.code !== 'unknown_table' || snapshot.readAt >= startedAt) throw error;
      this.#snapshot = undefined;
      return this.#query(sql, limits, await this.#current(limits.signal));
    }
  }

  async #current(signal?: AbortSignal): Promise<Snapshot> {
    if (this.#snapshot && Date.now() - this.#snapshot.readAt < CATALOG_LIFE_MS) return this.#snapshot;
    const { syntax } = this.dialect;
    const [catalog, tokenize] = await Promise.all([this.dialect.readCatalog({ signal }), loadTokenizer(syntax)]);
    this.#snapshot = {
      relations: new Relations(catalog, syntax, tokenize),
      unsafeFunctions: new Set(catalog.unsafeFunctions.map(fold)),
      detected: new Map(),
      readAt: Date.now(),
    };
    return this.#snapshot;
  }

  async #query(sql: string, limits: QueryLimits, snapshot: Snapshot): Promise<QueryResult> {
    const { relations, unsafeFunctions } = snapshot;
    const { catalog, syntax, tokenize } = relations;
    const statement = checkReadOnly(sql, { tokenize, syntax, unsafeFunctions });
    const tables = [...relations.mentionedIn(statement.tokens)];
    const run = (touchesPersonal: boolean): Promise<Rows> =>
      this.dialect.query(statement.sql, limits).catch((error) => {
        throw explain(error, { statement, tables, catalog, touchesPersonal });
      });
    if (!this.masking.enabled || !statement.query) return { ...(await run(false)), masked: [] };

    for (const table of tables) await this.#inspect(table, snapshot, limits);
    const verdict: Verdict = (table, column) =>
      this.masking.known(tableId(table, catalog.defaultSchema), column) ?? snapshot.detected.get(table)?.get(column);
    const shape = relations.trace(statement.query, verdict);
    const personalColumns = tables.flatMap((table) => relations.personalColumns(table, verdict));
    const touchesPersonal = personalColumns.length > 0;
    if (
      statement.explains &&
      syntax.plansQuoteValues &&
      touchesPersonal &&
      (worstOf(shape.columns) !== CLEAN || mayReadPersonal(statement, tables, personalColumns))
    ) {
      throw refusal(
        'a plan can quote personal data. Explain the query on tables, and name its columns, none of them personal.',
      );
    }

    const result = await run(touchesPersonal);
    const hidden = statement.explains ? [] : maskedColumns(shape, result.columns, touchesPersonal);
    const rows = result.rows.map((row) =>
      row.map((value, at) => (hidden[at] && value !== null ? MASK : typeof value === 'string' ? redact(value) : value)),
    );
    return { ...result, rows, masked: result.columns.filter((_, at) => hidden[at]) };
  }

  /** Looks for personal data now, since research may be old or missing, and makes sure that no column is unknown. */
  async #inspect(table: TableSchema, { detected, relations }: Snapshot, limits: QueryLimits): Promise<void> {
    const unlessUnreadable = (error: unknown): undefined => {
      if (!(error instanceof TernoError) || !['invalid_sql', 'query_failed'].includes(error.code)) throw error;
    };
    const own = { ...limits, timeoutMs: Math.max(limits.timeoutMs, 10_000) };
    const live = await this.dialect
      .query(`SELECT * FROM ${quoteTable(table, this.dialect.syntax)} LIMIT 0`, own)
      .catch(unlessUnreadable);
    const names = table.columns.map(({ name }) => name);
    if (live && live.columns.join('\0') !== names.filter((name) => live.columns.includes(name)).join('\0')) {
      throw new TernoError('unknown_table', `The columns of ${table.name} have just changed. Try again.`);
    }
    if (live && live.columns.length < names.length) relations.partlyHidden.add(table);
    if (detected.has(table)) return;
    // A view may be slow, and what it shows is followed from its tables.
    const skip = !live || (table.kind === 'view' && table.definition);
    const sample = skip
      ? undefined
      : await sampleColumns(this.dialect, table, { ...own, maxRows: DETECTION_ROWS }).catch(unlessUnreadable);
    const kinds = table.columns.map((column, at) =>
      detectPersonal(table.name, column, sample?.map((row) => row[at] ?? null) ?? []),
    );
    detected.set(table, new Map(names.map((name, at) => [name, kinds[at]])));
  }
}

/** These planners read rows or statistics, and print the values, even of a column that only a condition names. */
function mayReadPersonal({ tokens }: Statement, tables: TableSchema[], personalColumns: string[]): boolean {
  const personal = new Set(personalColumns.map(fold));
  const takesAll = (at: number): boolean =>
    keyword(tokens[at]) === '*'
      ? ['select', 'distinct', 'all', ',', '.'].includes(keyword(tokens[at - 1])) || keyword(tokens[at + 1]) === 'from'
      : ['natural', 'table', 'columns'].includes(keyword(tokens[at]));
  return (
    tables.some(({ kind }) => kind === 'view') ||
    tokens.some((token, at) => takesAll(at) || (isName(token) && personal.has(fold(token.text))))
  );
}

/** Adds the nearest real name to an engine's error, and keeps personal values out of it. */
function explain(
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
    return new TernoError(
      error.code,
      'The query failed while it ran. The reason is withheld, since it may quote personal data. Check casts and function arguments.',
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
