import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { controlPaths, type Repository } from '@terno/internal/process/git';
import { isEnvFile, isSecretFile } from '@terno/internal/secrets/secret-files';
import { TernoError } from '@terno/protocol';
import { GitFacts } from './git-facts.js';
import { FollowedFiles } from './handles.js';
import type { ConfinementOptions, ConfinementRules } from './options.js';
import { SecretSearch } from './secret-search.js';

/** Each costs a mount. */
const MAX_PATHS = 2000;
/** In a git folder, these say what git runs, or where else it finds that. */
const GIT_CONTROL = ['hooks', 'config', 'config.worktree', 'commondir', 'gitdir'];
const OWN_FOLDER = /\/\.(git|terno|terx)(\/|$)/;
const PRIVATE_STATE = ['conversations', 'undo', 'attachments'];

/** The disk as a confined command sees it: all else is read-only. Paths are real. Later lists win over earlier ones. */
export interface Layout {
  writable: string[];
  /** Folders that stay writable but can't be renamed, which would take what is guarded below them out of our sight. */
  pinned: string[];
  readOnly: string[];
  /** Most look empty, which programs take well. One that git may track `refuses`, lest the emptiness be committed. */
  hidden: { path: string; isFolder: boolean; refuses: boolean }[];
  readable: string[];
  /** What must not be made or replaced, and isn't there to be made read-only. */
  reserved: string[];
  /** Git's configuration files that aren't hidden. They may lie in a temporary folder, which a command doesn't see. */
  gitSettings: string[];
  /** Git's list of private ignore patterns, and the hidden paths that it should pass over too. */
  exclude?: { file: string; paths: string[] };
}

/** Works out the layout for each command. */
export class Layouts {
  readonly #search: SecretSearch;
  readonly #git: GitFacts;
  readonly #followed: FollowedFiles | undefined;

  constructor(
    private readonly project: string,
    private readonly options: Pick<ConfinementOptions, 'hidden' | 'readable'>,
  ) {
    this.#search = new SecretSearch(project);
    this.#git = new GitFacts(project);
    this.#followed = process.platform === 'linux' ? new FollowedFiles(project) : undefined;
  }

  async next(rules: ConfinementRules | undefined): Promise<Layout> {
    const { project, options } = this;
    // With a folder there, it can be made read-only.
    makeFolder(join(project, '.terno'));
    const found = await this.#search.find(rules);
    const { repository, tracked, unchanged } = await this.#git.about(
      found.hidden.filter((path) => isInside(project, path)),
    );
    const own = repository && belongsTo(repository, project) ? repository : undefined;
    // A linked worktree, or a submodule, commits to a folder outside itself.
    const writable = [project, ...(own && !isInside(project, own.commonDir) ? [own.commonDir] : [])];
    const isWritable = (path: string): boolean => writable.some((folder) => isInside(folder, path));

    const gitFolders = [...new Set([...found.repositories.filter(isFolder), ...(own ? [own.commonDir] : [])])].flatMap(
      gitFoldersIn,
    );
    for (const folder of gitFolders) if (existsSync(join(folder, 'objects'))) makeFolder(join(folder, 'hooks'));
    const guarded = [
      ...found.guarded,
      ...found.state,
      ...found.repositories.filter((path) => !isFolder(path)),
      ...gitFolders.flatMap((folder) => GIT_CONTROL.map((name) => join(folder, name))),
      ...(repository ? controlPaths(repository) : []),
    ].filter(isWritable);

