import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { promisify } from 'node:util';

/** The wanted files in a folder that git tracks, each with its entry in the index. */
export async function trackedIn(
  dir: string,
  isWanted: (name: string) => boolean,
): Promise<{ name: string; entry: string }[]> {
  if (!(await readdir(dir).catch(() => [])).some(isWanted)) return [];
  // A repository's configuration may name a program to run as its monitor.
  const args = ['-c', 'core.fsmonitor=false', '-c', 'safe.directory=*', 'ls-files', '--stage', '-z'];
  // With no git, or no repository, nothing was cloned.
  const { stdout } = await promisify(execFile)('git', args, { cwd: dir, maxBuffer: 2 ** 28 }).catch(() => ({
    stdout: '',
  }));
  const entries = stdout.split('\0').map((entry) => ({ entry, name: entry.slice(entry.indexOf('\t') + 1) }));
  return entries.filter(({ name }) => isWanted(name));
}
