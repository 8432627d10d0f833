import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { createUsersFolder, userFolder } from '@terno/internal/state/user-folder';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { type Backend, checkedStore, warnOnce } from './checked-store.js';
import { projectOf } from './files/evidence.js';
import { INDEX_FILE, TRASH_FOLDER } from './files/file-name.js';
import { listMemoryFiles } from './files/folder-changes.js';
import { openInput, parseInput } from './inputs.js';
import type { FolderOptions, MemoryFolder } from './memory-folder.js';
import type { MemoryStore, OpenMemoryOptions } from './memory-store.js';

/** Opens a folder of Markdown memories. Until it has one, nothing is created and SQLite isn't loaded. */
export async function openMemory(options: OpenMemoryOptions): Promise<MemoryStore> {
  const given = parseInput(openInput, options, 'open the memory store');
  const dir = resolve(given.dir);
  const project = projectOf(dir);
  const workdir = resolve(given.workdir ?? project ?? '.');
  const shared = { base: project ?? workdir, embedder: given.embedder, warn: warnOnce(options.onNotice) };
  const makeRoomForUsers = async (): Promise<void> => {
    if (!existsSync(dir)) await createStateFolder(dir);
    await createUsersFolder(dir);
  };
  const own = lazyFolder({ ...shared, dir });
  await own.load().catch(async (error: unknown) => {
    await own.close();
    throw error;
  });
  return checkedStore({
    workdir,
    project,
    dirOf: (user) => userFolder(dir, user),
    open: (user) =>
      user === undefined ? own : lazyFolder({ ...shared, dir: userFolder(dir, user) }, makeRoomForUsers),
  });
}

function lazyFolder(options: FolderOptions, beforeSave?: () => Promise<void>): Backend & { load(): Promise<void> } {
  const { dir } = options;
  let folder: Promise<MemoryFolder> | undefined;
  const open = (): Promise<MemoryFolder> => {
    folder ??= import('./memory-folder.js').then(({ MemoryFolder }) => new MemoryFolder(options));
    return folder;
  };
  const isUsed = (): boolean =>
    [INDEX_FILE, TRASH_FOLDER].some((file) => existsSync(join(dir, file))) || listMemoryFiles(dir).length > 0;
  const explained = <Result>(work: () => Promise<Result>): Promise<Result> =>
    work().catch((cause: unknown) => {
      if (cause instanceof TernoError) throw cause;
      const advice = 'Check that it is a folder that you may write to, on a disk with room.';
      throw new TernoError('storage', `Can't use the memories in ${dir}: ${messageOf(cause)}. ${advice}`, { cause });
    });
  const ifUsed = <Result>(otherwise: Result, work: (opened: MemoryFolder) => Promise<Result>): Promise<Result> =>
    explained(async () => (isUsed() ? work(await open()) : otherwise));
  return {
    load: () => ifUsed(undefined, (opened) => opened.load()),
    save: (record) =>
      explained(async () => {
        await beforeSave?.();
        return (await open()).save(record);
      }),
    read: (name, type) => ifUsed([], (opened) => opened.read(name, type)),
    search: (query, given) => ifUsed([], (opened) => opened.search(query, given)),
    forget: (name, permanently) => ifUsed(false, (opened) => opened.forget(name, permanently)),
    restore: (name) => ifUsed(undefined, (opened) => opened.restore(name)),
    close: async () => (await folder)?.close(),
  };
}
