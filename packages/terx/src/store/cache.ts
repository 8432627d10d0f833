import { createHash, createHmac, randomBytes } from 'node:crypto';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { lacksOrigin } from '../workflow/actions.js';
import { parseInput } from '../workflow/contract.js';
import { type AuditRecord, type AuditVerdict, appendAudit, readAudit, verifyAudit } from './audit.js';
import { type CacheEntry, type DigestKey, entrySchema, keySchema, type ReplayStore } from './store.js';

export const DEFAULT_CACHE_PATH = '.terx/cache.db';
const EXPORT_VERSION = 2;

export interface ReplayCacheOptions {
  /** A SQLite file, or `:memory:`. Default: `.terx/cache.db`. */
  path?: string;
  /** Another store, in place of the file. The cache closes it. */
  store?: ReplayStore;
  /** Mixed into every digest and never stored, so that a copy of the cache can't be used to guess scopes. */
  secret?: string;
}

/** Every part that is given must match. */
export interface EntryFilter {
  /** An id, or at least its first 6 characters. */
  id?: string;
  task?: string;
  scopeId?: string;
  /** A host, with or without its port, that the workflow starts or acts on. */
  domain?: string;
  expired?: boolean;
}

export interface CacheStats {
  entries: number;
  expired: number;
  hits: number;
  auditRecords: number;
}

/** A key of the cache, ready to use. */
export interface Digester {
  keyId: string;
  digest(purpose: string, value: unknown): string;
}

export interface OpenCache {
  store: ReplayStore;
  digesters: [Digester, ...Digester[]];
  /** For each origin, who this cache's runs last signed in as. It stays in memory. */
  signIns: Map<string, string>;
}

const filterSchema = z.strictObject({
  id: z.string().min(6).optional(),
  task: z.string().optional(),
  scopeId: z.string().optional(),
  domain: z.string().optional(),
  expired: z.boolean().optional(),
});
const exportSchema = z
  .strictObject({
    format: z.literal('terx-cache'),
    version: z.literal([1, EXPORT_VERSION]),
    keys: z.array(keySchema.refine(({ id, key }) => id === idOf(key), 'the id is not that of the key')).max(1000),
    entries: z.array(
      entrySchema.refine(({ steps }) => !steps.some(lacksOrigin), 'each step on a page needs its origin'),
    ),
  })
  .refine(
    ({ keys, entries }) => entries.every(({ keyId }) => keys.some(({ id }) => id === keyId)),
    'an entry names a key that is not there',
  );

function idOf(key: string): string {
  return createHash('sha256').update(key).digest('hex').slice(0, 16);
}

function newKey(): DigestKey {
  const key = randomBytes(32).toString('hex');
  return { id: idOf(key), key };
}

function actsOn(entry: CacheEntry, domain: string): boolean {
  const origins = [
    entry.origin,
    ...entry.steps.map((step) => (step.action === 'navigate' ? step.url : step.origin) ?? ''),
  ];
  return origins.some((each) => URL.canParse(each) && [new URL(each).host, new URL(each).hostname].includes(domain));
}

export function isExpired(entry: CacheEntry): boolean {
  return Date.parse(entry.expiresAt) <= Date.now();
}

/** The side of a cache that runs use, and that is no part of the public API. Its own key's digester comes first. */
export const OPEN = Symbol.for('terno.terx.open-cache');

/** Recorded workflows and the audit log. The store opens on first use, and is safe to share among processes. */
export class ReplayCache {
  readonly #options: ReplayCacheOptions;
  #store: Promise<ReplayStore> | undefined;
  #closed = false;
  readonly #signIns = new Map<string, string>();

  constructor(options: ReplayCacheOptions = {}) {
    const schema = z.strictObject({
      path: z.string().min(1),
      store: z.custom<ReplayStore>(),
      secret: z.string().min(1),
    });
    this.#options = parseInput(schema.partial(), options, 'cache options');
  }

  async list(filter: EntryFilter = {}): Promise<CacheEntry[]> {
    const { id, task, scopeId, domain, expired } = parseInput(filterSchema, filter, 'filter');
    const { store, digesters } = await this[OPEN]();
    const scopes = digesters.map(({ digest }) => digest('scope', scopeId));
    return (await store.list()).filter(
      (entry) =>
        entry.id.startsWith(id ?? '') &&
        entry.task === (task ?? entry.task) &&
        (scopeId === undefined || scopes.includes(entry.scopeHash)) &&
        (domain === undefined || actsOn(entry, domain)) &&
        (expired === undefined || isExpired(entry) === expired),
    );
  }

