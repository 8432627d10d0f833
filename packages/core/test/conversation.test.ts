import { Agent, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { expect, test, vi } from 'vitest';
import { calls, resultsIn, throughJson, tool } from './support.js';

const hasReasoning = ({ messages }) => messages.some(({ content }) => content.some(({ type }) => type === 'reasoning'));

test('each request extends the one before, also after a trip through JSON', async () => {
  const llm = scriptedModel([{ reasoning: 'Hm', text: 'One' }, 'Two']);
  const { state } = await new Agent({ llm }).run('First');
  await new Agent({ llm }).conversation({ state: throughJson(state) }).run('Second');
  expect(llm.requests[1].messages.slice(0, 2)).toEqual(state.messages);
  expect(hasReasoning(llm.requests[1])).toBe(true);
});

test.each([
  ['model', { model: 'other' }, {}],
  ['instructions', {}, { instructions: 'New' }],
  ['tools', {}, { tools: [tool('get', () => 'x')] }],
])('other %s start a new prefix, without the old reasoning', async (_, modelOptions, options) => {
  const { state } = await new Agent({ llm: scriptedModel([{ reasoning: 'Hm', text: 'One' }]) }).run('First');
  const llm = scriptedModel(['Two'], modelOptions);
  const run = await new Agent({ llm, ...options }).conversation({ state }).run('Second');
  expect(hasReasoning(llm.requests[0])).toBe(false);
  expect(run.state.epoch).toBe(state.epoch + 1);
  expect(run.trace.map(textOf)).toEqual(['First', 'One', 'Second', 'Two']);
});

test('steering reaches the next step, after the results, and even after a final answer', async () => {
  const llm = scriptedModel([calls('get'), () => chat.steer('And this') ?? 'Done', 'Done too']);
  const chat = new Agent({ llm, tools: [tool('get', () => chat.steer('Use tabs'))] }).conversation();
  const run = await chat.run('Go');
  expect(run.trace.map(textOf)).toEqual(['Go', '', '', 'Use tabs', 'Done', 'And this', 'Done too']);
});

test('one run at a time', async () => {
  const chat = new Agent({ llm: scriptedModel(['One']) }).conversation();
  const first = chat.run('First');
  await expect(chat.run('Second')).rejects.toThrow(/already running/);
  expect((await first).trace).toHaveLength(2);
});

const saverTo = (saved) => ({
  name: 'saver',
  setup: () => ({
    wrapExecutor: (next) => ({ ...next, checkpoint: async (state) => void saved.push(throughJson(state)) }),
  }),
});

test.each([
  [{ text: 'Half an ans', finishReason: 'length' }, 'length'],
  [{ ...calls('pay'), finishReason: 'refusal' }, 'refused'],
])('a process that died just after the reply %j resumes as %s', async (reply, stopReason) => {
  const saved = [];
  const execute = vi.fn();
  const tools = [tool('pay', execute)];
  await new Agent({ llm: scriptedModel([reply]), tools, plugins: [saverTo(saved)] }).run('Go');
  const state = saved.findLast(({ run }) => run);
  const run = await new Agent({ llm: scriptedModel([]), tools }).conversation({ state }).resume();
  expect(run.stopReason).toBe(stopReason);
  expect(execute).not.toHaveBeenCalled();
});

test("under a new prefix, text and calls keep their provider's data", async () => {
  const tools = [tool('get', () => 'x')];
  const { state } = await new Agent({ llm: scriptedModel([{ ...calls('get'), reasoning: 'Hm' }, 'One']), tools }).run(
    'First',
  );
  state.messages[1].content.at(-1).providerData = { signature: 'call' };
  state.messages[3].content[0].providerData = { phase: 'final_answer' };
  const llm = scriptedModel(['Two']);
  await new Agent({ llm, tools, instructions: 'New' }).conversation({ state }).run('Second');
  const kept = llm.requests[0].messages.flatMap(({ content }) => content.flatMap((part) => part.providerData ?? []));
  expect(kept).toEqual([{ signature: 'call' }, { phase: 'final_answer' }]);
});

test('from every checkpoint, another process finishes the run and repeats no call that had begun', async () => {
  const saved = [];
  const fallback = ({ messages }) => (messages.length === 1 ? calls('pay', 'mail') : 'Done');
  const agentWith = (execute, plugins = []) =>
    new Agent({ llm: scriptedModel([], { fallback }), tools: [tool('pay', execute), tool('mail', execute)], plugins });
  await agentWith(() => 'ok', [saverTo(saved)]).run('Go');

  const outcomes = [];
  for (const state of saved.filter(({ run }) => run)) {
    const execute = vi.fn(() => 'ok');
    const run = await agentWith(execute).conversation({ state }).resume();
    const unknown = resultsIn(run.trace).filter((result) => /outcome unknown/.test(textOf(result)));
    expect(run.trace.map(textOf)).toEqual(['Go', '', '', 'Done']);
    outcomes.push(`${execute.mock.calls.length} run, ${unknown.length} unknown`);
  }
  expect([...new Set(outcomes)]).toEqual([
    '2 run, 0 unknown',
    '1 run, 1 unknown',
    '1 run, 0 unknown',
    '0 run, 1 unknown',
    '0 run, 0 unknown',
  ]);
});

test('state that is newer or damaged is refused', async () => {
  const agent = new Agent({ llm: scriptedModel([]) });
  const { state } = agent.conversation();
  expect(() => agent.conversation({ state: { ...state, version: 2 } })).toThrow(/Upgrade Terno/);
  expect(() => agent.conversation({ state: {} })).toThrow(/not a conversation's state/);
  await expect(agent.conversation({ state: { ...state, messages: [{ role: 'user' }] } }).run('Go')).rejects.toThrow(
    /messages\.0\.content/,
  );
});
