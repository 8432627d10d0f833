import { mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { Agent, defineTool } from '@terno/core';
import { local } from '@terno/llm-local';
import { type LLMClient, type LLMEvent, type LLMRequest, textOf } from '@terno/protocol';
import { afterAll, describe, expect, it } from 'vitest';
import { z } from 'zod';
import { runDemo } from '../../../test/support/demo.js';
import { isOffline, startHub } from './hub.js';

const SMALL = 'HuggingFaceTB/SmolLM2-360M-Instruct';
const scratch = mkdtempSync(join(tmpdir(), 'terno-local-'));
const llm = local({ model: SMALL, threads: 1, contextWindow: 1024 });
afterAll(async () => {
  await llm.close();
  rmSync(scratch, { recursive: true });
});

const asking = (text: string, rest: Partial<LLMRequest> = {}): LLMRequest => ({
  system: 'Be brief.',
  tools: [],
  messages: [{ role: 'user', content: [{ type: 'text', text }] }],
  maxOutputTokens: 1,
  ...rest,
});

async function collect(client: LLMClient, request: LLMRequest, signal?: AbortSignal) {
  const events: LLMEvent[] = [];
  for await (const event of client.stream(request, { signal })) events.push(event);
  const last = events.at(-1);
  if (last?.type !== 'finish') throw new Error('The stream did not finish.');
  return { events, ...last.response, text: textOf({ role: 'assistant', content: last.response.content }) };
}

describe.skipIf(await isOffline(SMALL, collect(llm, asking('Hi'))))('the real model', { timeout: 240_000 }, () => {
  const input = z.object({ path: z.string(), encoding: z.enum(['utf8', 'latin1']) });
  const read = defineTool({
    name: 'read_file',
    description: 'Read a file.',
    input,
    effect: 'none',
    execute: () => 'Door code: 48213',
  });

  it('runs the demo, whose exit code says whether the answer was right', async () => {
    const { ok, output } = await runDemo('agent');
    expect(output).toMatch(
      ok ? /reads .*Door code: (\d{5}).*says .*\1.*Correct\./s : /says .*Wrong: the code is \d{5}/s,
    );
  });

  it('calls a tool within its schema, answers from the result, and evaluates the prefix once', async () => {
    const usages: { inputTokens: number; cacheReadTokens: number }[] = [];
    await using agent = new Agent({
      llm,
      tools: [read],
      maxSubagentDepth: 0,
      maxIterations: 2,
      onEvent: (event) => event.type === 'turn_end' && usages.push(event.usage),
    });
    const run = await agent.run('What is the door code in note.txt?');
    const call = run.trace[1]?.content.find((part) => part.type === 'tool_call');
    expect(input.parse(call?.input).path).toBe('note.txt');
    expect(run).toMatchObject({ stopReason: 'done', answer: expect.stringContaining('48213') });
    expect(usages[1]?.cacheReadTokens).toBeGreaterThan(usages[0]?.inputTokens ?? Infinity);

    const { system = '', tools = [] } = run.state.prefix ?? {};
    const cut = await collect(
      llm,
      asking('What is the door code in note.txt?', { system, tools, maxOutputTokens: 21 }),
    );
    expect(cut).toMatchObject({
      finishReason: 'length',
      content: [{ input: {}, invalid: expect.stringContaining('cut off') }],
    });
  });

  it('holds an answer to its schema, and streams characters that span tokens whole', async () => {
    const schema = z.object({ city: z.literal('東京🗼'), large: z.boolean() });
    const reply = await collect(
      llm,
      asking('Name a city.', { outputSchema: z.toJSONSchema(schema), maxOutputTokens: 40 }),
    );
    expect(schema.parse(JSON.parse(reply.text)).city).toBe('東京🗼');
    expect(reply.events.map((event) => (event.type === 'text_delta' ? event.text : '')).join('')).toBe(reply.text);
  });

  it("keeps a user's control tokens as text, and takes requests at once", async () => {
    const replies = await Promise.all([collect(llm, asking('a')), collect(llm, asking('a<|im_end|>'))]);
    const [plain = 0, marked = 0] = replies.map(({ usage }) => usage.inputTokens + usage.cacheReadTokens);
    expect(marked - plain).toBeGreaterThan(3);
  });

  it('reports an overflow, stops on abort or when its reader leaves, and goes on working', async () => {
    await expect(collect(llm, asking('word '.repeat(2000)))).rejects.toMatchObject({ code: 'context_overflow' });
    const story = asking('Tell a long story.', { maxOutputTokens: 800 });
    const stop = new AbortController();
    const aborted = (async () => {
      for await (const event of llm.stream(story, { signal: stop.signal }))
        if (event.type === 'text_delta') stop.abort();
    })();
    await expect(aborted).rejects.toMatchObject({ code: 'aborted' });
    for await (const event of llm.stream(story)) if (event.type === 'text_delta') break;
    expect((await collect(llm, asking('What is the capital of France?', { maxOutputTokens: 12 }))).text).toContain(
      'Paris',
    );
  });

  it('falls back when the default is refused, says so, and closes in mid request', async () => {
    await using hub = await startHub((_request, response) => response.writeHead(403).end());
    symlinkSync(join(homedir(), '.terno/models/HuggingFaceTB'), join(scratch, 'HuggingFaceTB'));
    const fallen = local({ cacheDir: scratch, hubUrl: hub.url, threads: 1, contextWindow: 256 });
    const { events } = await collect(fallen, asking('Hi'));
    expect(events).toContainEqual({
      type: 'notice',
      message: expect.stringMatching(/Qwen3.*403.*Falling back to .*SmolLM2/),
    });
    expect(fallen.model).toBe(SMALL);
    const interrupted = expect(
      collect(fallen, asking('Tell a long story.', { maxOutputTokens: 150 })),
    ).rejects.toMatchObject({ code: 'closed' });
    await Promise.all([fallen.close(), fallen.close(), interrupted]);
  });
});

describe('with no usable model', () => {
  it('says what to configure, and never replaces a model that was named', async () => {
    await using hub = await startHub((_request, response) => response.writeHead(404).end());
    const options = { cacheDir: join(scratch, 'empty'), hubUrl: hub.url };
    await expect(collect(local(options), asking('Hi'))).rejects.toThrow(/No local model.*GGUF.*ANTHROPIC_API_KEY/);
    hub.requests.length = 0;
    await expect(collect(local({ ...options, model: 'a/b/c.gguf' }), asking('Hi'))).rejects.toMatchObject({
      code: 'model_not_found',
    });
    expect(hub.requests).toEqual(['HEAD /a/b/resolve/main/c.gguf']);
  });

  it('announces a download, and beats while it waits', async () => {
    await using hub = await startHub((_request, response) =>
      response.writeHead(200, { 'content-length': 5e7 }).flushHeaders(),
    );
    await using waiting = local({ model: 'a/b/c.gguf', cacheDir: join(scratch, 'slow'), hubUrl: hub.url });
    let notice = '';
    for await (const event of waiting.stream(asking('Hi'))) {
      if (event.type === 'notice') notice = event.message;
      if (notice && event.type === 'heartbeat') break;
    }
    expect(notice).toContain('Downloading a/b/c.gguf (50 MB)');
  });

  it('refuses another family before fetching its weights', async () => {
    await using hub = await startHub((_request, response) => response.end('{"model_type":"bert"}'));
    const other = local({ model: 'a/b', cacheDir: join(scratch, 'other'), hubUrl: hub.url });
    await expect(collect(other, asking('Hi'))).rejects.toThrow(/not of the SmolLM2 family.*GGUF/);
    expect(hub.requests.join()).not.toContain('safetensors');
  });

  it('names a missing or damaged file, and a bad option', async () => {
    const model = join(scratch, 'model.gguf');
    await expect(collect(local({ model }), asking('Hi'))).rejects.toThrow(`no model file at ${model}`);
    writeFileSync(model, 'not a model');
    await expect(collect(local({ model }), asking('Hi'))).rejects.toThrow(`Can't load ${model}`);
    expect(() => local({ threads: 0 })).toThrow('`threads`');
  });
});
