import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import type { LLMClient, LLMEvent, LLMRequest, LLMResponse, TernoError } from '../../packages/protocol/src/index.js';
import {
  type MockProviderOptions,
  type MockReply,
  type MockStep,
  startMockProvider,
} from '../../packages/testing/src/index.js';
import { publicData } from './services.js';

export type Connect = (target: { baseURL: string; apiKey: string; model: string }) => LLMClient;

export const hello: LLMRequest = {
  system: '',
  tools: [],
  messages: [{ role: 'user', content: [{ type: 'text', text: 'Hello' }] }],
};

/** A mock provider that closes with the test, and the options that reach it. */
export async function serve(steps: MockStep[], options?: MockProviderOptions) {
  const mock = await startMockProvider(steps, options);
  onTestFinished(mock.close);
  return { mock, target: { baseURL: mock.baseURL, apiKey: 'test-key-0123456789', model: 'test-model' } };
}

/** A server of the test's own making, which closes with it. */
export async function listen(listener: RequestListener) {
  const server = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

export async function collect(llm: LLMClient, request: Partial<LLMRequest> = {}) {
  const events: LLMEvent[] = [];
  let response: LLMResponse | undefined;
  let error: TernoError | undefined;
  try {
    for await (const event of llm.stream({ ...hello, ...request })) {
      if (event.type === 'finish') response = event.response;
      else events.push(event);
    }
  } catch (thrown) {
    error = thrown as TernoError;
  }
  const joined = (type: string) =>
    events.map((event) => (event.type === type && 'text' in event ? event.text : '')).join('');
  return { events, response, error, text: joined('text_delta'), reasoning: joined('reasoning_delta') };
}

/** What a client makes of exactly this response. */
export async function play(connect: Connect, raw: MockReply['raw'] | string) {
  const { target } = await serve([{ raw: typeof raw === 'string' ? { body: raw } : raw }]);
  return collect(connect(target));
}

/** The second request of a conversation whose first reply was `raw`. The mock may refuse it: it signed none of it. */
export async function replayed(connect: Connect, raw: MockReply['raw'] | string) {
  const { mock, target } = await serve([{ raw: typeof raw === 'string' ? { body: raw } : raw }], { fallback: 'Done.' });
  const llm = connect(target);
  const content = (await collect(llm)).response?.content ?? [];
  const results = content
    .filter((part) => part.type === 'tool_call')
    .map(({ id, name }) => ({
      type: 'tool_result' as const,
      callId: id,
      name,
      content: [{ type: 'text' as const, text: 'ok' }],
      isError: false,
    }));
  const reply = { role: 'assistant' as const, content, origin: { provider: llm.provider, model: llm.model } };
  await collect(llm, {
    messages: [...hello.messages, reply, results.length > 0 ? { role: 'tool', content: results } : hello.messages[0]],
  });
  return mock.requests[1]?.body;
}

export function sse(...events: (Record<string, unknown> | string)[]): string {
  return events
    .map((event) =>
      typeof event === 'string'
        ? `data: ${event}\n\n`
        : `${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`,
    )
    .join('');
}

/** A file of the `streams` data set, as the responses that it holds. */
function recording(path: string): NonNullable<MockReply['raw']>[] {
  const text = readFileSync(path, 'utf8');
  if (path.endsWith('.json')) return [{ status: Number(/error-(\d+)/.exec(path)?.[1]), body: text }];
  if (path.endsWith('.sse')) return [{ body: text }];
  const body = sse(
    ...text
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
    ...(path.includes('openai-chat') ? ['[DONE]'] : []),
  );
  return body.split(/(?=event: response\.created\n)/).map((one) => ({ body: one }));
}

/** An outcome on one line: the parts, the finish reason, and input/cache read/cache write/output/reasoning tokens. */
export function outline({ response, error }: Awaited<ReturnType<typeof collect>>): string {
  if (!response) return `${error?.code}${error?.retryable ? ', retryable' : ''}`;
  const parts = response.content.map((part) => {
    if (part.type === 'tool_call') return `${part.name}(${part.invalid ? 'invalid' : Object.keys(part.input)})`;
    return part.type === 'opaque' ? 'opaque' : `${part.type}:${part.text.length}`;
  });
  return [
    ...parts,
    response.finishReason,
    response.usage.estimated ? 'estimated' : Object.values(response.usage).join('/'),
  ].join(' ');
}

/** Tests each recording in a folder of the `streams` data set against its outline, one a response. */
export function testRecordings(folder: string, connect: Connect, outlines: Record<string, string | string[]>): void {
  const streams = publicData('streams');
  test.skipIf(!streams).each(Object.entries(outlines))('%s', async (file, expected) => {
    const outcomes = [];
    for (const raw of recording(`${streams}/${folder}/${file}`)) outcomes.push(await play(connect, raw));
    expect(outcomes.map(outline)).toEqual([expected].flat());
    for (const { response, text } of outcomes) {
      if (response) expect(text).toBe(response.content.map((part) => (part.type === 'text' ? part.text : '')).join(''));
    }
  });
}

/** The mock's reply to a request that another server received. */
function relay(request, baseURL: string, body?: string) {
  return fetch(new URL(request.url, baseURL), {
    method: request.method,
    headers: { authorization: request.headers.authorization ?? '' },
    body,
  });
}

/**
 * A server with habits of its own, in front of the mock. `intercept` gets each request's path and body. It may answer
 * `{ status, json }`, give another `body` to pass on, or return nothing. `bodies` keeps the bytes that were posted.
 */
export async function serveBehind(intercept, steps: MockStep[], options?: MockProviderOptions) {
  const { mock, target } = await serve(steps, options);
  const bodies: string[] = [];
  const origin = await listen(async (request, response) => {
    const text = request.method === 'POST' ? Buffer.concat(await request.toArray()).toString() : undefined;
    if (text) bodies.push(text);
    const { status = 200, json, body } = intercept(request.url, text && JSON.parse(text)) ?? {};
    if (json) return void response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(json));
    const reply = await relay(request, mock.baseURL, body ? JSON.stringify(body) : text);
    response.writeHead(reply.status).end(await reply.text());
  });
  return { mock, bodies, target: { ...target, baseURL: `${origin}/v1` } };
}
