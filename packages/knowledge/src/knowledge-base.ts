import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { abortable, throwIfAborted } from '@terno/internal/abort';
import { loadSqliteDriver } from '@terno/internal/database/sqlite';
import type { Scored } from '@terno/internal/ranking/fusion';
import type { VectorIndex } from '@terno/internal/ranking/vectors';
import { messageOf } from '@terno/internal/text';
import { checkUser } from '@terno/internal/users/identity';
import { type Embedder, TernoError } from '@terno/protocol';
import pLimit from 'p-limit';
import { assembleContents, type Contents, type Example, learnedIn, type TableKnowledge } from './base/contents.js';
import { Folder } from './base/folder.js';
import { type Learning, type Lesson, Revision } from './base/lessons.js';
import { createFolder, requireSameDatabase } from './base/open.js';
import { plainSql } from './base/plain-words.js';
import { type KnowledgeStore, openKnowledgeStore } from './base/store.js';
import { refuseUnmaskingElsewhere } from './base/unmasking.js';
import { UserLessons, withLessons } from './base/user-lessons.js';
import { structureOf } from './crawl/crawl.js';
import type { Syntax, Value } from './engines/dialect.js';
import { type DatabaseOptions, dialectFor } from './engines/open-dialect.js';
import type { Chart } from './export/chart.js';
import { type Exported, exportFile } from './export/export-file.js';
import { declaredJoins } from './joins/keys.js';
import { connectTables } from './joins/paths.js';
import type { Relationship } from './joins/relationship.js';
import { limitOf } from './limits.js';
import { didYouMean } from './names.js';
import { TokenStore } from './privacy/token-store.js';
import { expandTokens } from './privacy/token-text.js';
import { fingerprintsOf } from './query/fingerprints.js';
import { GuardedSql } from './query/guarded-sql.js';
import { maskingRules } from './query/masking-rules.js';
import type { PersonalValues, QueryResult } from './query/query-result.js';
import { type SearchHit, TableSearch } from './search/table-search.js';
import { findValues } from './search/values.js';
import { embedTables } from './search/vectors.js';

export interface QueryOptions {
  /** Default: 1,000. At most 1,000,000. */
  maxRows?: number;
  /** Default: 30,000. */
  timeoutMs?: number;
  /** The values of `$1`, `$2`, ... A token stands for its value. */
  params?: readonly Value[];
  /** What a personal value comes back as: `[masked]` (the default), a token, or itself. A secret is always masked. */
  personal?: PersonalValues;
  signal?: AbortSignal;
}

export interface ExportOptions extends Pick<QueryOptions, 'params' | 'timeoutMs' | 'signal'> {
  /** For a path that ends in `.svg`. */
  chart?: Chart;
}

export interface KnowledgeOptions extends DatabaseOptions, Pick<QueryOptions, 'maxRows' | 'timeoutMs'> {
  /** Default: `.terno/knowledge`. */
  dir?: string;
  embedder?: Embedder;
  /** Whether query results hide personal data. Default: true. */
  maskPersonalData?: boolean;
  /** The key under which tokens' values are saved. It is made when first needed. Default: `~/.terno/token.key`. */
  keyFile?: string;
  /** Told of what doesn't stop the work, such as an embedder that is down. */
  onNotice?(message: string): void;
}

interface Cancellable {
  signal?: AbortSignal;
}

