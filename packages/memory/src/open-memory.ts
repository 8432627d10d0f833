import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { projectOf, recordEvidence } from './files/evidence.js';
import { INDEX_FILE, TRASH_FOLDER } from './files/file-name.js';
import { listMemoryFiles } from './files/folder-changes.js';
import { memoryInput, memoryName, openInput, parseInput, searchInput } from './inputs.js';
import type { MemoryFolder } from './memory-folder.js';
import type { MemoryStore, OpenMemoryOptions } from './memory-store.js';

/** Opens a folder of Markdown memories. Until it has one, nothing is created and SQLite isn't loaded. */
export async function openMemory(options: OpenMemoryOptions): Promise<MemoryStore> {
  const given = parseInput(openInput, options, 'open the memory store');
  const dir = resolve(given.dir);
  const workdir = resolve(given.workdir ?? projectOf(dir) ?? '.');
  const warned = new Set<string>();
  const warn = (message: string): void => {
    if (!warned.has(message)) options.onNotice?.(message);
    warned.add(message);
  };
  let folder: Promise<MemoryFolder> | undefined;
  let closing: Promise<void> | undefined;
  const saving = new Set<Promise<unknown>>();

  const load = (): Promise<MemoryFolder> => {
    folder ??= import('./memory-folder.js').then(
      ({ MemoryFolder }) => new MemoryFolder({ dir, workdir, embedder: given.embedder, warn }),
    );
    return folder;
  };
  const isUsed = (): boolean =>
    [INDEX_FILE, TRASH_FOLDER].some((file) => existsSync(join(dir, file))) || listMemoryFiles(dir).length > 0;
  const guarded = async <Result>(work: () => Promise<Result>): Promise<Result> => {
    if (closing) throw new TernoError('closed', 'The memory store was closed. Open it again with openMemory.');
    try {
      return await work();
    } catch (cause) {
      if (cause instanceof TernoError) throw cause;
      const advice = 'Check that it is a folder that you may write to, on a disk with room.';
      throw new TernoError('storage', `Can't use the memories in ${dir}: ${messageOf(cause)}. ${advice}`, { cause });
    }
  };
  const ifUsed = <Result>(work: (opened: MemoryFolder) => Promise<Result>): Promise<Result | undefined> =>
    guarded(async () => (isUsed() ? work(await load()) : undefined));
  const nameOf = (name: string): string => parseInput(memoryName, name, 'use that name for a memory');
  const close = (): Promise<void> => {
    closing ??= Promise.allSettled(saving).then(async () => (await folder)?.close());
    return closing;
  };

  await ifUsed((opened) => opened.load()).catch(async (error: unknown) => {
    await close();
    throw error;
  });
  return {
    dir,
    workdir,
    save(memory) {
      const saved = guarded(async () => {
        const input = parseInput(memoryInput, memory, 'save the memory');
        const files = await Promise.all(input.files.map((file) => recordEvidence(file, { dir, workdir })));
        return (await load()).save({ ...input, files });
      }).finally(() => saving.delete(saved));
      saving.add(saved);
      return saved;
    },
    get: async (name) => (await ifUsed((opened) => opened.read(nameOf(name))))?.[0],
    list: async () => (await ifUsed((opened) => opened.read())) ?? [],
    async search(query, searchOptions = {}) {
      const input = parseInput(searchInput, { ...searchOptions, query }, 'search the memories');
      const { signal } = searchOptions;
      throwIfAborted(signal);
      const asks = input.k > 0 && query.trim() !== '';
      return (await ifUsed(async (opened) => (asks ? opened.search(query, { ...input, signal }) : []))) ?? [];
    },
    forget: async (name, { permanently = false } = {}) =>
      (await ifUsed((opened) => opened.forget(nameOf(name), permanently))) ?? false,
    restore: (name) => ifUsed((opened) => opened.restore(nameOf(name))),
    close,
    [Symbol.asyncDispose]: close,
  };
}
