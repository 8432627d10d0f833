import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '@terno/core';
import { userFolder } from '@terno/internal/state/user-folder';
import { permissions } from '@terno/permissions';
import { textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { codingTools } from '@terno/tools';
import { expect, test } from 'vitest';
import { scratch } from './gate.js';

const notesOf = (user) => join(userFolder('.terno/memory', user), 'note.md');

/** No folder here has an ignore file, so nothing but the guard hides it. */
function project() {
  const workdir = scratch({
    '.terno/conversations/a.jsonl': 'word PRIVATE',
    '.terno/attachments/0123456789abcdef/original': 'word PRIVATE',
    '.terno/memory/note.md': 'word PRIVATE',
    'chats/a.jsonl': 'PRIVATE',
    [notesOf('ada')]: 'word PRIVATE',
    [notesOf('bob')]: 'word of bob',
    'open.txt': 'word for all',
  });
  symlinkSync('.terno/conversations', join(workdir, 'link'));
  return workdir;
}

async function resultOf(name, input, user, options = {}) {
  const workdir = project();
  await using agent = new Agent({
    llm: scriptedModel([{ calls: [{ name, input }] }, 'Done']),
    plugins: [codingTools({ workdir }), permissions({ workdir, privateFolders: ['chats'], ...options })],
  });
  return textOf((await agent.run('Go', { user })).trace[2].content[0]);
}

test.each([
  ['read_file', { path: '.terno/conversations/a.jsonl' }],
  ['read_file', { path: 'link/a.jsonl' }],
  ['read_file', { path: 'chats/a.jsonl' }],
  ['read_file', { path: '.terno/memory/note.md' }],
  ['read_file', { path: notesOf('ada') }],
  ['write_file', { path: join(userFolder('.terno/memory', 'ada'), 'new.md'), content: 'x' }],
  ['grep', { pattern: 'word', path: '.terno/attachments' }],
  ['glob', { pattern: '*', path: '.terno/conversations' }],
  ['bash', { command: 'cat .terno/conversations/*' }],
  ['bash', { command: 'cd .terno && cat < conversations/a.jsonl' }],
  ['bash', { command: 'grep -r word .' }],
])("a user's %s %j is denied, even in the mode allow", async (name, input) => {
  expect(await resultOf(name, input, 'bob', { mode: 'allow' })).toMatch(/^Denied: .*private state/);
});

test.each([
  ['grep', { pattern: 'word' }],
  ['glob', { pattern: '*.{txt,md}' }],
])("a user's %s of the project passes over what is kept for others", async (name, input) => {
  const found = (await resultOf(name, input, 'bob')).split('\n').map((line) => line.split(':')[0]);
  expect(found).toEqual([notesOf('bob'), 'open.txt']);
});

test('with no user, a transcript is read only under a rule that names its folder', async () => {
  const read = (allow) => resultOf('read_file', { path: '.terno/conversations/a.jsonl' }, undefined, { allow });
  expect(await read(['read_file(**)'])).toMatch(/^Denied: .*private state/);
  expect(await read(['read_file(.terno/conversations/**)'])).toContain('PRIVATE');
});

test("a grant holds for its user's calls alone", async () => {
  const workdir = scratch();
  const gate = permissions({ workdir });
  const llm = scriptedModel([], {
    fallback: ({ messages }) =>
      messages.length > 1 ? 'Done' : { calls: [{ name: 'bash', input: { command: 'touch a' } }] },
  });
  await using agent = new Agent({ llm, plugins: [codingTools({ workdir }), gate] });
  const mayTouch = async (user) => !(await agent.run('Go', { user })).trace[2].content[0].isError;
  gate.grant('bash(touch *)', { user: 'ada' });
  expect([await mayTouch('ada'), await mayTouch('bob'), await mayTouch(undefined)]).toEqual([true, false, false]);
  gate.grant('bash(touch *)');
  expect([await mayTouch('bob'), await mayTouch(undefined)]).toEqual([false, true]);
});
