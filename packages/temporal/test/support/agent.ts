import { setTimeout as sleep } from 'node:timers/promises';
import { Agent, defineTool, TernoError, textOf } from '@terno/core';
import { durablePrompter } from '@terno/temporal';
import { scriptedModel } from '@terno/testing';
import { z } from 'zod';

export interface Witness {
  /** Puts on record that something happened. */
  note(what: string, details: object): void;
  /** True for the first caller with this key, in any process. */
  first(key: string): boolean;
}

const forever = (signal) => sleep(2 ** 30, undefined, { signal });

/**
 * An agent whose task is its own script, as JSON, so that any worker can play any step.
 * A step is a scripted reply, with `times`, `hang` (a key: the first request stalls after its text) or `fail` (an error code).
 * `bulk` makes the text, or the input of each call, a JSON object with that many of `letter`.
 */
export function testAgent({ note, first }: Witness, options = {}) {
  const hangOnce = async (key, signal) => key && first(key) && (await forever(signal));
  const llm = {
    provider: 'scripted',
    model: 'scripted',
    limits: { contextWindow: 10_000_000 },
    async *stream(request, { signal }) {
      const step = stepFor(request);
      if (step.fail) throw new TernoError(step.fail, 'The provider said no.');
      if (step.hang && first(step.hang)) {
        yield { type: 'text_delta', text: 'Half a thou' };
        note('model', { key: step.hang });
        await forever(signal);
      }
      const text = step.echo
        ? `${request.messages.length} messages, ${JSON.stringify(request.messages).length} characters`
        : step.text;
      yield* scriptedModel([{ ...step, text, usage: { outputTokens: 1 } }]).stream(request, { signal });
    },
  };
  const tool = (name, traits, run = () => 'ok') =>
    defineTool({
      name,
      description: name,
      input: z.looseObject({ hang: z.string().optional() }),
      ...traits,
      async execute(input, context) {
        const { runId, idempotencyKey, signal } = context;
        note(name, { runId, idempotencyKey, key: input.hang });
        context.progress('working');
        signal.addEventListener('abort', () => note('aborted', { runId }));
        await hangOnce(input.hang, signal);
        return run(input, context);
      },
    });
  const ask = async () => (await durablePrompter().ask({ question: 'Which?', options: [] })).text;
  return new Agent({
    llm,
    maxIterations: 600,
    maxRepeatedSteps: 600,
    tools: [
      tool('pay', {}),
      tool('refund', {}),
      tool('disk', {}),
      tool('look', { effect: 'none' }),
      tool('ask', { effect: 'internal' }, async () => `${await ask()} and ${await ask()}`),
      tool('pay_and_ask', {}, ask),
      tool('dump', { effect: 'none' }, ({ size, text = 'x' }) => text.repeat(size)),
      tool('photo', { effect: 'none' }, () => ({
        content: [
          { type: 'text', text: 'A cat' },
          { type: 'image', mediaType: 'image/png', data: 'A'.repeat(3_000_000) },
        ],
      })),
    ],
    hooks: {
      preToolUse: ({ call }) => (call.name === 'refund' ? { decision: 'pause', reason: 'Money leaves' } : undefined),
      afterRun: ({ runId, result }) => note('afterRun', { runId, messages: result.trace.length }),
    },
    ...options,
  });
}

function stepFor({ messages, tools }) {
  if (tools.length === 0) return { text: 'A summary.' };
  const task = messages.findLastIndex((message) => message.role === 'user' && !message.content[0].source);
  const steps = JSON.parse(messages[task].content[0].text).flatMap((step) => Array(step.times ?? 1).fill(step));
  const later = messages.slice(task);
  if (later.some((message) => message.content[0].source === 'compaction')) return steps.at(-1);
  const step = steps[later.filter(({ role }) => role === 'assistant').length];
  const bulk = step?.bulk && { words: (step.letter ?? 'x').repeat(step.bulk) };
  // Ids are given here, since a model made for one request would number them from 1 again.
  return {
    ...step,
    ...(bulk && !step.calls && { text: JSON.stringify(bulk) }),
    ...(step.report && { text: messages.at(-1).content.map(textOf).join('|') }),
    calls: step.calls?.map((call, index) => ({
      ...call,
      input: { ...call.input, ...bulk },
      id: `c${messages.length}_${index}`,
    })),
  };
}
