import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { textOf } from '@terno/protocol';
import { expect, onTestFinished, test } from 'vitest';
import { runTerno, scratch } from '../../../test/support/cli.js';
import { call, project } from './support.js';

test.each([
  [['ask', '--modle', 'x', 'hi'], 'Did you mean --model?'],
  [['caht'], 'Did you mean chat?'],
  [['fix the bug'], 'put ask or chat before it'],
  [['ask', '--provider', 'antropic', 'hi'], 'anthropic'],
  [['ask', '--fork', 'hi'], 'add --continue or --resume'],
  [['ask', '--continue', 'hi'], 'No conversation has been saved'],
  [['ask', '--resume', 'nonesuch', 'hi'], 'no saved conversation nonesuch'],
])('terno %j is a usage error that says "%s"', async (args, advice) => {
  const ended = await runTerno(args, await project([]));
  expect(ended).toEqual({ code: 2, stdout: '', stderr: expect.stringContaining(advice) });
});

test('config masks keys and passwords, names sources, and questions a mistyped setting', async () => {
  const env = {
    ANTHROPIC_API_KEY: 'sk-ant-very-secret-value',
    TERNO_DATABASE_URL: 'postgres://dana:hunter2pass@localhost/shop',
    TERNO_LLM_MODLE: 'x',
  };
  const { stdout, stderr } = await runTerno(['config'], { cwd: scratch(), env });
  expect(stdout).toMatch(
    /TERNO_DATABASE_URL +postgres:\/\/dana:.*@localhost\/shop +TERNO_DATABASE_URL in the environment/,
  );
  expect(stdout + stderr).not.toMatch(/very-secret|hunter2/);
  expect(stderr).toContain('Did you mean TERNO_LLM_MODEL?');
});

test('terx gets its arguments untouched, even those that terno has too', async () => {
  const cwd = scratch();
  expect((await runTerno(['terx', '--help'], { cwd })).stdout).toMatch(/^Usage: terx/);
  expect(JSON.parse((await runTerno(['terx', '--json', 'stats'], { cwd })).stdout)).toBeTypeOf('object');
  expect(await runTerno(['terx', 'stats', '--yes'], { cwd })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('--yes'),
  });
});

test('terx mcp-config prints a command that a client can start from any folder, with no PATH', async () => {
  const { stdout } = await runTerno(['terx', 'mcp-config', '--client', 'cursor'], { cwd: scratch() });
  const { command, args } = JSON.parse(stdout).mcpServers.terx;
  const server = spawn(command, args, { cwd: scratch(), env: { PATH: '' } });
  onTestFinished(() => void server.kill('SIGKILL'));
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'initialize', params })}\n`);
  const [line] = await once(createInterface(server.stdout), 'line');
  expect(JSON.parse(line).result.serverInfo.name).toBe('terx');
});

test('doctor says how to mend a browser path that leads nowhere', async () => {
  const { code, stdout } = await runTerno(
    ['doctor'],
    await project([], { env: { TERX_BROWSER: '/nonexistent/chrome' } }),
  );
  expect(code).toBe(1);
  expect(stdout).toMatch(/error +browser +.*nonexistent\/chrome.*\n +.*TERX_BROWSER/);
});

test('demo passes only a model that read the file', async () => {
  const where = await project([
    call('read_file', { path: 'note.txt' }),
    ({ messages }) => {
      const last = messages.at(-1);
      return last?.role === 'tool' ? last.content.map(textOf).join() : 'Nothing was read.';
    },
    'It is 1234.',
  ]);
  expect(await runTerno(['demo'], where)).toMatchObject({ code: 0, stderr: expect.stringContaining('the right code') });
  expect(await runTerno(['demo'], where)).toMatchObject({ code: 1, stderr: expect.stringContaining('got it wrong') });
});

test('piped chat takes a turn a line, and slash commands between them', async () => {
  const where = await project(['One.', 'Two.', 'Three.']);
  const lines = [
    'first',
    '',
    '/pin be brief',
    '/modle',
    '/model other',
    '/etc/hosts is odd',
    '/clear',
    'third',
    '/exit',
    'never',
  ];
  const { code, stdout, stderr } = await runTerno(['chat'], { ...where, stdin: lines.join('\r\n') });
  expect(code).toBe(0);
  expect(stdout).toMatch(/^One\.\nPinned.*Model: other.*Two\..*Three\.\n$/s);
  expect(stderr).toContain('Did you mean /model?');
  expect(where.sent(1)).toMatch(/first.*be brief.*\/etc\/hosts is odd/);
  expect(where.sent(2)).not.toContain('first');
  expect(where.mock.requests.map(({ body }) => body)).toMatchObject([
    { model: 'scripted' },
    { model: 'other' },
    { model: 'other' },
  ]);
});

test('piped chat with --json prints only objects, and goes on after a failed turn', async () => {
  const where = await project([{ fault: 'quota' }, 'Two.']);
  const { code, stdout } = await runTerno(['chat', '--json'], { ...where, stdin: 'first\n/usage\nsecond\n' });
  const objects = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([code, objects]).toMatchObject([1, [{ stopReason: 'error' }, { answer: 'Two.' }]]);
});

test('chat attaches queued and mentioned files once, but never a secret or outside file by a mention', async () => {
  const files = { 'my notes.txt': 'NOTES', 'b.txt': 'BEE', id_rsa: 'PRIVATE', '../outside.txt': 'OUTSIDE' };
  const where = await project(['One.', 'Two.'], { files });
  const stdin = '/attach nope\n/attach "my notes.txt"\n/attachments\nsee @b.txt, @id_rsa @../outside.txt\nagain\n';
  const { stdout, stderr } = await runTerno(['chat'], { ...where, stdin });
  expect(stderr).toContain('nope is not a file');
  expect(stdout).toContain(join(where.cwd, 'my notes.txt'));
  expect(where.sent().match(/NOTES|BEE|PRIVATE|OUTSIDE/g)).toEqual(['NOTES', 'BEE']);
});

test('a message may start with a folder such as /tmp', async () => {
  const { stdout } = await runTerno(['chat'], { ...(await project(['It is.'])), stdin: '/tmp is full\n' });
  expect(stdout).toBe('It is.\n');
});

test('/undo reaches an edit from before /fork', async () => {
  const where = await project([call('write_file', { path: 'a', content: 'a' }), 'Written.']);
  const { stdout } = await runTerno(['chat', '--yes'], { ...where, stdin: 'write\n/fork\n/undo\n' });
  expect(stdout).toContain('Removed a');
});

test("chat's other commands reach their features", async () => {
  const env = { TERNO_MEMORY_ENABLED: 'true', TERNO_MEMORY_EXTRACT: 'false', TERNO_EMBEDDING_PROVIDER: 'none' };
  const steps = [
    call('write_file', { path: 'a', content: 'a' }),
    'long '.repeat(2000),
    'Two.',
    'The summary.',
    'Three.',
  ];
  const where = await project(steps, { env });
  const stdin = '/help\n/skills\n/memory\n/mcp\n/deep_research\n/plan\none\ntwo\n/compact\n/fork\nthree\n';
  const { stdout, stderr } = await runTerno(['chat', '--yes'], { ...where, stdin });
  expect(stdout).toMatch(
    /\/undo.*code-review.*No memories yet.*No MCP servers.*Plan mode is on.*This is a copy.*Three/s,
  );
  expect(stderr).toMatch(/No database is set.*Plan mode allows only reading.*Compacted/s);
  expect(where.sent()).toContain('The summary.');
});
