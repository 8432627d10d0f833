import { TernoError } from '@terno/protocol';
import type { Catalog, Dialect, QueryLimits, Rows, TableSchema, Value } from '../engines/dialect.js';
import { sampleColumns } from '../engines/sample.js';
import { quoteTable, tableId } from '../engines/sql-text.js';
import { detectPersonal } from '../privacy/detect.js';
import { Relations, type Verdict } from '../privacy/relations.js';
import { type Shape, taintsOf } from '../privacy/shape.js';
import { CLEAN, PERSONAL, type Taint, worstOf } from '../privacy/taint.js';
import type { TokenStore } from '../privacy/token-store.js';
import { holdsToken } from '../privacy/token-text.js';
import { SUMMARY_VALUES } from '../privacy/trace-reshape.js';
import { checkReadOnly, type Statement } from '../sql/read-only.js';
import { loadTokenizer, refusal } from '../sql/tokens.js';
import { fold, isName, keyword } from '../sql/tree.js';
import { explain } from './errors.js';
import { type Hiding, hide } from './hide.js';
import { resolveParams } from './params.js';
import type { PersonalValues, QueryResult } from './query-result.js';

export interface GuardedOptions extends QueryLimits {
  params?: readonly Value[];
  /** Default: `masked`. */
  personal?: PersonalValues;
  /** Whose tokens these are. */
  user?: string;
  /** Refuses a statement that compares a personal column with a literal, as one that is to be stored must not. */
  forbidPersonalLiterals?: boolean;
}

export interface MaskingRules {
  /** False turns masking off. */
  enabled: boolean;
  /** What research found, or a person decided. */
  known(table: string, column: string): boolean | string | undefined;
}

const CATALOG_LIFE_MS = 60_000;
const DETECTION_ROWS = 300;
const VIEW_SAMPLE_MS = 5000;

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
    private readonly tokens?: TokenStore,
  ) {}

  async catalog(signal?: AbortSignal): Promise<Catalog> {
    return (await this.#current(signal)).relations.catalog;
  }

  async query(sql: string, limits: GuardedOptions): Promise<QueryResult> {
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

  async #query(sql: string, options: GuardedOptions, snapshot: Snapshot): Promise<QueryResult> {
    const { params: given, personal = 'masked', user, forbidPersonalLiterals, ...limits } = options;
    const tokens = this.tokens?.of(user);
    const { relations, unsafeFunctions } = snapshot;
    const { catalog, syntax, tokenize } = relations;
    const params = resolveParams(given, this.dialect, tokens);
    const statement = checkReadOnly(sql, { tokenize, syntax, unsafeFunctions, paramCount: params.length });
    if (holdsToken(statement.sql))
      throw refusal('a token stands for its value only as a parameter. Write $1 in its place, and pass it in params.');
    const tables = [...relations.mentionedIn(statement.tokens)];
    const seen = new Set<TableSchema>();
    const effect = statement.query && tables.map((table) => relations.effectOf(table, seen)).find(Boolean);
    if (effect) throw refusal(`${effect}, and the database is read-only. Query the tables themselves.`);
    const bound = params.flatMap((param) => (param.personal ? [param.value] : []));
    const values = statement.order.map((place) => params[place]?.value ?? null);
    const run = (touchesPersonal: boolean): Promise<Rows> =>
      this.dialect.query(statement.sql, values.length > 0 ? { ...limits, params: values } : limits).catch((error) => {
        throw explain(error, { statement, tables, catalog, touchesPersonal });
      });
    if (!this.masking.enabled) return { ...(await run(false)), masked: [] };
    if (!statement.query) return hide(await run(false), { taintAt: () => CLEAN, bound }, 'real');

    for (const table of tables) await this.#inspect(table, snapshot, limits);
    const verdict = this.#verdict(snapshot);
    const parameters = params.map((param) => (param.personal ? PERSONAL : CLEAN));
    const shape = relations.trace(statement.query, verdict, { parameters, forbidPersonalLiterals });
    const personalColumns = tables.flatMap((table) => relations.taintedColumns(table, verdict));
    const near = worstOf(personalColumns) | (bound.length > 0 ? PERSONAL : CLEAN);
    const planMayQuote = (): boolean =>
      syntax.plansQuoteValues &&
      near !== CLEAN &&
      (worstOf(shape.columns) !== CLEAN || mayReadPersonal(statement, tables, personalColumns));
    if (statement.explains && (bound.length > 0 || planMayQuote())) {
      throw refusal(
        'a plan can quote personal data. Explain the query on tables, and name its columns, none of them personal.',
      );
    }

    const result = await run(near !== CLEAN);
    const taintAt = statement.explains ? () => CLEAN : taintsIn(result, shape, near);
    return hide(result, { taintAt, bound }, personal, tokens);
  }

  /** A person's no is final. Otherwise the strictest finding holds, so that marking a password never shows it. */
  #verdict({ detected, relations }: Snapshot): Verdict {
    return (table, column) => {
      const known = this.masking.known(tableId(table, relations.catalog.defaultSchema), column);
      return known === false || known === 'secret' ? known : (detected.get(table)?.get(column) ?? known);
    };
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
    // A view may be slow, so it is sampled only if what it shows can't be traced to its tables.
    const isDefined = table.kind === 'view' && table.definition;
    const sample =
      !live || (isDefined && relations.isTraced(table))
        ? undefined
        : await sampleColumns(this.dialect, table, {
            ...own,
            maxRows: DETECTION_ROWS,
            ...(isDefined && { timeoutMs: VIEW_SAMPLE_MS }),
          }).catch((error) => (isDefined && error?.code === 'timeout' ? undefined : unlessUnreadable(error)));
    const kinds = detectPersonal(table, sample ?? []);
    detected.set(table, new Map(names.map((name, at) => [name, kinds[at]])));
  }
}

/** Each row of a summary is about one column, which its first value names. */
function taintsIn({ columns, rows }: Rows, shape: Shape, near: Taint): Hiding['taintAt'] {
  if (!shape.summarised) {
    const taints = taintsOf(shape, columns, near);
    return (_, at) => taints[at] ?? near;
  }
  const taints = taintsOf(
    shape.summarised,
    rows.map(([name]) => String(name)),
    near,
  );
  return (row, at) => (SUMMARY_VALUES.includes(columns[at] ?? '') ? (taints[row] ?? near) : CLEAN);
}

/** These planners read rows or statistics, and print the values, even of a column that only a condition names. */
function mayReadPersonal({ tokens }: Statement, tables: TableSchema[], personalColumns: { name: string }[]): boolean {
  const personal = new Set(personalColumns.map(({ name }) => fold(name)));
  const takesAll = (at: number): boolean =>
    keyword(tokens[at]) === '*'
      ? ['select', 'distinct', 'all', ',', '.'].includes(keyword(tokens[at - 1])) || keyword(tokens[at + 1]) === 'from'
      : ['natural', 'table', 'columns'].includes(keyword(tokens[at]));
  return (
    tables.some(({ kind }) => kind === 'view') ||
    tokens.some((token, at) => takesAll(at) || (isName(token) && personal.has(fold(token.text))))
  );
}
