import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent } from '@terno/sdk';
import { scriptedModel, startMockProvider } from '@terno/testing';
import { expect, onTestFinished, test } from 'vitest';
import { cleanEnv, runTerno, scratch } from '../../../test/support/cli.js';

const FACT = { name: 'staging-host', type: 'project', description: 'Where staging is', body: 'stage.example.com' };

test('a fact told to one `terno ask` is recalled by the next', async () => {
  const mock = await startMockProvider(['Noted.', { calls: [{ name: 'save_memory', input: FACT }] }], {
    fallback: 'Done.',
  });
  onTestFinished(() => mock.close());
  const cwd = scratch();
  const env = {
    TERNO_MEMORY_ENABLED: undefined,
    TERNO_MEMORY_MODEL: 'claude-haiku-4-5',
    TERNO_LLM_BASE_URL: mock.baseURL,
    ANTHROPIC_API_KEY: 'test-key-123',
  };
  const told = await runTerno(['ask', 'Our staging server is stage.example.com'], { cwd, env });
  expect(told).toEqual({ code: 0, stdout: 'Noted.\n', stderr: expect.stringMatching(/^memory updated$/m) });
  expect(told.stderr).not.toContain('save_memory');
  expect(mock.requests.map(({ body }) => JSON.stringify(body).includes('claude-haiku-4-5'))).toEqual([
    false,
    true,
    true,
  ]);

  const asked = await runTerno(['ask', 'Where is staging?'], { cwd, env });
  expect(asked.stderr).not.toContain('memory updated');
  expect(JSON.stringify(mock.requests[3]?.request?.messages)).toContain('stage.example.com');
  expect(mock.requests[3]?.request?.system).toBe(mock.requests[0]?.request?.system);

  await runTerno(['--no-memory', 'ask', 'Where is staging?'], { cwd, env });
  expect(mock.requests).toHaveLength(6);
  expect(JSON.stringify(mock.requests[5]?.body)).not.toMatch(/stage\.example\.com|search_memory/);
  mock.assertDone();
}, 120_000);

test('`terno memory` lists, searches, shows, forgets and restores, with no key', async () => {
  const stale = 'metadata:\n  files:\n    - { path: gone.json, sha256: abc }';
  const cwd = scratch({ '.terno/memory/port.md': `---\ndescription: API \u001b[2J port\n${stale}\n---\n8080` });
  const memory = (...args: string[]) => runTerno(['memory', ...args], { cwd });
  expect((await memory('list')).stdout).toMatch(/^port +project +[\d-]+ +\[stale\] API \\x1b\[2J port$/m);
  expect(JSON.parse((await memory('search', 'which', 'API?', '--json')).stdout)).toMatchObject([{ name: 'port' }]);
  expect((await memory('show', 'port')).stdout).toMatch(/8080[\s\S]*gone\.json, which has changed/);
  expect(await memory('forget', 'ports')).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('Did you mean port?'),
  });
  await memory('forget', 'port');
  expect(existsSync(join(cwd, '.terno/memory/port.md'))).toBe(false);
  await memory('restore', 'port');
  expect(readdirSync(join(cwd, '.terno/memory'))).toContain('port.md');
}, 120_000);

test('/memory lists by default, and explains what it takes', async () => {
  const workdir = scratch({ 'notes/my port.md': '8080' });
  const options = { workdir, env: cleanEnv(workdir), llm: scriptedModel([]) };
  await using agent = await createAgent({ ...options, memory: { dir: 'notes' } });
  const session = await agent.session();
  expect((await session.submit('/memory')).shown[0].rows[1].slice(0, 2)).toEqual(['my port', 'project']);
  expect((await session.submit('/memory  forget my port')).shown[0]).toMatch(/^Forgot my port/);
  await expect(session.submit('/memory forget')).rejects.toThrow(/forget NAME/);
  await using without = await createAgent(options);
  await expect((await without.session()).submit('/memory')).rejects.toThrow(/Memory is off/);
});