/** Follows edits to the Markdown, and later research, while it is open. With no research yet, it knows the schema. */
export interface KnowledgeBase extends AsyncDisposable {
  readonly syntax: Syntax;
  readonly masksPersonalData: boolean;
  /** Tables, best first. `k` defaults to 10. */
  search(question: string, options?: Cancellable & { k?: number }): Promise<SearchHit[]>;
  /** The organisation's brief, and the glossary entries and verified examples that bear on a question. */
  background(
    question: string,
    options?: Cancellable,
  ): Promise<{ brief: string; glossary: string[]; examples: Example[] }>;
  tables(options?: Cancellable): Promise<TableKnowledge[]>;
  /** For an unknown table, the error names the nearest. */
  describe(table: string, options?: Cancellable): Promise<TableKnowledge>;
  /** The joins to use. */
  relationships(options?: Cancellable): Promise<Relationship[]>;
  /** Joins that the evidence doesn't settle, for a person to confirm or reject. */
  guesses(options?: Cancellable): Promise<Relationship[]>;
  /** The joins that connect these tables, through others where needed. Where two tables join in several ways, all. */
  joinPath(tables: readonly string[], options?: Cancellable): Promise<Relationship[]>;
  /** Read-only. A refusal throws, with the code `sql_refused`. */
  query(sql: string, options?: QueryOptions): Promise<QueryResult>;
  /** The tables and columns that a query names, each with its type or definition as it is now. */
  fingerprints(sql: string, options?: Cancellable): Promise<Record<string, string>>;
  /** Puts the real values in place of tokens, except inside links. Show the result to people only, never to a model. */
  reveal(text: string): string;
  /** Writes a query's real rows as `.csv` or `.xlsx`, or draws them as `.svg`. It never replaces a file. */
  export(sql: string, path: string, options?: ExportOptions): Promise<Exported>;
  /** Records what a person corrected or confirmed, and withdraws what it contradicts. A `dryRun` only says what would change. */
  learn(lesson: Lesson, options?: Cancellable & { dryRun?: boolean }): Promise<Learning>;
  /** The same, with tokens and lessons that are this user's alone. It closes with this one. */
  forUser(user: string | undefined): KnowledgeBase;
  close(): Promise<void>;
}

interface Loaded {
  contents: Contents;
  assemble(folder: Folder): Contents;
  search?: TableSearch;
  vectors?: Promise<VectorIndex<string> | undefined>;
}

const MAX_ROWS = 1_000_000;
const NEAREST = 100;
const MAX_TAUGHT = 16;

