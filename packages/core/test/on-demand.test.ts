import { Agent, defineTool } from '@terno/core';
import { textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { calls, resultsIn, throughJson, tool } from './support.js';

const filler = (count, extra = {}) => Array.from({ length: count }, (_, at) => tool(`filler_${at}`, () => 'ok', extra));
const refund = (extra = {}) =>
  defineTool({
    name: 'refund_order',
    description: 'Pays an order back.',
    input: z.object({ order: z.number() }),
    execute: ({ order }) => `refunded ${order}`,
    ...extra,
  });
const many = () => [...filler(40), refund()];
const search = (query) => calls({ name: 'search_tools', input: { query } });
const through = (name, input) => ({ name: 'call_tool', input: { name, input } });
const declared = (request) => request.tools.map(({ name }) => name);
const plugin = (contribution) => ({ name: 'test', setup: () => contribution });
const withWindow = (llm, contextWindow) => Object.assign(llm, { limits: { contextWindow } });

async function run(steps, options = {}) {
  const llm = scriptedModel([...steps, 'Done']);
  const result = await new Agent({ llm, tools: many(), ...options }).run('Go');
  return { ...result, requests: llm.requests, texts: resultsIn(result.trace).map(textOf) };
}

describe('what a request declares', () => {
  it('is every tool, up to 30', async () => {
    const { requests } = await run([], { tools: filler(30), maxSubagentDepth: 0 });
    expect(declared(requests[0])).toEqual(filler(30).map(({ name }) => name));
  });

  it('is a search and an index, past 30', async () => {
    const { requests } = await run([]);
    expect(declared(requests[0])).toEqual(['spawn_agent', 'search_tools', 'call_tool']);
    expect(requests[0].system).toMatch(/41 more tools.*refund_order/s);
  });

  it('follows the window, for tools that are few and large', async () => {
    const llm = scriptedModel(['One', 'Two']);
    const agent = new Agent({ llm, tools: filler(10, { description: 'word '.repeat(400) }) });
    await agent.run('Go');
    withWindow(llm, 32_000);
    await agent.run('Go');
    expect(llm.requests.map((request) => declared(request).includes('filler_0'))).toEqual([true, false]);
  });

  it("keeps the agent's few tools, and a plugin's, beside many grouped ones", async () => {
    const plugins = [
      plugin({ tools: filler(31, { group: { name: 'g' } }) }),
      plugin({ tools: [tool('read', String)] }),
    ];
    const { requests } = await run([], { tools: [refund()], plugins });
    expect(declared(requests[0]).slice(0, 3)).toEqual(['refund_order', 'read', 'spawn_agent']);
  });

  it.each([
    [false, many(), true],
    [true, [refund()], false],
  ])('obeys toolsOnDemand: %s', async (toolsOnDemand, tools, shown) => {
    const { requests } = await run([], { tools, toolsOnDemand });
    expect(declared(requests[0]).includes('refund_order')).toBe(shown);
  });

  it('includes the tool that toolChoice names', async () => {
    const steps = [calls({ name: 'refund_order', input: { order: 1 } })];
    const { requests } = await run(steps, { toolChoice: { name: 'refund_order' } });
    expect(declared(requests[0])).toContain('refund_order');
  });

  it("makes way for the agent's own search_tools and call_tool", async () => {
    const tools = [...many(), tool('search_tools', () => 'mine'), tool('call_tool', () => 'mine too')];
    const { requests, texts } = await run([search('x'), calls(through('refund_order', {}))], { tools });
    expect(declared(requests[0])).toEqual(['spawn_agent', 'terno_search_tools', 'terno_call_tool']);
    expect(texts).toEqual(['mine', 'mine too']);
  });
});

describe('a search', () => {
  it('gives the definition of what it finds, and leaves the prefix alone', async () => {
    const { requests, texts } = await run([search('pay back an order')]);
    expect(JSON.parse(texts[0].split('\n')[1])).toMatchObject({
      name: 'refund_order',
      inputSchema: { type: 'object' },
    });
    expect([requests[1].system, requests[1].tools]).toEqual([requests[0].system, requests[0].tools]);
  });

  it('for whole names loads just those', async () => {
    const { trace } = await run([search('filler_7, refund_order')]);
    expect(declared(resultsIn(trace)[0].content[0])).toEqual(['filler_7', 'refund_order']);
  });

  it('for a tool that is declared says so, and loads nothing in its place', async () => {
    const plugins = [plugin({ tools: [tool('read_order', String)] })];
    const { texts, trace } = await run([search('read_order'), search('read_order filler_7')], { plugins });
    expect(texts[0]).toBe('Already among your tools, to call directly: read_order');
    expect(declared(resultsIn(trace)[1].content[0])).toEqual(['filler_7']);
  });

  it.each([
    ['What notes are on issue 12?', 'list_issue_notes'],
    ['Jot a note on the issue', 'create_issue_note'],
    ['tracker delete issue note', 'delete_issue_note'],
    ['Create an issue called "Note reaction"', 'create_issue'],
  ])('for %j puts %s first', async (query, first) => {
    const names = 'create_issue_note_reaction delete_issue_note list_issue_notes create_issue_note create_issue';
    const tools = names.split(' ').map((name) => tool(name, String, { description: name, group: { name: 'tracker' } }));
    const { trace } = await run([search(query)], { tools, toolsOnDemand: true });
    expect(declared(resultsIn(trace)[0].content[0])[0]).toBe(first);
  });

  it.each(['arguments', 'args', 'parameters'])('leads to a call whose input is named %s', async (key) => {
    const call = calls({ name: 'call_tool', input: { name: 'refund_order', [key]: { order: 1 } } });
    const { trace } = await run([search('refund'), call]);
    expect(resultsIn(trace)[1]).toMatchObject({ name: 'refund_order' });
    expect(resultsIn(trace)[1].isError).toBeFalsy();
  });

  it('loads five, and names the next', async () => {
    const { trace, texts } = await run([search('filler')]);
    expect(resultsIn(trace)[0].content[0].tools).toHaveLength(5);
    expect(texts[0]).toContain('to load by name: filler_5, ');
  });

  it('loads fewer in a small window', async () => {
    const llm = withWindow(scriptedModel([search('filler'), 'Done']), 4096);
    const { trace } = await new Agent({ llm, tools: filler(40, { description: 'word '.repeat(200) }) }).run('Go');
    expect(resultsIn(trace)[0].content[0].tools).toHaveLength(1);
  });

  it("brings the group's instructions, which the prompt has only when the tools are declared", async () => {
    const tools = [refund({ group: { name: 'shop', instructions: 'Amounts are in cents.' } })];
    const [lazy, eager] = [await run([search('refund')], { tools, toolsOnDemand: true }), await run([], { tools })];
    const places = [lazy.requests[0].system, lazy.texts[0], eager.requests[0].system];
    expect(places.map((text) => text.includes('in cents'))).toEqual([false, true, true]);
  });

  it('goes by meaning too, with an embedder that sees each tool once', async () => {
    const embedded = [];
    const embed = async (texts) => {
      embedded.push(...texts);
      return texts.map((text) => Float32Array.of(Number(/refund|money/.test(text)), 1));
    };
    const { trace } = await run([search('my money'), search('money')], { embedder: { id: 'test', embed } });
    expect(resultsIn(trace).map(({ content }) => content[0].tools[0].name)).toEqual(['refund_order', 'refund_order']);
    expect(embedded.filter((text) => text.includes('refund'))).toEqual(['refund order. Pays an order back.']);
  });

  it('goes by keywords, with one warning, when the embedder fails', async () => {
    const notices = [];
    const onEvent = ({ type, message }) => type === 'notice' && notices.push(message);
    const embedder = { id: 'test', embed: () => Promise.reject(new Error('No credit.')) };
    const { texts } = await run([search('refund'), search('pay back')], { embedder, onEvent });
    expect(texts).toEqual(Array(2).fill(expect.stringContaining('refund_order')));
    expect(notices).toEqual(['Tools are searched by keywords only. No credit.']);
  });

  it('answers any text', async () => {
    const queries = fc.sample(fc.string({ unit: 'grapheme', minLength: 1 }), { seed: 1, numRuns: 100 });
    const inputs = [...queries, 'constructor __proto__', 'a.'.repeat(50_000)].map((query) => search(query).calls[0]);
    const { trace } = await run([calls(...inputs)]);
    expect(resultsIn(trace).map(({ isError }) => isError)).toEqual(inputs.map(() => false));
  });
});

describe('a call through call_tool', () => {
  it('is the real tool to gates, hooks, events and the trace', async () => {
    const seen = [];
    const hooks = {
      preToolUse: ({ tool, call }) => void seen.push([tool.name, call.input]),
      postToolUse: ({ call }) => void seen.push([call.name, call.input]),
    };
    const onEvent = (event) => event.type === 'tool_call' && seen.push([event.call.name, event.call.input]);
    const { trace, texts } = await run([calls(through('refund_order', { order: 7 }))], { hooks, onEvent });
    expect(seen).toEqual(Array(3).fill(['refund_order', { order: 7 }]));
    expect([trace[1].content[0].name, texts]).toEqual(['refund_order', ['refunded 7']]);
  });

  it('is stopped by a gate on the real name, however often it is wrapped', async () => {
    const hooks = { preToolUse: ({ tool }) => (tool.name === 'refund_order' ? { decision: 'deny' } : undefined) };
    const once = through('refund_order', { order: 7 });
    const { texts } = await run([calls(once, through('call_tool', once.input))], { hooks });
    expect(texts).toEqual([expect.stringMatching(/^Denied/), expect.stringMatching(/^Not run/)]);
  });

  it('goes back to the model as it was written', async () => {
    const input = { input: '{"order": 7}', name: 'refund_order' };
    const { requests } = await run([calls({ name: 'call_tool', input })]);
    const [, reply, results] = requests[1].messages;
    expect(JSON.stringify(reply.content[0].input)).toBe(JSON.stringify(input));
    expect(reply.content).toEqual([{ type: 'tool_call', id: 'call_1', name: 'call_tool', input }]);
    expect(results.content).toMatchObject([{ name: 'call_tool', content: [{ text: 'refunded 7' }] }]);
  });

  it('with arguments beside the name is refused, and not run without them', async () => {
    const { texts } = await run([calls({ name: 'call_tool', input: { name: 'filler_1', order: 7 } })]);
    expect(texts[0]).toMatch(/^Not run: invalid arguments for call_tool/);
  });

  it('pauses for approval, and resumes in a new agent under the same prefix', async () => {
    const hooks = { preToolUse: ({ tool }) => (tool.effect === 'external' ? { decision: 'pause' } : undefined) };
    const paused = await run([search('refund'), calls(through('refund_order', { order: 7 }))], { hooks });
    expect(paused.approvals[0].call).toMatchObject({ name: 'refund_order', input: { order: 7 } });
    const agent = new Agent({ llm: scriptedModel(['Done']), tools: many(), hooks });
    const approvals = { [paused.approvals[0].id]: { decision: 'allow' } };
    const { state, trace } = await agent.conversation({ state: throughJson(paused.state) }).resume({ approvals });
    expect([state.epoch, textOf(resultsIn(trace)[1])]).toEqual([0, 'refunded 7']);
  });

  it('works in a subagent', async () => {
    const spawn = { name: 'spawn_agent', input: { prompt: 'Help.', task: 'Refund' } };
    const report = ({ messages }) => textOf(resultsIn(messages)[0]);
    const { texts } = await run([calls(spawn), calls(through('refund_order', { order: 7 })), report]);
    expect(texts).toEqual(['refunded 7']);
  });
});

describe('a tool that was not loaded', () => {
  it('runs when called by name', async () => {
    expect((await run([calls({ name: 'refund_order', input: { order: 7 } })])).texts).toEqual(['refunded 7']);
  });

  it('shows its definition after wrong arguments', async () => {
    const { texts } = await run([calls({ name: 'refund_order', input: { order: 'seven' } })]);
    expect(texts[0]).toMatch(/invalid arguments.*"inputSchema"/s);
  });

  it('is suggested after a wrong name, without the list of all', async () => {
    const { texts } = await run([calls('refund')]);
    expect(texts).toEqual(['There is no tool named refund. The nearest are: refund_order. Use search_tools.']);
  });
});

describe('tools that change', () => {
  function changing(steps, onEvent = undefined) {
    const list = { now: [] };
    const install = tool('install', () => {
      list.now = [install, refund()];
    });
    list.now = [install];
    const llm = scriptedModel(steps);
    const plugins = [plugin({ tools: list.now, currentTools: async () => list.now })];
    return { list, llm, agent: new Agent({ llm, plugins, onEvent }) };
  }

  it('are told of in the next result, and run at once', async () => {
    const { agent } = changing([calls('install'), calls(through('refund_order', { order: 7 })), 'Done']);
    const texts = resultsIn((await agent.run('Go')).trace).map(textOf);
    expect(texts).toEqual([expect.stringMatching(/new or have changed.*refund_order/s), 'refunded 7']);
  });

  it('leave the prefix of a conversation alone, and are declared in the next', async () => {
    const { agent, llm } = changing([calls('install'), 'One', 'Two', 'Three']);
    const conversation = agent.conversation();
    await conversation.run('Go');
    await conversation.run('Again');
    await agent.run('Afresh');
    expect(llm.requests.map((request) => declared(request).includes('refund_order'))).toEqual([
      false,
      false,
      false,
      true,
    ]);
  });

  it('between turns are told of with the next message, and one that is gone does not run', async () => {
    const { agent, llm, list } = changing(['One', calls('install'), 'Two']);
    const conversation = agent.conversation();
    await conversation.run('Go');
    list.now = [];
    const { trace } = await conversation.run('Again');
    expect(textOf(llm.requests[1].messages.at(-1))).toBe('Again\nThese tools are gone: install.');
    expect(textOf(resultsIn(trace)[0])).toContain('There is no tool named install');
  });

  it('to a list that cannot be used cost one warning, and the last list stays', async () => {
    const notices = [];
    const { agent, list } = changing(
      [calls('install'), 'Done'],
      ({ type, message }) => type === 'notice' && notices.push(message),
    );
    await agent.executor();
    list.now = [refund(), refund()];
    expect(resultsIn((await agent.run('Go')).trace)[0].isError).toBe(false);
    expect(notices).toEqual([expect.stringContaining('Two tools are named refund_order')]);
  });
});

it.each([
  [{ name: 'refund_order', input: {}, order: 1 }, /call_tool\. order: Not allowed here\.$/],
  [{ name: 7, input: {} }, /call_tool\. name: [^;]*"string"[^;]*$/],
])('names only the real fault in the arguments %j', async (input, expected) => {
  const { texts } = await run([calls({ name: 'call_tool', input })]);
  expect(texts[0]).toMatch(expected);
});
