import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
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

describe('a file that the user saves during a command', () => {
  /** The command changes one file, and the user another. By the clock, it takes `tookMs`. */
  async function saved(ask?, tookMs = 3000) {
    const workdir = scratch({ 'built.txt': 'old', 'mine.txt': 'old' });
    const command = 'printf new > built.txt; touch ../started; until [ -e ../saved ]; do sleep 0.02; done';
    const options = { permissions: { mode: 'allow' as const }, memory: false as const, sandbox: false as const };
    const { agent } = await agentIn(workdir, [call('bash', { command }), 'ok'], options);
    const session = await agent.session({ prompter: ask && { ask } });
    const clock = vi.spyOn(performance, 'now').mockReturnValue(0);
    onTestFinished(() => clock.mockRestore());
    const turn = session.send('Go');
    await vi.waitUntil(() => existsSync(join(workdir, '../started')), { timeout: 20_000 });
    clock.mockReturnValue(tookMs + 1);
    for (const name of ['mine.txt', '../saved']) writeFileSync(join(workdir, name), 'mine');
    await turn;
    return { session, files: () => ['built.txt', 'mine.txt'].map((name) => readFileSync(join(workdir, name), 'utf8')) };
  }

  it.each(['/undo', '/rewind 1'])('is asked about by %s, and stays', async (line) => {
    const { session, files } = await saved(async ({ options }) => ({ selected: [options.at(-1).label] }));
    await session.submit(line);
    expect(files()).toEqual(['old', 'mine']);
  });

  it('is asked about after a short command too, unlike the file that the command says it writes', async () => {
    const ask = vi.fn(async ({ options }) => ({ selected: [options.at(-1).label] }));
    const { session, files } = await saved(ask, 100);
    await session.submit('/undo');
    expect(files()).toEqual(['old', 'mine']);
    expect(ask.mock.calls[0][0].question).toMatch(/: mine.txt\. Which/);
  });

  it('is no part of the turn if the command only reads', async () => {
    const workdir = scratch({ 'mine.txt': 'old', 'app.log': 'started\n' });
    const options = { permissions: { mode: 'allow' as const }, memory: false as const, sandbox: false as const };
    const step = call('monitor', { command: 'cat app.log; sleep 60', pattern: 'never' });
    const { agent } = await agentIn(workdir, [step], options);
    const [conversation, stop] = [agent.conversation(), new AbortController()];
    for await (const event of conversation.stream('Go', { signal: stop.signal })) {
      if (event.type !== 'tool_progress') continue;
      writeFileSync(join(workdir, 'mine.txt'), 'mine');
      stop.abort();
    }
    await agent.close();
    await agent.undo(conversation.id);
    expect(readFileSync(join(workdir, 'mine.txt'), 'utf8')).toBe('mine');
  });

  it('is named where nobody can be asked, and /redo brings it back', async () => {
    const { session, files } = await saved();
    expect((await session.submit('/undo')).shown).toEqual([expect.stringMatching(/mine.txt\. If you saved.*\/redo/)]);
    await session.submit('/redo');
    expect(files()).toEqual(['new', 'mine']);
  });
});
