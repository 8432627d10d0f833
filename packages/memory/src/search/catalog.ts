import { lstatSync, readFileSync, type Stats } from 'node:fs';
import { join, sep } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { digestOf } from '../files/file-name.js';
import { FolderChanges } from '../files/folder-changes.js';
import { type MemoryRecord, parseMemoryFile } from '../files/memory-file.js';
import type { Entry, IndexDatabase } from './index-database.js';

const MAX_FILE_BYTES = 1024 * 1024;
const FILES_PER_TRANSACTION = 250;
/** File times are coarse: a second edit this soon after the first might not change them. */
const SETTLING_MS = 25;

/** What a search reads. */
export interface Indexed {
  readonly database: IndexDatabase;
  readonly byId: ReadonlyMap<number, Entry>;
  /** Grows whenever the set of entries changes. */
  readonly revision: number;
  /** Told of each new vector, where the index doesn't outlast the process. */
  keepVector?(model: string, id: number, vector: Buffer): void;
}

/** Keeps the index in step with the files. Each process follows the files itself, and reuses rows that another made. */
export class Catalog implements Indexed {
  readonly database: IndexDatabase;
  readonly byId = new Map<number, Entry>();
  revision = 0;
  readonly #byFile = new Map<string, Entry>();
  readonly #byName = new Map<string, Entry[]>();
  readonly #skipped = new Map<string, string>();
  readonly #dir: string;
  readonly #changes: FolderChanges;
  readonly #warn: (message: string) => void;

  constructor(dir: string, database: IndexDatabase, warn: (message: string) => void) {
    this.database = database;
    this.#dir = dir;
    this.#changes = new FolderChanges(dir);
    this.#warn = warn;
    for (const entry of database.entries()) this.#replace(entry.file, entry);
  }

  /** More than one when a file was copied by hand. The newest is first. */
  named(name: string): Entry[] {
    return [...(this.#byName.get(name) ?? [])].sort((a, b) => b.modifiedAt - a.modifiedAt);
  }

  /** `written` are files that are known to have changed. */
  async refresh(written: readonly string[] = []): Promise<void> {
    const suspects = new Set([...(await this.#changes.take(this.#byFile)), ...written]);
    const changed = [...suspects].filter((file) => {
      const stats = this.#stat(file);
      return (stats && signatureOf(stats)) !== (this.#byFile.get(file)?.signature ?? this.#skipped.get(file));
    });
    for (const file of changed) this.#changes.touch(file);
    for (let start = 0; start < changed.length; start += FILES_PER_TRANSACTION) {
      if (start > 0) await nextTurn();
      const batch = changed.slice(start, start + FILES_PER_TRANSACTION);
      // Files are read under the lock, so that no process puts an older version over a newer one.
      const entries = this.database.locked(() => batch.map((file) => this.#index(file)));
      for (const [position, file] of batch.entries()) this.#replace(file, entries[position]);
    }
  }

  close(): void {
    this.#changes.close();
    this.database.close();
  }

  #stat(file: string): Stats | undefined {
    return lstatSync(this.#dir + sep + file, { throwIfNoEntry: false });
  }

  #index(file: string): Entry | undefined {
    const indexed = this.database.entry(file);
    const stats = this.#stat(file);
    this.#skipped.delete(file);
    const content = stats && this.#read(file, stats);
    if (stats && content) {
      const settled = Math.abs(Date.now() - stats.ctimeMs) > SETTLING_MS;
      const stamp = { signature: settled ? signatureOf(stats) : 'unsettled', modifiedAt: stats.mtimeMs };
      if (indexed?.digest === content.digest) return this.database.confirm(indexed, stamp);
      if (indexed) this.database.remove(indexed.id);
      return this.database.add({ file, digest: content.digest, ...stamp }, content.record);
    }
    if (indexed) this.database.remove(indexed.id);
    return undefined;
  }

  #read(file: string, stats: Stats): { digest: string; record: MemoryRecord } | undefined {
    const path = join(this.#dir, file);
    try {
      // A link in a cloned project could otherwise put any file of the user's in front of a model.
      if (!stats.isFile()) throw new TernoError('invalid_input', 'It is a link or a folder. Use an ordinary file.');
      if (stats.size > MAX_FILE_BYTES) throw new TernoError('invalid_input', 'It is larger than 1 MB. Split it.');
      const bytes = readFileSync(path);
      return { digest: digestOf(bytes), record: parseMemoryFile(file, bytes) };
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      this.#skipped.set(file, signatureOf(stats));
      this.#warn(`Skipped the memory ${path}. ${messageOf(error)}`);
      return undefined;
    }
  }

  #replace(file: string, entry: Entry | undefined): void {
    const old = this.#byFile.get(file);
    if (old?.id !== entry?.id) this.revision++;
    if (old) {
      const namesakes = this.named(old.name).filter((other) => other !== old);
      if (namesakes.length > 0) this.#byName.set(old.name, namesakes);
      else this.#byName.delete(old.name);
      this.#byFile.delete(file);
      this.byId.delete(old.id);
    }
    if (!entry) return;
    this.#byName.set(entry.name, [...this.named(entry.name), entry]);
    this.#byFile.set(file, entry);
    this.byId.set(entry.id, entry);
  }
}

function signatureOf({ size, mtimeMs, ctimeMs, ino }: Stats): string {
  return `${size}:${mtimeMs}:${ctimeMs}:${ino}`;
}