/** Writes nothing until there is research, and connects to a server only when it must. */
export async function openKnowledge(options: KnowledgeOptions): Promise<KnowledgeBase> {
  const maxRows = limitOf('maxRows', options.maxRows, 1000, MAX_ROWS);
  const timeoutMs = limitOf('timeoutMs', options.timeoutMs, 30_000);
  const folder = new Folder(options);
  const Database = await loadSqliteDriver();
  const dialect = await dialectFor(options);
  for (const note of dialect.notes ?? []) options.onNotice?.(note);
  const closing = new AbortController();
  let store: KnowledgeStore | undefined;
  let current: { signature: string; catalog?: unknown; loaded: Loaded } | undefined;
  /** The contents as the latest users who have taught something see them, by their lessons. */
  const taught = new Map<string, { shared: Loaded; loaded: Loaded }>();
  let opening: Promise<void> | undefined;
  const inTurn = pLimit(1);
  const tokens = new TokenStore({
    path: folder.tokensPath,
    keyFile: options.keyFile ?? join(homedir(), '.terno', 'token.key'),
    Database,
    prepare: () => createFolder(folder),
    onNotice: options.onNotice,
  });
  const guarded = new GuardedSql(
    dialect,
    maskingRules(() => current?.loaded.contents, options.maskPersonalData !== false),
    tokens,
  );

  const openIfThere = async (): Promise<void> => {
    if (store || !existsSync(folder.storePath)) return;
    const opened = await openKnowledgeStore(folder.storePath);
    try {
      await requireSameDatabase(opened, folder, dialect, () => guarded.catalog());
      if (guarded.masking.enabled) refuseUnmaskingElsewhere(opened, folder, dialect);
      throwIfAborted(closing.signal);
      store = opened;
    } catch (error) {
      opened.close();
      throw error;
    }
  };

  const load = async (signal?: AbortSignal): Promise<Loaded> => {
    const requireOpen = (): void => {
      if (closing.signal.aborted) throw new TernoError('closed', 'The knowledge base was closed. Open it again.');
      throwIfAborted(signal);
    };
    requireOpen();
    opening ??= openIfThere().finally(() => {
      opening = undefined;
    });
    await opening;
    const found = store?.read('database') === undefined ? undefined : store;
    const catalog = found ? undefined : await guarded.catalog(signal);
    requireOpen();
    const signature = `${found?.version()} ${folder.signature()}`;
    if (current?.signature === signature && current.catalog === catalog) return current.loaded;
    const facts = found?.tables() ?? catalog?.tables.map((table) => structureOf(table, catalog.defaultSchema)) ?? [];
    const joins = found?.read('relationships') ?? declaredJoins(new Map(facts.map((table) => [table.table, table])));
    const learned = learnedIn(found);
    const assemble = (files: Folder): Contents => assembleContents(facts, joins, files, learned);
    const contents = assemble(folder);
    if (found && guarded.masking.enabled) refuseUnmaskingElsewhere(found, folder, dialect);
    for (const problem of contents.problems) options.onNotice?.(problem);
    current?.loaded.search?.close();
    current = { signature, catalog, loaded: { contents, assemble } };
    return current.loaded;
  };

  const loadFor = async (user: string | undefined, signal?: AbortSignal): Promise<Loaded> => {
    const lessons = user === undefined ? [] : await new UserLessons(folder, user).read();
    const shared = await load(signal);
    if (lessons.length === 0) return shared;
    const key = JSON.stringify(lessons);
    const kept = taught.get(key);
    if (kept?.shared === shared) return kept.loaded;
    const loaded = { contents: withLessons(folder, lessons, { ...shared, find }).contents, assemble: shared.assemble };
    for (const [other, each] of taught) {
      if (each.shared === shared && taught.size < MAX_TAUGHT) continue;
      each.loaded.search?.close();
      taught.delete(other);
    }
    taught.set(key, { shared, loaded });
    return loaded;
  };

  const searchIn = async (question: string, user: string | undefined, signal?: AbortSignal): Promise<TableSearch> => {
    if (typeof question !== 'string') throw new TernoError('invalid_input', 'Pass the question as a string.');
    const loaded = await loadFor(user, signal);
    loaded.search ??= new TableSearch(Database, loaded.contents);
    return loaded.search;
  };

  const nearest = async (question: string, signal?: AbortSignal): Promise<Scored<string>[]> => {
    const { embedder } = options;
    if (!embedder || typeof question !== 'string' || !question.trim()) return [];
    const loaded = await load(signal);
    if (!store) return [];
    try {
      loaded.vectors ??= embedTables(loaded.contents.tables.values(), embedder, store, closing.signal);
      const [index, [vector]] = await abortable(
        Promise.all([loaded.vectors, embedder.embed([question], { signal })]),
        signal,
      );
      return index && vector ? index.nearest(vector, NEAREST) : [];
    } catch (error) {
      throwIfAborted(signal);
      loaded.vectors = undefined;
      options.onNotice?.(`Searching by keywords alone, since the embedder failed: ${messageOf(error)}`);
      return [];
    }
  };

  const find = ({ tables }: Contents, name: string): TableKnowledge => {
    const plain = String(name).replace(/["`]/g, '').toLowerCase();
    const isIt = ({ table, schema, name: bare }: TableKnowledge): boolean =>
      [table, `${schema}.${bare}`].some((id) => id.toLowerCase() === plain);
    const table = tables.get(name) ?? [...tables.values()].find(isIt);
    if (table) return table;
    throw new TernoError('unknown_table', `There is no such table: ${name}.${didYouMean(String(name), tables.keys())}`);
  };

  const query = async (sql: string, user: string | undefined, given: QueryOptions = {}): Promise<QueryResult> => {
    const { params, personal = 'masked', signal } = given;
    if (!['masked', 'tokens', 'real'].includes(personal))
      throw new TernoError('invalid_input', `personal must be masked, tokens or real, not ${String(personal)}.`);
    const limits = {
      maxRows: limitOf('maxRows', given.maxRows, maxRows, MAX_ROWS),
      timeoutMs: limitOf('timeoutMs', given.timeoutMs, timeoutMs),
    };
    await load(signal);
    return guarded.query(sql, { ...limits, params, personal, user, signal });
  };

  const learn = async (
    lesson: Lesson,
    user: string | undefined,
    dryRun: boolean,
    signal?: AbortSignal,
  ): Promise<Learning> => {
    const shared = await load(signal);
    const sql = lesson.example && plainSql(lesson.example.sql);
    if (sql !== undefined) await guarded.query(sql, { maxRows: 1, timeoutMs, signal, forbidPersonalLiterals: true });
    const own = user === undefined ? undefined : new UserLessons(folder, user);
    const earlier = (await own?.read()) ?? [];
    const { draft = folder, contents = shared.contents } = own ? withLessons(folder, earlier, { ...shared, find }) : {};
    const revision = new Revision(draft, contents, (name) => find(contents, name));
    revision.apply(lesson);
    if (!dryRun) await createFolder(folder).then(() => (own ? own.write([...earlier, lesson]) : revision.save()));
    return { ...revision.learning, dir: own?.dir ?? folder.path };
  };

  let closed: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing.abort();
    closed ??= dialect.close().finally(() => {
      for (const each of [current, ...taught.values()]) each?.loaded.search?.close();
      store?.close();
      return tokens.close();
    });
    return closed;
  };
  await openIfThere().catch(async (error) => {
    await close();
    throw error;
  });

  const forUser = (user: string | undefined): KnowledgeBase => {
    checkUser(user);
    const end = user === undefined ? close : async () => {};
    const reveal = (text: string): string => expandTokens(text, (id) => tokens.lookUp(id, user)?.toString());
    return {
      syntax: dialect.syntax,
      masksPersonalData: guarded.masking.enabled,
      async search(question, { k, signal } = {}) {
        const count = limitOf('k', k, 10);
        const near = await nearest(question, signal);
        const search = await searchIn(question, user, signal);
        const isShown = ({ table, column }: { table: string; column: string }): boolean =>
          search.contents.tables
            .get(table)
            ?.columns.some(
              ({ name, personal, profile }) => name === column && profile && !profile.withheld && !personal,
            ) ?? false;
        const values = findValues(question, (phrase) => store?.valuesLike(phrase).filter(isShown) ?? []);
        return search.rank(question, count, { values, nearest: near });
      },
      async background(question, { signal } = {}) {
        const search = await searchIn(question, user, signal);
        return {
          brief: search.contents.brief,
          glossary: search.glossary(question).slice(0, 8),
          examples: search.examples(question),
        };
      },
      tables: async ({ signal } = {}) => structuredClone([...(await loadFor(user, signal)).contents.tables.values()]),
      describe: async (table, { signal } = {}) => structuredClone(find((await loadFor(user, signal)).contents, table)),
      relationships: async ({ signal } = {}) => structuredClone((await loadFor(user, signal)).contents.relationships),
      guesses: async ({ signal } = {}) => structuredClone((await loadFor(user, signal)).contents.guesses),
      async joinPath(tables, { signal } = {}) {
        const { contents } = await loadFor(user, signal);
        const names = tables.map((name) => find(contents, name).table);
        return structuredClone(connectTables(names, (name) => contents.tables.get(name)?.joins ?? []));
      },
      query: (sql, given) => query(sql, user, given),
      fingerprints: (sql, given) => fingerprintsOf(guarded.dialect, sql, given?.signal),
      reveal,
      export: (sql, path, { chart, ...given } = {}) =>
        exportFile(
          resolve(options.workdir ?? '.', path),
          chart && { ...chart, title: chart.title && reveal(chart.title) },
          (most) => query(sql, user, { ...given, maxRows: most, personal: 'real' }),
        ),
      learn(lesson, { dryRun = false, signal } = {}) {
        // One at a time, since each reads the files that the last one wrote.
        return inTurn(() => learn(lesson, user, dryRun, signal));
      },
      forUser,
      close: end,
      [Symbol.asyncDispose]: end,
    };
  };
  return forUser(undefined);
}
