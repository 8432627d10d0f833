import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { defineTool } from '@terno/core';
import { fileStore } from '@terno/store';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentOn } from './store-suite.js';

/** The real syncs run. This notes what each one made safe, and says how long it took. */
const disk = vi.hoisted(() => ({ now: 0, syncMs: 0, safeBytes: 0, inThread: [] }));

vi.mock('node:fs', async (original) => {
  const fs = await original();
  const ended = (size, inThread) => {
    disk.now += disk.syncMs;
    disk.safeBytes = size;
    disk.inThread.push(inThread);
  };
  return {
    ...fs,
    fdatasync(file, done) {
      const { size } = fs.fstatSync(file);
      fs.fdatasync(file, (error) => {
        ended(size, false);
        done(error);
      });
    },
    fdatasyncSync(file) {
      fs.fdatasyncSync(file);
      ended(fs.fstatSync(file).size, true);
    },
  };
});

beforeEach(() => {
  Object.assign(disk, { now: 0, syncMs: 1, safeBytes: 0, inThread: [] });
  vi.spyOn(performance, 'now').mockImplementation(() => disk.now);
});
afterEach(() => vi.restoreAllMocks());

/** Runs a tool that makes `count` payments in turn. */
function payAll(store, count, execute, state) {
  const steps = defineTool({
    name: 'pay_all',
    description: '',
    input: {},
    effect: 'internal',
    execute() {},
    nextStep: async (_input, { steps }) =>
      steps.length < count && !steps.at(-1)?.result.isError
        ? { call: { name: 'pay', input: { number: steps.length } } }
        : { reply: { content: 'Ended.' } },
  });
  const tools = [steps, defineTool({ name: 'pay', description: '', input: {}, execute })];
  if (state) return agentOn(store, ['Done.'], { tools }).conversation({ state }).resume();
  return agentOn(store, [{ calls: [{ name: 'pay_all', input: {} }] }, 'Done.'], { tools }).run('Pay');
}

test.each([1, 10])('a power failure during any step repeats no effect, with syncs of %i ms', async (syncMs) => {
  disk.syncMs = syncMs;
  const dir = scratch();
  const survivors = [];
  const { state } = await payAll(fileStore({ dir }), 6, () => {
    const name = readdirSync(dir).find((each) => each.endsWith('.jsonl'));
    survivors.push({ [name]: readFileSync(join(dir, name)).subarray(0, disk.safeBytes) });
  });
  expect(survivors).toHaveLength(6);
  for (const [number, files] of survivors.entries()) {
    const store = fileStore({ dir: scratch(files) });
    const left = await store.load(state.id);
    expect(left.run.calls.at(-1)).toMatchObject({ status: 'started', step: { call: { input: { number } } } });
    const pay = vi.fn();
    const { stopReason } = await payAll(store, 6, pay, left);
    expect([stopReason, pay.mock.calls]).toEqual(['done', []]);
  }
});

test('a slow disk never holds up the event loop', async () => {
  disk.syncMs = 10;
  await payAll(fileStore({ dir: scratch() }), 6, () => 'paid');
  expect(new Set(disk.inThread)).toEqual(new Set([false]));
});

test('a disk that turns slow holds up the event loop once', async () => {
  await payAll(fileStore({ dir: scratch() }), 6, ({ number }) => {
    if (number === 1) Object.assign(disk, { syncMs: 10, inThread: [] });
  });
  expect(disk.inThread.filter(Boolean)).toHaveLength(1);
});

test('on a quick disk, the event loop still turns during a long run of steps', async () => {
  await payAll(fileStore({ dir: scratch() }), 60, () => 'paid');
  expect(disk.inThread.map(Number).join('')).toMatch(/^(01{1,20}){3,}0?$/);
});
