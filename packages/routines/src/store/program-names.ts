import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { isArgument, type Token } from '../bounds/token.js';

const INTERPRETERS = /^((ba|z|da)?sh|python[\d.]*|node|tsx|perl|ruby|php|Rscript|source|\.)$/;
/** These run the rest of their words in the project's environment. */
const LAUNCHERS = /^(npx|(uv|poetry|pipenv|pdm) run|(npm|pnpm|yarn|bundle) exec)$/;
const SCRIPT = /\.(py|[cm]?[jt]s|rb|sh)$/;
const PACKAGE_MANAGERS = /^(npm|pnpm|yarn|bun)$/;
/** The files that each looks for, in its order. */
const TASK_FILES = new Map([
  ['make', ['GNUmakefile', 'makefile', 'Makefile']],
  ['just', ['justfile', 'Justfile', '.justfile']],
  ['task', ['Taskfile.yml', 'Taskfile.yaml', 'taskfile.yml']],
  ['rake', ['Rakefile']],
]);
const FOLDER_OPTION = /^(-C|--(directory|prefix|dir|cwd|workspace))$/;
const FILE_OPTION = /^(-f|--(file|makefile|justfile|taskfile))$/;

/** A word that may differ from run to run. No path holds it. */
const VARIES = '\0';
/** Stands for all the scripts of a package.json. */
export const ANY_SCRIPT = '*';

/**
 * The absolute paths of the files whose text says what a command line does, where it starts in `start`. A script of a
 * package is `package.json#NAME`.
 */
export function programsIn(
  tokens: readonly Token[],
  start: string,
  workdir: string,
  isFixed = (_: string) => true,
): string[] {
  let folder = start;
  return tokens
    .flatMap(({ kind, text }, at) => {
      if (kind !== 'program') return [];
      const end = tokens.findIndex((token, place) => place > at && !isArgument(token));
      const words = tokens
        .slice(at + 1, end < 0 ? undefined : end)
        .map((each) => (isFixed(each.text) ? each.text : VARIES));
      if (text === 'cd') folder = resolve(folder, words[0] ?? VARIES);
      return programsOf([text, ...words], folder, workdir);
    })
    .filter((path) => !path.includes(VARIES));
}

function programsOf(command: readonly string[], start: string, workdir: string): string[] {
  const [program = '', ...given] = command;
  const launcher = [1, 2].find((length) => LAUNCHERS.test(command.slice(0, length).join(' ')));
  if (launcher)
    return programsOf(
      command.slice(launcher).filter((word) => !word.startsWith('-')),
      start,
      workdir,
    );

  const name = basename(program);
  const words = given.flatMap((word) => (word.startsWith('--') ? word.split(/=(.*)/s, 2) : word));
  const after = (option: RegExp): string | undefined => words.find((_, at) => option.test(words[at - 1] ?? ''));
  const operands = words.filter((word, at) => !word.startsWith('-') && !FOLDER_OPTION.test(words[at - 1] ?? ''));
  const folder = resolve(start, after(FOLDER_OPTION) ?? '.');
  const taskFiles = TASK_FILES.get(name);
  if (taskFiles)
    return [resolve(folder, after(FILE_OPTION) ?? taskFiles.find((file) => existsSync(join(folder, file))) ?? VARIES)];
  if (PACKAGE_MANAGERS.test(name) || (name === 'node' && words[0] === '--run')) {
    const script = operands.find((word) => !/^run(-script)?$/.test(word));
    if (script === undefined || SCRIPT.test(script)) return script ? [resolve(folder, script)] : [];
    return [`${nearest('package.json', folder, workdir)}#${script === VARIES ? ANY_SCRIPT : script}`];
  }
  if (INTERPRETERS.test(name)) return operands.slice(0, 1).map((path) => resolve(start, path));
  return program.includes('/') || SCRIPT.test(program) ? [resolve(start, program)] : [];
}

function nearest(file: string, folder: string, workdir: string): string {
  const path = join(folder, file);
  const isLast = folder === workdir || !isInside(workdir, folder) || folder.includes(VARIES);
  return isLast || existsSync(path) ? path : nearest(file, dirname(folder), workdir);
}
