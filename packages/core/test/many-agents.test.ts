import { AsyncLocalStorage } from 'node:async_hooks';
import { Agent, defineTool } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { expect, test, vi } from 'vitest';

test('agents share one async storage, since each storage slows every promise for good', async () => {
  const run = vi.spyOn(AsyncLocalStorage.prototype, 'run');
  const tools = [defineTool({ name: 'look', description: '', input: {}, execute: () => 'ok' })];
  for (let made = 0; made < 3; made++) {
    const llm = scriptedModel([{ calls: [{ name: 'look', input: {} }] }, 'Done.']);
    await using agent = new Agent({ llm, plugins: [{ name: 'tools', setup: () => ({ tools }) }] });
    await agent.run('Go');
  }
  expect([run.mock.calls.length, new Set(run.mock.contexts).size]).toEqual([3, 1]);
});
