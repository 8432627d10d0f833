import { readdir, readFile, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { decodeText } from '@terno/internal/files/decode-text';
import { nearestName } from '@terno/internal/messages/nearest-name';
import { createUsersFolder, userFolder } from '@terno/internal/state/user-folder';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { ROUTINE_NAME } from '../names.js';
import type { Routine } from './format.js';
import { Ledger, type RoutineRecord } from './ledger.js';

const SUFFIX = '.yaml';
const MAX_NAMED = 20;

export interface RoutineLibraryOptions {
  dir: string;
  /** The folder whose subfolders share these routines. With it, one that uses paths runs only where it was taught. */
  root?: string;
  /** Whose routines. Each user has their own. */
  user?: string;
  /** Asked before a file is used. Default: all are trusted. */
  trusts?(file: { path: string; content: string; routine: Routine }): Promise<boolean>;
}

/** A folder of routines, one file each, and their ledger. */
export class RoutineLibrary {
  readonly dir: string;
  /** @internal */
  readonly root: string | undefined;
  /** @internal */
  readonly ledger: Ledger;
  readonly #options: RoutineLibraryOptions;
  readonly #parsed = new Map<string, { content: string; routine: Routine }>();

  constructor(options: RoutineLibraryOptions) {
    this.#options = { ...options, dir: resolve(options.dir) };
    this.dir = userFolder(this.#options.dir, options.user);
    this.root = options.root === undefined ? undefined : resolve(options.root);
    this.ledger = new Ledger(join(this.dir, '.ledger'));
  }

  forUser(user: string | undefined): RoutineLibrary {
    return user === this.#options.user ? this : new RoutineLibrary({ ...this.#options, user });
  }

  pathOf(name: string): string {
    if (ROUTINE_NAME.test(name)) return join(this.dir, name + SUFFIX);
    throw new TernoError(
      'invalid_input',
      `${JSON.stringify(name)} is no routine's name: use up to 64 lower-case letters, digits, _ or -.`,
    );
  }

  /** By name. One that can't be used is left out, and goes to `onProblem`. */
  async list(onProblem?: (error: TernoError) => void): Promise<Routine[]> {
    const routines: Routine[] = [];
    for (const name of await this.#names()) {
      try {
        routines.push(await this.load(name));
      } catch (error) {
        if (!(error instanceof TernoError)) throw error;
        onProblem?.(error);
      }
    }
    return routines;
  }

  /** Throws `not_found`, or `untrusted` for a file that may not be used. */
  async load(name: string): Promise<Routine> {
    const file = await this.#read(name);
    if (!file) throw await this.#missing(name);
    if ((await this.#options.trusts?.(file)) ?? true) return file.routine;
    throw new TernoError(
      'untrusted',
      `${file.path} came with the repository, and is not trusted. Read it, and pass --trust (in code, trust: true).`,
    );
  }

  /** Whether or not it is trusted: to read it, and not to run it. */
  async find(name: string): Promise<Routine | undefined> {
    return (await this.#read(name))?.routine;
  }

  /** @internal */
  async save(routine: Routine): Promise<void> {
    const { formatRoutine } = await import('./format.js');
    await this.prepare();
    await writeAtomic(this.pathOf(routine.name), formatRoutine(routine));
    await this.ledger.add(routine.name, { type: 'renewed' });
  }

  /** @internal */
  async prepare(): Promise<void> {
    if (this.#options.user !== undefined) await createUsersFolder(this.#options.dir);
  }

  /** Deletes a routine and its ledger. */
  async forget(name: string): Promise<void> {
    if (!(await this.#names()).includes(name)) throw await this.#missing(name);
    await rm(this.pathOf(name));
    await this.ledger.forget(name);
  }

  /** Brings back one that was set aside. With `workdir`, it also accepts the scripts that it runs as they are there now. */
  async restore(name: string, { workdir }: { workdir?: string } = {}): Promise<void> {
    const routine = await this.load(name);
    const { programs = {} } = routine;
    const now =
      workdir === undefined ? {} : await (await import('./programs.js')).printsOf(Object.keys(programs), workdir);
    if (Object.keys(now).some((path) => now[path] !== programs[path]))
      await this.save({ ...routine, programs: { ...programs, ...now } });
    else await this.ledger.add(name, { type: 'renewed' });
  }

  recordOf(name: string): Promise<RoutineRecord> {
    this.pathOf(name);
    return this.ledger.recordOf(name);
  }

  async #names(): Promise<string[]> {
    const files = await readdir(this.dir).catch(() => []);
    return files
      .filter((file) => file.endsWith(SUFFIX))
      .map((file) => file.slice(0, -SUFFIX.length))
      .sort();
  }

  async #missing(name: string): Promise<TernoError> {
    const names = await this.#names();
    const near = nearestName(name, names);
    const others =
      names.length > 0 ? `There are: ${names.slice(0, MAX_NAMED).join(', ')}.` : 'None has been saved here yet.';
    return new TernoError('not_found', `There is no routine ${name}. ${near ? `Did you mean ${near}?` : others}`);
  }

  async #read(name: string): Promise<{ path: string; content: string; routine: Routine } | undefined> {
    const path = this.pathOf(name);
    const bytes = await readFile(path).catch((cause: NodeJS.ErrnoException) => {
      if (cause.code !== 'ENOENT')
        throw new TernoError('storage', `Can't read ${path}: ${messageOf(cause)}`, { cause });
    });
    if (!bytes) return undefined;
    const content = decodeText(bytes);
    const known = this.#parsed.get(name);
    // The file's name is the routine's, so a copy under another name is another routine.
    const routine =
      known?.content === content
        ? known.routine
        : { ...(await import('./format.js')).parseRoutine(content, path), name };
    this.#parsed.set(name, { content, routine });
    return { path, content, routine };
  }
}
