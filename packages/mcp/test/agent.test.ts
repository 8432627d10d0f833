import { Agent } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { mcp } from '@terno/mcp';
import { scriptedModel, startMockProvider } from '@terno/testing';
import { expect, it } from 'vitest';
import { faulty, installed, scratch } from './support/harness.js';

const awkward = {
  name: `reports.${'quarterly.'.repeat(8)}find`,
  inputSchema: { anyOf: [{ properties: { $top: { type: 'integer' } } }, { properties: { ids: { type: 'array' } } }] },
};

it.each([
  ['Anthropic', anthropic],
  ['OpenAI Responses', openai],
  ['Chat Completions', openaiCompatible],
])("real servers' tools and results pass the strict %s mock", async (_format, provider) => {
  const calls = [
    { name: 'mcp__all__get-tiny-image', input: {} },
    { name: 'mcp__all__trigger-long-running-operation', input: { duration: 0.2, steps: 4 } },
    { name: 'mcp__all__get-sum', input: { a: 'two' } },
    { name: 'mcp__odd__crash', input: {} },
  ];
  await using mock = await startMockProvider([{ calls }, 'Done']);
  const plugin = mcp({
    servers: {
      all: { command: process.execPath, args: [installed('server-everything')] },
      files: { command: process.execPath, args: [installed('server-filesystem'), scratch()] },
      odd: faulty({ tools: [awkward, { name: 'crash' }] }),
      broken: { command: 'no-such-program' },
    },
    startupTimeoutMs: 55_000,
  });
  const events = [];
  const llm = provider({ apiKey: 'test', baseURL: mock.baseURL, model: 'any' });
  await using agent = new Agent({ llm, plugins: [plugin], onEvent: (event) => events.push(event) });

  expect((await agent.run('Go')).answer).toBe('Done');
  mock.assertDone();
  const of = (type) => events.filter((event) => event.type === type);
  expect(
    of('tool_result')
      .map(({ call, result }) => [call.name, result.isError])
      .sort(),
  ).toEqual([
    ['mcp__all__get-sum', true],
    ['mcp__all__get-tiny-image', false],
    ['mcp__all__trigger-long-running-operation', false],
    ['mcp__odd__crash', true],
  ]);
  expect(JSON.stringify(mock.requests[1].body)).toContain('iVBORw0KGgo');
  expect(of('tool_progress')[0].text).toBe('1/4');
  expect(of('notice').map(({ message }) => message)).toEqual([expect.stringContaining('"broken"')]);
  await agent.close();
  expect(plugin.status().map(({ state }) => state)).toEqual(['closed', 'closed', 'closed', 'failed']);
});

it("masks an entry's secrets in results, and leaves its other values", async () => {
  const env = { API_TOKEN: 'typed-into-the-file', DATABASE: '${DB_PASSWORD}', REGION: '${REGION}' };
  const plugin = mcp({
    servers: { s: faulty({}, { env }) },
    env: { DB_PASSWORD: 'from-a-variable', REGION: 'eu-central-1' },
  });
  await using agent = new Agent({
    llm: scriptedModel([{ calls: [{ name: 'mcp__s__env' }] }, 'Done']),
    plugins: [plugin],
  });
  const seen = JSON.parse((await agent.run('Go')).trace[2].content[0].content[0].text);
  expect(seen).toMatchObject({ API_TOKEN: '[masked secret]', DATABASE: '[masked secret]', REGION: 'eu-central-1' });
});
