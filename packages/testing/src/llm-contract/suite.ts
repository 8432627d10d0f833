import assert from 'node:assert/strict';
import { type AssistantMessage, type LLMClient, textOf } from '@terno/protocol';
import { startMockProvider } from '../mock/provider.js';
import type { MockFault, MockProvider, MockStep } from '../mock/types.js';
import {
  callsOf,
  complete,
  failureOf,
  followUp,
  image,
  oslo,
  pdf,
  question,
  replyOf,
  resultsFor,
  user,
} from './exchanges.js';

/** What a client under test must use to reach the mock provider. */
export interface LLMContractTarget {
  baseURL: string;
  apiKey: string;
  model: string;
}

export interface LLMContractCase {
  name: string;
  /** Rejects when the client breaks the contract. */
  run(): Promise<void>;
}

type Check = (llm: LLMClient, mock: MockProvider) => Promise<void>;

const apiKey = 'contract-key-0123456789';
const model = 'contract-model';

const faults: [MockFault, code: string, retryable: boolean][] = [
  ['rate_limit', 'rate_limited', true],
  ['overloaded', 'provider_error', true],
  ['error_event', 'provider_error', true],
  ['cut_socket', 'stream_interrupted', true],
  ['early_end', 'stream_interrupted', true],
  ['quota', 'quota_exceeded', false],
  ['context_overflow', 'context_overflow', false],
];

/**
 * What the agent loop needs from an `LLMClient`, for any client that speaks one of the mock provider's formats.
 * It suits any runner: `for (const { name, run } of llmContract(connect)) test(name, run)`.
 */
