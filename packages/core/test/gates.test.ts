import { readFileSync } from 'node:fs';
import { Agent, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { describe, expect, test, vi } from 'vitest';
import { calls, resultsIn, spawn, throughJson, tool } from './support.js';

const gate = (preToolUse) => ({ name: 'gate', setup: () => ({ hooks: { preToolUse } }) });
const allow = () => ({ decision: 'allow' });
const pauseWrites = {
  preToolUse: ({ tool }) => (tool.name === 'write' ? { decision: 'pause', reason: 'It writes.' } : undefined),
};
const decide = (approvals, approval) => Object.fromEntries(approvals.map(({ id }) => [id, approval]));

test.each([
  ['denies, and a later one allows', [() => ({ decision: 'deny', reason: 'Not today' }), allow], /Not today/],
  ['pauses, and a later one denies', [() => ({ decision: 'pause' }), () => ({ decision: 'deny', reason: 'No' })], /No/],
  ['throws', [() => Promise.reject(new Error('Broke')), allow], /gate failed: Broke/],
  ['never answers', [() => new Promise(() => {})], /no decision/],
  ['returns false', [() => false], /something other/],
])('when a gate %s, the tool does not run', async (_, gates, reason) => {
  const execute = vi.fn();
  const agent = new Agent({
    llm: scriptedModel([calls('write'), 'ok']),
    tools: [tool('write', execute)],
    plugins: gates.map(gate),
    gateTimeoutMs: 20,
    approve: allow,
  });
  expect(textOf(resultsIn((await agent.run('Go')).trace)[0])).toMatch(reason);
  expect(execute).not.toHaveBeenCalled();
});

test('an approver sees the preview, and its reason goes to the model', async () => {
  const approve = vi
    .fn()
    .mockResolvedValueOnce(allow())
    .mockResolvedValueOnce({ decision: 'deny', reason: 'Use tabs' })
    .mockRejectedValueOnce(new Error('No terminal'));
  const write = tool('write', () => 'written', { preview: () => ({ note: 'a.txt' }) });
  const run = await new Agent({
    llm: scriptedModel([calls('write', 'write', 'write'), 'ok']),
    tools: [write],
    hooks: pauseWrites,
    approve,
  }).run('Go');
  expect(approve.mock.calls[0][0]).toMatchObject({ agent: 'main', reason: 'It writes.', preview: { note: 'a.txt' } });
  expect(resultsIn(run.trace).map(textOf)).toEqual([
    'written',
    'Denied: Use tabs',
    'Denied: the approval failed: No terminal',
  ]);
});

test('postToolUse replaces a result, and one that fails withholds it', async () => {
  const postToolUse = vi.fn().mockReturnValueOnce({ content: 'masked' }).mockRejectedValueOnce(new Error('Broke'));
  const run = await new Agent({
    llm: scriptedModel([calls('get', 'get'), 'ok']),
    tools: [tool('get', () => 'secret')],
    hooks: { postToolUse },
  }).run('Go');
  expect(resultsIn(run.trace).map(textOf)).toEqual(['masked', expect.stringMatching(/withheld/)]);
});

describe('a paused run', () => {
  const setUp = (steps, hooks = pauseWrites) => {
    const log = [];
    const tools = ['read', 'write', 'mail'].map((name) => tool(name, () => log.push(name) && name));
    return { log, chat: (state?) => new Agent({ llm: scriptedModel(steps), tools, hooks }).conversation({ state }) };
  };
  const pause = () =>
    setUp([calls('read', 'write', 'mail')])
      .chat()
      .run('Go');

  test('resumes from JSON in another agent, repeating nothing', async () => {
    const paused = await pause();
    expect(paused).toMatchObject({ stopReason: 'paused', approvals: [{ call: { name: 'write' } }] });
    const { log, chat } = setUp(['Done']);
    const run = await chat(throughJson(paused.state)).resume({ approvals: decide(paused.approvals, allow()) });
    expect(log).toEqual(['write', 'mail']);
    expect(run).toMatchObject({ answer: 'Done', iterations: 2 });
  });

  test('of format 1 still resumes', async () => {
    const { log, chat } = setUp(['Done']);
    const restored = chat(JSON.parse(readFileSync(new URL('fixtures/paused-state-v1.json', import.meta.url), 'utf8')));
    expect((await restored.resume({ approvals: decide(restored.approvals, allow()) })).answer).toBe('Done');
    expect(log).toEqual(['write', 'mail']);
  });

  test('goes on waiting without a decision, and refuses one for another call', async () => {
    const restored = setUp([]).chat((await pause()).state);
    expect((await restored.resume()).stopReason).toBe('paused');
    await expect(restored.resume({ approvals: { other: allow() } })).rejects.toThrow(/No call waits/);
  });

  test('an approval does not lift a denial', async () => {
    const paused = await pause();
    const { log, chat } = setUp(['Done'], { preToolUse: () => ({ decision: 'deny' }) });
    await chat(paused.state).resume({ approvals: decide(paused.approvals, allow()) });
    expect(log).toEqual([]);
  });

  test('ends when new input comes instead', async () => {
    const run = await setUp(['Fine'])
      .chat((await pause()).state)
      .run('Never mind');
    expect(resultsIn(run.trace).map(textOf)).toEqual([
      'read',
      expect.stringMatching(/Not run/),
      expect.stringMatching(/Not run/),
    ]);
  });

  test('may be waiting inside a subagent', async () => {
    const paused = await setUp([calls(spawn('Write')), calls('read', 'write')])
      .chat()
      .run('Go');
    expect(paused.approvals).toMatchObject([{ agent: 'main/1', call: { name: 'write' } }]);
    const { log, chat } = setUp(['Written', 'Done']);
    const run = await chat(throughJson(paused.state)).resume({ approvals: decide(paused.approvals, allow()) });
    expect(log).toEqual(['write']);
    expect(resultsIn(run.trace).map(textOf)).toEqual(['Written']);
  });
});
