import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '@terno/protocol';
import { createAgent } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { expect, test } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';

async function bash(workdir: string, command: string, { approved = false, user = undefined, task = 'Go' } = {}) {
  await using agent = await createAgent({
    workdir,
    env: cleanEnv(workdir),
    llm: scriptedModel([{ calls: [{ name: 'bash', input: { command } }] }, 'Done']),
    ...(approved && { approve: () => ({ decision: 'allow' }) }),
  });
  return textOf((await agent.run(task, { user })).trace[2].content[0]);
}

test("grep -r runs unasked after a change, and finds nothing in a secret file's undo copy", async () => {
  const workdir = scratch({ '.env': 'DB_PASSWORD=plum-orchard-77\n', 'notes.txt': 'plum-jam\n' });
  await bash(workdir, 'rm .env', { approved: true });
  expect(await bash(workdir, 'grep -rahoE "plum-[a-z0-9-]+" .')).toBe('plum-jam\n[exit code 0]');
});

test('grep -r asks while the undo journal has plain copies, which the next change compresses', async () => {
  const workdir = scratch();
  cpSync(new URL('../../tools/test/fixtures/undo-v2', import.meta.url), join(workdir, '.terno/undo'), {
    recursive: true,
  });
  expect(await bash(workdir, 'grep -r ^echo .')).toMatch(/^Denied: .*searches \.terno\/undo/);
  await bash(workdir, 'touch new', { approved: true });
  expect(await bash(workdir, 'grep -r ^echo .')).toBe('[exit code 1]');
});

test("grep -r asks before it searches a user's conversation", async () => {
  const workdir = scratch();
  await bash(workdir, 'true', { user: 'ada', task: 'My salary is 91000' });
  expect(await bash(workdir, 'grep -r salary .')).toMatch(/^Denied: .*searches \.terno\/conversations/);
  expect(await bash(workdir, 'grep -r salary . --exclude-dir=.terno')).toBe('[exit code 1]');
});