export function llmContract(connect: (target: LLMContractTarget) => LLMClient | Promise<LLMClient>): LLMContractCase[] {
  const define = (
    name: string,
    steps: MockStep[],
    check: Check,
    target: Partial<LLMContractTarget> = {},
  ): LLMContractCase => ({
    name,
    async run() {
      const mock = await startMockProvider(steps, { apiKey, models: [model] });
      try {
        await check(await connect({ baseURL: mock.baseURL, apiKey, model, ...target }), mock);
        mock.assertDone();
      } finally {
        await mock.close();
      }
    },
  });
  const usage = { inputTokens: 11, cacheReadTokens: 200, cacheWriteTokens: 30, outputTokens: 50, reasoningTokens: 7 };

  return [
    define(
      'streams deltas that add up to the reply, and reports usage',
      [{ reasoning: 'Look up.', text: 'Mild 🌤 today.', usage }],
      async (llm) => {
        const { events, response } = await complete(llm, question);
        const joined = (type: string): string =>
          events.map((event) => (event.type === type && 'text' in event ? event.text : '')).join('');
        assert.equal(joined('reasoning_delta'), 'Look up.');
        assert.equal(joined('text_delta'), 'Mild 🌤 today.');
        assert.equal(textOf(replyOf(llm, response)), 'Mild 🌤 today.');
        assert.deepEqual([response.finishReason, response.usage], ['stop', usage]);
      },
    ),

    define(
      'gives calls in order, and sends them back with their reasoning and results',
      [{ reasoning: 'Two.', text: 'Looking.', calls: [oslo, { name: 'weather' }] }, 'Done.'],
      async (llm, mock) => {
        const { response } = await complete(llm, question);
        assert.equal(response.finishReason, 'tool_calls');
        assert.deepEqual(
          callsOf(response).map(({ input }) => input),
          [{ city: 'Oslo' }, {}],
        );
        await complete(llm, followUp(replyOf(llm, response)));
        const [, reply, results] = mock.requests[1]?.request?.messages ?? [];
        assert.deepEqual(
          reply?.content.map(({ type }) => type),
          ['reasoning', 'text', 'tool_call', 'tool_call'],
        );
        assert.equal(results?.content.length, 2);
      },
    ),

    ...(['length', 'tool_calls'] as const).map((finishReason) =>
      define(
        `marks broken arguments as invalid, unrepaired (${finishReason})`,
        [{ calls: [oslo, { name: 'weather', input: '{"city": "Os' }], finishReason }, 'Sorry.'],
        async (llm) => {
          const { response } = await complete(llm, question);
          assert.equal(response.finishReason, finishReason);
          assert.deepEqual(
            callsOf(response).map(({ input, invalid }) => [input, Boolean(invalid)]),
            [
              [oslo.input, false],
              [{}, true],
            ],
          );
          await complete(llm, followUp(replyOf(llm, response)));
        },
      ),
    ),

    define('reports a refusal', [{ text: 'No.', finishReason: 'refusal' }], async (llm) => {
      assert.equal((await complete(llm, question)).response.finishReason, 'refusal');
    }),

    define('gives no part for an empty reply', [{ text: '' }], async (llm) => {
      assert.deepEqual((await complete(llm, question)).response.content, []);
    }),

    define(
      "leaves out another model's reasoning",
      [{ reasoning: 'Private.', calls: [oslo] }, 'Done.'],
      async (llm, mock) => {
        const { response } = await complete(llm, question);
        await complete(
          llm,
          followUp({ ...replyOf(llm, response), origin: { provider: llm.provider, model: 'other' } }),
        );
        assert.doesNotMatch(JSON.stringify(mock.requests[1]?.body), /Private/);
      },
    ),

    define(
      'sends a reply whose reasoning was dropped for a new prefix',
      [{ reasoning: 'Hm.', text: 'Looking.', calls: [oslo] }, 'Done.'],
      async (llm) => {
        const reply = replyOf(llm, (await complete(llm, question)).response);
        const content = reply.content.filter(({ type }) => type !== 'reasoning');
        await complete(llm, { ...followUp({ ...reply, content }), system: 'New rules.' });
      },
    ),

    define(
      'goes on after a reply that is only reasoning',
      [{ reasoning: 'Hm.', finishReason: 'length' }, 'Done.'],
      async (llm) => {
        const reply = replyOf(llm, (await complete(llm, question)).response);
        await complete(llm, { ...question, messages: [...question.messages, reply, user('Go on.')] });
      },
    ),

    define(
      "accepts another provider's history: odd ids, blank text, half characters, media",
      ['Done.'],
      async (llm, mock) => {
        const calls = ['functions.weather:0', 'functions:weather.0', 'x'.repeat(200), 'call_0'];
        const reply: AssistantMessage = {
          role: 'assistant',
          origin: { provider: 'other', model: 'other' },
          content: [
            { type: 'opaque', providerData: { type: 'unheard_of' } },
            { type: 'text', text: '\n\n', providerData: 7 },
            ...calls.map((id) => ({
              type: 'tool_call' as const,
              id,
              name: 'multi.weather',
              input: { city: '\ud83d' },
            })),
          ],
        };
        const results = resultsFor(reply);
        results.content[0]?.content.splice(0, 1, image, pdf);
        results.content[1]?.content.splice(0, 1, { type: 'text', text: ' ' });
        const messages = [
          user('Cut \ud83d'),
          user(' '),
          reply,
          results,
          reply,
          resultsFor(reply),
          { role: 'user' as const, content: [image] },
        ];
        await complete(llm, { ...question, system: '', messages });
        const sent = JSON.stringify(mock.requests[0]?.request);
        assert.deepEqual([sent.split(image.data).length - 1, sent.split(pdf.data).length - 1], [2, 1]);
      },
    ),

    ...faults.map(([fault, code, retryable]) =>
      define(
        `${fault} is ${code}, after one attempt`,
        [{ fault, text: 'Half', calls: [oslo], retryAfterMs: 2000 }],
        async (llm) => {
          const error = await failureOf(llm);
          assert.deepEqual([error.code, error.retryable], [code, retryable]);
          if (fault === 'rate_limit') assert.equal(error.retryAfterMs, 2000);
        },
      ),
    ),

    define(
      'a wrong key is not retryable, and is not quoted',
      [],
      async (llm) => {
        const error = await failureOf(llm);
        assert.deepEqual([error.code, error.retryable], ['authentication', false]);
        assert.doesNotMatch(`${error.message} ${error.cause}`, /wrong-key/);
      },
      { apiKey: 'wrong-key-0123456789' },
    ),

    define(
      'an unknown model is not retryable, and is named',
      [],
      async (llm) => {
        const error = await failureOf(llm);
        assert.deepEqual([error.code, error.retryable], ['model_not_found', false]);
        assert.match(error.message, /no-such-model/);
      },
      { model: 'no-such-model' },
    ),

    define('an abort ends a stalled stream with an error', [{ fault: 'stall', text: 'Half' }], async (llm) => {
      const controller = new AbortController();
      await assert.rejects(
        async () => {
          for await (const event of llm.stream(question, controller)) {
            if (event.type === 'text_delta') setTimeout(() => controller.abort(), 10);
          }
        },
        { code: 'aborted' },
      );
    }),

    define('an earlier abort sends nothing', [], async (llm, mock) => {
      assert.equal((await failureOf(llm, AbortSignal.abort())).code, 'aborted');
      assert.equal(mock.requests.length, 0);
    }),
  ];
}
