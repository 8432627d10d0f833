import { Agent, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { calls, resultsIn, tool } from './support.js';

const agentWith = (options = {}) =>
  new Agent({ llm: scriptedModel([calls('get'), 'ok']), tools: [tool('get', () => 'value')], ...options });

test.each([
  [{ preToolUse: () => ({ decision: 'deny' }) }, {}, /Put it in `hooks/],
  [{ plugins: { name: 'one', setup: () => ({}) } }, {}, /`plugins` must be a list/],
  [{ instructions: ['Be brief.'] }, {}, /one string/],
  [{ tools: [tool('get', () => '', { input: { city: z.string() } })] }, {}, /z\.object/],
  [{}, { signal: new AbortController() }, /controller\.signal/],
  [{}, { attachments: 'a.txt' }, /`attachments` must be a list/],
])('a slip in the options says what was meant: %#', async (options, runOptions, message) => {
  await expect(async () => agentWith(options).run('Go', runOptions)).rejects.toThrow(message);
});

test('a state in place of { state } does not start afresh', async () => {
  const agent = agentWith();
  const { state } = await agent.run('Go');
  expect(() => agent.conversation(state)).toThrow(/conversation\(\{ state \}\)/);
});

test('a hook that only keeps a log changes nothing', async () => {
  const log = [];
  const note = (context) => log.push(context);
  const { trace } = await agentWith({ hooks: { beforeRun: note, postToolUse: note } }).run('Go');
  expect([log.length, textOf(trace[0]), resultsIn(trace).map(textOf)]).toEqual([2, 'Go', ['value']]);
});

test('an afterRun hook that hangs does not hold up close', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const afterRun = vi.fn(() => new Promise(() => {}));
  const agent = agentWith({ hooks: { afterRun } });
  const running = agent.run('Go');
  await vi.waitFor(() => expect(afterRun).toHaveBeenCalled(), { timeout: 20_000 });
  const closing = agent.close();
  await vi.advanceTimersByTimeAsync(5000);
  await closing;
  expect((await running).answer).toBe('ok');
});
