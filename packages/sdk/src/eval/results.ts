import { createHash } from 'node:crypto';
import { readdir, readFile, readlink } from 'node:fs/promises';
import { join, relative, resolve } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { isObject } from '@terno/internal/is-object';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { messageOf } from '@terno/internal/text';
import { type Message, type Spending, type StopReason, TernoError } from '@terno/protocol';
import type { EvalTask } from './task.js';

/** One attempt at one task. Its spending includes earlier tries that ended in an error. */
export interface EvalResult extends Spending {
  id: string;
  /** From 1. */
  repeat: number;
  /** `error`: it could not be judged, as in an outage. `unchecked`: the task only collects an output. */
  status: 'passed' | 'failed' | 'error' | 'unchecked';
  reason?: string;
  answer: string;
  output?: string;
  stopReason?: StopReason;
  iterations: number;
  seconds: number;
  /** Only with `keepFolders`. */
  workdir?: string;
}

export interface SavedResult {
  version: number;
  agent: string;
  /** A hash of each of the agent's options that decide its answers, where they are known. */
  setup?: Record<string, string>;
  fingerprint: string;
  result: EvalResult;
}

const VERSION = 1;

/** Keeps each attempt in a file of its own, so that a run that is killed loses only those under way. */
export class ResultFolder {
  readonly #dir: string;
  readonly #agent: string;
  readonly #setup: Record<string, string>;

  constructor(outDir: string, agent: string, setup: Record<string, unknown> = {}) {
    this.#dir = join(outDir, 'attempts');
    this.#agent = agent;
    this.#setup = Object.fromEntries(
      Object.entries(setup).map(([name, value]) => [name, shortHash(JSON.stringify(value ?? null))]),
    );
  }

  async create(): Promise<void> {
    await createStateFolder(this.#dir).catch((error: unknown) => {
      throw new TernoError('invalid_input', `Can't keep results in ${this.#dir}: ${messageOf(error)}`);
    });
  }

  /** Refuses what another agent or a newer Terno wrote. */
  async read(id: string, repeat: number): Promise<SavedResult | undefined> {
    const path = this.#pathOf(id, repeat, 'json');
    const damaged = (problem: string): TernoError =>
      new TernoError('invalid_input', `Can't read ${path}: ${problem}. Delete it to run that attempt again.`);
    let saved: SavedResult;
    try {
      saved = JSON.parse(await readFile(path, 'utf8'));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw damaged(messageOf(error));
    }
    if (saved?.version > VERSION)
      throw new TernoError('unsupported_version', `${path} was written by a newer Terno. Upgrade to go on with it.`);
    if (!isObject(saved?.result?.usage)) throw damaged('it holds no result');
    const changed = Object.entries(this.#setup).flatMap(([name, hash]) =>
      (saved.setup?.[name] ?? hash) === hash ? [] : name,
    );
    if (saved.agent === this.#agent && changed.length === 0) return saved;
    const difference = saved.agent === this.#agent ? `differs in ${changed.join(' and ')}` : `is of ${this.#agent}`;
    throw new TernoError(
      'invalid_input',
      `${this.#dir} has results of ${saved.agent}, and this run ${difference}. Give it another folder.`,
    );
  }

  async write(result: EvalResult, fingerprint: string, trace: readonly Message[]): Promise<void> {
    const saved: SavedResult = { version: VERSION, agent: this.#agent, setup: this.#setup, fingerprint, result };
    await writeAtomic(this.#pathOf(result.id, result.repeat, 'trace.json'), `${JSON.stringify(trace, null, 2)}\n`);
    await writeAtomic(this.#pathOf(result.id, result.repeat, 'json'), `${JSON.stringify(saved, null, 2)}\n`);
  }

  #pathOf(id: string, repeat: number, ending: string): string {
    return join(this.#dir, `${id.replace(/[^\w-]/g, '_').slice(0, 80)}-${shortHash(id)}.${repeat}.${ending}`);
  }
}

function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 8);
}

/** Changes when the task or a file in its `folder` does. Throws if that folder can't be read. */
export async function fingerprintOf({ dir = '.', notes: _notes, ...task }: EvalTask): Promise<string> {
  const fields = Object.entries(task).sort(([a], [b]) => (a < b ? -1 : 1));
  const hash = createHash('sha256');
  hash.update(JSON.stringify(fields, (_, value) => (typeof value === 'function' ? String(value) : value)));
  if (task.folder === undefined) return hash.digest('hex');
  const top = resolve(dir, task.folder);
  const add = async (folder: string): Promise<void> => {
    for (const entry of (await readdir(folder, { withFileTypes: true })).sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(folder, entry.name);
      if (entry.name === '.git') continue;
      hash.update(`\0${relative(top, path)}\0`);
      if (entry.isDirectory()) await add(path);
      else if (entry.isFile()) hash.update(await readFile(path));
      else if (entry.isSymbolicLink()) hash.update(await readlink(path));
    }
  };
  await add(top).catch((error: unknown) => {
    throw new TernoError('invalid_input', `Can't read the folder of the task "${task.id}": ${messageOf(error)}`);
  });
  return hash.digest('hex');
}
