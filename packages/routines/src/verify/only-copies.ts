import { basename, resolve } from 'node:path';
import type { Bound } from '../bounds/bounds.js';
import { SQL_CLIENTS } from '../bounds/command-tokens.js';
import { type Named, type ShellFiles, shellFilesIn } from '../bounds/shell-files.js';
import { isArgument, type Token } from '../bounds/token.js';
import type { ExampleStep } from './example.js';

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
  const filesOf = ({ call, tokens }: ExampleStep): ShellFiles[] =>
    call.name === 'bash' ? shellFilesIn(tokens, workdir) : [];
  const [earlier, later] = [steps.slice(0, steps.indexOf(step)), steps.slice(steps.indexOf(step) + 1)];
  const [filesBefore, own, filesAfter] = [earlier.flatMap(filesOf), filesOf(step), later.flatMap(filesOf)];
  const namedIn = (tokens: readonly Token[]): string[] =>
    tokens.filter(isArgument).map(({ text }) => resolve(workdir, text));

  const makesOnlyCopy = ({ program, sources, replaces, moves }: ShellFiles, at: number): boolean => {
    const before = [...filesBefore, ...own.slice(0, at)];
    const named = [
      ...earlier.flatMap(({ tokens }) => namedIn(tokens)),
      ...own
        .slice(0, at)
        .flatMap((each) => [...each.sources, ...each.replaces, ...each.removes].map(({ path }) => path)),
    ];
    const made = [
      ...before.flatMap((each) => each.replaces.map(({ path }) => path)),
      ...earlier.flatMap(({ call, tokens }) => (call.name === 'write_file' ? namedIn(tokens) : [])),
    ];
    const isOriginal = ({ path }: Named): boolean => !made.includes(path);
    const removed = [...own.slice(at + 1), ...filesAfter].flatMap(({ removes }) => removes).filter(isOriginal);
    const rest = [...step.tokens.slice(replaces[0]?.place), ...later.flatMap(({ tokens }) => tokens)];
    const losesSource =
      (moves && sources.some(isOriginal)) ||
      // tar names its files from the folder of its -C.
      sources.some((source) => removed.some(({ path }) => basename(path) === basename(source.path))) ||
      (SQL_CLIENTS.test(program) && deletesRows(rest));
    return (
      losesSource && replaces.every(({ path, place }) => typeof parts[place] === 'object' && !named.includes(path))
    );
  };
  return own.flatMap((each, at) => (each.replaces.length > 0 && makesOnlyCopy(each, at) ? at : []));
}

function deletesRows(tokens: readonly Token[]): boolean {
  return tokens.some(({ kind, text }) => kind === 'name' && /^(delete|truncate)$/.test(text));
}
