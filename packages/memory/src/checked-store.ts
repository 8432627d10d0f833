import { throwIfAborted } from '@terno/internal/abort';
import { checkUser } from '@terno/internal/users/identity';
import { UserPool } from '@terno/internal/users/user-pool';
import { TernoError } from '@terno/protocol';
import { recordEvidence } from './files/evidence.js';
import type { MemoryRecord } from './files/memory-file.js';
import { memoryInput, memoryName, parseInput, searchInput } from './inputs.js';
import type { Memory, MemoryHit, MemorySearchOptions, MemoryStore, MemoryType } from './memory-store.js';

/** An open index holds files and about a megabyte, and opens again in a few milliseconds. */
const USER_LIMITS = { idleMs: 60_000, maxOpen: 32 };

/** One user's memories, wherever they are kept. Its input is already checked. */
export interface Backend {
  save(record: MemoryRecord): Promise<Memory>;
  restore(name: string): Promise<Memory | undefined>;
  forget(name: string, permanently: boolean): Promise<boolean>;
  read(name?: string, type?: MemoryType): Promise<Memory[]>;
  search(query: string, options: MemorySearchOptions & { k: number }): Promise<MemoryHit[]>;
  close(): Promise<void>;
}

export interface Place {
  workdir: string;
  /** Files inside it are recorded by relative paths. */
  project: string | undefined;
  dirOf(user: string | undefined): string;
  open(user: string | undefined): Backend;
  /** Runs once every backend has closed. */
  close?(): Promise<void>;
}

/** Checks input, and gives each user a backend of their own for as long as they use it. */
export function checkedStore(place: Place): MemoryStore {
  const { workdir } = place;
  const own = place.open(undefined);
  const users = new UserPool<Backend>({ ...USER_LIMITS, open: place.open, close: (backend) => backend.close() });
  const saving = new Set<Promise<unknown>>();
  let closing: Promise<void> | undefined;
  const close = (): Promise<void> => {
    closing ??= Promise.allSettled(saving).then(async () => {
      await Promise.all([own.close(), users.close()]);
      await place.close?.();
    });
    return closing;
  };
  const requireOpen = (): void => {
    if (closing) throw new TernoError('closed', 'The memory store was closed. Open it again.');
  };
  const nameOf = (name: string): string => parseInput(memoryName, name, 'use that name for a memory');

  const storeOf = (user: string | undefined): MemoryStore => {
    checkUser(user);
    const reach = <Result>(work: (backend: Backend) => Promise<Result>): Promise<Result> =>
      user === undefined ? work(own) : users.use(user, work);
    const use = async <Result>(work: (backend: Backend) => Promise<Result>): Promise<Result> => {
      requireOpen();
      return reach(work);
    };
    const end = user === undefined ? close : async () => {};
    return {
      dir: place.dirOf(user),
      workdir,
      save(memory) {
        const saved = (async () => {
          requireOpen();
          const input = parseInput(memoryInput, memory, 'save the memory');
          const files = await Promise.all(input.files.map((file) => recordEvidence(file, place)));
          return reach((backend) => backend.save({ ...input, files }));
        })().finally(() => saving.delete(saved));
        saving.add(saved);
        return saved;
      },
      get: async (name) => (await use((backend) => backend.read(nameOf(name))))[0],
      list: ({ type } = {}) => use((backend) => backend.read(undefined, type)),
      async search(query, options = {}) {
        const input = parseInput(searchInput, { ...options, query }, 'search the memories');
        const { signal } = options;
        throwIfAborted(signal);
        const asks = input.k > 0 && query.trim() !== '';
        return use(async (backend) => (asks ? backend.search(query, { ...input, signal }) : []));
      },
      forget: (name, { permanently = false } = {}) => use((backend) => backend.forget(nameOf(name), permanently)),
      restore: (name) => use((backend) => backend.restore(nameOf(name))),
      forUser: storeOf,
      close: end,
      [Symbol.asyncDispose]: end,
    };
  };
  return storeOf(undefined);
}

/** Passes each message on once. */
export function warnOnce(onNotice: ((message: string) => void) | undefined): (message: string) => void {
  const warned = new Set<string>();
  return (message) => {
    if (!warned.has(message)) onNotice?.(message);
    warned.add(message);
  };
}
