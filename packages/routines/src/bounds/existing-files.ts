import { relative } from 'node:path';
import { peek } from '@terno/internal/files/peek';
import { statOf } from '@terno/internal/files/stat-of';
import type { Call } from '../script/engine.js';
import type { Bound } from './bounds.js';
import { callTokens } from './call-tokens.js';
import { emptySourceIn, fileReplacedBy } from './replaced-files.js';
import { type ShellFiles, shellFilesIn } from './shell-files.js';

/** The harm that a command would do to a file that is there now. */
export function harmToExistingFile(bound: Bound, call: Call, workdir: string): string | undefined {
  const { onlyCreate = [], appendsLines } = bound;
  if (call.name !== 'bash') return undefined;
  const commands = shellFilesIn(callTokens(call, bound), workdir);
  const replaced = onlyCreate.map((at) => fileReplacedBy(commands, at)).find(Boolean);
  if (replaced)
    return `${relative(workdir, replaced)} already exists, and may be the only copy of what an earlier run removed. Move it away first. If the job is meant to replace it, the user can delete onlyCreate from the routine's file.`;
  const empty = emptySourceIn(commands);
  if (empty) return `${relative(workdir, empty)} is empty or missing, so its copy would hold nothing.`;
  const unended = appendsLines && filesContinuedBy(commands).find((path) => endsLine(path) === false);
  return unended
    ? `${relative(workdir, unended)} has no line break at its end, so the new text would join its last line. Add one.`
    : undefined;
}

/** The files to which a command appends, right after what they held before it. */
export function filesContinuedBy(commands: readonly ShellFiles[]): string[] {
  return commands.flatMap(({ appends, startsLine }, at) => {
    // An earlier command may see to the line break. One that only reads, as `grep -q x f || echo x >> f` does, can't.
    const mended = commands
      .slice(0, at)
      .flatMap((each) => [
        ...each.replaces,
        ...each.removes,
        ...each.appends,
        ...(each.program === 'sed' ? each.sources : []),
      ]);
    return startsLine
      ? []
      : appends.map(({ path }) => path).filter((path) => !mended.some((each) => each.path === path));
  });
}

/** Undefined for a file that is empty or can't be read. */
export function endsLine(path: string): boolean | undefined {
  const stats = statOf(path);
  const last = stats?.isFile() && stats.size > 0 ? peek(path, 1, stats.size - 1).toString() : '';
  return last === '' ? undefined : last === '\n';
}
