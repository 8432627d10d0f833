import { accessSync, constants } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { abortable } from '@terno/internal/abort';
import { isInside } from '@terno/internal/files/real-path';
import { messageOf } from '@terno/internal/text';
import type { RunScope } from '@terno/protocol';
import pLimit from 'p-limit';
import { MAX_FILE_BYTES } from '../files/save.js';
import { statsOf } from '../files/stats.js';
import { contentAt, isSame, stateOf } from './file-state.js';
import { type Journal, suffixOf } from './journal.js';
import { type Difference, Mirror, STAND_IN } from './mirror.js';
import { changeOf, type Turn } from './turn.js';
import type { Uncovered } from './undo.js';

/** For what git doesn't hold already, in one snapshot. */
const MAX_NEW_BYTES = 256 * 2 ** 20;
const MAX_NEW_FILES = 200_000;
const MAX_UNCOVERED = 200;
/** In this long, a person may well have saved even a file that the command says it writes. */
const LONG_COMMAND_MS = 3000;
const IGNORED = 'git ignores it';
const TOO_LARGE = 'it is too large, or unreadable';
/** Every test run changes these, and nobody wants them back. */
const BY_PRODUCT = /(^|\/)(\.terno|\.terx|__pycache__|\.(pytest|mypy|ruff)_cache)\/$|\.pyc$/;

/** What is in the project but not in the mirror: why not, and enough to tell whether it has changed. */
type LeftOut = Map<string, { reason: string; stamp: string }>;

/** Records in the journal what each command changes, by comparing the project with a mirror before it and after it. */
export class Snapshots {
  readonly #queue = pLimit(1);
  /** With the paths that each command says it writes. */
  readonly #running = new Map<RunScope, readonly string[]>();
  #mirror: Mirror | undefined;
  #leftOut: LeftOut = new Map();
  #history = '';
  #since = 0;
  /** When the last snapshot was finished. */
  #finished = 0;
  /** Falls where the project has too much to copy. */
  #maxFileBytes = MAX_FILE_BYTES;
  /** Set once snapshots have proved impossible here. */
  #problem: string | undefined;

  constructor(
    private readonly project: string,
    private readonly journal: Journal,
  ) {
    if (isInside(project, homedir())) this.#problem = 'it holds the whole home folder';
  }

