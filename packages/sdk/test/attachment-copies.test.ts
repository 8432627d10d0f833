import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deleteConversations } from '@terno/sdk';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentIn, call, git } from './project.js';

const quiet = { memory: false, sandbox: false };
const FILES = { 'a.txt': 'alpha', 'b.txt': 'beta', 'c.bin': '\0\x01\0\x02' };

function copiesIn(workdir) {
  const dir = join(workdir, '.terno/attachments');
  const ids = readdirSync(dir).filter((name) => /^[\da-f]{16}$/.test(name));
  return ids.map((id) => readFileSync(join(dir, id, 'original'), 'utf8')).sort();
}

function loseALine(workdir, id) {
  const path = join(workdir, '.terno/conversations', `${id}.jsonl`);
  writeFileSync(path, readFileSync(path, 'utf8').replace('{"position":1,', '{"position":7,'));
}

test('a copy is kept from other accounts, from git and from searches of the project', async () => {
  const workdir = scratch({ 'README.md': '' });
  git(workdir, 'init');
  const searches = [
    'grep -r plan .',

    'cat .terno/attachments/*/original',
    'find . -type f | xargs cat',
  ];
  const steps = [
    'Read.',
    call('grep', { pattern: 'plan' }),
    ...searches.map((command) => call('bash', { command })),
    'No.',
  ];
  const { agent, sent } = await agentIn(workdir, steps, quiet);
  // The model is shown only the ends of a long file.
  const filler = 'Nothing here.\n'.repeat(5000);
  await agent.run('Read', {
    attachments: [{ name: 'x.txt', data: Buffer.from(`${filler}plan: the merger\n${filler}`) }],
  });
  await agent.run('Search');
  expect(sent()).not.toContain('merger');
  expect(statSync(join(workdir, '.terno/attachments')).mode & 0o077).toBe(0);
  expect(execFileSync('git', ['status', '--porcelain', '-uall'], { cwd: workdir }).toString()).toBe('?? README.md\n');
});

test.each([
  ['a missing file', 'nothing.txt', {}],
  ['a file of no known kind', 'c.bin', {}],
  [
    'a hook',
    'b.txt',
    { hooks: { beforeRun: ({ messages }) => (messages.length > 0 ? Promise.reject(new Error('No')) : []) } },
  ],
])('a message that is refused for %s leaves no new copy', async (_, last, options) => {
  const workdir = scratch(FILES);
  const { agent } = await agentIn(workdir, ['Read.'], { ...quiet, ...options });
  const chat = agent.conversation();
  await chat.run('Read', { attachments: ['a.txt'] });
  await expect(chat.run('Read', { attachments: ['a.txt', 'b.txt', last] })).rejects.toThrow();
  expect(copiesIn(workdir)).toEqual(['alpha']);
});

test.each([0, 1])('deleting a conversation deletes only its copies when log %i is damaged', async (damaged) => {
  const workdir = scratch(FILES);
  const { agent } = await agentIn(workdir, ['Read.', 'Read.'], quiet);
  const ids = [];
  for (const name of ['a.txt', 'b.txt']) ids.push((await agent.run('Read', { attachments: [name] })).state.id);
  loseALine(workdir, ids[damaged]);
  await deleteConversations(agent.config, agent.features.conversations, [ids[0]]);
  expect(copiesIn(workdir)).toEqual(['beta']);
});

test.each(['path', 'bytes'])('a .env from outside the project, attached as %s, has its values masked', async (form) => {
  const text = 'MAILER=Zq8Xw2Lm9Vb4Nc7Rt1Yp5K\nREGION=eu-west-1\n';
  const file = form === 'path' ? join(scratch({ '.env': text }), '.env') : { name: '.env', data: Buffer.from(text) };
  const { agent, sent } = await agentIn(scratch({}), ['Read.'], quiet);
  await agent.run('Read', { attachments: [file] });
  expect(sent()).toContain('MAILER=[masked secret]\\nREGION=eu-west-1');
});
