import { existsSync } from 'node:fs';
import { copyFile, mkdir, readFile, stat, utimes, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isInside, shortPath } from '@terno/internal/files/real-path';
import { git, type Repository, repositoryAt } from '@terno/internal/process/git';
import { statsOf } from '../files/stats.js';
import { makePrivateTemp, removeFolder } from '../private-temp.js';
import { type Content, type FileKind, privateMode } from './file-state.js';

/** The name of an entry that has no file. */
export const STAND_IN = '.terno-stand-in';
const TIMEOUT_MS = 120_000;
/** `git status` prints a line for each difference from the last commit, so a new one is made past this many. */
const MAX_UNCOMMITTED = 500;
const READ_BATCH = 8;
const KINDS: Record<string, FileKind> = { '100644': 'file', '100755': 'executable', '120000': 'link' };
const ALWAYS_IGNORED = ['.terno/', '.terx/'];
/** Where no repository says what to ignore. */
const USUALLY_IGNORED = ['node_modules/', '.venv/', 'venv/', '__pycache__/', '.pytest_cache/'];
/** Bytes are kept as they are, whatever the project's attributes say. */
const ATTRIBUTES = '* -text -filter -ident -working-tree-encoding\n';
const SETTINGS = `[core]
  bare = false
  autocrlf = false
  fileMode = ${process.platform !== 'win32'}
  compression = 1
  fsync = none
  bigFileThreshold = 1
  splitIndex = false
  untrackedCache = false
  sparseCheckout = false
  ignoreStat = false
  ignoreCase = ${process.platform !== 'linux'}
  trustctime = true
  checkStat = default
[index]
  skipHash = true
[user]
  name = terno
  email = terno@localhost
`;

/** How the project differs from the mirror. Names are relative, and those of folders end in a slash. */
export interface Difference {
  /** With what the mirror holds. */
  changed: { name: string; blob: string; kind: FileKind }[];
  added: string[];
  ignored: string[];
  /** Repositories within the project, whose files the mirror has yet to take in. */
  nested: string[];
}

/**
 * The project's files as they were a moment ago, in a private git repository that lasts as long as the agent. It borrows the
 * content that the user's repository has, and only ever reads there.
 */
export class Mirror {
  #uncommitted = 0;
  /** Files that the user's git tracks, and that are yet to be taken in. */
  #awaited: string[] = [];
  /** Of the files that not everyone may read, as they were when taken in. Git keeps only the executable bit. */
  readonly #modes = new Map<string, number>();

  private constructor(
    private readonly project: string,
    private readonly folder: string,
    readonly repository: Repository | undefined,
  ) {}

  /** `skipped` is a folder to leave out. */
  static async open(project: string, skipped: string): Promise<Mirror> {
    const [found, folder] = await Promise.all([repositoryAt({ cwd: project, project }), makePrivateTemp('mirror')]);
    const own = found?.top === project ? found : undefined;
    const mirror = new Mirror(project, folder, own);
    try {
      await Promise.all(['objects', 'refs', 'info'].map((name) => mkdir(join(folder, name))));
      const ours = [skipped, folder]
        .filter((path) => isInside(project, path))
        .map((path) => `/${shortPath(project, path)}/`);
      const theirs = own
        ? await readFile(join(own.commonDir, 'info', 'exclude'), 'utf8').catch(() => '')
        : USUALLY_IGNORED.join('\n');
      await Promise.all([
        writeFile(join(folder, 'HEAD'), 'ref: refs/heads/mirror\n'),
        writeFile(join(folder, 'config'), SETTINGS),
        writeFile(join(folder, 'info', 'attributes'), ATTRIBUTES),
        writeFile(join(folder, 'info', 'exclude'), `${[theirs, ...ALWAYS_IGNORED, ...ours].join('\n')}\n`),
      ]);
      // An index that git can't use elsewhere, such as a split one, only costs time.
      if (own) await mirror.#borrowIndex(own).catch(() => removeFolder(join(folder, 'index')));
      return mirror;
    } catch (error) {
      await mirror.close();
      throw error;
    }
  }

  get exists(): boolean {
    return existsSync(join(this.folder, 'HEAD'));
  }

