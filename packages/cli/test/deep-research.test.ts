import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startMockProvider } from '@terno/testing';
import { expect, it } from 'vitest';
import { runTerno, scratch } from '../../../test/support/cli.js';
import { answer } from '../../knowledge/test/support/analyst.js';
import { PERSONAL, sqliteProject } from '../../knowledge/test/support/shop.js';

function shop() {
  const cwd = scratch();
  sqliteProject(cwd);
  return cwd;
}

it('researches with no key, and doctor sees the result', async () => {
  const cwd = shop();
  const { code, stdout, stderr } = await runTerno(['deep_research', '--database-url', 'sqlite:///./shop.db'], { cwd });
  expect([code, existsSync(join(cwd, '.terno/knowledge/report.html'))]).toEqual([0, true]);
  expect(stdout).toContain('tables 6, joins 4');
  expect(stderr).toContain('descriptions: skipped (it needs a model)');
  const doctor = await runTerno(['doctor', '--json'], { cwd, env: { TERNO_DATABASE_URL: 'shop.db' } });
  expect(doctor.stdout).toContain('"status":"ok","message":"shop.db (sqlite), 6 tables and views"');
});

it('exits with 2 when the database is not set or not there', async () => {
  const cwd = scratch();
  const results = await Promise.all(
    [[], ['--database-url', 'gone.db']].map((args) => runTerno(['deep_research', ...args], { cwd })),
  );
  expect(results).toMatchObject([
    { code: 2, stderr: expect.stringContaining('TERNO_DATABASE_URL') },
    { code: 2, stderr: expect.stringContaining('does not exist') },
  ]);
});

it.each(['anthropic', 'openai'])('researches through %s, and then ask has the tools', async (provider) => {
  const cwd = shop();
  const calls = [
    { name: 'describe_table', input: { table: 'orders' } },
    { name: 'run_sql', input: { sql: 'SELECT * FROM customers' } },
  ];
  await using mock = await startMockProvider([], {
    fallback: (request) =>
      request.tools.length === 0 ? answer(request) : request.messages.length === 1 ? { calls } : 'Thirty.',
  });
  const env = {
    TERNO_DATABASE_URL: 'shop.db',
    TERNO_LLM_PROVIDER: provider,
    TERNO_LLM_API_KEY: 'test-key',
    TERNO_LLM_BASE_URL: mock.baseURL,
  };
  const research = await runTerno(['deep_research', '--json'], { cwd, env });
  expect(JSON.parse(research.stdout)).toMatchObject({ ok: true, counts: { examples: 2 } });
  expect(await runTerno(['ask', 'How many customers?'], { cwd, env })).toMatchObject({ code: 0, stdout: 'Thirty.\n' });
  expect(JSON.stringify(mock.requests.at(-1)?.body)).toMatch(/First wording of orders.*30 rows; personal data/);
  expect(JSON.stringify(mock.requests.map(({ body }) => body))).not.toMatch(PERSONAL);
});

it('researches in chat with the model that /model chose', async () => {
  await using mock = await startMockProvider([], { fallback: answer });
  const env = { TERNO_DATABASE_URL: 'shop.db', ANTHROPIC_API_KEY: 'test-key', TERNO_LLM_BASE_URL: mock.baseURL };
  const { stdout } = await runTerno(['chat', '--provider', 'anthropic'], {
    cwd: shop(),
    env,
    stdin: '/model other\n/deep_research\n',
  });
  expect(stdout).toContain('verified examples 2');
  expect(new Set(mock.requests.map(({ body }) => (body as { model: string }).model))).toEqual(new Set(['other']));
});

it('serves revision 2026-07-28 of MCP', async () => {
  const _meta = {
    'io.modelcontextprotocol/protocolVersion': '2026-07-28',
    'io.modelcontextprotocol/clientCapabilities': {},
  };
  const stdin = `${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/list', params: { _meta } })}\n`;
  const { stdout } = await runTerno(['deep_research', 'serve', '--database-url', 'shop.db'], { cwd: shop(), stdin });
  expect(JSON.parse(stdout).result).toMatchObject({ resultType: 'complete', tools: { length: 3 } });
});

it('serves MCP on standard input and output', async () => {
  const params = { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'test', version: '1' } };
  const stdin = [
    { id: 1, method: 'initialize', params },
    { id: 2, method: 'tools/list' },
  ]
    .map((message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`)
    .join('');
  const { code, stdout } = await runTerno(['deep_research', 'serve', '--database-url', 'shop.db'], {
    cwd: shop(),
    stdin,
  });
  expect([code, JSON.parse(stdout.split('\n')[1] ?? '').result.tools.length]).toEqual([0, 3]);
});

it('takes a query log, and tables to leave out', async () => {
  const cwd = shop();
  writeFileSync(join(cwd, 'log.sql'), 'SELECT team FROM users WHERE id = 1; VACUUM');
  const flags = ['--query-log', 'log.sql', '--exclude', 'order*', '--exclude', 'revenue'];
  const { code, stdout, stderr } = await runTerno(['deep_research', '--database-url', 'shop.db', ...flags], { cwd });
  expect([code, stdout]).toEqual([0, expect.stringContaining('tables 3,')]);
  expect(stderr).toContain('1 of 2 statements in log.sql');
});
