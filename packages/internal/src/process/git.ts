import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { absolutePath, realTarget } from '../files/real-path.js';
import { findProgramOutside } from './find-program.js';

const TIMEOUT_MS = 5000;
const MAX_OUTPUT_BYTES = 2 ** 29;
/** A repository's configuration can name a program for each of these, which merely reading the index would start. */
const RUN_NOTHING = ['-c', 'core.fsmonitor=false', '-c', 'core.hooksPath=/dev/null'];

export interface GitOptions {
  cwd: string;
  /** A `git` that lies in this folder is not used. */
  project: string;
  env?: NodeJS.ProcessEnv;
  input?: string | Buffer;
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** What git prints. Throws with what it complained of. */
export function git(args: readonly string[], options: GitOptions): Promise<Buffer> {
  return run([...RUN_NOTHING, ...args], options);
}

/** The records of a command that was given `-z`. */
export async function gitRecords(args: readonly string[], options: GitOptions): Promise<string[]> {
  return (await git(args, options)).toString().split('\0').filter(Boolean);
}

async function run(args: readonly string[], options: GitOptions): Promise<Buffer> {
  const { cwd, project, env = process.env, input, timeoutMs: timeout = TIMEOUT_MS, signal } = options;
  const program = await findProgramOutside(project, process.platform === 'win32' ? 'git.exe' : 'git');
  if (!program) throw new Error('git is not installed');
  return new Promise((settle, fail) => {
    const settings = { cwd, env, timeout, signal, maxBuffer: MAX_OUTPUT_BYTES, encoding: 'buffer' } as const;
    const child = execFile(program, args, settings, (error, output, complaint) => {
      if (!error) return settle(output);
      fail(new Error(error.killed ? 'git took too long' : complaint.toString().trim() || error.message));
    });
    child.stdin?.on('error', () => {}).end(input);
  });
}

export interface Repository {
  /** The top of the working tree. */
  top: string;
  gitDir: string;
  /** Differs from `gitDir` in a linked worktree. */
  commonDir: string;
  /** Where git looks for hooks. */
  hooks: string;
  /** The settings that lie in the repository, as opposed to the user's own. Section and name are in lower case. */
  settings: { key: string; value: string }[];
  /** The real paths of all configuration files that are read, or that one of them includes. */
  configFiles: string[];
}

/** The repository whose working tree holds `cwd`, if git finds one. Runs nothing that the repository names. */
export async function repositoryAt(options: GitOptions): Promise<Repository | undefined> {
  const { cwd } = options;
  const found = await Promise.all([
    run(['rev-parse', '--show-toplevel', '--git-dir', '--git-common-dir', '--git-path', 'hooks'], options),
    run(['config', '--list', '--show-scope', '--show-origin', '-z'], options),
  ]).catch(() => undefined);
  if (!found) return undefined;
  const places = found[0].toString().trimEnd().split('\n');
  const [top, gitDir, commonDir, hooks] = await Promise.all(places.map((path) => realTarget(resolve(cwd, path))));
  if (!top || !gitDir || !commonDir || !hooks || places.length > 4) return undefined;

  const settings: Repository['settings'] = [];
  const files = new Set<string>();
  const listing = found[1].toString().matchAll(/([^\0]*)\0([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g);
  for (const [, scope, origin = '', key = '', value = ''] of listing) {
    if (scope === 'local' || scope === 'worktree') settings.push({ key, value });
    if (!origin.startsWith('file:')) continue;
    const file = resolve(top, origin.slice('file:'.length));
    files.add(file);
    if (/^include(if\..*)?\.path$/.test(key)) files.add(absolutePath(resolve(file, '..'), value));
  }
  const configFiles = await Promise.all([...files].map((file) => realTarget(file)));
  return { top, gitDir, commonDir, hooks, settings, configFiles };
}

/** The files and folders that decide what git runs in a repository. */
export function controlPaths({ hooks, configFiles }: Repository): string[] {
  // Husky's hooks, in `.husky/_`, run the scripts in the folder above.
  return [hooks.replace(/(?<=\.husky)[\\/]_$/, ''), ...configFiles];
}
