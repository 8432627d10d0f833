import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { mcp } from '@terno/mcp';
import { textOf } from '@terno/protocol';
import { scriptedModel, startMockProvider } from '@terno/testing';
import { describe, expect, it } from 'vitest';
import { connect, faulty, scratch } from './support/harness.js';
import { catalogServer } from './support/many-tools.js';
import { localShop, remoteShop } from './support/shop.js';

const WANTED = 'mcp__erp__cancel_shipment';
const search = (query) => ({ reasoning: 'Look it up.', calls: [{ name: 'search_tools', input: { query } }] });
const direct = { reasoning: 'Use it.', calls: [{ name: WANTED, input: { id: '7' } }] };
const wrapped = { reasoning: 'Use it.', calls: [{ name: 'call_tool', input: { input: { id: '7' }, name: WANTED } }] };
const textsIn = ({ trace }) => trace.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : []));
const RAN = '{"name":"cancel_shipment","input":{"id":"7"}}';

async function runOn(provider, model, steps) {
  await using mock = await startMockProvider([...steps, 'Done']);
  const llm = provider({ apiKey: 'test', baseURL: mock.baseURL, model });
  await using agent = new Agent({ llm, plugins: [mcp({ servers: { erp: catalogServer(600) } })] });
  const result = await agent.run('Cancel shipment 7');
  mock.assertDone();
  return { texts: textsIn(result), epoch: result.state.epoch, bodies: mock.requests.map(({ body }) => body) };
}

/** Without what providers leave out of a cached prefix. */
function prefixOf({ system, instructions, tools, messages, input }) {
  const lists = [system ?? instructions, tools.filter((tool) => !tool.defer_loading), messages ?? input];
  return JSON.stringify(lists, (key, value) => (key === 'cache_control' ? undefined : value)).slice(0, -2);
}

describe('600 tools', () => {
  it.each([
    ['Anthropic', anthropic, 'claude-sonnet-5-6'],
    ['OpenAI Responses', openai, 'gpt-6.2-sol'],
    ['Chat Completions', openaiCompatible, 'any'],
  ])('on %s are searched and called, and each request extends the last', async (_format, provider, model) => {
    const steps = [search('cancel a shipment'), direct, search('cancel shipments or orders'), wrapped];
    const { texts, bodies, epoch } = await runOn(provider, model, steps);
    expect([texts[1], texts[3], epoch]).toEqual([RAN, RAN, 0]);
    expect(JSON.stringify(bodies[0]).length).toBeLessThan(10_000);
    const prefixes = bodies.map(prefixOf);
    for (const [at, prefix] of prefixes.slice(0, -1).entries())
      expect(prefixes[at + 1].slice(0, prefix.length)).toBe(prefix);
  });

  it('on Claude are loaded by reference, and declared only then', async () => {
    const { bodies } = await runOn(anthropic, 'claude-sonnet-5-6', [search(WANTED)]);
    expect(bodies.map(({ tools }) => tools.filter((tool) => tool.defer_loading))).toMatchObject([
      [],
      [{ name: WANTED }],
    ]);
    expect(bodies[1].messages.at(-1).content[0].content).toEqual([{ type: 'tool_reference', tool_name: WANTED }]);
  });

  it('on GPT-5.4 and later are loaded by additional_tools', async () => {
    const { bodies } = await runOn(openai, 'gpt-5.4', [search(WANTED)]);
    expect(bodies[1].input.at(-1)).toMatchObject({ type: 'additional_tools', tools: [{ name: WANTED }] });
  });

  it.each([
    [anthropic, 'glm-5'],
    [openai, 'gpt-5.2'],
  ])('on another model are shown as text (%#)', async (provider, model) => {
    const body = JSON.stringify((await runOn(provider, model, [search(WANTED)])).bodies[1]);
    expect(body).toContain('Call these through call_tool');
    expect(body).not.toMatch(/defer_loading|additional_tools/);
  });

  it.each([
    [anthropic, 'claude-3-haiku', 'tools.3.defer_loading: Extra inputs are not permitted'],
    [openai, 'gpt-6-luna', "Invalid value: 'additional_tools'."],
  ])('are shown as text where loading is refused (%#)', async (provider, model, message) => {
    const body = JSON.stringify({ error: { type: 'invalid_request_error', message } });
    const refusal = { raw: { status: 400, headers: { 'content-type': 'application/json' }, body } };
    const { bodies, texts } = await runOn(provider, model, [search(WANTED), refusal, wrapped]);
    expect(texts[1]).toBe(RAN);
    expect(JSON.stringify(bodies.slice(2))).not.toMatch(/defer_loading|additional_tools/);
  });

  it('on Claude keep signatures valid when a tool is loaded after its first use', async () => {
    const { bodies } = await runOn(anthropic, 'claude-sonnet-5-6', [direct, search(WANTED), direct]);
    expect(JSON.stringify(bodies.at(-1)).match(/"signature"/g)).toHaveLength(3);
  });
});

