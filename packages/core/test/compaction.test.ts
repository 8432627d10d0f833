import { Agent, TernoError, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { calls, resultsIn, tool } from './support.js';

const TASK = 'Audit every file.  Keep «this» 😀 exactly.';
const PIN = 'Never touch production.';
const isSummary = ({ messages }) => textOf(messages[0]).startsWith('<transcript>');
const sizeOf = ({ system, messages }) => (system.length + JSON.stringify(messages).length) / 4;
const read = tool('read', ({ size }) => 'word 😀 '.repeat(size / 8), { effect: 'none' });
const reads = (count, size) => calls(...Array.from({ length: count }, () => ({ name: 'read', input: { size } })));

/** A model with a real window, which may be smaller than the one that it states. */
function modelWith(turns, { real, stated = real, summary = 'SUMMARY' }) {
  const left = [...turns];
  const fallback = (request) => {
    if (sizeOf(request) > real) return { error: new TernoError('context_overflow', 'Too long.') };
    return isSummary(request) ? summary : (left.shift() ?? 'Done');
  };
  return scriptedModel([], { contextWindow: stated, fallback });
}

async function audit(llm) {
  const events = [];
  const chat = new Agent({
    llm,
    tools: [read],
    maxRepeatedSteps: 100,
    onEvent: (event) => events.push(event),
  }).conversation();
  await chat.pin(PIN);
  const run = await chat.run(TASK);
  return { run, events, reasons: events.flatMap((event) => (event.type === 'compaction' ? [event.reason] : [])) };
}

test('a long run is compacted before the window is full, keeping the task and the pins', async () => {
  const llm = modelWith(Array(50).fill({ ...reads(1, 4000), reasoning: 'Next' }), { real: 10_000 });
  const { run, reasons } = await audit(llm);
  expect(run).toMatchObject({ stopReason: 'done', iterations: 51 });
  expect(new Set(reasons)).toEqual(new Set(['threshold']));
  expect(reasons.length).toBeLessThan(15);
  expect(run.trace.slice(0, 3).map(textOf)).toEqual([PIN, TASK, expect.stringContaining('SUMMARY')]);
  const afterSummary = llm.requests[llm.requests.findIndex(isSummary) + 1];
  expect(JSON.stringify(afterSummary.messages)).not.toContain('"reasoning"');
});

test('one reply that brings 50 large results: each is shortened, and stays beside its call', async () => {
  const { run } = await audit(modelWith([reads(50, 40_000)], { real: 20_000 }));
  expect(run.stopReason).toBe('done');
  expect(resultsIn(run.trace).map(textOf)).toEqual(Array(50).fill(expect.stringMatching(/^word.*\n.*left out/)));
});

test('a window smaller than stated is found by its errors', async () => {
  const { run, reasons } = await audit(modelWith(Array(20).fill(reads(1, 4000)), { real: 6000, stated: 128_000 }));
  expect(run.stopReason).toBe('done');
  expect(new Set(reasons)).toEqual(new Set(['overflow']));
});

test('without a summary the run goes on with an excerpt, and says so', async () => {
  const summary = { error: new TernoError('invalid_request', 'No.') };
  const { run, events } = await audit(modelWith(Array(12).fill(reads(1, 4000)), { real: 10_000, summary }));
  expect(run.stopReason).toBe('done');
  expect(events).toContainEqual(expect.objectContaining({ type: 'notice', level: 'warning' }));
});

test('a task that alone is too long is an error, and the conversation lives on', async () => {
  const chat = new Agent({ llm: modelWith([], { real: 1000 }) }).conversation();
  await expect(chat.run('word '.repeat(5000))).rejects.toMatchObject({ code: 'context_overflow' });
  expect((await chat.run('Short')).answer).toBe('Done');
});

test("compacting on request keeps the user's first request", async () => {
  const chat = new Agent({
    llm: modelWith([reads(1, 8000), 'One', reads(1, 8000)], { real: 100_000 }),
    tools: [read],
  }).conversation();
  expect(await chat.compact()).toBe(false);
  await chat.run(TASK);
  await chat.run('Go on');
  expect(await chat.compact()).toBe(true);
  expect(chat.messages.map(textOf)).toEqual([TASK, 'Go on', expect.stringContaining('SUMMARY'), 'Done']);
});

test('whatever the sizes, the run finishes and every request holds the task and the pins', async () => {
  const turn = fc.tuple(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 8, max: 60_000 }));
  const property = fc.asyncProperty(
    fc.array(turn, { maxLength: 10 }),
    fc.integer({ min: 4000, max: 30_000 }),
    fc.integer({ min: 1, max: 20 }),
    async (turns, real, overstated) => {
      const llm = modelWith(
        turns.map(([count, size]) => reads(count, size)),
        { real, stated: real * overstated },
      );
      expect((await audit(llm)).run.stopReason).toBe('done');
      for (const request of llm.requests.filter((each) => !isSummary(each)))
        expect(request.messages.slice(0, 2).map(textOf)).toEqual([PIN, TASK]);
    },
  );
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test('an overflow with nothing to compact is tried once more, and small unread results stay', async () => {
  const overflow = { error: new TernoError('context_overflow', 'Too long.') };
  const llm = scriptedModel([overflow, reads(1, 8), overflow, 'Done']);
  const { run, reasons } = await audit(llm);
  expect([run.answer, reasons, resultsIn(run.trace).map(textOf)]).toEqual(['Done', [], ['word 😀 ']]);
});
