import { existsSync, mkdirSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openMemory } from '@terno/memory';
import { expect, test } from 'vitest';
import { runTerno } from '../../../test/support/cli.js';
import { call, project } from './support.js';

const format1 = readFileSync(new URL('../../store/test/fixtures/v1.jsonl', import.meta.url));
const json = async (args, where) => JSON.parse((await runTerno(['conversations', ...args, '--json'], where)).stdout);
const entriesOf = (cwd, folder, pattern) =>
  readdirSync(join(cwd, '.terno', folder)).filter((name) => pattern.test(name));

/** Saves copies of one conversation, each a day older than the one before. */
function saveCopies(cwd, ids) {
  mkdirSync(join(cwd, '.terno/conversations'), { recursive: true });
  for (const [days, id] of ids.entries()) {
    const path = join(cwd, '.terno/conversations', `${id}.jsonl`);
    const time = new Date(Date.now() - (days + 0.5) * 86_400_000);
    writeFileSync(path, format1);
    utimesSync(path, time, time);
  }
}

test('delete removes a conversation, its undo data and the attachments that no other has', async () => {
  const steps = [call('write_file', { path: 'new', content: 'x' }), 'Written \x1b[2J.', 'Read.'];
  const where = await project(steps, { files: { 'own.txt': 'own', 'shared.txt': 'shared' } });
  await runTerno(['ask', '-y', 'first', '--attach', 'own.txt', '--attach', 'shared.txt'], where);
  await runTerno(['ask', 'second', '--attach', 'shared.txt'], where);
  const [second, first] = await json(['list'], where);
  expect([first.title, second.title]).toEqual(['first', 'second']);
  const shown = await runTerno(['conversations', 'show', first.id.slice(0, 4)], where);
  expect(shown.stdout).toMatch(/user\nfirst\n.*write_file.*Created new.*Written \\x1b\[2J\./s);
  expect(entriesOf(where.cwd, 'undo', /^\d/)).toHaveLength(1);

  expect((await runTerno(['conversations', 'delete', first.id, 'nothing'], where)).stderr).toContain(
    'no saved conversation nothing',
  );
  expect(await json(['delete', first.id.slice(0, 8)], where)).toEqual({ deleted: [first.id] });
  expect(entriesOf(where.cwd, 'conversations', /jsonl/)).toEqual([`${second.id}.jsonl`]);
  expect(entriesOf(where.cwd, 'undo', /^\d/)).toEqual([]);
  const kept = entriesOf(where.cwd, 'attachments', /^[\da-f]{16}$/);
  expect(kept.map((id) => readFileSync(join(where.cwd, '.terno/attachments', id, 'original'), 'utf8'))).toEqual([
    'shared',
  ]);
  expect(existsSync(join(where.cwd, 'new'))).toBe(true);
});

test('a log of garbage is listed as damaged, and can be deleted', async () => {
  const where = await project([]);
  saveCopies(where.cwd, ['torn-start']);
  const dir = join(where.cwd, '.terno/conversations');
  writeFileSync(join(dir, 'torn-start.jsonl'), `{"posi\n${format1}`);
  writeFileSync(join(dir, 'garbage-1.jsonl'), Buffer.from([0, 255, 10, 254]));
  writeFileSync(join(dir, 'a copy, 100%.jsonl'), format1);
  expect(Object.fromEntries((await json(['list'], where)).map(({ id, damaged = false }) => [id, damaged]))).toEqual({
    'garbage-1': true,
    'torn-start': false,
  });
  expect((await runTerno(['ask', '--resume', 'garb', 'Hi'], where)).stderr).toContain('garbage-1 is damaged');
  expect(await json(['delete', 'garb'], where)).toEqual({ deleted: ['garbage-1'] });
  expect(entriesOf(where.cwd, 'conversations', /garbage/)).toEqual([]);
});

test('prune deletes by age and by count, and nothing unless it is told which', async () => {
  const where = await project([]);
  saveCopies(where.cwd, ['day0', 'day1', 'day2', 'day3']);
  for (const args of [[], ['--older-than', 'soon'], ['--keep', 'all']])
    expect((await runTerno(['conversations', 'prune', ...args], where)).code).toBe(2);
  expect(await json(['prune', '--keep', '1', '--dry-run'], where)).toEqual({ wouldDelete: ['day1', 'day2', 'day3'] });
  expect(await json(['prune', '--older-than', '1d', '--keep', '3'], where)).toEqual({ deleted: ['day3'] });
  expect(await json(['prune', '--older-than', '48h'], where)).toEqual({ deleted: ['day2'] });
  expect(entriesOf(where.cwd, 'conversations', /jsonl/)).toEqual(['day0.jsonl', 'day1.jsonl']);
});

test('--resume finds the start of an id past the newest 1,000', async () => {
  const where = await project(['Found.']);
  saveCopies(where.cwd, [...Array.from({ length: 1010 }, (_, index) => `newer-${index}`), 'oldest-one']);
  expect(await runTerno(['ask', '-q', '--resume', 'olde', 'again'], where)).toMatchObject({
    code: 0,
    stdout: 'Found.\n',
  });
  expect(where.sent()).toContain('Dana');
});

test('erasing a memory says which conversations still hold it, and how to delete them', async () => {
  const where = await project(['There.', 'Hello.'], {
    env: { TERNO_MEMORY_ENABLED: 'true', TERNO_MEMORY_EXTRACT: 'false' },
  });
  saveCopies(where.cwd, ['taught-it']);
  await using store = await openMemory({ dir: join(where.cwd, '.terno/memory') });
  await store.save({
    name: 'staging',
    type: 'project',
    description: 'Where staging is',
    body: 'a <b> c',
    source: 'conversation taught-it',
  });
  await runTerno(['ask', 'Where is staging?'], where);
  await runTerno(['ask', 'Greetings'], where);
  const [, recalling] = await json(['list'], where);
  expect((await runTerno(['memory', 'forget', 'staging', '--permanently'], where)).stdout).toBe(
    `Erased staging. Its text remains in 2 saved conversations. To delete that too: terno conversations delete ${recalling.id.slice(0, 8)} taught-i\n`,
  );
});
