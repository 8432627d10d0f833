import { existsSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { gitRecords } from '@terno/internal/process/git';

/** The wanted files in a folder that git tracks, each with its entry in the index. */
export async function trackedIn(
  dir: string,
  project: string,
  isWanted: (name: string) => boolean,
): Promise<{ name: string; entry: string }[]> {
  const present = (await readdir(dir).catch(() => [])).filter(isWanted);
  if (present.length === 0) return [];
  const args = ['-c', 'safe.directory=*', 'ls-files', '--stage', '-z'];
  // In a repository that git can't list, any file may have come with the clone.
  const unknown = (): string[] => (existsSync(join(project, '.git', 'index')) ? present : []);
  const records = await gitRecords(args, { cwd: dir, project, timeoutMs: 0 }).catch(unknown);
  const entries = records.map((entry) => ({ entry, name: entry.slice(entry.indexOf('\t') + 1) }));
  return entries.filter(({ name }) => isWanted(name));
}
