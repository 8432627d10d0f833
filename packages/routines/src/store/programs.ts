import { readFile, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { isInside, shortPath } from '@terno/internal/files/real-path';
import type { Bound } from '../bounds/bounds.js';
import { commandTokens } from '../bounds/command-tokens.js';
import { isArgument, type Token } from '../bounds/token.js';
import type { Call } from '../script/engine.js';
import { hashOf, type Routine } from './format.js';

const RUNNERS = /^((ba|z|da)?sh|python[\d.]*|node|tsx|perl|ruby|php|Rscript|source|\.)$/;
/** A package manager rewrites these, and nobody edits them. */
const INSTALLED = /(^|\/)(node_modules|\.?venv|vendor)\//;
const MAX_BYTES = 2 ** 20;

/** A hash of each of the project's own scripts that the commands run, by path. One that the routine writes has none. */
export async function printsOfPrograms(
  calls: readonly Call[],
  bounds: readonly Bound[],
  workdir: string,
): Promise<Record<string, string>> {
  const fixed = new Set(bounds.flatMap(({ pattern }) => pattern));
  const written = bounds.flatMap(({ writes = [] }) => writes.map((path) => resolve(workdir, path)));
  const paths = calls
    .flatMap(({ name, input }) => (name === 'bash' ? scriptsIn(commandTokens(String(input.command)), fixed) : []))
    .map((path) => resolve(workdir, path))
    .filter((path) => isInside(workdir, path) && !written.includes(path))
    .map((path) => shortPath(workdir, path))
    .filter((path) => !INSTALLED.test(path));
  return printsOf(paths, workdir);
}

/** Those that are text, as they are now. */
export async function printsOf(paths: readonly string[], workdir: string): Promise<Record<string, string>> {
  const prints: Record<string, string> = {};
  for (const path of new Set(paths)) {
    const file = resolve(workdir, path);
    const stats = await stat(file).catch(() => undefined);
    const bytes = stats?.isFile() && stats.size <= MAX_BYTES ? await readFile(file).catch(() => undefined) : undefined;
    // A compiled program changes with each build, and git may give a script other line ends.
    if (bytes && !bytes.includes(0)) prints[path] = hashOf(bytes.toString('latin1').replaceAll('\r\n', '\n'));
  }
  return prints;
}

export async function changedProgram({ name, programs = {} }: Routine, workdir: string): Promise<string | undefined> {
  const now = await printsOf(Object.keys(programs), workdir);
  const path = Object.keys(programs).find((each) => now[each] !== programs[each]);
  if (path === undefined) return undefined;
  if (now[path] === undefined) return `${path}, which it runs, is gone or is no longer a script.`;
  return `${path}, which it runs, has changed. If it is still used in the same way, accept it with: terno routines restore ${name}`;
}

function scriptsIn(tokens: readonly Token[], fixed: ReadonlySet<unknown>): string[] {
  let folder: string | undefined = '.';
  return tokens.flatMap(({ kind, text }, at) => {
    if (kind !== 'program' || folder === undefined) return [];
    const word = tokens.slice(at + 1).find((token) => !token.text.startsWith('-'));
    const operand = word && isArgument(word) && fixed.has(word.text) ? word.text : undefined;
    const within = (path: string): string => (path.startsWith('/') ? path : join(folder ?? '', path));
    if (text === 'cd') folder = operand && within(operand);
    if (RUNNERS.test(basename(text))) return operand ? [within(operand)] : [];
    return text.includes('/') ? [within(text)] : [];
  });
}
