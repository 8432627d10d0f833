import { readdir } from 'node:fs/promises';
import { gitRecords } from '@terno/internal/process/git';

/** The wanted files in a folder that git tracks, each with its entry in the index. */
export async function trackedIn(
  dir: string,
  project: string,
  isWanted: (name: string) => boolean,
): Promise<{ name: string; entry: string }[]> {
  if (!(await readdir(dir).catch(() => [])).some(isWanted)) return [];
  const args = ['-c', 'safe.directory=*', 'ls-files', '--stage', '-z'];
  // With no git, or no repository, nothing was cloned. There is no time limit, since a slow git must not pass for none.
  const records = await gitRecords(args, { cwd: dir, project, timeoutMs: 0 }).catch(() => []);
  const entries = records.map((entry) => ({ entry, name: entry.slice(entry.indexOf('\t') + 1) }));
  return entries.filter(({ name }) => isWanted(name));
}
