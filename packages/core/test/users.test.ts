import { Agent } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { expect, test } from 'vitest';
import { calls, spawn, tool } from './support.js';

const pauses = { preToolUse: ({ tool }) => (tool.name === 'write' ? { decision: 'pause' } : undefined) };

test('tools, hooks and every event have the user, in subagents too', async () => {
  const seen = [];
  const tools = [
    tool('who', async (_input, { user, runSubagent }) => {
      seen.push(user);
      const inner = tool('inner', (_none, context) => void seen.push(context.user));
      await runSubagent({ instructions: 'Inner', task: 'Go', tools: [inner] });
    }),
  ];
  const llm = scriptedModel([calls(spawn('a')), calls('who'), calls('inner'), 'a', 'b', 'c']);
  const note = ({ user }) => void seen.push(user);
  const agent = new Agent({ llm, tools, hooks: { beforeRun: note, afterRun: note } });
  const users = new Set();
  for await (const event of agent.stream('Go', { user: 'ada' })) users.add(event.user);
  expect(seen).toEqual(['ada', 'ada', 'ada', 'ada']);
  expect([...users]).toEqual(['ada']);
});

test('an approval says whose it is, and a saved state resumes as its user', async () => {
  const llm = scriptedModel([calls(spawn('a')), calls('write'), 'a', 'b']);
  const seen = [];
  const agent = new Agent({ llm, tools: [tool('write', (_input, { user }) => void seen.push(user))], hooks: pauses });
  const { state, approvals } = await agent.run('Go', { user: 'ada' });
  expect(approvals).toMatchObject([{ user: 'ada', conversationId: state.id }]);
  const conversation = agent.conversation({ state: JSON.parse(JSON.stringify(state)) });
  await conversation.resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
  expect(seen).toEqual(['ada']);
});

test("a conversation can't be opened, run or resumed as another user", async () => {
  const agent = new Agent({ llm: scriptedModel([calls('write')]), tools: [tool('write', () => '')], hooks: pauses });
  const conversation = agent.conversation({ user: 'ada' });
  const { state } = await conversation.run('Go');
  expect(() => agent.conversation({ state, user: 'bob' })).toThrow('belongs to another user');
  await expect(conversation.run('Mine now', { user: 'bob' })).rejects.toMatchObject({ code: 'forbidden' });
  await expect(conversation.resume({ user: 'Ada' })).rejects.toMatchObject({ code: 'forbidden' });
  expect(conversation.state).toEqual(state);
});

test('a conversation that began with no user is not handed to one', async () => {
  const agent = new Agent({ llm: scriptedModel(['Hi']) });
  const { state } = await agent.run('Go');
  expect(state).not.toHaveProperty('user');
  expect(() => agent.conversation({ state, user: 'bob' })).toThrow('began with no user');
});

test.each([null, '', ' ', 7, { id: 1 }, 'a\0b', '\ud800', 'x'.repeat(257)])(
  'the user %j is refused, and not taken for no user',
  async (user) => {
    const agent = new Agent({ llm: scriptedModel([]) });
    await expect(agent.run('Go', { user })).rejects.toThrow('`user` must be an id');
    expect(() => agent.conversation({ user })).toThrow('`user` must be an id');
  },
);
