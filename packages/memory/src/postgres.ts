import { resolve } from 'node:path';
import { PostgresStore } from '@terno/internal/database/postgres';
import type { Pool } from 'pg';
import { checkedStore, warnOnce } from './checked-store.js';
import { DatabaseMemories } from './database/memories.js';
import { FORMAT, MemoryRows, TABLE } from './database/rows.js';
import { openInput, parseInput } from './inputs.js';
import type { MemoryStore, OpenMemoryOptions } from './memory-store.js';

export type PostgresMemoryOptions = ({ url: string } | { pool: Pool }) & Omit<OpenMemoryOptions, 'dir'>;

/** Memories that many machines share. It creates its table on first use. A `pool` stays yours to close. */
export function postgresMemory(options: PostgresMemoryOptions): MemoryStore {
  const store = new PostgresStore(options, FORMAT);
  const given = parseInput(openInput.omit({ dir: true }), options, 'open the memory store');
  const workdir = resolve(given.workdir ?? '.');
  const shared = { base: workdir, embedder: given.embedder, warn: warnOnce(options.onNotice) };
  return checkedStore({
    workdir,
    project: workdir,
    dirOf: () => TABLE,
    open: (user) => new DatabaseMemories(new MemoryRows(store, user), shared),
    close: () => store.close(),
  });
}
