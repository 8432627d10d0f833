// The servers and the model are real. The model is too small to call a tool, so each run starts from a call that we wrote.
import { Agent, defineTool } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { openai, openaiCompatible } from '@terno/llm-openai';
import { scriptedModel } from '@terno/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { isOffline } from '../../packages/llm-local/test/hub.js';
import { collect, listen } from '../support/llm.js';
import { lacksLlamaCpp, lacksOllama, startLlamaCpp, startOllama, tinyModel } from '../support/model-servers.js';

const WINDOW = 512;
const TASK = 'Read the log, and say which bird it names.';
const lines = (count: number) =>
  Array.from({ length: count }, (_, index) => `Day ${index}: a tern flew by.`).join('\n');
const options = { apiKey: 'unused', model: 'tiny', maxOutputTokens: 4, temperature: 0 };
const slow = { timeout: 300_000 };
const [noOllama, noLlamaCpp] = [lacksOllama(), lacksLlamaCpp()];
const noModel = (noOllama && noLlamaCpp) || (await isOffline('The model for the servers', tinyModel()));

/** Goes on, with `llm`, from a call to a tool that gives `content`. */
async function runFromCall(llm, content) {
  const events = [];
  const tools = [
    defineTool({ name: 'read', description: 'Reads the log.', input: z.object({}), execute: () => content }),
  ];
  const common = { tools, maxSubagentDepth: 0, idleTimeoutMs: 280_000 };
  const hooks = { preToolUse: () => ({ decision: 'pause' }) };
  const { state, approvals } = await new Agent({
    ...common,
    hooks,
    llm: scriptedModel([{ calls: [{ name: 'read' }] }]),
  }).run(TASK);
  const agent = new Agent({ ...common, llm, onEvent: (event) => events.push(event) });
  const run = await agent.conversation({ state }).resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
  return { run, events, compactions: events.filter(({ type }) => type === 'compaction').length };
}

describe.skipIf(noOllama || noModel)('Ollama', slow, () => {
  let server: Awaited<ReturnType<typeof startOllama>>;
  beforeAll(async () => {
    server = await startOllama(WINDOW);
  }, slow.timeout);
  afterAll(() => server?.stop());

  /** A client whose requests can afterwards be shown as the model saw them. */
  async function watched() {
    const bodies = [];
    const origin = await listen(async (request, response) => {
      const body = request.method === 'POST' ? Buffer.concat(await request.toArray()) : undefined;
      if (body) bodies.push(JSON.parse(body.toString()));
      const reply = await fetch(server.origin + request.url, { method: request.method, body });
      response.writeHead(reply.status).end(await reply.text());
    });
    const promptOf = async (body) => {
      const init = { method: 'POST', body: JSON.stringify({ ...body, stream: false, _debug_render_only: true }) };
      return (await (await fetch(`${server.origin}/v1/chat/completions`, init)).json())._debug_info.rendered_template;
    };
    return { bodies, promptOf, llm: openaiCompatible({ ...options, baseURL: `${origin}/v1` }) };
  }

  test.each([
    ['far over the window', 149],
    ['just over it', 42],
  ])('a result %s pushes the task out, and the run compacts before it answers', async (_name, count) => {
    const { llm, bodies, promptOf } = await watched();
    const { run, compactions } = await runFromCall(llm, lines(count));
    expect(await promptOf(bodies[0])).not.toContain(TASK);
    expect(await promptOf(bodies.at(-1))).toContain(TASK);
    expect([run.iterations, compactions, llm.limits.contextWindow]).toEqual([2, 1, WINDOW]);
  });

  test('a result that fits is left whole', async () => {
    const { llm, bodies } = await watched();
    await runFromCall(llm, lines(20));
    expect(bodies).toHaveLength(1);
  });

  test('a task that cannot fit stops the run with how to raise the window, whatever contextWindow says', async () => {
    const llm = openaiCompatible({ ...options, baseURL: `${server.origin}/v1`, contextWindow: 32_768 });
    await expect(new Agent({ llm, idleTimeoutMs: 280_000 }).run(lines(60))).rejects.toThrow(
      /512 tokens.*OLLAMA_CONTEXT_LENGTH/,
    );
  });

  test.each([anthropic, openai])('the window is learned through %o too', async (connect) => {
    const llm = connect({ ...options, baseURL: `${server.origin}/v1` });
    expect([(await collect(llm)).error, llm.limits.contextWindow]).toEqual([undefined, WINDOW]);
  });

  test('a GIF is left out, with a warning', async () => {
    const gif = { type: 'image', mediaType: 'image/gif', data: 'R0lGODlhAQABAAAAACw=' };
    const { run, events } = await runFromCall((await watched()).llm, { content: [gif] });
    expect(run.iterations).toBe(2);
    expect(events).toContainEqual(
      expect.objectContaining({ level: 'warning', message: expect.stringContaining('invalid image input') }),
    );
  });
});

describe.skipIf(noLlamaCpp || noModel)('llama.cpp', slow, () => {
  let server: Awaited<ReturnType<typeof startLlamaCpp>>;
  beforeAll(async () => {
    server = await startLlamaCpp(WINDOW);
  }, slow.timeout);
  afterAll(() => server?.stop());
  const connect = (more = {}) => openaiCompatible({ ...options, baseURL: `${server.origin}/v1`, ...more });

  test('the window is learned from a first reply', async () => {
    const llm = connect();
    await collect(llm);
    expect(llm.limits).toMatchObject({ contextWindow: WINDOW, windowAdvice: expect.stringContaining('--ctx-size') });
  });

  test('a result far over the window is shortened at the first try, and the task stays', async () => {
    const { run, compactions } = await runFromCall(connect(), lines(1490));
    expect([run.iterations, compactions, run.trace[0].content[0].text]).toEqual([2, 1, TASK]);
  });

  test('a reply that fills the window is asked for again after a compaction', async () => {
    // With no end token, each reply runs to its 60 tokens or to the end of the window.
    const { run, events } = await runFromCall(
      connect({ maxOutputTokens: 60, extraBody: { ignore_eos: true } }),
      lines(37),
    );
    // The server may also close an idle connection, which is a retry of another kind.
    expect(events.filter(({ type, error }) => type === 'retry' && error.code === 'context_overflow')).toMatchObject([
      { error: { message: expect.stringContaining('filled') } },
    ]);
    expect(events.findLast(({ type }) => type === 'turn_end').usage.outputTokens).toBe(60);
    expect(run.trace[0].content[0].text).toBe(TASK);
  });
});
