import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const TERNO_BIN = fileURLToPath(new URL('../../packages/cli/dist/bin.js', import.meta.url));

/** A project folder with these files, removed after the test. Its sibling `home` stands in for the user's. */
export function scratch(files: Record<string, string | Uint8Array> = {}): string {
  const base = realpathSync(mkdtempSync(join(tmpdir(), 'terno-')));
  onTestFinished(() => rmSync(base, { recursive: true, force: true, maxRetries: 3 }));
  const project = join(base, 'project');
  for (const folder of [project, join(base, 'home')]) mkdirSync(folder);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(project, path)), { recursive: true });
    writeFileSync(join(project, path), content);
  }
  return project;
}

/** An environment with none of the developer's keys or settings. Sandbox and memory are off unless `env` says otherwise. */
export function cleanEnv(project: string, env: Record<string, string | undefined> = {}) {
  const home = join(project, '..', 'home');
  return {
    PATH: process.env.PATH,
    HOME: home,
    TERNO_HOME: join(home, '.terno'),
    DOCKER_HOST: process.env.DOCKER_HOST,
    TERNO_SANDBOX: 'none',
    TERNO_MEMORY_ENABLED: 'false',
    ...env,
  };
}

interface TernoOptions {
  cwd: string;
  env?: Record<string, string | undefined>;
  stdin?: string;
}

/** Starts the built binary. */
export function startTerno(args: string[], { cwd, env, stdin = '' }: TernoOptions) {
  const child = spawn(process.execPath, [TERNO_BIN, ...args], { cwd, env: cleanEnv(cwd, env) });
  onTestFinished(() => void child.kill('SIGKILL'));
  child.stdin.on('error', () => {}).end(stdin);
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise<typeof output & { code: number | null }>((resolve) => {
    child.on('close', (code) => resolve({ ...output, code }));
  });
  return { child, output, ended };
}

export function runTerno(args: string[], options: TernoOptions) {
  return startTerno(args, options).ended;
}