  /** A command runs even if no snapshot can be taken; its turn then says so. */
  async around<Result>(scope: RunScope, named: readonly string[], command: () => Promise<Result>): Promise<Result> {
    const take = (): Promise<string | undefined> => this.#take(scope, [...this.#running.keys()]);
    const begun = this.#queue(() => take().finally(() => this.#running.set(scope, named)));
    const end = (): Promise<void> =>
      this.#queue(async () => {
        const problem = (await begun) ?? (await take());
        this.#running.delete(scope);
        if (!problem) return;
        const uncovered = [{ path: this.project, reason: `no snapshot was taken around a command, since ${problem}` }];
        await this.journal.update(scope, (turn) => addUncovered(turn, uncovered)).catch(() => undefined);
      });
    await abortable(begun, scope.signal).catch((error: unknown) => {
      void this.#queue(async () => this.#running.delete(scope));
      throw error;
    });
    return command().finally(end);
  }

  close(): Promise<void> {
    return this.#queue(async () => {
      await this.#mirror?.close();
      this.#mirror = undefined;
    });
  }

  /** What has changed since the last snapshot is the doing of the commands that ran meanwhile or, with none, of others. */
  async #take(scope: RunScope, doers: readonly RunScope[]): Promise<string | undefined> {
    if (this.#problem) return this.#problem;
    try {
      if (!this.#mirror?.exists) {
        if (doers.length > 0) throw new Error('its copy of the project was lost');
        this.#mirror = await Mirror.open(this.project, this.journal.dir);
      }
      const mirror = this.#mirror;
      const started = Date.now();
      const wasLong = performance.now() - this.#finished > LONG_COMMAND_MS;
      let difference = await mirror.compare();
      while (doers.length === 0 && difference.nested.length > 0)
        difference = await this.#enterNested(mirror, difference);
      if (doers.length === 0) this.#fit(difference.added);
      const { names, leftOut } = this.#sort(difference);
      if (doers.length > 0) await this.#record(mirror, difference, leftOut, doers, wasLong);
      // After a lone command this can wait for the next, which has to compare again anyway.
      if (doers.length !== 1 || doers[0] !== scope) {
        await mirror.drop(difference.changed.map(({ name }) => name).filter((name) => leftOut.has(name)));
        await this.#takeIn(mirror, names);
      }
      [this.#leftOut, this.#history, this.#since] = [leftOut, this.#historyStamp(), started];
      this.#finished = performance.now();
      return undefined;
    } catch (error) {
      const problem = messageOf(error).split('\n')[0] ?? '';
      if (doers.length === 0) scope.notice(`What this command changes can't be undone: ${problem}.`, 'warning');
      if (error instanceof RangeError || /not installed|too long/.test(problem)) this.#problem = problem;
      return problem;
    }
  }

  async #enterNested(mirror: Mirror, { nested, added }: Difference): Promise<Difference> {
    await mirror.enter(nested);
    const wider = await mirror.compare();
    if (wider.nested.some((name) => nested.includes(name))) throw new Error(`git can't enter ${nested[0]}`);
    return { ...wider, added: [...new Set([...added, ...wider.added])] };
  }

  /** Small files are the likelier to be someone's work, so the largest are the ones left out. */
  #fit(added: readonly string[]): void {
    if (added.length > MAX_NEW_FILES)
      throw new RangeError('the project has over 200,000 files that git neither tracks nor ignores');
    const sizes = added.map((name) => statsOf(join(this.project, name))?.size ?? 0);
    let total = 0;
    for (const size of sizes.filter((each) => each <= this.#maxFileBytes).sort((a, b) => a - b)) {
      total += size;
      if (total > MAX_NEW_BYTES) this.#maxFileBytes = Math.min(this.#maxFileBytes, size - 1);
    }
  }

  /** Parts what the mirror can take from what it can't. */
  #sort({ changed, added, ignored, nested }: Difference): { names: string[]; leftOut: LeftOut } {
    const leftOut: LeftOut = new Map();
    const leave = (name: string, reason: string): void => {
      const stats = statsOf(join(this.project, name));
      leftOut.set(name, { reason, stamp: `${stats?.mtimeMs} ${stats?.size}` });
    };
    for (const name of ignored) leave(name, IGNORED);
    for (const name of nested) leave(name, 'it is another repository');
    const names: string[] = [];
    for (const name of [...changed.map((each) => each.name), ...added]) {
      if (name.endsWith(STAND_IN)) continue;
      const path = join(this.project, name);
      const stats = statsOf(path);
      if (name.includes('\ufffd') && !stats) leave(name, 'its name is not UTF-8');
      else if (!stats || stats.isSymbolicLink() || stats.isDirectory()) names.push(name);
      else if (stats.isFile() && stats.size <= this.#maxFileBytes && isReadable(path)) names.push(name);
      else leave(name, TOO_LARGE);
    }
    return { names, leftOut };
  }

  async #takeIn(mirror: Mirror, names: readonly string[]): Promise<void> {
    const all = names.map((name) => ({ name, stats: statsOf(join(this.project, name)) }));
    const isThere = ({ stats }: (typeof all)[number]): boolean => stats?.isDirectory() === false;
    await mirror.drop(all.filter((each) => !isThere(each)).map(({ name }) => name));
    await mirror.update(all.filter(isThere).map(({ name }) => name));
  }

  async #record(
    mirror: Mirror,
    { changed, added }: Difference,
    leftOut: LeftOut,
    doers: readonly RunScope[],
    wasLong: boolean,
  ): Promise<void> {
    const { project } = this;
    const wasLeftOut = (name: string): boolean =>
      this.#leftOut.has(name) ||
      [...name.matchAll(/\//g)].some(({ index }) => this.#leftOut.has(name.slice(0, index + 1)));
    const uncovered = this.#changedLeftOut(leftOut);
    if (this.#historyStamp() !== this.#history)
      uncovered.push({ path: join(project, '.git'), reason: 'commits and branches stay as they are' });
    const modified = changed.filter(({ name }) => !name.endsWith(STAND_IN) && !leftOut.has(name));
    // A file that has only stopped being ignored is the user's, and undo must not remove it.
    const created = added.filter((name) => !leftOut.has(name) && !wasLeftOut(name));
    if (modified.length + created.length + uncovered.length === 0) return;

    const turns = new Map(doers.map((doer) => [suffixOf(doer), doer]));
    const contested = [...modified.map(({ name }) => name), ...created].map((name) => ({
      path: join(project, name),
      reason: "another conversation's command ran at the same time",
    }));
    const named = wasLong ? [] : [...this.#running.values()].flat();
    const isSure = (path: string): boolean => named.some((each) => isInside(each, path));
    for (const doer of turns.values()) {
      await this.journal.update(doer, async (turn) => {
        addUncovered(turn, turns.size > 1 ? [...uncovered, ...contested] : uncovered);
        const earlier = turn.changes.length;
        if (turns.size === 1) await this.#recordFiles(turn, mirror, modified, created);
        const paths = turn.changes.slice(earlier).map(({ path }) => path);
        turn.facts.doubtful = [...new Set([...turn.facts.doubtful, ...paths.filter((path) => !isSure(path))])];
      });
    }
  }

  async #recordFiles(
    turn: Turn,
    mirror: Mirror,
    modified: Difference['changed'],
    created: readonly string[],
  ): Promise<void> {
    const known = new Set(turn.changes.map(({ path }) => path));
    const names = modified.map(({ name }) => name).values();
    const writes: Promise<void>[] = [];
    for await (const before of mirror.read(modified, MAX_FILE_BYTES)) {
      const path = join(this.project, names.next().value ?? '');
      const after = await contentAt(path);
      if (!before || after === undefined)
        addUncovered(turn, [{ path, reason: 'its earlier content is too large, or gone from git' }]);
      else if (!isSame(stateOf(before), stateOf(after))) {
        if (!known.has(path) && writes.push(turn.keep(before.bytes)) >= 32) await Promise.all(writes.splice(0));
        turn.changes.push(changeOf(path, stateOf(before), stateOf(after)));
      }
    }
    await Promise.all(writes);
    for (const name of created) {
      const path = join(this.project, name);
      const after = await contentAt(path);
      if (after) turn.changes.push(changeOf(path, null, stateOf(after), this.#newFoldersAbove(path)));
    }
  }

  #changedLeftOut(now: LeftOut): Uncovered[] {
    return [...new Map([...now, ...this.#leftOut])].flatMap(([name, { reason }]) => {
      const path = join(this.project, name);
      const stats = statsOf(path);
      const same = this.#leftOut.get(name)?.stamp === `${stats?.mtimeMs} ${stats?.size}`;
      return same || BY_PRODUCT.test(name) || isInside(path, this.journal.dir)
        ? []
        : [{ path: path.replace(/[\\/]$/, ''), reason }];
    });
  }

  #newFoldersAbove(path: string): string[] {
    const folder = dirname(path);
    const isNew = folder !== this.project && (statsOf(folder)?.birthtimeMs ?? 0) >= this.#since - 10;
    return isNew ? [folder, ...this.#newFoldersAbove(folder)] : [];
  }

  #historyStamp(): string {
    const folder = this.#mirror?.repository?.gitDir ?? join(this.project, '.git');
    return ['HEAD', 'logs/HEAD'].map((name) => statsOf(join(folder, name))?.mtimeMs).join();
  }
}

function addUncovered({ facts }: Turn, more: readonly Uncovered[]): void {
  facts.ranCommands = true;
  for (const each of more) {
    if (facts.uncovered.length < MAX_UNCOVERED && !facts.uncovered.some(({ path }) => path === each.path))
      facts.uncovered.push(each);
  }
}

function isReadable(path: string): boolean {
  try {
    accessSync(path, constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
