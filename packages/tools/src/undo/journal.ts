import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { writeAtomic } from '@terno/internal/atomic-write';
import { rootOf } from '@terno/internal/identity';
import { realTarget } from '@terno/internal/real-path';
import { createStateFolder } from '@terno/internal/state-folder';
import { messageOf } from '@terno/internal/text';
import { type RunIdentity, TernoError } from '@terno/protocol';
import { z } from 'zod';
import { withLock } from '../files/lock.js';
import { hashOf } from '../files/seen-files.js';

const VERSION = 1;
const MAX_TURNS = 200;
const MAX_BYTES = 256 * 2 ** 20;
const PRIVATE = { mode: 0o600 };
/** A sequence number, then keys for the conversation and the run. */
const TURN_NAME = /^(\d{10})-([0-9a-f]{16})-([0-9a-f]{16})$/;

const hash = z.string().regex(/^[0-9a-f]{64}$/);
const changesSchema = z.array(
  z.object({
    path: z.string(),
    /** Null when the file was created. */
    before: hash.nullable(),
    after: hash,
    /** The folders made for it, deepest first. */
    folders: z.array(z.string()),
  }),
);
export type JournalledChange = z.infer<typeof changesSchema>[number];

export interface Turn {
  /** In the order made. */
  changes: JournalledChange[];
  /** What a file held before the turn first changed it. */
  original(hash: string): Promise<Buffer>;
  discard(): Promise<void>;
}

export interface FileChange {
  path: string;
  before: Buffer | undefined;
  after: Buffer;
  folders: string[];
}

/** A folder for each turn, with `changes.json` and the files' original contents, named by hash. */
export class Journal {
  readonly #dir: string;

  constructor(dir: string) {
    this.#dir = resolve(dir);
  }

