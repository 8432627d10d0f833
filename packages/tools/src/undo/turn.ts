import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { dirname, join, relative, resolve } from 'node:path';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { realTarget } from '@terno/internal/files/real-path';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { hashOf } from '../files/seen-files.js';
import type { FileKind, FileState } from './file-state.js';

export const PRIVATE = { mode: 0o600 };

const hash = z.string().regex(/^[0-9a-f]{64}$/);
const kind = z.enum(['file', 'executable', 'link']).optional();
const changesSchema = z.array(
  z.object({
    path: z.string(),
    /** Null when there was no such file. */
    before: hash.nullable(),
    after: hash.nullable(),
    beforeKind: kind,
    afterKind: kind,
    beforeMode: z.int().min(0).max(0o777).optional(),
    /** The folders made for it, deepest first. */
    folders: z.array(z.string()),
  }),
);
const factsSchema = z.object({
  /** Hashes of the main agent's calls, by which the turn is found in a transcript. */
  calls: z.array(z.string()).default([]),
  ranCommands: z.boolean().default(false),
  uncovered: z.array(z.object({ path: z.string(), reason: z.string() })).default([]),
  /** Files that changed while a command ran, and which a person may have saved. */
  doubtful: z.array(z.string()).default([]),
  /** When it was undone, and what that changed. */
  undone: z.object({ at: z.number(), changes: changesSchema }).optional(),
});

export type Change = z.infer<typeof changesSchema>[number];
export type TurnFacts = z.infer<typeof factsSchema>;

export function changeOf(path: string, before: FileState, after: FileState, folders: string[] = []): Change {
  return {
    path,
    before: before?.hash ?? null,
    after: after?.hash ?? null,
    beforeKind: before?.kind,
    afterKind: after?.kind,
    beforeMode: before?.mode,
    folders,
  };
}

export function statesOf({ before, after, beforeKind, afterKind, beforeMode }: Change): {
  before: FileState;
  after: FileState;
} {
  const state = (hash: string | null, kind?: FileKind, mode?: number): FileState =>
    hash === null ? null : { hash, kind, mode };
  return { before: state(before, beforeKind, beforeMode), after: state(after, afterKind) };
}

/**
 * One turn's folder: `changes.json`, `turn.json`, and contents as `HASH.gz`. Paths are stored relative to it, so that
 * undo in a copy of a project leaves the original alone.
 */
export class Turn {
  private constructor(
    readonly folder: string,
    /** In the order made. */
    public changes: Change[],
    readonly facts: TurnFacts,
  ) {}

  static async open(given: string): Promise<Turn> {
    const folder = await realTarget(given);
    const changes = (await readJson(join(folder, 'changes.json'), changesSchema)) ?? [];
    const facts = (await readJson(join(folder, 'turn.json'), factsSchema)) ?? factsSchema.parse({});
    return new Turn(folder, ...withPaths(changes, facts, (path) => resolve(folder, path)));
  }

  get isEmpty(): boolean {
    return this.changes.length === 0 && this.facts.uncovered.length === 0;
  }

  async save(): Promise<void> {
    const [changes, facts] = withPaths(this.changes, this.facts, (path) => relative(this.folder, path));
    const hasFacts = facts.ranCommands || facts.calls.length > 0 || facts.uncovered.length > 0 || facts.undone;
    const path = join(this.folder, 'turn.json');
    await Promise.all([
      writeAtomic(join(this.folder, 'changes.json'), JSON.stringify(changes), PRIVATE),
      (hasFacts || (await stat(path).catch(() => false))) && writeAtomic(path, JSON.stringify(facts), PRIVATE),
    ]);
  }

  keep(bytes: Buffer): Promise<void> {
    return writeCompressed(join(this.folder, hashOf(bytes)), bytes);
  }

  async content(wanted: string): Promise<Buffer> {
    const path = join(this.folder, wanted);
    // The plain copy of an earlier format comes first, since another process may be compressing it.
    const bytes = await readFile(path)
      .catch(async () => promisify(gunzip)(await readFile(`${path}.gz`)))
      .catch(() => undefined);
    if (bytes && hashOf(bytes) === wanted) return bytes;
    throw damaged(this.folder);
  }
}

/** A copy may be of a guarded file. Compressed, it shows no text to a command that searches the project. */
async function writeCompressed(path: string, bytes: Buffer): Promise<void> {
  await writeAtomic(`${path}.gz`, await promisify(gzip)(bytes, { level: 1 }), PRIVATE);
}

/** Compresses the plain copies that formats 1 and 2 kept in a turn's folder. Another process may be doing the same. */
export async function compressCopies(folder: string): Promise<void> {
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    const bytes = hash.safeParse(name).success && (await readFile(path).catch(() => undefined));
    if (!bytes) continue;
    await writeCompressed(path, bytes);
    await rm(path, { force: true });
  }
}

function withPaths(changes: Change[], facts: TurnFacts, map: (path: string) => string): [Change[], TurnFacts] {
  const mapped = (list: Change[]): Change[] =>
    list.map((change) => ({ ...change, path: map(change.path), folders: change.folders.map(map) }));
  const uncovered = facts.uncovered.map(({ path, reason }) => ({ path: map(path), reason }));
  const undone = facts.undone && { ...facts.undone, changes: mapped(facts.undone.changes) };
  return [mapped(changes), { ...facts, uncovered, doubtful: facts.doubtful.map(map), undone }];
}

export async function readJson<Value>(path: string, schema: z.ZodType<Value>): Promise<Value | undefined> {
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
