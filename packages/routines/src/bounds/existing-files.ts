import { closeSync, openSync, readSync } from 'node:fs';
import { relative } from 'node:path';
import type { Call } from '../script/engine.js';
import type { Bound } from './bounds.js';
import { callTokens } from './call-tokens.js';
import { shellFilesIn, statsOf } from './shell-files.js';
import type { Token } from './token.js';

/** The harm that a command would do to a file that is there now. */
export function harmToExistingFile(bound: Bound, call: Call, workdir: string): string | undefined {
  const { onlyCreate = [], appendsLines } = bound;
  if (onlyCreate.length === 0 && !appendsLines) return undefined;
  const tokens = callTokens(call, bound);
  const replaced = shellFilesIn(tokens, workdir)
    .flatMap(({ program, replaces }) => (onlyCreate.includes(program) ? replaces : []))
    .find(({ path }) => sizeOf(path) > 0);
  if (replaced)
    return `${relative(workdir, replaced.path)} already exists, and may be the only copy of what an earlier run removed. Move it away first.`;
  const unended = appendsLines && filesContinuedBy(tokens, workdir).find((path) => sizeOf(path) > 0 && !endsLine(path));
  return unended
    ? `${relative(workdir, unended)} has no line break at its end, so the new text would join its last line. Add one.`
    : undefined;
}

/** The files to which a command appends, right after what they held before it. */
export function filesContinuedBy(tokens: readonly Token[], workdir: string): string[] {
  const commands = shellFilesIn(tokens, workdir);
  return commands.flatMap(({ appends }, at) => {
    const earlier = commands.slice(0, at);
    // In a group or a pipeline, an earlier command's line break comes first.
    if ([...earlier, commands[at]].some((each) => each?.startsLine)) return [];
    const written = earlier.flatMap((each) => [...each.replaces, ...each.removes]).map(({ path }) => path);
    return appends.map(({ path }) => path).filter((path) => !written.includes(path));
  });
}

export function endsLine(path: string): boolean {
  const [size, last] = [sizeOf(path), Buffer.alloc(1)];
  if (size === 0) return false;
  try {
    const file = openSync(path, 'r');
    readSync(file, last, 0, 1, size - 1);
    closeSync(file);
  } catch {
    // It may be a log that can only be written.
    return true;
  }
  return last.toString() === '\n';
}

function sizeOf(path: string): number {
  const stats = statsOf(path);
  return stats?.isFile() ? stats.size : 0;
}
