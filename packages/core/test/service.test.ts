import { Agent, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { calls, resultsIn, throughJson, tool } from './support.js';

const refund = (amount) => calls({ name: 'refund', input: { amount } });
const refundTool = (execute) => tool('refund', execute, { input: z.object({ amount: z.int() }), needsApproval: true });
const allow = ({ approvals }, more = {}) => ({ approvals: { [approvals[0].id]: { decision: 'allow', ...more } } });
const texts = ({ trace }) => resultsIn(trace).map(textOf);
const spending = (step, outputTokens) => ({
  ...(typeof step === 'string' ? { text: step } : step),
  usage: { inputTokens: 0, outputTokens },
});
const collect = async (events) => {
  const all = [];
  for await (const event of events) all.push(event);
  return all;
};

describe('many conversations', () => {
  test('a context reaches tools and hooks and is never saved, and events and approvals name their conversation', async () => {
    const seen = [];
    const note = ({ context }) => void seen.push(context.tenant);
    const agent = new Agent({
      llm: scriptedModel([refund(5), 'Done']),
      tools: [refundTool((_, context) => note(context))],
      hooks: { beforeRun: note },
    });
    const events = await collect(agent.stream('Go', { context: { tenant: 'acme' } }));
    const paused = events.at(-1).result;
    for (const each of [...events, ...paused.approvals]) expect(each.conversationId).toBe(paused.state.id);
    expect(JSON.stringify(paused.state)).not.toContain('acme');

    await agent.conversation({ state: throughJson(paused.state), context: { tenant: 'later' } }).resume(allow(paused));
    expect(seen).toEqual(['acme', 'later']);
  });

  test("one's open prompt doesn't hold up another's", async () => {
    const approve = vi
      .fn()
      .mockReturnValueOnce(new Promise(() => {}))
      .mockReturnValue({ decision: 'allow' });
    const llm = scriptedModel([], { fallback: ({ messages }) => (messages.length === 1 ? refund(5) : 'Done') });
    await using agent = new Agent({ llm, tools: [refundTool(() => 'paid')], approve });
    const slow = agent.run('Go');
    await vi.waitFor(() => expect(approve).toHaveBeenCalled(), 30_000);
    expect(texts(await agent.run('Go'))).toEqual(['paid']);
    await agent.close();
    expect((await slow).stopReason).toBe('aborted');
  });
});

describe('an approval', () => {
  const agentWith = (execute, options = {}) =>
    new Agent({ llm: scriptedModel([refund(5)], { fallback: 'Done' }), tools: [refundTool(execute)], ...options });

  test.each([
    ['everywhere', (json) => json.replaceAll('"amount":5', '"amount":500')],
    ['in the transcript alone', (json) => json.replace('"amount":5', '"amount":500')],
  ])('does not hold for arguments that a client changed %s', async (_, tamper) => {
    const execute = vi.fn();
    const agent = agentWith(execute);
    const paused = await agent.run('Go');
    const again = await agent
      .conversation({ state: JSON.parse(tamper(JSON.stringify(paused.state))) })
      .resume(allow(paused));
    expect(execute).not.toHaveBeenCalled();
    expect(again.approvals).toMatchObject([{ call: { input: { amount: 500 } } }]);
    expect(again.approvals[0].id).not.toBe(paused.approvals[0].id);
  });

  test('of format 1, whose id has no hash, still resumes', async () => {
    const agent = agentWith(() => 'paid');
    const { state } = await agent.run('Go');
    const chat = agent.conversation({ state: JSON.parse(JSON.stringify(state).replace(/:[\da-f]{32}"/, '"')) });
    expect(texts(await chat.resume(allow(chat)))).toEqual(['paid']);
  });

  test.each([
    [{ amount: 3 }, /changed the arguments to \{"amount":3\}\]\npaid 3$/],
    [{ amount: 'all' }, /changed the arguments.*invalid arguments/s],
    [{ amount: 500 }, /Denied: Too much/],
  ])('may edit the arguments to %j, which are validated and gated again', async (input, result) => {
    const hooks = {
      preToolUse: ({ call }) => (call.input.amount > 100 ? { decision: 'deny', reason: 'Too much' } : undefined),
    };
    const execute = ({ amount }) => `paid ${amount}`;
    const agent = agentWith(execute, { hooks });
    const paused = await agent.run('Go');
    const resumed = await agent.conversation({ state: paused.state }).resume(allow(paused, { input }));
    const asked = await agentWith(execute, { hooks, approve: () => ({ decision: 'allow', input }) }).run('Go');
    expect([...texts(resumed), ...texts(asked)]).toEqual([
      expect.stringMatching(result),
      expect.stringMatching(result),
    ]);
  });
});

test('a named subagent has its own model, tools and output, pauses, resumes as a stream, and is counted once', async () => {
  const llm = scriptedModel([
    spending(calls({ name: 'billing', input: { task: 'Refund it' } }), 1),
    spending('Done', 1),
  ]);
  const own = scriptedModel([spending(refund(5), 400), spending('{"refunded": 5}', 600)]);
  const billing = {
    name: 'billing',
    description: 'Handles money',
    instructions: 'You handle money.',
    llm: own,
    tools: [refundTool((_, { context }) => `paid by ${context}`)],
    output: z.object({ refunded: z.int() }),
  };
  const agent = new Agent({ llm, subagents: [billing] });
  const paused = await agent.run('Go', { context: 'acme' });
  expect(paused.approvals).toMatchObject([{ agent: 'main/1', conversationId: paused.state.id }]);
  const events = await collect(
    agent.conversation({ state: throughJson(paused.state) }).resumeStream({ ...allow(paused), context: 'acme' }),
  );
  const { result } = events.at(-1);

  expect(texts(result)).toEqual(['{"refunded":5}']);
  expect(events.find(({ type }) => type === 'tool_result')).toMatchObject({
    subagent: 'billing',
    result: { content: [{ text: 'paid by acme' }] },
  });
  expect([llm, own].map(({ requests }) => requests[0].tools.map(({ name }) => name))).toEqual([
    ['billing'],
    ['refund'],
  ]);
  expect(own.requests[0].system).toBe('You handle money.');
  expect([result.usage.outputTokens, agent.usage.outputTokens]).toEqual([1002, 1002]);
});

describe("a subagent that a plugin's tool starts", () => {
  const agentWith = (steps, log, traits = {}) => {
    const inner = refundTool(() => void log.push('refund'));
    const setup = ({ runSubagent }) => ({
      tools: [
        tool(
          'helpdesk',
          async (_, { addUsage }) => {
            log.push('begin');
            const first = await runSubagent({ instructions: 'Look.', task: 'Look' });
            const second = await runSubagent({ instructions: 'Pay.', task: 'Pay', tools: [inner] });
            addUsage(second.usage);
            return `${first.answer}, ${second.answer}`;
          },
          traits,
        ),
      ],
    });
    return new Agent({ llm: scriptedModel(steps), plugins: [{ name: 'desk', setup }] });
  };
  const before = [spending(calls('helpdesk'), 0), spending('Looked', 100), spending(refund(5), 300)];
  const after = [spending('Paid', 600), spending('Done', 0)];

  test('pauses the run, resumes inside the call, and is counted once', async () => {
    const log = [];
    const agent = agentWith([...before, ...after], log);
    const paused = await agent.run('Go');
    expect(paused).toMatchObject({ stopReason: 'paused', approvals: [{ call: { name: 'refund' } }] });
    const run = await agent.conversation({ state: throughJson(paused.state) }).resume(allow(paused));
    expect([texts(run), log]).toEqual([['Looked, Paid'], ['begin', 'refund']]);
    expect([run.usage.outputTokens, agent.usage.outputTokens]).toEqual([1000, 1000]);
  });

  test.each([
    [{ effect: 'internal' }, after, 'Looked, Paid', ['begin', 'begin', 'refund']],
    [{ effect: 'external' }, ['Done'], expect.stringContaining("can't safely begin again"), ['begin']],
  ])('in another process, a tool that is %j begins again only if that is safe', async (traits, steps, result, done) => {
    const log = [];
    const paused = await agentWith(before, log, traits).run('Go');
    const run = await agentWith(steps, log, traits)
      .conversation({ state: throughJson(paused.state) })
      .resume(allow(paused));
    expect([texts(run), log]).toEqual([[result], done]);
  });
});

test("a plugin's subagent belongs to its call, also after other calls have come and gone", async () => {
  const setup = ({ runSubagent }) => ({
    tools: [
      tool('quick', () => 'ok', { concurrent: true }),
      tool(
        'desk',
        async () => {
          await new Promise((resolve) => setTimeout(resolve, 5));
          return (await runSubagent({ instructions: 'Look.', task: 'Look' })).answer;
        },
        { concurrent: true },
      ),
    ],
  });
  const steps = [calls('quick'), calls('desk', 'quick'), 'Looked', 'Done'];
  const llm = scriptedModel(steps.map((step) => spending(step, step === 'Looked' ? 100 : 0)));
  const run = await new Agent({ llm, plugins: [{ name: 'desk', setup }] }).run('Go');
  expect([texts(run), run.usage.outputTokens]).toEqual([['ok', 'Looked', 'ok'], 100]);
});

test('beforeStep picks the model and limits the tools, with the same prefix', async () => {
  const [llm, strong] = [scriptedModel([calls('write', 'read')]), scriptedModel([calls('write'), 'Done'])];
  const agent = new Agent({
    llm,
    tools: [tool('read', () => 'read'), tool('write', () => 'written')],
    hooks: { beforeStep: ({ step }) => (step === 1 ? { tools: ['read'] } : { llm: strong }) },
  });
  expect(texts(await agent.run('Go'))).toEqual([
    expect.stringMatching(/write is not available.*read/),
    'read',
    'written',
  ]);
  expect(strong.requests[0].tools).toEqual(llm.requests[0].tools);
});

test('beforeFinish sends an answer back with its reason, within maxIterations', async () => {
  const hooks = {
    beforeFinish: ({ answer }) => (answer.includes('[1]') ? undefined : { decision: 'retry', reason: 'Cite it.' }),
  };
  const llm = scriptedModel(['It is so.', 'It is so [1].'], { fallback: 'No.' });
  const agent = new Agent({ llm, hooks });
  expect((await agent.run('Go')).answer).toBe('It is so [1].');
  expect(textOf(llm.requests[1].messages.at(-1))).toBe('Cite it.');
  expect(await agent.run('Go', { maxIterations: 3 })).toMatchObject({ stopReason: 'limit', iterations: 3 });
});

test('a stream with an output schema gives the object as it grows', async () => {
  const pieces = ['{"city": "Os', 'lo", "days": [1', '2, 3', ']}'];
  const llm = {
    ...scriptedModel([]),
    async *stream(request) {
      for (const text of pieces) yield { type: 'text_delta', text };
      for await (const event of scriptedModel([pieces.join('')]).stream(request))
        if (event.type === 'finish') yield event;
    },
  };
  const output = z.object({ city: z.string(), days: z.array(z.int()) });
  const events = await collect(new Agent({ llm }).stream('Go', { output }));
  expect(events.filter(({ type }) => type === 'partial_output').map((event) => event.output)).toEqual([
    { city: 'Os' },
    { city: 'Oslo', days: [] },
    { city: 'Oslo', days: [12] },
    { city: 'Oslo', days: [12, 3] },
  ]);
});

test('an option that would be passed over is refused by name', async () => {
  const llm = scriptedModel([]);
  expect(() => new Agent({ llm, temperature: 0 })).toThrow(/no option `temperature`.*model client/);
  expect(() => new Agent({ llm, subagents: [{ name: 'a', description: '', instructions: '', model: llm }] })).toThrow(
    /`model`/,
  );
  expect(() => new Agent({ llm }).conversation({ tenant: 'acme' })).toThrow(/no option `tenant`/);
  await expect(new Agent({ llm }).run('Go', { toolChoice: 'none' })).rejects.toThrow(/no option `toolChoice`/);
});

test('a tool that a plugin hides is not declared, and its calls still meet the gates', async () => {
  const llm = scriptedModel([calls('write'), 'Done']);
  const setup = () => ({
    hides: (name) => name === 'write',
    hooks: { preToolUse: () => ({ decision: 'deny', reason: 'Never' }) },
  });
  const run = await new Agent({
    llm,
    tools: [tool('read', vi.fn()), tool('write', vi.fn())],
    maxSubagentDepth: 0,
    plugins: [{ name: 'gate', setup }],
  }).run('Go');
  expect([llm.requests[0].tools.map(({ name }) => name), texts(run)]).toEqual([['read'], ['Denied: Never']]);
});
