import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { defineTool, textOf } from '@terno/core';
import { fileStore } from '@terno/store';
import { beforeEach, expect, test, vi } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentOn } from './store-suite.js';

/** The real syncs run. This notes what each one made safe, sets how long it takes, and stands in for /dev/shm. */
const machine = vi.hoisted(() => ({}));

vi.mock('node:fs', async (original) => {
  const fs = await original();
  const inMemory = (path) => String(path).startsWith('/dev/shm');
  return {
    ...fs,
    fdatasync(file, done) {
      const { size } = fs.fstatSync(file);
      const { failure } = machine;
      const ended = (error) => {
        if (!error && !failure) machine.safeBytes = size;
        done(error ?? failure);
      };
      globalThis.setTimeout(() => fs.fdatasync(file, ended), machine.syncMs);
    },
    existsSync: (path) => (inMemory(path) ? path === '/dev/shm' || machine.memory.has(path) : fs.existsSync(path)),
    statfsSync: () => ({ type: machine.memoryType }),
    writeFileSync: (path, ...rest) => (inMemory(path) ? machine.memory.add(path) : fs.writeFileSync(path, ...rest)),
    rmSync: (path, ...rest) => (inMemory(path) ? machine.memory.delete(path) : fs.rmSync(path, ...rest)),
    renameSync: (from, to) =>
      inMemory(from) ? machine.memory.delete(from) && machine.memory.add(to) : fs.renameSync(from, to),
  };
});

beforeEach(() => {
  Object.assign(machine, { memory: new Set(), memoryType: 0x01021994, syncMs: 5, safeBytes: 0, failure: undefined });
});

/** An agent with a tool that makes `count` payments in turn. It carries on after a failure, as a careless one would. */
function payer(store, count, pay, replies, options) {
  const steps = defineTool({
    name: 'pay_all',
    description: '',
    input: {},
    effect: 'internal',
    execute() {},
    nextStep: async (_input, { steps }) =>
      steps.length < count
        ? { call: { name: 'pay', input: { number: steps.length } } }
        : { reply: { content: 'Ended.' } },
  });
  const tools = [steps, defineTool({ name: 'pay', description: '', input: {}, ...pay })];
  return agentOn(store, replies, { tools, ...options });
}

const PAY_ALL = [{ calls: [{ name: 'pay_all', input: {} }] }, 'Done.'];

function logIn(dir) {
  const name = readdirSync(dir).find((each) => each.endsWith('.jsonl'));
  return readFileSync(join(dir, name));
}

/** For each payment, the log as it was written when that began, and how much of it was safe. */
async function logsDuring(count, open = fileStore) {
  const [dir, logs] = [scratch(), []];
  const execute = () =>
    void logs.push({ written: logIn(dir), safeBytes: machine.safeBytes, memory: new Set(machine.memory) });
  await payer(open({ dir }), count, { execute }, PAY_ALL).run('Pay');
  expect(logs).toHaveLength(count);
  expect(machine.safeBytes).toBe(logIn(dir).length);
  expect(machine.memory.size).toBe(0);
  return logs;
}

/** The payments that resuming makes, and what the model is told. */
async function resume(log, count, pay = {}) {
  const store = fileStore({ dir: scratch({ 'left.jsonl': log }) });
  const paid = [];
  const execute = ({ number }) => void paid.push(number);
  const state = await store.load('left');
  const { trace } = await payer(store, count, { execute, ...pay }, ['Done.'])
    .conversation({ state })
    .resume();
  return { paid, told: textOf(trace.find(({ role }) => role === 'tool').content[0]) };
}

/** The log, with memory as a process leaves it that is killed after writing that. */
function afterKill(log) {
  const { witness } = JSON.parse(log.toString().trim().split('\n').at(-1)).entry;
  machine.memory = new Set([`/dev/shm/terno-${witness}`]);
  return log;
}

/** Whatever a power failure can leave: what was safe, and any part of the rest, whole lines or torn. */
function survivorsOf({ written, safeBytes }) {
  const ends = [safeBytes];
  for (let at = safeBytes; at < written.length; at++) if (written[at] === 10) ends.push(at - 20, at + 1);
  return ends.map((end) => written.subarray(0, end));
}

test.each([false, true])(
  'a power failure at any point repeats no effect and hides none; idempotent: %s',
  async (idempotent) => {
    const logs = await logsDuring(5);
    machine.memory.clear();
    for (const [number, log] of logs.entries())
      for (const survivor of survivorsOf(log)) {
        const { paid, told } = await resume(survivor, 5, { idempotent });
        expect(paid).toEqual([]);
        expect(told).toContain('its next call with an effect may also have been made');
        const listed = told.match(/^\d\. pay .*/gm);
        expect([number, number + 1]).toContain(listed.length);
        expect(listed.slice(0, -1).filter((line) => !line.endsWith('done'))).toEqual([]);
        expect(listed[number] ?? 'outcome unknown').toMatch(/outcome unknown$/);
      }
  },
);

test('a disk that loses its last writes while the machine runs on repeats no effect', async () => {
  for (const [number, log] of (await logsDuring(4)).entries())
    for (const survivor of survivorsOf(log)) {
      machine.memory = new Set(log.memory);
      const isWhole = survivor.length === log.written.length;
      expect((await resume(survivor, 4)).paid).toEqual(isWhole ? [0, 1, 2, 3].slice(number + 1) : []);
    }
});