it('99 tools in a window of 32,000 need no compaction', async () => {
  const llm = scriptedModel([search('cancel a shipment'), direct, direct, 'Done'], { contextWindow: 32_000 });
  await using agent = new Agent({ llm, plugins: [mcp({ servers: { erp: catalogServer(99) } })] });
  const result = await agent.run('Go');
  expect([result.state.epoch, textsIn(result)[2]]).toEqual([0, RAN]);
});

it("instructions that are too long in all come with the server's tools, not with each request", async () => {
  const llm = scriptedModel([search('cancel a shipment'), 'Done']);
  const other = faulty({ instructions: 'Be brief. '.repeat(200) });
  const erp = catalogServer(40, { instructions: 'Mind the customs forms. '.repeat(150) });
  await using agent = new Agent({ llm, plugins: [mcp({ servers: { erp, other } })] });
  expect(textsIn(await agent.run('Go'))[0]).toContain('> Mind the customs forms.');
  expect(llm.requests[0].system).not.toContain('customs');
});

describe('a changed list', () => {
  const namesNow = async (agent) => (await agent.currentTools()).map(({ name }) => name);

  it.each([
    ['2026-07-28', () => localShop()],
    ['2025-11-25', () => faulty({ listChanged: true })],
  ])('under %s reaches the model in the same run', async (_revision, entry) => {
    const add = { calls: [{ name: 'mcp__s__add_tool', input: { name: 'refund' } }] };
    const llm = scriptedModel([add, { calls: [{ name: 'mcp__s__refund' }] }, 'Done']);
    await using agent = new Agent({ llm, plugins: [mcp({ servers: { s: entry() } })] });
    const { trace } = await agent.run('Go');
    expect(textsIn({ trace })[0]).toContain('"name":"mcp__s__refund"');
    expect(trace[4].content).toMatchObject([{ name: 'mcp__s__refund', isError: false }]);
  });

  it('is heard of over HTTP, also after the stream broke', async () => {
    const server = await remoteShop();
    const agent = await connect({ s: server.entry });
    await agent.call('mcp__s__add_tool', { name: 'first' });
    await expect.poll(() => namesNow(agent), { timeout: 20_000 }).toContain('mcp__s__first');
    server.cut();
    server.shared.added.push('second');
    await expect.poll(() => namesNow(agent), { timeout: 20_000 }).toContain('mcp__s__second');
  });

  it('loses what the server dropped, and never gains what the entry excludes', async () => {
    const agent = await connect({ s: { ...localShop(), excludeTools: ['secret'] } });
    await agent.call('mcp__s__add_tool', { name: 'secret' });
    await agent.call('mcp__s__drop_ask');
    await expect.poll(() => namesNow(agent)).not.toContain('mcp__s__ask');
    expect(await namesNow(agent)).not.toContain('mcp__s__secret');
  });

  it('is read again when the server restarts', async () => {
    const file = join(scratch(), 'script.json');
    const write = (...names) =>
      writeFileSync(file, JSON.stringify({ listChanged: true, tools: names.map((name) => ({ name })) }));
    write('crash');
    const entry = faulty();
    const agent = await connect({ s: { ...entry, args: [entry.args[0], file] } });
    write('crash', 'upgraded');
    for (const _start of [1, 2]) await agent.call('mcp__s__crash').catch(() => {});
    expect(await namesNow(agent)).toContain('mcp__s__upgraded');
  });
});
