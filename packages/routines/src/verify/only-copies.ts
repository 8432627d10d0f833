import { basename, relative, resolve } from 'node:path';
import { statOf } from '@terno/internal/files/stat-of';
import type { Bound } from '../bounds/bounds.js';
import { SQL_CLIENTS } from '../bounds/command-tokens.js';
import { type Replaced, type ShellFiles, shellFilesIn } from '../bounds/shell-files.js';
import { covers, type Named } from '../bounds/shell-words.js';
import { isArgument, type Token } from '../bounds/token.js';
import type { ExampleStep } from './example.js';

const BUILD_FOLDERS = /(^|\/)(dist|build|target|_site)(\/|$)/;

/** A simple command of the job: the one at `at` in the step at `position`. */
type Command = ShellFiles & { position: number; at: number };

/**
 * The positions of the step's commands whose files become the only copy of something, since the job moves or removes
 * what they were made from. A file with a fixed name, or one that the job has already named, is replaced on purpose.
 */
export function makersOfOnlyCopies(
  step: ExampleStep,
  parts: Bound['pattern'],
  steps: readonly ExampleStep[],
  workdir: string,
): number[] {
  if (step.call.name !== 'bash') return [];
  const commands = steps.flatMap(({ call, tokens }, position) =>
    call.name === 'bash' ? shellFilesIn(tokens, workdir).map((files, at) => ({ ...files, position, at })) : [],
  );
  const losers = losersOfSources(commands, steps, workdir);
  const varies = ({ place }: Named): boolean => typeof parts[place] === 'object';
  const own = steps.indexOf(step);

  /** The job must make such a folder anew each time, so its files are published and not filed. */
  const isBuilt = (from: Named): boolean => {
    const folder = from.glob?.folder ?? from.path;
    const isRemoved = commands.some(({ removes }) => removes.some((each) => !each.isExpanded && each.path === folder));
    return BUILD_FOLDERS.test(relative(workdir, folder)) || (isRemoved && !varies(from));
  };

  return commands.flatMap((command, index) => {
    const { replaces, position, at } = command;
    if (position !== own || replaces.length === 0 || !losers.has(command)) return [];
    const named = [
      ...steps.slice(0, own).flatMap((each) => namedIn(each, workdir)),
      ...commands
        .slice(index - at, index)
        .flatMap((each) => [...each.sources, ...each.replaces, ...each.removes].map(({ path }) => path)),
    ];
    // Nobody chose the names that a pattern or a folder holds.
    const isUnplanned = (file: Replaced): boolean => {
      const many = file.perItem?.items[0] ?? (statOf(file.path)?.isDirectory() ? file.from : undefined);
      return many ? !isBuilt(many) : varies(file) && !named.includes(file.path);
    };
    return replaces.every(isUnplanned) ? at : [];
  });
}

/** The commands with a source that the job then moves or removes, and could not make again. */
function losersOfSources(commands: readonly Command[], steps: readonly ExampleStep[], workdir: string): Set<Command> {
  const losers = new Set<Command>();
  for (const [index, command] of commands.entries()) {
    const { program, sources, replaces, moves, position } = command;
    if (replaces.length === 0) continue;
    const written = steps
      .slice(0, position)
      .flatMap((each) => (each.call.name === 'write_file' ? namedIn(each, workdir) : []));
    const isOriginal = (word: Named): boolean => {
      const isIt = (path: string): boolean => (word.glob ? covers(word, path) : path === word.path);
      const maker = commands.slice(0, index).findLast((each) => each.replaces.some(({ path }) => isIt(path)));
      return maker ? losers.has(maker) : !written.some(isIt);
    };
    const removed = commands.slice(index + 1).flatMap(({ removes }) => removes);
    // tar names its files from the folder of its -C.
    const isRemoved = ({ path }: Named): boolean =>
      removed.some((each) => (basename(each.path) === basename(path) || covers(each, path)) && isOriginal(each));
    const rest = (): Token[] =>
      steps.slice(position).flatMap(({ tokens }, at) => (at === 0 ? tokens.slice(replaces[0]?.place) : tokens));
    const losesFile = sources.some((source) => (moves || isRemoved(source)) && isOriginal(source));
    if (losesFile || (SQL_CLIENTS.test(program) && deletesRows(rest()))) losers.add(command);
  }
  return losers;
}

function namedIn({ tokens }: ExampleStep, workdir: string): string[] {
  return tokens.filter(isArgument).map(({ text }) => resolve(workdir, text));
}

function deletesRows(tokens: readonly Token[]): boolean {
  return tokens.some(({ kind, text }) => kind === 'name' && /^(delete|truncate)$/.test(text));
}
