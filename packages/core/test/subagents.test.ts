import { Agent, TernoError, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { calls, resultsIn, spawn, tool, untilAborted } from './support.js';

const tools = [tool('write', () => 'written')];
const isChild = ({ system }) => system.startsWith('You are a subagent.');

test('subagents start fresh, run at once, name themselves and count in the usage', async () => {
  const usage = { outputTokens: 10 };
  const waiting = [];
  const child = ({ messages }) =>
    new Promise((resolve) => {
      waiting.push(() => resolve({ text: `did ${messages.map(textOf)}`, usage }));
      if (waiting.length === 2) for (const go of waiting) go();
    });
  const llm = scriptedModel([{ ...calls(spawn('a'), spawn('b')), usage }, child, child, { text: 'Both', usage }]);
  const agents = new Set();
  const plugins = [{ name: 'facts', setup: () => ({ instructions: 'Folder: x' }) }];
  const run = await new Agent({
    llm,
    tools,
    plugins,
    instructions: 'Main.',
    onEvent: (event) => agents.add(event.agent),
  }).run('Go');

  expect(resultsIn(run.trace).map(textOf)).toEqual(['did a', 'did b']);
  expect(llm.requests[1].system).toBe('You are a subagent.\n\nFolder: x');
  expect(run).toMatchObject({ iterations: 2, usage: { outputTokens: 40 } });
  expect([...agents]).toEqual(['main', 'main/1', 'main/2']);
});

test("the parent's gates hold for its subagent", async () => {
  const execute = vi.fn();
  const llm = scriptedModel([calls(spawn('Write')), calls('write'), 'Could not', 'Done']);
  const hooks = {
    preToolUse: ({ tool }) => (tool.effect === 'external' ? { decision: 'deny', reason: 'Read only' } : undefined),
  };
  await new Agent({ llm, tools: [tool('write', execute)], hooks }).run('Go');
  expect(execute).not.toHaveBeenCalled();
  expect(textOf(resultsIn(llm.requests[2].messages)[0])).toBe('Denied: Read only');
});

test('prompts come one at a time, and a grant covers those that were queued', async () => {
  let granted = false;
  const approve = vi.fn(async () => {
    await new Promise((resolve) => setTimeout(resolve, 20));
    granted = true;
    return { decision: 'allow' };
  });
  const fallback = (request) =>
    request.messages.length > 1 ? 'ok' : isChild(request) ? calls('write') : calls(spawn('a'), spawn('b'), spawn('c'));
  const hooks = { preToolUse: ({ tool }) => (tool.name === 'write' && !granted ? { decision: 'pause' } : undefined) };
  await new Agent({ llm: scriptedModel([], { fallback }), tools, hooks, approve }).run('Go');
  expect(approve).toHaveBeenCalledOnce();
});

test.each([[{ maxIterations: 7 }], [{ maxTokens: 650 }]])('subagents draw on one budget: %o', async (limit) => {
  const fallback = (request) => ({
    ...(isChild(request) ? calls('write') : calls(spawn('Loop'))),
    usage: { inputTokens: 100 },
  });
  const llm = scriptedModel([], { fallback });
  expect((await new Agent({ llm, tools, ...limit }).run('Go')).stopReason).toBe('limit');
  expect(llm.requests).toHaveLength(7);
});

test('nesting ends at the depth limit', async () => {
  const llm = scriptedModel([], { fallback: ({ messages }) => (messages.length > 1 ? 'ok' : calls(spawn('Deeper'))) });
  await new Agent({ llm, tools }).run('Go');
  expect(llm.requests.slice(0, 3).map((request) => request.tools.length)).toEqual([2, 2, 1]);
  expect(textOf(resultsIn(llm.requests[3].messages)[0])).toMatch(/no tool named spawn_agent/);
});

test("a subagent's failure is an error result", async () => {
  const llm = scriptedModel([calls(spawn('a')), { error: new TernoError('invalid_request', 'Bad.') }, 'Sorry']);
  expect(resultsIn((await new Agent({ llm, tools }).run('Go')).trace)).toMatchObject([{ isError: true }]);
});

test('a plugin is set up once, adds to the input, and finishes background work on close', async () => {
  const log = [];
  const setup = vi.fn((context) => {
    let background: Promise<unknown>;
    return {
      hooks: {
        beforeRun: () => [{ type: 'text', text: 'Recalled', source: 'memory' }],
        afterRun: ({ input }) => {
          background = context.runSubagent({
            instructions: 'Extract',
            task: textOf(input),
            output: z.array(z.string()),
          });
        },
      },
      close: async () => void log.push((await background).output),
    };
  });
  const llm = scriptedModel(['Hi', { text: '["fact"]', usage: { outputTokens: 3 } }]);
  const agent = new Agent({
    llm,
    plugins: [{ name: 'memory', setup }],
    onEvent: (event) => event.depth > 0 && log.push(event),
  });
  expect(textOf((await agent.run('Hello')).trace[0])).toBe('Hello\nRecalled');
  await Promise.all([agent.close(), agent.close()]);

  expect(setup).toHaveBeenCalledOnce();
  expect(log).toEqual([['fact']]);
  expect(textOf(llm.requests[1].messages[0])).not.toContain('Recalled');
  expect(agent.usage.outputTokens).toBe(3);
  await expect(agent.run('Again')).rejects.toMatchObject({ code: 'closed' });
});

test('when one plugin fails to start, the others are closed', async () => {
  const close = vi.fn();
  const plugins = [
    { name: 'good', setup: () => ({ close }) },
    { name: 'bad', setup: () => Promise.reject(new Error('No server')) },
  ];
  await expect(new Agent({ llm: scriptedModel([]), plugins }).run('Go')).rejects.toThrow('No server');
  expect(close).toHaveBeenCalledOnce();
});

test('close aborts a run under way, down to its subagents', async () => {
  const llm = scriptedModel([
    calls(spawn('a')),
    (_, { signal }) => {
      setImmediate(() => agent.close());
      return untilAborted(signal);
    },
  ]);
  const agent = new Agent({ llm, tools });
  expect((await agent.run('Go')).stopReason).toBe('aborted');
});