test('only the first effect of a script waits for its own sync', async () => {
  const logs = await logsDuring(4);
  expect(logs.map(({ written, safeBytes }) => safeBytes === written.length)).toEqual([true, false, false, false]);
});

test('where /dev/shm is not in memory, every effect waits for its own sync', async () => {
  machine.memoryType = 0xef53;
  vi.resetModules();
  const logs = await logsDuring(4, (await import('@terno/store')).fileStore);
  expect(logs.map(({ written, safeBytes }) => safeBytes === written.length)).toEqual([true, true, true, true]);
  expect((await resume(logs[1].written, 4)).paid).toEqual([2, 3]);
});

test('when only the process died, the script goes on from where it stood', async () => {
  const { written } = (await logsDuring(4))[2];
  const beforeStart = written.subarray(0, written.lastIndexOf('\n', -2) + 1);
  expect(await resume(afterKill(beforeStart), 4)).toEqual({ paid: [2, 3], told: 'Ended.' });
  expect(await resume(afterKill(written), 4)).toEqual({ paid: [3], told: 'Ended.' });
});

test('a script that was paused for an approval goes on after a restart', async () => {
  const [dir, paid] = [scratch(), []];
  const pay = { execute: ({ number }) => void paid.push(number), needsApproval: ({ number }) => number === 2 };
  const { state, approvals } = await payer(fileStore({ dir }), 4, pay, PAY_ALL.slice(0, 1)).run('Pay');
  machine.memory.clear();
  const store = fileStore({ dir: scratch({ [`${state.id}.jsonl`]: logIn(dir).subarray(0, machine.safeBytes) }) });
  await payer(store, 4, pay, ['Done.'])
    .conversation({ state: await store.load(state.id) })
    .resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
  expect(paid).toEqual([0, 1, 2, 3]);
});

test('a script that was waiting at a prompt goes on after a restart', async () => {
  const dir = scratch();
  let survivor = null;
  const approve = async () => {
    await vi.waitFor(() => expect(machine.safeBytes).toBe(logIn(dir).length), 10_000);
    survivor = logIn(dir);
    return { decision: 'deny' };
  };
  const pay = { execute() {}, needsApproval: ({ number }) => number === 2 };
  await payer(fileStore({ dir }), 4, pay, PAY_ALL, { approve }).run('Pay');
  machine.memory.clear();
  expect(await resume(survivor, 4)).toEqual({ paid: [2, 3], told: 'Ended.' });
});

test('after a power failure, a call is listed as it was made, or as not run', async () => {
  const dir = scratch();
  let survivor = null;
  const answers = [{ decision: 'allow', input: { number: 70 } }, { decision: 'deny' }];
  const pay = {
    execute({ number }) {
      if (number === 2) survivor = logIn(dir);
    },
    needsApproval: ({ number }) => number < 2,
  };
  await payer(fileStore({ dir }), 3, pay, PAY_ALL, { approve: () => answers.shift() }).run('Pay');
  machine.memory.clear();
  expect((await resume(survivor, 3)).told).toContain('1. pay {"number":70}: done\n2. pay {"number":1}: not run\n');
});

test('a sync that fails is not mistaken for another writer', async () => {
  const store = fileStore({ dir: scratch() });
  const { state } = await payer(store, 0, { execute() {} }, ['Hello.']).run('Hi');
  machine.failure = new Error('EIO');
  await expect(store.save(state)).rejects.toMatchObject({ code: 'storage' });
  machine.failure = undefined;
  await store.save(state);
  expect(await store.load(state.id)).toEqual(state);
});

test('that the log may be short is not forgotten when it is saved again, forked, or given a new task', async () => {
  const log = (await logsDuring(4))[2];
  machine.memory.clear();
  const dir = scratch({ 'left.jsonl': survivorsOf(log)[2] });
  const store = fileStore({ dir });
  await store.save(await store.load('left'));
  expect((await resume(logIn(dir), 4)).paid).toEqual([]);
  const { state } = await payer(store, 4, { execute() {} }, ['Hello.'])
    .conversation({ state: await store.fork('left') })
    .run('Never mind');
  expect(JSON.stringify(state.messages)).toContain('may also have been made');
});

test('a sync that fails in the background stops the run before the next effect', async () => {
  const paid = [];
  const execute = async ({ number }) => {
    paid.push(number);
    machine.failure = number === 1 ? new Error('EIO: i/o error, fdatasync') : undefined;
    // Longer than the file is kept open.
    await setTimeout(80);
  };
  await expect(payer(fileStore({ dir: scratch() }), 6, { execute }, PAY_ALL).run('Pay')).rejects.toThrow(
    /Can't save conversations.*EIO/,
  );
  expect(paid).toEqual([0, 1, 2]);
});

test('a file is not closed under a slow sync', async () => {
  machine.syncMs = 120;
  const { stopReason } = await payer(fileStore({ dir: scratch() }), 3, { execute() {} }, PAY_ALL).run('Pay');
  expect(stopReason).toBe('done');
});

test('a log of format 3 opens whole, and as incomplete only after another boot', async () => {
  const log = readFileSync(new URL('fixtures/v3.jsonl', import.meta.url));
  expect(await resume(afterKill(log), 4)).toEqual({ paid: [3], told: 'Ended.' });
  machine.memory.clear();
  expect((await resume(log, 4)).told).toMatch(/"number":1}: done\n.*"number":2}: outcome unknown\nThe machine stopped/);
});