    // What git holds can be had from git, and with a test's key hidden, tests and commits would fail.
    const isOpen = (path: string): boolean => unchanged.has(path) && !isEnvFile(basename(path)) && !rules?.hides(path);
    const named = realPaths([...found.hidden.filter((path) => !isOpen(path)), ...(options.hidden ?? [])]);
    const followed = this.#followed?.follow(
      named.filter((path) => isInside(project, path) && isSecretFile(basename(path))),
    );
    const secrets = [...new Set([...named, ...(followed ?? []).filter((path) => !isOpen(path))])];
    const nested = found.repositories.map(dirname).filter((folder) => folder !== project);
    const mayBeTracked = (path: string): boolean =>
      tracked.some((each) => isInside(path, each)) || nested.some((folder) => isInside(folder, path));
    const states = realPaths(found.state.flatMap((folder) => PRIVATE_STATE.map((name) => join(folder, name))));
    const all = [...secrets, ...states].filter((path) => !isInside(path, project));
    const hidden = all
      .filter((path) => !all.some((other) => path.startsWith(`${other}/`)))
      .map((path) => ({ path, isFolder: isFolder(path), refuses: !OWN_FOLDER.test(path) && mayBeTracked(path) }));
    const readOnly = realPaths(guarded).filter(isWritable);
    if (hidden.length + readOnly.length > MAX_PATHS)
      throw new TernoError(
        'invalid_input',
        `Over ${MAX_PATHS} files would have to be guarded, so no command can be confined here.`,
      );

    const inProject = hidden.map(({ path }) => path).filter(isWritable);
    const byPlace = inProject.filter((path) => !followed?.includes(path));
    // Git and Node can't move a file in or out of a pinned folder, so what can be found wherever it goes pins nothing.
    const above = [...readOnly, ...byPlace]
      .filter((path) => !/\/\.(git|terno|terx|claude)$/.test(path))
      .flatMap((path) =>
        foldersAbove(path, writable).filter((folder) => OWN_FOLDER.test(folder) || !OWN_FOLDER.test(path)),
      );
    const pinned = [...new Set(above)].filter((folder) => !readOnly.some((path) => isInside(path, folder))).sort();
    const exclude = own && realPaths([join(own.commonDir, 'info', 'exclude')])[0];
    return {
      writable,
      pinned,
      readOnly,
      hidden,
      readable: realPaths(options.readable ?? []),
      reserved: [...new Set(guarded)].filter((path) => !readOnly.includes(path)),
      gitSettings: realPaths(repository?.configFiles ?? []).filter(
        (file) => !isSecretFile(file) && !hidden.some(({ path }) => isInside(path, file)),
      ),
      exclude:
        exclude && isWritable(exclude)
          ? { file: exclude, paths: inProject.map((path) => relative(project, path)) }
          : undefined,
    };
  }

  close(): void {
    this.#followed?.close();
  }
}

/** A `.git` file can point at any repository, so one that lies outside has to point back. */
function belongsTo({ top, gitDir, commonDir, settings }: Repository, project: string): boolean {
  if (top !== project) return false;
  if (isInside(project, gitDir)) return isInside(project, commonDir);
  const back = join(gitDir, 'gitdir');
  if (existsSync(back))
    return realPaths([resolve(gitDir, readFileSync(back, 'utf8').trim())])[0] === join(project, '.git');
  return settings.some(({ key }) => key === 'core.worktree');
}

/** A git folder, and those of its worktrees and submodules. */
function gitFoldersIn(folder: string): string[] {
  const below = (parent: string): string[] =>
    (isFolder(parent) ? readdirSync(parent, { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory())
      .map((entry) => join(parent, entry.name))
      .flatMap((path) => (existsSync(join(path, 'HEAD')) ? gitFoldersIn(path) : below(path)));
  return [folder, ...below(join(folder, 'worktrees')), ...below(join(folder, 'modules'))];
}

function foldersAbove(path: string, tops: readonly string[]): string[] {
  const folder = dirname(path);
  return tops.includes(path) || tops.includes(folder) || folder === path ? [] : [folder, ...foldersAbove(folder, tops)];
}

/** Of those that exist. */
function realPaths(paths: readonly string[]): string[] {
  return [...new Set(paths.filter(existsSync).map((path) => realpathSync.native(path)))];
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function makeFolder(path: string): void {
  try {
    mkdirSync(path, { mode: 0o700 });
  } catch {
    // It is there, or can't be made by a command either.
  }
}
