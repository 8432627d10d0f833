import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { homedir, setPriority } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { statOf } from '@terno/internal/files/stat-of';
import { parseDotenv } from '@terno/internal/formats/dotenv';
import { ripgrepProgram } from '@terno/internal/process/ripgrep';
import type { SecretSource } from '@terno/internal/secrets/detector';
import { isEnvFile, NOT_SEARCHED } from '@terno/internal/secrets/secret-files';
import { secretsInConfigFile, secretsInEnvFile, secretsInLoginFile } from '@terno/internal/secrets/variables';
import { readConfigFile, type TextFile } from './files.js';
import type { Project } from './project.js';

const ENV_FILES = ['.env*', '*.env', '.dev.vars'];
const CONFIG_FILES = [
  '.npmrc',
  '.pypirc',
  '.{netrc,pgpass,my.cnf}',
  '**/{secrets,.secrets}/*.txt',
  '{mcp,.mcp}.json',
  '{credentials,.credentials,secrets,.secrets,secret}.{json,yml,yaml,toml,ini}',
  '*.tfvars',
  'master.key',
];
/** The search lists no links, and a worktree's `.env` often is one. So the usual names are tried in each package. */
const PACKAGE_FILES = ['package.json', 'pyproject.toml', 'go.mod', 'Cargo.toml', 'Gemfile', 'composer.json'];
const USUAL_NAMES = ['.env', '.env.local'];
const MAX_FILES = 1000;
const SEARCH_TIMEOUT_MS = 10_000;
/** Lets the threads that load Terno go first, and still leaves the search a quarter of a busy core. */
const SEARCH_NICENESS = 5;
/** A home folder is no project, and far too large to search. */
const DEPTH_IN_HOME = 2;
/** The search for new files is repeated no sooner than this, and takes at most a twentieth of the time. */
const MIN_SEARCH_INTERVAL_MS = 2000;
const SEARCH_INTERVAL_FACTOR = 20;

/** The secrets in a project's `.env` files and the like, at any depth, as they are at each call. */
export function projectSecrets({ root, folders }: Project, warn: (message: string) => void): SecretSource {
  // These are seen as soon as they are made.
  const usual = [...folders.flatMap(usualIn), join(root, '.git', 'config')];
  let search: Promise<string[]> | undefined;
  let searchAgainAt = Number.POSITIVE_INFINITY;
  let warned = false;
  let latest: { stamp: string; values: Promise<string[]> } | undefined;

  const find = async (): Promise<string[]> => {
    const started = performance.now();
    searchAgainAt = Number.POSITIVE_INFINITY;
    const { paths, problem } = await filesWithSecrets(root);
    const now = performance.now();
    searchAgainAt = now + Math.max(MIN_SEARCH_INTERVAL_MS, (now - started) * SEARCH_INTERVAL_FACTOR);
    if (problem && !warned) warn(`Not every .env file below ${root} is masked: ${problem}.`);
    warned ||= problem !== undefined;
    return [...new Set([...usual, ...paths])];
  };

  return async () => {
    if (!search || performance.now() > searchAgainAt) search = find();
    const paths = await search;
    const stamp = paths.map((path) => statOf(path)?.ctimeMs).join();
    if (latest?.stamp !== stamp)
      latest = { stamp, values: Promise.all(paths.map(secretsInFile)).then((all) => all.flat()) };
    return latest.values;
  };
}

/** ripgrep walks a large tree beside this process, which goes on starting meanwhile. */
async function filesWithSecrets(root: string): Promise<{ paths: string[]; problem?: string }> {
  const program = await ripgrepProgram();
  const args = [
    ...['--files', '--no-config', '--no-ignore', '--no-messages', '--hidden', '--null', '--threads=1'],
    ...[...ENV_FILES, ...CONFIG_FILES, ...PACKAGE_FILES, ...[...NOT_SEARCHED].map((name) => `!${name}/`)].map(
      (glob) => `--glob=${glob}`,
    ),
    ...(isInside(root, homedir()) ? [`--max-depth=${DEPTH_IN_HOME}`] : []),
  ];
  return new Promise((resolve) => {
    const { pid } = execFile(
      program,
      args,
      { cwd: root, timeout: SEARCH_TIMEOUT_MS, maxBuffer: 2 ** 24 },
      (error, output) => {
        const listed = output
          .split('\0')
          .filter(Boolean)
          .sort((a, b) => a.length - b.length)
          .map((path) => join(root, path));
        const beside = [...new Set(listed.map(dirname))].slice(0, MAX_FILES).flatMap(usualIn).filter(existsSync);
        const found = [...new Set([...beside, ...listed.filter((path) => !PACKAGE_FILES.includes(basename(path)))])];
        const paths = found.slice(0, MAX_FILES);
        // It exits with 1 when it finds nothing, and with 2 when a folder can't be read.
        if (error?.killed) resolve({ paths, problem: `the search took over ${SEARCH_TIMEOUT_MS / 1000} s` });
        else if (typeof error?.code === 'string') resolve({ paths, problem: `ripgrep did not run (${error.code})` });
        else resolve({ paths, problem: found.length > MAX_FILES ? `there are over ${MAX_FILES}` : undefined });
      },
    );
    try {
      if (pid) setPriority(pid, SEARCH_NICENESS);
    } catch {
      // It has ended, or is lower already.
    }
  });
}

function usualIn(folder: string): string[] {
  return USUAL_NAMES.map((name) => join(folder, name));
}

export async function secretsInFile(path: string): Promise<string[]> {
  // What we can't read, no tool can.
  const file = await readConfigFile(path).catch(() => undefined);
  return file ? secretsInText(file) : [];
}

/** For a file that is known to hold secrets, or is the example of one. */
export async function secretsInText(file: TextFile): Promise<string[]> {
  const { path } = file;
  const isEnv = isEnvFile(basename(path));
  if (!isEnv && /^\.env|\.env$/.test(basename(path))) return [];
  if (!isEnv) return [...secretsInConfigFile(file.content), ...secretsInLoginFile(basename(path), file.content)];
  const variables = await parseDotenv(file.content);
  // A key that was commented out, or set twice, may still work.
  const inUse = new Set(Object.entries(variables).map(([name, value]) => `${name}=${value}`));
  // Only a plain word has no second name and value inside it, as `-Ddb.password=x` has.
  const rest = file.content.split('\n').filter((line) => !(inUse.has(line) && /^\w+=\w*$/.test(line)));
  const retired = secretsInConfigFile(rest.join('\n')).filter((value) => !Object.values(variables).includes(value));
  return [...secretsInEnvFile(variables), ...retired];
}
