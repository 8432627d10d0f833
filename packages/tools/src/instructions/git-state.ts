import { git as runGit } from '@terno/internal/process/git';
import { headOf } from '@terno/internal/text';

const MAX_CHANGES = 20;
const MAX_LINE_LENGTH = 200;
const TIMEOUT_MS = 3000;

/** The branch, the changes and the last commits, for the model. Undefined outside a repository, or if git is slow. */
export async function gitState(cwd: string, project: string, signal: AbortSignal): Promise<string | undefined> {
  // A repository's configuration may name programs to run: filters, a signature checker, a fetch.
  const settings = ['log.showSignature=false', 'core.quotePath=false', 'color.status=false'];
  const env = { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const git = (...args: string[]): Promise<string[] | undefined> =>
    runGit([...settings.flatMap((each) => ['-c', each]), ...args], {
      cwd,
      project,
      env,
      signal,
      timeoutMs: TIMEOUT_MS,
    }).then(
      (output) => output.toString().split('\n').filter(Boolean),
      () => undefined,
    );

  const keys = await git('config', '--list', '--name-only');
  const filters = keys?.filter((key) => key.startsWith('filter.'));
  if (!filters || filters.some((key) => key.includes('='))) return undefined;
  settings.push(...filters.map((key) => `${key}=`));
  const [status, commits = []] = await Promise.all([
    git('status', '--short', '--branch', '--ignore-submodules=all'),
    git('log', '-5', '--no-color', '--format=%h %s'),
  ]);
  if (!status) return undefined;
  const [branch = '', ...changes] = status;
  const more = changes.length > MAX_CHANGES ? [`and ${changes.length - MAX_CHANGES} more`] : [];
  return [
    'The state of git before this message. It is background, and is not kept up to date.',
    `Branch: ${branch.replace(/^## /, '')}`,
    ...(changes.length > 0 ? ['Uncommitted:', ...changes.slice(0, MAX_CHANGES), ...more] : ['Nothing is uncommitted.']),
    ...(commits.length > 0 ? ['Last commits:', ...commits] : []),
  ]
    .map((line) => headOf(line, MAX_LINE_LENGTH))
    .join('\n');
}
