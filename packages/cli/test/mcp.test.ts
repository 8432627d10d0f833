import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startMockProvider } from '@terno/testing';
import { expect, it } from 'vitest';
import { runTerno, scratch, startTerno } from '../../../test/support/cli.js';
import { faulty, isRunning, pidsIn } from '../../mcp/test/support/harness.js';
import { localShop } from '../../mcp/test/support/shop.js';
import { protectedServer } from '../../mcp/test/support/web-server.js';

const project = (mcpServers) => scratch({ '.terno/mcp.json': JSON.stringify({ mcpServers }) });
const patiently = { timeout: 40_000 };

it("mcp list shows each server's state and tools as text, once the folder is trusted", async () => {
  const tools = [{ name: 'find', description: 'Finds \x1b[2Jthings. At length.' }];
  const cwd = project({ good: faulty({ tools }), bad: { command: 'no-such-program' }, off: { disabled: true } });
  expect(await runTerno(['mcp', 'list'], { cwd })).toMatchObject({
    stdout: '',
    stderr: expect.stringContaining('--trust'),
  });
  const { stdout, code } = await runTerno(['mcp', 'list', '--trust'], { cwd });
  expect([code, stdout.split('\n').filter(Boolean)]).toEqual([
    0,
    [
      'good  connected, 1 tool',
      '  mcp__good__find  Finds \\x1b[2Jthings.',
      'bad  failed',
      expect.stringContaining('"no-such-program" was not found'),
      'off  disabled',
    ],
  ]);
});

it("from a subfolder, the root's servers run in the root, and the nearest file wins", async () => {
  const root = scratch({
    '.git/HEAD': '',
    '.mcp.json': JSON.stringify({ mcpServers: { a: faulty({ pidFile: 'a' }), b: faulty({ pidFile: 'b' }) } }),
    'app/.mcp.json': JSON.stringify({ mcpServers: { b: faulty({ pidFile: 'b' }) } }),
  });
  await runTerno(['mcp', 'list', '--trust'], { cwd: join(root, 'app') });
  expect(['a', 'b', 'app/a', 'app/b'].filter((name) => existsSync(join(root, name)))).toEqual(['a', 'app/b']);
});

it('mcp list names the line of a broken file', async () => {
  const cwd = scratch({ '.terno/mcp.json': '{\n"mcpServers" {} }' });
  expect(await runTerno(['mcp', 'list'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('line 2'),
  });
});

it('mcp login lasts until mcp logout', async () => {
  const cwd = project({ s: { url: (await protectedServer()).url } });
  const state = async () =>
    JSON.parse((await runTerno(['--trust', '--json', 'mcp', 'list'], { cwd })).stdout).servers[0].state;
  const { output, ended } = startTerno(['mcp', 'login', 's', '--trust', '-q'], { cwd });
  await expect.poll(() => output.stderr, patiently).toMatch(/http\S+\n/);
  await fetch(/http\S+/.exec(output.stderr)[0]);
  expect(await ended).toMatchObject({ code: 0, stdout: 'Logged in to s.\n' });
  expect(await state()).toBe('connected');
  expect((await runTerno(['mcp', 'logout', 's', '--trust'], { cwd })).stdout).toBe('Logged out of s.\n');
  expect(await state()).toBe('needs_login');
});

it('Ctrl-C while a server starts leaves nothing running', async () => {
  const cwd = project({ s: faulty({ silent: true, stubbornChild: true, pidFile: 'pids' }) });
  const pids = () => (existsSync(join(cwd, 'pids')) ? pidsIn(join(cwd, 'pids')) : []);
  const { child, ended } = startTerno(['mcp', 'list', '--trust'], { cwd });
  await expect.poll(pids, patiently).toHaveLength(2);
  child.kill('SIGINT');
  expect((await ended).code).toBe(130);
  await expect.poll(() => pids().filter(isRunning), patiently).toEqual([]);
});

it('the chat lists prompts, and sends one with its arguments', async () => {
  await using mock = await startMockProvider(['One', 'Two']);
  const env = { TERNO_LLM_PROVIDER: 'anthropic', TERNO_LLM_API_KEY: 'test', TERNO_LLM_BASE_URL: mock.baseURL };
  const stdin = [
    '/mcp',
    '/mcp__s__apology',
    `/mcp__s__apology 7 firm, and don't "grovel"`,
    '/mcp__s__apology tone="very brief" A=8',
  ].join('\n');
  const { stdout, stderr } = await runTerno(['chat', '--trust'], { cwd: project({ s: localShop() }), env, stdin });
  expect(stdout).toMatch(/\/mcp__s__apology order \[tone\] +Write to a customer/);
  expect(stderr).toContain('mcp__s__apology needs: order');
  expect(mock.requests.map(({ body }) => body.messages.at(-1).content[0].text)).toEqual([
    `Apologise for order 7. Be firm, and don't "grovel".`,
    'Apologise for order A=8. Be very brief.',
  ]);
});