  /** Removes the entries that match, or with `'all'` every entry. Returns how many. The audit log stays. */
  async invalidate(filter: EntryFilter | 'all'): Promise<number> {
    if (filter !== 'all' && Object.values(filter ?? {}).every((value) => value === undefined)) {
      throw new TernoError(
        'invalid_input',
        "Say which entries to remove: by id, task, scopeId, domain or expired, or pass 'all'.",
      );
    }
    const entries = await this.list(filter === 'all' ? {} : filter);
    const { store } = await this[OPEN]();
    const count = await store.remove(entries.map(({ id }) => id));
    await appendAudit(store, { type: 'invalidate', count });
    return count;
  }

  async stats(): Promise<CacheStats> {
    const { store } = await this[OPEN]();
    const entries = await store.list();
    return {
      entries: entries.length,
      expired: entries.filter(isExpired).length,
      hits: entries.reduce((sum, { hits }) => sum + hits, 0),
      auditRecords: (await store.auditHead())?.sequence ?? 0,
    };
  }

  /** Readable JSON, with the keys that another cache needs to find the entries. */
  async export(filter: EntryFilter = {}): Promise<string> {
    const entries = await this.list(filter);
    const { store } = await this[OPEN]();
    const keys = (await store.keys(newKey())).filter(({ id }) => entries.some(({ keyId }) => keyId === id));
    return `${JSON.stringify({ format: 'terx-cache', version: EXPORT_VERSION, keys, entries }, undefined, 2)}\n`;
  }

  /** Adds what `export` wrote: all of it or, if any is invalid, none. Returns how many entries. */
  async import(json: string): Promise<number> {
    let value: unknown;
    try {
      value = JSON.parse(json.replace(/^\ufeff/, ''));
    } catch (cause) {
      throw new TernoError('invalid_input', `Not JSON (${messageOf(cause)}). Import what "export" wrote.`, { cause });
    }
    const { version } = (value ?? {}) as { version?: unknown };
    if (typeof version === 'number' && version > EXPORT_VERSION) {
      throw new TernoError(
        'unsupported_version',
        `This export has format ${version}; this release reads up to ${EXPORT_VERSION}. Upgrade Terno.`,
      );
    }
    const { keys, entries } = parseInput(exportSchema, value, 'cache export');
    const { store } = await this[OPEN]();
    await store.put(entries, { keys });
    await appendAudit(store, { type: 'import', count: entries.length });
    return entries.length;
  }

  /** The latest records, oldest first. */
  async audit({ limit = 100 }: { limit?: number } = {}): Promise<AuditRecord[]> {
    return readAudit((await this[OPEN]()).store, parseInput(z.int().positive(), limit, 'limit'));
  }

  async verifyAudit(): Promise<AuditVerdict> {
    return verifyAudit((await this[OPEN]()).store);
  }

  async close(): Promise<void> {
    if (this.#closed) return;
    this.#closed = true;
    await ((await this.#store?.catch(() => undefined)) ?? this.#options.store)?.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** @internal */
  async [OPEN](): Promise<OpenCache> {
    if (this.#closed) throw new TernoError('closed', 'This ReplayCache is closed. Make a new one.');
    this.#store ??= this.#openStore();
    const store = await this.#store.catch((error: unknown) => {
      this.#store = undefined;
      throw error;
    });
    const digesters = (await store.keys(newKey())).map(
      ({ id, key }): Digester => ({
        keyId: id,
        digest: (purpose, value) =>
          createHmac('sha256', key + (this.#options.secret ?? ''))
            .update(JSON.stringify([purpose, value]))
            .digest('hex'),
      }),
    );
    return { store, digesters: digesters as [Digester, ...Digester[]], signIns: this.#signIns };
  }

  async #openStore(): Promise<ReplayStore> {
    const { store, path = DEFAULT_CACHE_PATH } = this.#options;
    return store ?? (await import('./sqlite-store.js')).openSqliteStore(path);
  }
}
