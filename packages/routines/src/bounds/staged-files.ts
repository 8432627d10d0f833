import { resolve } from 'node:path';
import { gitRecords } from '@terno/internal/process/git';
import type { Bound } from './bounds.js';

const ENDS_COMMAND = /^<(;|&&|\|\||\||\))>$/;
const ADDS_ALL = /^(\.|-A|--all|-u|--update)$/;

/** The files that are staged now, if the routine picks its own with `git add` and would commit these along with them. */
export async function stagedByOthers(bounds: readonly Bound[], workdir: string): Promise<string[]> {
  const commands = bounds.flatMap(({ tool, pattern }) => (tool === 'bash' ? gitCommandsIn(pattern) : []));
  const adds = commands.filter(({ words }) => words.includes('add'));
  const commit = commands.find(({ words }) => words.includes('commit') && !words.includes('--'));
  if (!commit?.folder || adds.length === 0 || adds.some(({ words }) => words.some((word) => ADDS_ALL.test(word ?? ''))))
    return [];
  const options = { cwd: resolve(workdir, commit.folder), project: workdir };
  // Where git fails, the routine's own command will say why.
  return gitRecords(['diff', '--cached', '--name-only', '--no-renames', '-z'], options).catch(() => []);
}

/** A word or a folder that varies is undefined. */
function gitCommandsIn(pattern: Bound['pattern']): { words: (string | undefined)[]; folder?: string }[] {
  const all = pattern.map((part) => (typeof part === 'string' ? part : undefined));
  return all.flatMap((word, start) => {
    if (word !== 'git') return [];
    const end = all.findIndex((each, at) => at > start && ENDS_COMMAND.test(each ?? ''));
    const words = all.slice(start + 1, end < 0 ? undefined : end);
    const entered = all.lastIndexOf('cd', start);
    return { words, folder: words[0] === '-C' ? words[1] : entered < 0 ? '.' : all[entered + 1] };
  });
}
