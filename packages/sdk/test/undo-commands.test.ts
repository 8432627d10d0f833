import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentIn, call } from './project.js';

/** After four turns: an edit, talk, a removal, and a command that changes the edited file again. */
async function chat() {
  const workdir = scratch({ 'b.txt': 'b\n', 'c.txt': 'c\n' });
  const steps = [
    ...[call('edit_file', { path: 'c.txt', old_string: 'c', new_string: 'edited' }), 'ok', 'Hello.'],
    ...[call('bash', { command: 'rm b.txt' }), 'ok', call('bash', { command: 'echo more >> c.txt' }), 'ok', 'Again.'],
  ];
  const { agent, sent } = await agentIn(workdir, steps, {
    permissions: { mode: 'allow' },
    memory: false,
    sandbox: false,
  });
  const session = await agent.session();
  for (const message of ['FIRST', 'SECOND', 'THIRD', 'FOURTH']) await session.send(message);
  const files = () =>
    readdirSync(workdir).flatMap((name) => (name.endsWith('.txt') ? readFileSync(join(workdir, name), 'utf8') : []));
  return { workdir, agent, session, sent, files, shown: async (line: string) => (await session.submit(line)).shown };
}

it('/undo goes back a turn at a time, and /redo forward', async () => {
  const { shown, files } = await chat();
  await shown('/undo');
  expect(await shown('/undo')).toEqual([expect.stringMatching(/^Restored b.txt\n.*outside the project/)]);
  expect(files()).toEqual(['b\n', 'edited\n']);
  await shown('/redo');
  await shown('/redo');
  expect([files(), await shown('/redo')]).toEqual([['edited\nmore\n'], ['There is nothing to redo.']]);
});

it('/diff shows the last turn, or all of them', async () => {
  const { shown } = await chat();
  expect(await shown('/diff')).toMatchObject([{ path: 'c.txt', diff: expect.stringContaining(' edited\n+more') }]);
  expect(await shown('/diff all')).toMatchObject([
    { path: 'b.txt' },
    { diff: expect.stringContaining('-c\n+edited\n+more') },
  ]);
});

it('/rewind takes back conversation and files together, and keeps the original', async () => {
  const { agent, session, shown, files, sent } = await chat();
  const { id } = session.conversation;
  await shown('/rewind 3');
  await session.send('FIFTH');
  expect([files(), sent().match(/FIRST|SECOND|THIRD|FOURTH|FIFTH/g)]).toEqual([
    ['b\n', 'edited\n'],
    ['FIRST', 'FIFTH'],
  ]);
  expect(JSON.stringify((await agent.reopen({ id })).messages)).toContain('FOURTH');
  await shown('/undo');
  expect(files()).toEqual(['b\n', 'c\n']);
});

it("/rewind changes nothing if it would lose the user's edit", async () => {
  const { session, shown, files, workdir } = await chat();
  const { id } = session.conversation;
  writeFileSync(join(workdir, 'b.txt'), 'mine\n');
  await expect(shown('/rewind 4')).rejects.toThrow(/b.txt.*\/rewind 4 skip/);
  expect([files(), session.conversation.id]).toEqual([['mine\n', 'edited\nmore\n'], id]);
});
