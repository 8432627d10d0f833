import { Agent, defineTool } from '@terno/core';
import { TernoError } from '@terno/protocol';
import { startMockProvider } from '@terno/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { formats } from './formats.js';

const faults = [
  'rate_limit',
  'overloaded',
  'quota',
  'context_overflow',
  'error_event',
  'cut_socket',
  'early_end',
  'stall',
];
const sometimes = <Value>(...values: Value[]) => fc.option(fc.constantFrom(...values), { freq: 2, nil: undefined });

const reply = fc.record({
  reasoning: sometimes('', 'Hm.'),
  text: sometimes('', '\n', 'Working 😀.'),
  calls: fc.array(fc.constantFrom('read', 'write', 'fail', 'broken', 'no.such', 'spawn_agent'), { maxLength: 3 }),
  finishReason: fc.option(fc.constantFrom('length', 'refusal', 'stop'), { freq: 2, nil: undefined }),
  fault: sometimes(...faults),
});

/** A run uses one format, and may be aborted at its nth event. */
const run = fc.record({ format: fc.nat(formats.length - 1), abortAt: fc.option(fc.nat(25), { freq: 3 }) });

test('whatever fails or is aborted, history can be sent again and no call runs twice', async () => {
  const seen = { calls: 0, retry: 0, compaction: 0, aborted: 0 };
  const property = fc.asyncProperty(
    fc.array(reply, { minLength: 4, maxLength: 10 }),
    fc.array(run, { minLength: 1, maxLength: 3 }),
    async (replies, runs) => {
      const pending = [...replies];
      const ran: number[] = [];
      const unfinished = new Set<number>();
      let serial = 0;
      let controller = new AbortController();
      let eventsLeft = 0;

      const callOf = (name, fault) => {
        if (name === 'broken') return { name: 'write', input: '{"serial": 1' };
        if (name === 'spawn_agent') return { name, input: { prompt: 'Help.', task: 'Work.' } };
        serial++;
        if (fault) unfinished.add(serial);
        return { name, input: { serial } };
      };
      await using mock = await startMockProvider([], {
        fallback({ tools }) {
          const next = pending.shift();
          if (!next) return 'Done.';
          // An abort ends the stall, which spares the test a wait.
          const stalled = controller;
          if (next.fault === 'stall') setTimeout(() => stalled.abort(), 5);
          const calls = tools.length > 0 ? next.calls.map((name) => callOf(name, next.fault)) : [];
          return { ...next, calls };
        },
      });
      const tools = ['read', 'write', 'fail'].map((name) =>
        defineTool({
          name,
          description: name,
          input: z.object({ serial: z.number() }),
          effect: name === 'read' ? 'none' : 'external',
          async execute(input) {
            ran.push(input.serial);
            await new Promise(setImmediate);
            if (name === 'fail') throw new Error('Failed.');
            return 'Result. '.repeat(200);
          },
        }),
      );
      const connect = (format) => format.connect({ baseURL: mock.baseURL, apiKey: 'key', model: 'model' });
      await using agent = new Agent({
        llm: connect(formats[0]),
        tools,
        maxRetries: 2,
        onEvent({ type }) {
          if (type in seen) seen[type]++;
          if (eventsLeft-- === 0) controller.abort();
        },
      });

      let state: unknown;
      for (const { format, abortAt } of runs) {
        controller = new AbortController();
        eventsLeft = abortAt ?? -1;
        const chat = agent.conversation({ state, llm: connect(formats[format]) });
        await chat.run('Go', { signal: controller.signal }).catch((error) => expect(error).toBeInstanceOf(TernoError));
        if (controller.signal.aborted) seen.aborted++;
        state = JSON.parse(JSON.stringify(chat.state));
      }

      pending.length = 0;
      for (const format of formats) {
        const result = await agent.conversation({ state, llm: connect(format) }).run('Finish');
        expect(result).toMatchObject({ answer: 'Done.', stopReason: 'done' });
      }
      mock.assertDone();
      expect([...new Set(ran)]).toEqual(ran);
      expect(ran.filter((call) => unfinished.has(call))).toEqual([]);
      seen.calls += ran.length;
    },
  );

  await fc.assert(property, { seed: 2, numRuns: 60 });
  expect(Math.min(...Object.values(seen)), JSON.stringify(seen)).toBeGreaterThan(0);
});
