import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '@terno/core';
import { ConversationStore, fileStore, saveConversations } from '@terno/store';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentOn, pay, storeSuite } from './store-suite.js';

const fixture = readFileSync(new URL('fixtures/v1.jsonl', import.meta.url));

storeSuite(async () => {
  const dir = scratch();
  return () => fileStore({ dir });
});

test('a log of format 1 opens whole', async () => {
  const state = await fileStore({ dir: scratch({ 'old.jsonl': fixture }) }).load('old');
  expect(state.messages.map(({ role }) => role)).toEqual(['user', 'assistant', 'tool', 'assistant']);
  expect(state.messages[1].content).toMatchObject([{ type: 'reasoning' }, { input: { to: 'Dana', amount: 3 } }]);
  expect(state.prefix.tools[0].name).toBe('pay');
});

test('a log of format 2 opens whole, with the progress of each call', async () => {
  const log = readFileSync(new URL('fixtures/v2.jsonl', import.meta.url));
  const { messages, run } = await fileStore({ dir: scratch({ 'old.jsonl': log }) }).load('old');
  expect(messages.map(({ role }) => role)).toEqual(['user', 'assistant']);
  expect(run.calls.map((progress) => progress?.status)).toEqual(['finished', 'waiting', undefined]);
});

test("a user's log of format 2 opens as theirs", async () => {
  const store = fileStore({
    dir: scratch({ 'old.jsonl': readFileSync(new URL('fixtures/v2-user.jsonl', import.meta.url)) }),
  });
  expect(await store.list({ user: 'ada' })).toMatchObject([{ id: 'old', title: 'Hello' }]);
  expect((await store.load('old', { user: 'ada' })).messages).toHaveLength(1);
});

test('a log of your own that ignores the user is refused, and shows nothing', async () => {
  const store = new ConversationStore({ list: async () => [{ id: 'a', title: "Bob's", updatedAt: '' }] });
  await expect(store.list({ user: 'ada' })).rejects.toThrow("can't list by user");
});

test('the log grows in step with the calls of one reply', async () => {
  const bytesFor = async (count) => {
    let bytes = 0;
    const append = async (_id, _position, entry) => {
      bytes += entry.length;
      return true;
    };
    const calls = Array.from({ length: count }, (_, amount) => ({ name: 'pay', input: { amount } }));
    await agentOn(new ConversationStore({ append }), [{ calls }, 'Paid']).run('Pay');
    return bytes;
  };
  expect((await bytesFor(5000)) / (await bytesFor(500))).toBeLessThan(11);
});

test('a .gitignore that was left empty is repaired', async () => {
  const dir = scratch({ 'old.jsonl': fixture, '.gitignore': '' });
  const store = fileStore({ dir });
  await agentOn(store, ['Back'])
    .conversation({ state: await store.load('old') })
    .run('Again');
  expect(readFileSync(join(dir, '.gitignore'), 'utf8')).toBe('*\n');
});

test('with no-effects, an unsaved run may answer, and stops before an effect', async () => {
  const store = fileStore({ dir: join(scratch({ file: '' }), 'file', 'saved') });
  const execute = vi.fn();
  const options = { execute, plugins: [saveConversations({ store, onStorageError: 'no-effects' })] };
  expect((await agentOn(store, ['Hello'], options).run('Hi')).answer).toBe('Hello');
  const chat = agentOn(store, [pay], options).conversation();
  await expect(chat.run('Pay')).rejects.toThrow(/only once it is recorded/);
  expect(execute).not.toHaveBeenCalled();
  expect(textOf(chat.messages.at(-1).content[0])).toMatch(/^Not run/);
});

test('a log cut off anywhere after its first line opens and goes on', async () => {
  const dir = scratch();
  const property = fc.asyncProperty(fc.integer({ min: fixture.indexOf('\n'), max: fixture.length }), async (length) => {
    writeFileSync(join(dir, 'cut.jsonl'), fixture.subarray(0, length));
    const store = fileStore({ dir });
    await agentOn(store, ['Back'])
      .conversation({ state: await store.load('cut') })
      .run('Again');
    expect(textOf((await fileStore({ dir }).load('cut')).messages.at(-1))).toBe('Back');
  });
  await fc.assert(property, { seed: 5, numRuns: 30 });
});

test('a newer format, or a gap, is refused', async () => {
  const gap = fixture.toString().split('\n').toSpliced(1, 1).join('\n');
  const store = fileStore({
    dir: scratch({ 'new.jsonl': fixture.toString().replaceAll('"version":1', '"version":99'), 'gap.jsonl': gap }),
  });
  await expect(store.load('new')).rejects.toMatchObject({ code: 'unsupported_version' });
  await expect(store.load('gap')).rejects.toThrow(/entry 1 is missing/);
});

test('the log grows with what is new, is private, and stays out of git', async () => {
  const dir = join(scratch(), 'saved');
  const { state } = await agentOn(fileStore({ dir }), [{ calls: Array(30).fill(pay.calls[0]) }, 'Paid'], {
    execute: () => 'x'.repeat(10_000),
  }).run('Pay');
  const { size, mode } = statSync(join(dir, `${state.id}.jsonl`));
  expect(size).toBeLessThan(3 * 30 * 10_000);
  expect(mode & 0o077).toBe(0);
  expect(readFileSync(join(dir, '.gitignore'), 'utf8')).toBe('*\n');
});

test('a folder that cannot be written fails the run, or costs one warning', async () => {
  const store = fileStore({ dir: join(scratch({ file: '' }), 'file', 'saved') });
  await expect(agentOn(store, []).run('Pay')).rejects.toMatchObject({ code: 'storage' });
  const events = [];
  const plugins = [saveConversations({ store, onStorageError: 'warn' })];
  expect(
    (await agentOn(store, [pay, 'Paid'], { plugins, onEvent: (event) => events.push(event) }).run('Pay')).answer,
  ).toBe('Paid');
  expect(events.filter(({ type }) => type === 'notice')).toHaveLength(1);
});
