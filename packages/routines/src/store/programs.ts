import { readFile, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { isInside, shortPath } from '@terno/internal/files/real-path';
import { isObject } from '@terno/internal/is-object';
import { isJson } from '@terno/internal/text';
import type { Bound } from '../bounds/bounds.js';
import { commandTokens } from '../bounds/command-tokens.js';
import type { Call } from '../script/engine.js';
import { hashOf, type Routine } from './format.js';
import { ANY_SCRIPT, programsIn } from './program-names.js';

/** A package manager or a build rewrites these, and nobody edits them. */
const GENERATED = /(^|\/)(node_modules|\.?venv|vendor|dist)\//;
/** Tests change with each release, and say nothing of how the script that runs them is used. */
const TESTS = /\b(tests?|spec)\b[^#]*$/;
const PACKAGE_SCRIPT = /^(.*\bpackage\.json)#(.+)$/s;
const MAKE_INCLUDE = /^-?include +(.*)/gm;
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
    .flatMap(({ name, input }) =>
      name === 'bash'
        ? programsIn(commandTokens(String(input.command)), workdir, workdir, (word) => fixed.has(word))
        : [],
    )
    .filter((path) => !written.includes(path))
    .map((path) => shortPath(workdir, path));
  return printsOf(paths, workdir);
}

/** Those that are text, as they are now. */
export async function printsOf(paths: readonly string[], workdir: string): Promise<Record<string, string>> {
  const prints: Record<string, string> = {};
  for (const path of new Set(paths)) {
    const texts = await textsOf(resolve(workdir, path), workdir, new Set());
    if (texts.length > 0) prints[path] = hashOf(texts.join('\0'));
  }
  return prints;
}

export async function changedProgram({ name, programs = {} }: Routine, workdir: string): Promise<string | undefined> {
  const now = await printsOf(Object.keys(programs), workdir);
  const path = Object.keys(programs).find((each) => now[each] !== programs[each]);
  if (path === undefined) return undefined;
  const [, file, script] = PACKAGE_SCRIPT.exec(path) ?? [];
  const what = file ? `${script === ANY_SCRIPT ? 'A script' : `The script ${script}`} in ${file}` : path;
  if (now[path] === undefined) return `${what}, which it runs, is gone or is no longer a script.`;
  const more = file ? 'or a script behind it, ' : isMakefile(path) ? 'or a file that it includes, ' : '';
  return `${what}, which it runs, ${more}has changed. If it is still used in the same way, accept it with: terno routines restore ${name}`;
}

/** A program's text, and that of the programs that a package's script runs or a Makefile includes. */
async function textsOf(path: string, workdir: string, seen: Set<string>): Promise<string[]> {
  if (seen.has(path) || !isInside(workdir, path) || GENERATED.test(shortPath(workdir, path))) return [];
  seen.add(path);
  const [, file = path, script] = PACKAGE_SCRIPT.exec(path) ?? [];
  const text = await textOf(file);
  if (text === undefined) return [];
  const commands = script === undefined ? undefined : commandsOf(text, script);
  const included = isMakefile(file)
    ? [...text.matchAll(MAKE_INCLUDE)].flatMap(([, names = '']) => names.split(/\s+/))
    : [];
  const inner = [
    ...(commands ?? []).flatMap((command) => programsIn(commandTokens(command), dirname(file), workdir)),
    // Others hold settings, or are made by a compiler.
    ...included.filter(isMakefile).map((name) => resolve(dirname(file), name)),
  ];
  const texts = [commands ? JSON.stringify(commands) : text];
  for (const each of inner.filter((path) => !TESTS.test(shortPath(workdir, path))))
    texts.push(...(await textsOf(each, workdir, seen)));
  return texts;
}

function isMakefile(path: string): boolean {
  return /makefile(\.\w+)?$|\.mk$/i.test(path);
}

/** A script with those that run before and after it. The rest of the file, such as its version, may change. */
function commandsOf(manifest: string, script: string): string[] {
  const found: unknown = isJson(manifest) ? JSON.parse(manifest)?.scripts : undefined;
  const scripts = isObject(found) ? found : {};
  const names = script === ANY_SCRIPT ? Object.keys(scripts).sort() : [`pre${script}`, script, `post${script}`];
  return names.map((name) => String(scripts[name] ?? ''));
}

async function textOf(file: string): Promise<string | undefined> {
  const stats = await stat(file).catch(() => undefined);
  const bytes = stats?.isFile() && stats.size <= MAX_BYTES ? await readFile(file).catch(() => undefined) : undefined;
  // A compiled program changes with each build, and git may give a script other line ends.
  return bytes && !bytes.includes(0) ? new TextDecoder().decode(bytes).replaceAll('\r\n', '\n') : undefined;
}
