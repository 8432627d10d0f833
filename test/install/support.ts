import { execFile } from 'node:child_process';
import { mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { startMockProvider } from '@terno/testing';
import { afterAll, expect } from 'vitest';
import { lacks } from '../support/services.js';

const node24 = process.env.TERNO_TEST_NODE24;
export const NODES = [
  process.execPath,
  ...(lacks('Node 24', node24, 'Set TERNO_TEST_NODE24 to its path.') ? [] : [node24]),
];

const folders = [];
// Node's own recursive removal takes minutes on several node_modules.
afterAll(() => promisify(execFile)('rm', ['-rf', ...folders]));

/** An empty ESM project outside the checkout. */
export function project(manifest = {}) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'terno-install-')));
  folders.push(folder);
  writeFileSync(
    join(folder, 'package.json'),
    JSON.stringify({ name: 'user', private: true, type: 'module', ...manifest }),
  );
  return folder;
}

/** Runs a program as a user would: with this `node` first on the path, and nothing of the workspace or of our keys. */
export async function run(node, cwd, command, args, env = {}) {
  const inherited = Object.entries(process.env).filter(
    ([name]) => !/^(npm_|pnpm_|TERNO_|ANTHROPIC_|OPENAI_|NODE_PATH|NODE_ENV|VITEST)/i.test(name),
  );
  const path = [dirname(node), ...process.env.PATH.split(delimiter).filter((each) => !each.includes('node_modules'))];
  const running = promisify(execFile)(command, args, {
    cwd,
    env: { ...Object.fromEntries(inherited), PATH: path.join(delimiter), ...env },
    maxBuffer: 2 ** 26,
  });
  running.child.stdin.end();
  return (await running.catch((error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`)))).stdout;
}

export function evaluate(node, cwd, code, env = {}) {
  return run(node, cwd, node, ['--input-type=module', '--eval', code], env);
}

/** A real `terno ask` that needs the shipped files: ripgrep, a built-in skill and the Python kernel. */
export async function expectWorkingBin(node, folder) {
  writeFileSync(join(folder, 'note.txt'), 'The needle is here.\n');
  const calls = [
    { name: 'grep', input: { pattern: 'needle', path: 'note.txt' } },
    { name: 'activate_skill', input: { name: 'debugging' } },
    { name: 'run_python', input: { code: '6 * 7' } },
  ];
  await using mock = await startMockProvider([{ calls }, 'Found it.']);
  const env = { TERNO_HOME: join(folder, 'home'), TERNO_SANDBOX: 'local', ANTHROPIC_API_KEY: 'test-key' };
  const flags = ['--yes', '--json', '--no-memory', '--provider', 'anthropic', '--base-url', mock.baseURL];
  const output = await run(node, folder, join(folder, 'node_modules/.bin/terno'), ['ask', 'Look', ...flags], env);
  expect(JSON.parse(output)).toMatchObject({ answer: 'Found it.', stopReason: 'done' });
  const results = mock.requests.at(-1).request.messages.at(-1).content;
  expect(results.map(({ isError, content }) => !isError && content[0].text)).toEqual([
    expect.stringContaining('needle'),
    expect.stringMatching(/debug/i),
    expect.stringContaining('42'),
  ]);
}
