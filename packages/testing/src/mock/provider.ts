import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text as readText } from 'node:stream/consumers';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { findRequestProblem, hasHalfCharacter } from '../request-rules.js';
import { Script } from '../script.js';
import { anthropicFormat } from './anthropic-format.js';
import { chatFormat } from './chat-format.js';
import { answerEmbeddings } from './embeddings.js';
import { responsesFormat } from './responses-format.js';
import { sendFailure, sendFrames, sendJson, sendRaw } from './send.js';
import { requestTokens, usageOf } from './token-count.js';
import type { MockProvider, MockProviderOptions, MockReply, MockRequest, MockStep } from './types.js';
import { checkToolRoot, jsonObject, parseBody, Refusal, type WireFormat } from './wire-format.js';

const formats = new Map([
  ['/v1/messages', anthropicFormat],
  ['/responses', responsesFormat],
  ['/chat/completions', chatFormat],
  ['/embeddings', chatFormat],
]);

/**
 * Starts a loopback server that speaks Anthropic's Messages API, OpenAI's Responses API, Chat Completions and
 * embeddings. It plays `steps` in order, one for each request that a real service would accept.
 */
export async function startMockProvider(
  steps: readonly MockStep[],
  options: MockProviderOptions = {},
): Promise<MockProvider> {
  const service = new Service(steps, options);
  const server = createServer((incoming, outgoing) => void service.handle(incoming, outgoing));
  // An idle socket that closed just as a client reused it would be a fault that no step asked for.
  server.keepAliveTimeout = 0;
  await once(server.listen(0, '127.0.0.1'), 'listening');
  let closed: Promise<unknown> | undefined;
  const close = async (): Promise<void> => {
    closed ??= once(server.close(), 'close');
    server.closeAllConnections();
    await closed;
  };
  return {
    baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests: service.requests,
    assertDone: () => service.assertDone(),
    close,
    [Symbol.asyncDispose]: close,
  };
}

class Service {
  readonly requests: MockRequest[] = [];
  readonly #script: Script<MockReply>;
  readonly #options: MockProviderOptions;
  readonly #contextWindow: number;
  #firstError: unknown;
  #hasPaused = false;

  constructor(steps: readonly MockStep[], options: MockProviderOptions) {
    this.#script = new Script(steps, options.fallback);
    this.#options = options;
    this.#contextWindow = options.contextWindow ?? 200_000;
  }

  assertDone(): void {
    if (this.#firstError) throw this.#firstError;
    this.#script.assertDone();
  }

  /** Never rejects. A step that throws becomes a 400, so that the client stops and shows the reason. */
  async handle(incoming: IncomingMessage, outgoing: ServerResponse): Promise<void> {
    const path = (incoming.url ?? '').replace(/\?.*/, '');
    const format = formats.get(path) ?? formats.get(path.replace(/^\/v1/, ''));
    const record: MockRequest = { format: format?.name ?? 'anthropic', headers: incoming.headers, body: {} };
    try {
      if (path.startsWith('/v1/models/'))
        return this.#describeModel(decodeURIComponent(path.slice(11)), record, outgoing);
      if (/^(\/v1)?\/models$/.test(path)) return this.#listModels(record, outgoing);
      if (!format) return sendJson(outgoing, 404, { error: { message: `Nothing is served at ${path}.` } });
      const text = await readText(incoming);
      if (path.endsWith('/embeddings')) record.format = 'embeddings';
      this.requests.push(record);
      record.body = parseBody(jsonObject, parseJson(text));
      if (this.#admits(format, String(record.body.model), record, outgoing))
        await this.#answer(format, record, outgoing);
    } catch (error) {
      if (outgoing.destroyed) return;
      if (error instanceof Refusal) record.problem = error.message;
      this.#firstError ??= record.problem
        ? new TernoError('invalid_request', `The mock provider refused a request: ${record.problem}`)
        : error;
      if (outgoing.headersSent) outgoing.destroy();
      else sendFailure(outgoing, (format ?? anthropicFormat).failure('invalid_request', messageOf(error)));
    }
  }

  #admits(format: WireFormat, model: string | undefined, { headers }: MockRequest, outgoing: ServerResponse): boolean {
    const { apiKey, models } = this.#options;
    const key = String(headers.authorization ?? headers['x-api-key'] ?? '').replace(/^Bearer /, '');
    if (apiKey !== undefined && key !== apiKey) sendFailure(outgoing, format.failure('authentication', key));
    else if (models && model !== undefined && !models.includes(model))
      sendFailure(outgoing, format.failure('unknown_model', model));
    return !outgoing.headersSent;
  }

  #listModels(record: MockRequest, outgoing: ServerResponse): void {
    if (!this.#admits(anthropicFormat, undefined, record, outgoing)) return;
    const data = (this.#options.models ?? []).map((id) => ({
      id,
      object: 'model',
      context_length: this.#contextWindow,
    }));
    sendJson(outgoing, 200, { object: 'list', data });
  }

  #describeModel(id: string, record: MockRequest, outgoing: ServerResponse): void {
    if (!this.#admits(anthropicFormat, id, record, outgoing)) return;
    const limits = { max_input_tokens: this.#contextWindow, max_tokens: 64_000 };
    sendJson(outgoing, 200, { type: 'model', id, display_name: id, capabilities: null, ...limits });
  }

  async #answer(format: WireFormat, record: MockRequest, outgoing: ServerResponse): Promise<void> {
    if (hasHalfCharacter(record.body)) throw new Refusal('the body is not valid JSON: it holds a lone surrogate');
    if (record.format === 'embeddings') return sendJson(outgoing, 200, answerEmbeddings(record.body));
    const { request, frames } = format.read(record.body, { hasPaused: this.#hasPaused });
    record.request = request;
    const problem = findRequestProblem(request);
    if (problem) throw new Refusal(problem);
    request.tools.forEach(checkToolRoot);
    const tokens = requestTokens(request);
    if (tokens > this.#contextWindow) {
      return sendFailure(
        outgoing,
        format.failure('context_overflow', `${tokens} tokens > ${this.#contextWindow} maximum`),
      );
    }

    const disconnected = new AbortController();
    outgoing.once('close', () => disconnected.abort());
    const reply = await this.#script.next(request, disconnected.signal);
    this.#hasPaused ||= reply.finishReason === 'continue';
    const { fault, raw } = reply;
    if (raw) return sendRaw(outgoing, raw);
    if (fault === 'rate_limit' || fault === 'overloaded' || fault === 'quota' || fault === 'context_overflow') {
      return sendFailure(outgoing, format.failure(fault, `${tokens} tokens`), reply.retryAfterMs);
    }
    sendFrames(outgoing, frames(reply, usageOf(reply, tokens)), fault, format.errorFrame);
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Refusal('the body is not valid JSON');
  }
}
