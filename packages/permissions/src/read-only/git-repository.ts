import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { type GitOptions, git, gitRecords, type Repository, repositoryAt } from '@terno/internal/process/git';
import type { GitCommand } from '@terno/internal/read-only/git-commands';
import { hasOption } from '@terno/internal/read-only/options';

const MAX_SUBMODULES = 30;
/** These would garble or replace a list of names. */
const NOT_FOR_LISTING = /^(--(graph|name-status|check|exit-code|quiet|no-patch)|-s)$/;

/** Settings that make no reading command start a program, fetch or read elsewhere. Git has too many that do to list those. */
const INERT = new RegExp(
  `^(${[
    'core\\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf|eol|safecrlf)',
    'core\\.(hookspath|editor|sshcommand|longpaths|quotepath|untrackedcache|sparsecheckout(cone)?|whitespace|commentchar|worktree)',
    'remote\\..+\\.(url|pushurl|fetch|push|tagopt|prune|gh-resolved)',
    'submodule\\.(.+\\.)?(url|active|branch|recurse)',
    'extensions\\.(objectformat|worktreeconfig|refstorage)',
    'diff\\.(renames|renamelimit|algorithm|colormoved)',
    'lfs\\.(repositoryformatversion|.+\\.(access|locksverify))',
    'gpg\\.format',
    '(user|author|committer|branch|pull|push|fetch|rebase|merge|commit|tag|init|color|advice|gc|maintenance|alias|http|credential|url|rerere|index|gui)\\..+',
  ].join('|')})$`,
);

/** Whether git, reading this repository and its submodules, runs nothing that they name and stays in the project. */
export async function isInert(repository: Repository, project: string): Promise<boolean> {
  const queue = [repository];
  for (const { top, hooks, settings } of queue) {
    if (!isInside(project, top) || !settings.every(({ key }) => INERT.test(key))) return false;
    // `git status` refreshes the index.
    if (existsSync(join(hooks, 'post-index-change'))) return false;
    const entries = await git(['ls-files', '--stage', '-z'], { cwd: top, project }).catch(() => undefined);
    if (!entries) return false;
    for (const [, path = ''] of entries.toString().matchAll(/(?:^|\0)160000 [^\t]*\t([^\0]*)/g)) {
      if (path.includes('\ufffd')) return false;
      if (!existsSync(join(top, path, '.git'))) continue;
      const inner = await repositoryAt({ cwd: join(top, path), project });
      if (!inner || queue.push(inner) > MAX_SUBMODULES) return false;
    }
  }
  return true;
}

/**
 * The files whose content a reading command would print, found by asking git for their names. Undefined when that can't
 * be told. `unsettled` says that another command in the line may stage or commit first. The repository must be inert.
 */
export async function filesShown(
  { name, words, args }: GitCommand,
  { top }: Repository,
  options: GitOptions,
  unsettled: boolean,
): Promise<string[] | undefined> {
  if (!args) return undefined;
  const list = async (...command: string[]): Promise<string[]> =>
    (await gitRecords(command, options)).map((path) => resolve(top, path.replace(/^\n+/, '')));
  try {
    const input = args.operands.map((operand) => `${operand.replaceAll('\n', ' ')}\n`).join('');
    const types = (await git(['cat-file', '--batch-check=%(objecttype)'], { ...options, input }))
      .toString()
      .split('\n');
    if (name === 'grep') {
      // A revision may hold files that are gone now.
      if (types.some((type) => /^(commit|tree|tag|blob)$/.test(type))) return undefined;
      const paths = args.operands.slice(hasOption(args, '-e') ? 0 : 1);
      return await list('ls-files', '--full-name', '-z', '--', ...paths);
    }
    // A blob has no name but in `REV:path`, and the paths in a subtree don't start at the top.
    const stored = args.operands.filter((_, at) => types[at] === 'blob' || types[at] === 'tree');
    if (stored.length > 0) {
      const paths = stored.flatMap((operand) => /^(?:[^:{]*|:\d):([^:]*)$/.exec(operand)?.[1] ?? []);
      if (name !== 'show' || paths.length < args.operands.length) return undefined;
      return paths.map((path) => resolve(/^\.\.?\//.test(path) ? options.cwd : top, path));
    }
    const asked = words.slice(0, words.includes('--') ? words.indexOf('--') : undefined);
    const kept = words.filter((word, at) => at >= asked.length || !NOT_FOR_LISTING.test(word));
    const ours = ['--name-only', '-z', '--no-renames', '--no-relative', ...(name === 'diff' ? [] : ['--format='])];
    // Last among the options, to override those given, but before any path.
    const at = kept.findIndex((word, index) => word === '--' || isOperandsFrom(kept, index, args.operands));
    const shown = await list(name, ...kept.toSpliced(at < 0 ? kept.length : at, 0, ...ours));
    if (!unsettled) return shown;
    const changed = await gitRecords(['status', '--porcelain', '-z', '-uall', '--no-renames'], options);
    return [...shown, ...changed.map((record) => resolve(top, record.slice(3)))];
  } catch {
    return undefined;
  }
}

/** Whether no option follows, and this word is no option's value. */
function isOperandsFrom(words: readonly string[], index: number, operands: readonly string[]): boolean {
  const rest = words.slice(index).filter((word) => word !== '--');
  return rest.length <= operands.length && rest.every((word, at) => word === operands.at(at - rest.length));
}
