import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { createAgent, textOf } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { expect, test } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';

async function attempt(call, options = {}, files = {}) {
  const workdir = scratch(files);
  await using agent = await createAgent({
    workdir,
    env: cleanEnv(workdir),
    llm: scriptedModel([{ calls: [call] }, 'ok']),
    ...options,
  });
  const run = await agent.run('Go');
  return { result: textOf(run.trace[2].content[0]), written: existsSync(join(workdir, 'a.txt')) };
}

const write = { name: 'write_file', input: { path: 'a.txt', content: 'a' } };

test('a tool with effects is denied by default, and the denial names the option', async () => {
  expect(await attempt(write)).toEqual({
    written: false,
    result: expect.stringMatching(/permissions: \{ mode: 'allow' \}/),
  });
});

test.each([
  [{ permissions: { mode: 'allow' } }],
  [{ permissions: { allow: ['write_file'] } }],
  [{ approve: () => ({ decision: 'allow' }) }],
])('and runs with %o', async (options) => {
  expect((await attempt(write, options)).written).toBe(true);
});

test('a key from .env is masked in what tools return', async () => {
  const files = { '.env': 'PAYMENTS_TOKEN=tok-0123456789', 'log.txt': 'sent tok-0123456789 today' };
  const { result } = await attempt({ name: 'read_file', input: { path: 'log.txt' } }, {}, files);
  expect(result).toMatch(/sent .* today/);
  expect(result).not.toContain('0123456789');
});

test.each([
  [{ mode: 'allow', deny: 'write_file' }, /deny` must be a list/],
  [{ mode: 'allow', denny: ['write_file'] }, /some of: allow, ask, deny/],
])('the permissions %j, which would deny nothing, are refused', async (permissions, message) => {
  await expect(attempt(write, { permissions })).rejects.toThrow(message);
});

test.each([
  ['baseUrl', 'baseURL'],
  ['api_key', 'apiKey'],
  ['permission', 'permissions'],
])('the option %s is refused, with the one that was meant', async (typed, meant) => {
  await expect(attempt(write, { [typed]: 'x' })).rejects.toThrow(`Did you mean ${meant}?`);
});
