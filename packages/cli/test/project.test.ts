import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { openMemory } from '@terno/memory';
import { describe, expect, test } from 'vitest';
import { runTerno } from '../../../test/support/cli.js';
import { call, lacksTmux, project, projectInTerminal } from './support.js';

const memoryOn = { TERNO_MEMORY_ENABLED: 'true', TERNO_MEMORY_EXTRACT: 'false' };
const git = (cwd, ...args) => execFileSync('git', args, { cwd, stdio: 'ignore' });
const memoryFile = (body) => `---\ndescription: Where staging is\n---\n${body}\n`;

async function repository(steps, files, env = {}) {
  const made = await project(steps, { files: { 'pkg/src/a.ts': '', ...files }, env });
  git(made.cwd, 'init');
  return { ...made, at: (folder) => ({ cwd: join(made.cwd, folder), env: made.env }) };
}

describe('started in a subfolder', () => {
  test('a submodule keeps the deny rules of the repository around it', async () => {
    const repo = await repository([{ calls: [{ name: 'bash', input: { command: 'touch made' } }] }, 'Done.'], {
      '.terno/settings.json': '{ "permissions": { "deny": ["bash(touch *)"] } }',
      'vendor/lib/.git': 'gitdir: ../../.git/modules/lib',
    });
    await runTerno(['--yes', 'ask', 'go'], repo.at('vendor/lib'));
    expect(repo.sent()).toContain('deny rule bash(touch *)');
  });

  test("the deny rules of every folder up to the root hold, with each one's paths", async () => {
    const calls = [
      { name: 'bash', input: { command: 'touch made' } },
      { name: 'read_file', input: { path: '../../private/pay' } },
      { name: 'read_file', input: { path: 'a.ts' } },
      { name: 'bash', input: { command: 'pwd' } },
    ];
    const repo = await repository([{ calls }, 'Done.'], {
      '.terno/settings.json': '{ "permissions": { "deny": ["bash(touch *)", "read_file(private/**)"] } }',
      'pkg/.terno/settings.json': '{ "permissions": { "deny": ["read_file(src/a.ts)"] } }',
      'private/pay': 'salaries',
    });
    await runTerno(['--yes', 'ask', 'go'], repo.at('pkg/src'));
    expect(repo.sent().match(/deny rule [^)]+\)/g)).toEqual([
      'deny rule bash(touch *)',
      'deny rule read_file(private/**)',
      'deny rule read_file(src/a.ts)',
    ]);
    expect(repo.sent()).toContain('pkg/src\\n[exit code 0]');
    expect(existsSync(join(repo.cwd, 'pkg/src/made'))).toBe(false);
  });

  test("a package's own .env doesn't hide the root's settings", async () => {
    const repo = await repository([], {
      '.env': 'TERNO_MAX_TOKENS=1234\nTERNO_MAX_ITERATIONS=7',
      'pkg/.env': 'PORT=3000\nTERNO_MAX_ITERATIONS=5',
    });
    const { stdout } = await runTerno(['config'], repo.at('pkg'));
    expect(stdout).toMatch(/TERNO_MAX_ITERATIONS +5 .*\nTERNO_MAX_TOKENS +1234 /);
  });

  test("memory and --continue are the project's", async () => {
    const repo = await repository(
      ['One.', 'Two.'],
      { '.terno/memory/staging.md': memoryFile('stage.example.com') },
      memoryOn,
    );
    await runTerno(['ask', 'first words'], repo.at('.'));
    await runTerno(['ask', '--continue', 'Where is staging?'], repo.at('pkg'));
    expect(repo.sent()).toMatch(/first words.*stage\.example\.com/);
    expect(readdirSync(join(repo.cwd, 'pkg'))).toEqual(['src']);
  });

  test('one that has state of its own keeps it', async () => {
    const old = readFileSync(new URL('../../store/test/fixtures/v1.jsonl', import.meta.url), 'utf8');
    const files = {
      'pkg/.terno/conversations/old.jsonl': old,
      'pkg/.terno/memory/staging.md': memoryFile('pkg.example.com'),
    };
    const repo = await repository(['Two.'], files, memoryOn);
    await runTerno(['ask', '--continue', 'Where is staging?'], repo.at('pkg'));
    expect(repo.sent()).toMatch(/Dana.*pkg\.example\.com/);
    expect(existsSync(join(repo.cwd, '.terno'))).toBe(false);
  });

  test('a repository in the home folder is not the project', async () => {
    const repo = await repository([], {});
    const rootWith = async (env) =>
      JSON.parse((await runTerno(['config', '--json'], { cwd: join(repo.cwd, 'pkg'), env })).stdout).project;
    expect([await rootWith({}), await rootWith({ HOME: repo.cwd })]).toEqual([repo.cwd, join(repo.cwd, 'pkg')]);
  });
});

test("memories that git tracks wait for trust, and the user's own don't", async () => {
  const repo = await repository(
    ['One.', 'Two.'],
    { '.terno/memory/theirs.md': memoryFile('cloned.example.com') },
    memoryOn,
  );
  git(repo.cwd, 'add', '.');
  await using store = await openMemory({ dir: join(repo.cwd, '.terno/memory') });
  await store.save({ name: 'mine', type: 'project', description: 'Where staging is', body: 'own.example.com' });
  const { stderr } = await runTerno(['ask', 'Where is staging?'], repo);
  expect(stderr).toMatch(/not trusted.*theirs\.md.*--trust/);
  expect(repo.sent().match(/(own|cloned)\.example\.com/g)).toEqual(['own.example.com']);
  await runTerno(['ask', '--trust', 'Where is staging?'], repo);
  expect(repo.sent()).toContain('cloned.example.com');
});

test('bash with an argument that it lacks is not run', async () => {
  const where = await project([call('bash', { command: 'touch made', workdir: 'pkg' }), 'Done.']);
  await runTerno(['--yes', 'ask', 'go'], where);
  expect(where.sent()).toContain('no argument named workdir');
  expect(existsSync(join(where.cwd, 'made'))).toBe(false);
});

test.each(['anthropic', 'openai', 'openai-compatible'])(
  'arguments nested 100,000 deep from %s are refused',
  async (provider) => {
    const input = `{"command":${'['.repeat(100_000)}${']'.repeat(100_000)}}`;
    const where = await project([{ calls: [{ name: 'bash', input }] }, 'Done.'], { provider });
    expect(await runTerno(['--yes', '-q', 'ask', 'go'], where)).toMatchObject({ code: 0, stdout: 'Done.\n' });
    expect(where.sent()).toContain('nested over 100 deep');
  },
);

test.skipIf(await lacksTmux())('with no sandbox to be had, a terminal asks once', async () => {
  const env = {
    TERNO_SANDBOX: 'bubblewrap',
    TERNO_SANDBOX_OPTIONS: 'python=/usr/bin/python3',
    DOCKER_HOST: 'unix:///nonexistent/docker.sock',
  };
  const { enter, answer, waitFor, mock } = await projectInTerminal(['One.', 'Two.'], { env });
  await enter('T=$(command -v terno); PATH=/nonexistent; $T ask first');
  await answer('sandbox', '2');
  await waitFor('One.');
  await enter('$T ask second');
  await waitFor('Two.');
  expect(JSON.stringify(mock.requests.map(({ request }) => request?.tools))).not.toContain('run_python');
});
