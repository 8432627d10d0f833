import { readdir, rm, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { messageOf } from '@terno/internal/text';
import { rootOf } from '@terno/internal/users/identity';
import { type RunIdentity, TernoError, type ToolCallPart } from '@terno/protocol';
import { z } from 'zod';
import type { ChangeLog, FileChange } from '../files/change-log.js';
import { withLock } from '../files/lock.js';
import { hashOf } from '../files/seen-files.js';
import { compressCopies, PRIVATE, readJson, Turn } from './turn.js';

const VERSION = 3;
const MAX_TURNS = 200;
const MAX_BYTES = 256 * 2 ** 20;
/** A sequence number, then keys for the conversation and the run. */
const TURN_NAME = /^(\d{10})-([0-9a-f]{16})-([0-9a-f]{16})$/;

export type TurnId = Pick<RunIdentity, 'conversationId' | 'runId' | 'depth'>;

/** A folder for each turn that changed something. */
export class Journal implements ChangeLog {
  readonly dir: string;

  constructor(dir: string) {
    this.dir = resolve(dir);
  }

  /** Call before the change, so that a crash can't leave it out. Returns a function that takes the entry back. */
  async record(scope: RunIdentity, { path, before, after, folders }: FileChange): Promise<() => Promise<void>> {
    const failed = (cause: unknown): never => {
      if (cause instanceof TernoError) throw cause;
      const problem = `Nothing was written, since the change can't be recorded for undo (${messageOf(cause)}).`;
      throw new TernoError('storage', `${problem} Check that ${this.dir} may be written, on a disk with room.`, {
        cause,
      });
    };
    await this.update(scope, async (turn) => {
      if (before && !turn.changes.some((other) => other.path === path)) await turn.keep(before);
      turn.changes.push({ path, before: before ? hashOf(before) : null, after: hashOf(after), folders });
    }).catch(failed);
    // The file is still locked, so its last entry is this one.
    return () =>
      this.update(scope, ({ changes }) => {
        changes.splice(
          changes.findLastIndex((other) => other.path === path),
          1,
        );
      });
  }

  /** Changes a turn's record, which is begun if there is none. */
  async update(scope: TurnId, change: (turn: Turn) => void | Promise<void>): Promise<void> {
    await this.prepare();
    const suffix = suffixOf(scope);
    // A turn's subagents change files at the same time.
    await withLock(join(this.dir, suffix), undefined, async () => {
      const turn = await Turn.open(await this.#turnFolder(suffix));
      await change(turn);
      await turn.save();
    });
  }

  /** Brings the journal to this format, so that an older release doesn't misread what is added. */
  async prepare(): Promise<void> {
    const version = await this.#version();
    await createStateFolder(this.dir);
    if (version === VERSION) return;
    for (const name of await this.#turnsNewestFirst()) await compressCopies(join(this.dir, name));
    await writeAtomic(join(this.dir, 'journal.json'), JSON.stringify({ version: VERSION }), PRIVATE);
  }

  /** Notes the main agent's calls, if the turn has a record. */
  async label(scope: TurnId, calls: readonly ToolCallPart[]): Promise<void> {
    const names = await readdir(this.dir).catch(() => []);
    if (!names.some((name) => name.endsWith(suffixOf(scope)))) return;
    await this.update(scope, ({ facts }) => {
      facts.calls = [...new Set([...facts.calls, ...calls.map(callKey)])];
    });
  }

  /** Deletes all that was kept for a conversation. */
  async forget(conversationId: string): Promise<void> {
    for (const folder of await this.#foldersOf([conversationId])) await rm(folder, { recursive: true, force: true });
  }

  /** The turns of these conversations that changed something, the latest first. */
  async *turns(conversationIds: readonly string[]): AsyncGenerator<Turn> {
    for (const folder of await this.#foldersOf(conversationIds)) {
      const turn = await Turn.open(folder);
      if (!turn.isEmpty) yield turn;
    }
  }

  async #version(): Promise<number | undefined> {
    const format = await readJson(join(this.dir, 'journal.json'), z.object({ version: z.int() }));
    if (!format || format.version <= VERSION) return format?.version;
    throw new TernoError(
      'unsupported_version',
      `The undo journal at ${this.dir} has format ${format.version}; this release reads up to ${VERSION}. Upgrade Terno.`,
    );
  }

  async #turnFolder(suffix: string): Promise<string> {
    const turns = await this.#turnsNewestFirst();
    const begun = turns.find((name) => name.endsWith(suffix));
    if (begun) return join(this.dir, begun);
    await this.#prune(turns);
    return join(this.dir, String(Number.parseInt(turns[0] ?? '0', 10) + 1).padStart(10, '0') + suffix);
  }

  async #turnsNewestFirst(): Promise<string[]> {
    const names = (await readdir(this.dir)).filter((name) => TURN_NAME.test(name));
    return names.sort().reverse();
  }

  async #foldersOf(conversationIds: readonly string[]): Promise<string[]> {
    if ((await this.#version()) === undefined) return [];
    const keys = conversationIds.map(keyOf);
    const names = (await this.#turnsNewestFirst()).filter((name) => keys.includes(TURN_NAME.exec(name)?.[2] ?? ''));
    return names.map((name) => join(this.dir, name));
  }

  /** Makes room for one more turn. */
  async #prune(turns: string[]): Promise<void> {
    const folders = turns.map((name) => join(this.dir, name));
    // Another process may be pruning too.
    const sizes = await Promise.all(folders.map((folder) => sizeOf(folder).catch(() => 0)));
    let total = 0;
    for (const [index, folder] of folders.entries()) {
      total += sizes[index] ?? 0;
      if (index + 1 >= MAX_TURNS || total > MAX_BYTES) await rm(folder, { recursive: true, force: true });
    }
  }
}

/** Some models number their calls anew in each reply, so an id alone doesn't tell two apart. */
export function callKey({ id, name, input }: ToolCallPart): string {
  return keyOf(JSON.stringify([id, name, input]));
}

export function suffixOf({ conversationId, runId, depth }: TurnId): string {
  return `-${keyOf(rootOf(conversationId, depth))}-${keyOf(rootOf(runId, depth))}`;
}

function keyOf(id: string): string {
  return hashOf(id).slice(0, 16);
}

async function sizeOf(folder: string): Promise<number> {
  const files = await Promise.all((await readdir(folder)).map((name) => stat(join(folder, name))));
  return files.reduce((sum, file) => sum + file.size, 0);
}