  async compare(): Promise<Difference> {
    if (this.#uncommitted > MAX_UNCOMMITTED) await this.#commit();
    const options = [
      '--porcelain=v2',
      '-z',
      '--untracked-files=all',
      '--ignored=matching',
      '--no-renames',
      '--ignore-submodules',
    ];
    const records = (await this.#git(['status', ...options])).toString().split('\0');
    const difference: Difference = { changed: [], added: [], ignored: [], nested: [] };
    this.#uncommitted = 0;
    for (const record of records) {
      const name = record.slice(2);
      if (record[0] === '!') difference.ignored.push(name);
      else if (record[0] === '?') (name.endsWith('/') ? difference.nested : difference.added).push(name);
      else if (record[0] === '1' && record[3] === '.') this.#uncommitted++;
      else if (record[0] === '1') {
        const [, , , , mode = '', , , blob = '', ...words] = record.split(' ');
        difference.changed.push({ name: words.join(' '), blob, kind: KINDS[mode] ?? 'file' });
      }
    }
    if (this.#awaited.length > 0) difference.added = [...new Set([...difference.added, ...this.#awaited.splice(0)])];
    return difference;
  }

  /** Takes in these files as they are now, or notes that they are gone. */
  async update(names: readonly string[]): Promise<void> {
    for (const name of names) this.#look(name);
    if (names.length > 0)
      await this.#git(['update-index', '--add', '--remove', '--replace', '-z', '--stdin'], joined(names));
  }

  async drop(names: readonly string[]): Promise<void> {
    if (names.length > 0) await this.#git(['update-index', '--force-remove', '-z', '--stdin'], joined(names));
  }

  /** Git stays out of another repository, unless it already tracks something in there. */
  async enter(nested: readonly string[]): Promise<void> {
    const names = nested.map((folder) => `${folder}${STAND_IN}`);
    await this.#git(
      ['update-index', '--replace', '-z', '--index-info'],
      joined(names.map((name) => `100644 ${'1'.repeat(40)}\t${name}`)),
    );
  }

  /** What the mirror holds for each, in order. Undefined for what is over `maxBytes`, or gone from the user's repository. */
  async *read(files: Difference['changed'], maxBytes: number): AsyncGenerator<Content | undefined> {
    const sizes = files.length > READ_BATCH ? await this.#sizes(files.map(({ blob }) => blob)) : undefined;
    for (let start = 0; start < files.length; ) {
      let end = start + 1;
      for (let total = sizes?.[start] ?? 0; end < files.length && total + (sizes?.[end] ?? 0) <= maxBytes; end++)
        total += sizes?.[end] ?? 0;
      const batch = files.slice(start, end);
      const output = await this.#git(['cat-file', '--batch'], batch.map(({ blob }) => `${blob}\n`).join(''), true);
      let at = 0;
      for (const { kind, name } of batch) {
        const from = output.indexOf('\n', at) + 1;
        const size = Number(output.toString('latin1', at, from - 1).split(' ')[2]);
        at = Number.isNaN(size) ? from : from + size + 1;
        yield size <= maxBytes
          ? { bytes: output.subarray(from, from + size), kind, mode: this.#modes.get(name) }
          : undefined;
      }
      start = end;
    }
  }

  close(): Promise<void> {
    return removeFolder(this.folder);
  }

  /** Starts from the user's index, less each entry whose stored content may not be the file's very bytes. */
  async #borrowIndex({ gitDir }: Repository): Promise<void> {
    const [theirs, ours] = [join(gitDir, 'index'), join(this.folder, 'index')];
    const { atime, mtime } = await stat(theirs);
    await copyFile(theirs, ours);
    // Git distrusts the entries that are as new as the index.
    await utimes(ours, atime, mtime);
    const listing = (await this.#git(['ls-files', '--stage', '-v', '-z'])).toString();
    const entries = [...listing.matchAll(/(\S) (\d+) (\w+) (\d)\t([^\0]*)\0/g)];
    const pending = this.#sizes(entries.map(([, , , blob = '']) => blob));
    const found = entries.map(([, , , , , name = '']) => this.#look(name));
    const sizes = await pending;
    // Line endings, filters and encodings all change a file's size.
    const doubtful = entries.filter(
      ([, tag, mode, , stage], at) =>
        tag !== 'H' || stage !== '0' || !mode?.startsWith('100') || sizes[at] !== found[at],
    );
    const names = doubtful.map(([, , , , , name = '']) => name);
    await this.drop(names);
    // Added by name, since a file that the user's git tracks may also be ignored.
    this.#awaited = names.filter((name) => statsOf(join(this.project, name))?.isDirectory() === false);
    if (entries.length > MAX_UNCOMMITTED) await this.#commit();
  }

  /** Notes a file's mode, and gives its size. */
  #look(name: string): number | undefined {
    const stats = statsOf(join(this.project, name));
    const mode = privateMode(stats);
    if (mode === undefined) this.#modes.delete(name);
    else this.#modes.set(name, mode);
    return stats?.size;
  }

  async #sizes(blobs: readonly string[]): Promise<number[]> {
    const output = await this.#git(
      ['cat-file', '--buffer', '--batch-check=%(objectsize)'],
      blobs.map((blob) => `${blob}\n`).join(''),
      true,
    );
    return output
      .toString()
      .split('\n')
      .map((line) => (/^\d+$/.test(line) ? Number(line) : -1));
  }

  async #commit(): Promise<void> {
    const tree = (await this.#git(['write-tree', '--missing-ok'])).toString().trim();
    await writeFile(join(this.folder, 'HEAD'), await this.#git(['commit-tree', '--no-gpg-sign', '-m', 'mirror', tree]));
  }

  /** Only what reads objects may `borrow`: a command that writes one would touch the user's copy of it. */
  #git(args: string[], input?: string, borrow = false): Promise<Buffer> {
    const { project, folder, repository } = this;
    const inherited = Object.entries(process.env).filter(
      ([name]) => !/^GIT_(?!CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)$|EXEC_PATH$)/.test(name),
    );
    const env = {
      ...Object.fromEntries(inherited),
      GIT_DIR: folder,
      GIT_WORK_TREE: project,
      GIT_OPTIONAL_LOCKS: '0',
      ...(borrow &&
        repository && { GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(repository.commonDir, 'objects')) }),
    };
    return git(args, { cwd: project, project, env, input, timeoutMs: TIMEOUT_MS });
  }
}

function joined(names: readonly string[]): string {
  return names.map((name) => `${name}\0`).join('');
}