  /** Call before the change, so that a crash can't leave it out. Returns a function that takes the entry back. */
  async record(scope: RunIdentity, { path, before, after, folders }: FileChange): Promise<() => Promise<void>> {
    const change = { path, before: before ? hashOf(before) : null, after: hashOf(after), folders };
    await this.#update(scope, async (earlier, folder) => {
      if (before && change.before && !earlier.some((other) => other.path === path))
        await writeAtomic(join(folder, change.before), before, PRIVATE);
      return [...earlier, change];
    });
    // The file is still locked, so its last entry is this one.
    return () =>
      this.#update(scope, async (all) =>
        all.toSpliced(
          all.findLastIndex((other) => other.path === path),
          1,
        ),
      );
  }

  /** Deletes all that was kept for a conversation. */
  async forget(conversationId: string): Promise<void> {
    if (!(await this.#exists())) return;
    for (const name of await this.#turnsOf(conversationId))
      await rm(join(this.#dir, name), { recursive: true, force: true });
  }

  /** The conversation's latest turn that changed a file. */
  async lastTurn(conversationId: string): Promise<Turn | undefined> {
    if (!(await this.#exists())) return undefined;
    for (const name of await this.#turnsOf(conversationId)) {
      const folder = join(this.#dir, name);
      const changes = await changesIn(folder);
      if (changes.length === 0) continue;
      const original = async (wanted: string): Promise<Buffer> => {
        const bytes = await readFile(join(folder, wanted)).catch(() => undefined);
        if (bytes && hashOf(bytes) === wanted) return bytes;
        throw damaged(folder);
      };
      return { changes, original, discard: () => rm(folder, { recursive: true, force: true }) };
    }
    return undefined;
  }

  async #exists(): Promise<boolean> {
    const format = await readJson(join(this.#dir, 'journal.json'), z.object({ version: z.int() }));
    if (!format || format.version <= VERSION) return format !== undefined;
    throw new TernoError(
      'unsupported_version',
      `The undo journal at ${this.#dir} has format ${format.version}; this release reads up to ${VERSION}. Upgrade Terno.`,
    );
  }

  async #update(
    { conversationId, runId, depth }: RunIdentity,
    next: (changes: JournalledChange[], folder: string) => Promise<JournalledChange[]>,
  ): Promise<void> {
    const suffix = `-${keyOf(rootOf(conversationId, depth))}-${keyOf(rootOf(runId, depth))}`;
    try {
      const exists = await this.#exists();
      await createStateFolder(this.#dir);
      if (!exists) await writeAtomic(join(this.#dir, 'journal.json'), JSON.stringify({ version: VERSION }), PRIVATE);
      // A turn's subagents change files at the same time.
      await withLock(join(this.#dir, suffix), undefined, async () => {
        const folder = await this.#turnFolder(suffix);
        await writeChanges(folder, await next(await changesIn(folder), folder));
      });
    } catch (cause) {
      if (cause instanceof TernoError) throw cause;
      const problem = `Nothing was written, since the change can't be recorded for undo (${messageOf(cause)}).`;
      throw new TernoError('storage', `${problem} Check that ${this.#dir} may be written, on a disk with room.`, {
        cause,
      });
    }
  }

  async #turnFolder(suffix: string): Promise<string> {
    const turns = await this.#turnsNewestFirst();
    const begun = turns.find((name) => name.endsWith(suffix));
    if (begun) return join(this.#dir, begun);
    await this.#prune(turns);
    return join(this.#dir, String(Number.parseInt(turns[0] ?? '0', 10) + 1).padStart(10, '0') + suffix);
  }

  async #turnsNewestFirst(): Promise<string[]> {
    const names = (await readdir(this.#dir)).filter((name) => TURN_NAME.test(name));
    return names.sort().reverse();
  }

  async #turnsOf(conversationId: string): Promise<string[]> {
    return (await this.#turnsNewestFirst()).filter((name) => TURN_NAME.exec(name)?.[2] === keyOf(conversationId));
  }

  /** Makes room for one more turn. */
  async #prune(turns: string[]): Promise<void> {
    const folders = turns.map((name) => join(this.#dir, name));
    // Another process may be pruning too.
    const sizes = await Promise.all(folders.map((folder) => sizeOf(folder).catch(() => 0)));
    let total = 0;
    for (const [index, folder] of folders.entries()) {
      total += sizes[index] ?? 0;
      if (index + 1 >= MAX_TURNS || total > MAX_BYTES) await rm(folder, { recursive: true, force: true });
    }
  }
}

function keyOf(id: string): string {
  return hashOf(id).slice(0, 16);
}

/** Paths are stored relative to the turn's folder, so that undo in a copy of a project leaves the original alone. */
async function writeChanges(folder: string, changes: JournalledChange[]): Promise<void> {
  const base = await realTarget(folder);
  const stored = withPaths(changes, (path) => relative(base, path));
  await writeAtomic(join(folder, 'changes.json'), JSON.stringify(stored), PRIVATE);
}

async function changesIn(folder: string): Promise<JournalledChange[]> {
  const stored = (await readJson(join(folder, 'changes.json'), changesSchema)) ?? [];
  const base = await realTarget(folder);
  return withPaths(stored, (path) => resolve(base, path));
}

function withPaths(changes: JournalledChange[], map: (path: string) => string): JournalledChange[] {
  return changes.map((change) => ({ ...change, path: map(change.path), folders: change.folders.map(map) }));
}

async function readJson<Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
  try {
    return schema.parse(JSON.parse(await readFile(path, 'utf8')));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw damaged(dirname(path), cause);
  }
}

function damaged(folder: string, cause?: unknown): TernoError {
  return new TernoError('storage', `The undo journal at ${folder} can't be read. Move it away to go on.`, { cause });
}

async function sizeOf(folder: string): Promise<number> {
  const files = await Promise.all((await readdir(folder)).map((name) => stat(join(folder, name))));
  return files.reduce((sum, file) => sum + file.size, 0);
}
