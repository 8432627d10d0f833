import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { undoLastTurn } from '@terno/tools';
import { expect, it } from 'vitest';
import { type Files, scratch, workbench } from './workbench.js';

async function journalled(files: Files) {
  const undoDir = join(scratch(), 'undo');
  const bench = await workbench(files, { undoDir });
  return {
    ...bench,
    undoDir,
    write: (path: string, content: string, scope = {}) =>
      bench.call('write_file', { path, content, overwrite: true }, { approved: true, ...scope }),
    undo: (more = {}) => undoLastTurn({ undoDir, conversationId: 'chat', ...more }),
  };
}

it('restores bytes, removes new files and their folders, and goes back a turn at a time', async () => {
  const bench = await journalled({ f: Buffer.from('\xe9\r\n', 'latin1') });
  await bench.write('f', 'first', { runId: 'one' });
  await bench.write('f', 'second');
  await bench.write('f', 'third');
  await bench.write('a/b/new', 'x');
  await bench.write('a/other', 'x', { conversationId: 'chat/1/2', runId: 'turn/1/2', depth: 2 });
  await bench.write('theirs', 'x', { conversationId: 'another' });

  const removed = [bench.path('a/b/new'), bench.path('a/other')];
  expect(await bench.undo()).toEqual({ restored: [bench.path('f')], removed, skipped: [] });
  expect([bench.read('f'), readdirSync(bench.workdir)]).toEqual(['first', ['f', 'theirs']]);
  await bench.undo();
  expect(bench.read('f', 'latin1')).toBe('\xe9\r\n');
  expect(await bench.undo()).toEqual({ restored: [], removed: [], skipped: [] });
});

it.each(['edited', 'deleted', 'edited in mid turn', 'made a link'])(
  'changes nothing when a file was %s',
  async (what) => {
    const bench = await journalled({ a: 'old', b: 'old', twin: 'new' });
    await bench.write('a', 'new');
    await bench.write('b', 'new');
    if (what.startsWith('edited')) writeFileSync(bench.path('b'), 'mine');
    else rmSync(bench.path('b'));
    if (what === 'made a link') symlinkSync('twin', bench.path('b'));
    if (what.endsWith('turn')) await bench.call('edit_file', { path: 'b', old_string: 'm', new_string: 'f' });

    await expect(bench.undo()).rejects.toMatchObject({
      code: 'undo_conflict',
      message: expect.stringContaining(bench.path('b')),
    });
    expect(bench.read('a')).toBe('new');
    expect(await bench.undo({ skipConflicts: true })).toMatchObject({
      restored: [bench.path('a')],
      skipped: [bench.path('b')],
    });
  },
);

it('leaves a failed write out of the journal', async () => {
  const bench = await journalled({ f: 'old' });
  await bench.write('f', 'new', { runId: 'one' });
  await expect(bench.write('f/g', 'x')).rejects.toThrow(/Can't write/);
  await bench.undo();
  expect(bench.read('f')).toBe('old');
});

it('is private, ignored by git, and keeps 200 turns', async () => {
  const bench = await journalled({ f: 'old' });
  await bench.write('f', 'new', { runId: 'oldest' });
  const turns = () => readdirSync(bench.undoDir).filter((name) => /^\d/.test(name));
  const oldest = join(bench.undoDir, turns()[0] ?? '');
  expect(readdirSync(oldest).map((name) => statSync(join(oldest, name)).mode & 0o777)).toEqual([0o600, 0o600]);
  expect(readFileSync(join(bench.undoDir, '.gitignore'), 'utf8')).toBe('*\n');

  for (let turn = 2; turn <= 200; turn++) {
    mkdirSync(join(bench.undoDir, `${String(turn).padStart(10, '0')}-${'0'.repeat(16)}-${'0'.repeat(16)}`));
  }
  await bench.write('f', 'newest');
  expect([turns().length, existsSync(oldest)]).toEqual([200, false]);
});

it('refuses a newer journal untouched, and makes no change that it cannot record', async () => {
  const undoDir = scratch({ 'journal.json': '{"version":4}' });
  await expect(undoLastTurn({ undoDir, conversationId: 'chat' })).rejects.toMatchObject({
    code: 'unsupported_version',
  });
  const bench = await workbench({}, { undoDir });
  await expect(bench.call('write_file', { path: 'new/f', content: 'x' })).rejects.toThrow(/Upgrade/);
  expect([readdirSync(undoDir), readdirSync(bench.workdir)]).toEqual([['journal.json'], []]);
});

it('opens a journal of format 1', async () => {
  const [undoDir, workdir] = [scratch(), scratch({ 'notes.txt': 'after\n' })];
  cpSync(new URL('fixtures/undo-v1', import.meta.url), undoDir, { recursive: true });
  const changes = join(undoDir, readdirSync(undoDir).sort()[0] ?? '', 'changes.json');
  writeFileSync(changes, readFileSync(changes, 'utf8').replace('/project', workdir));
  await undoLastTurn({ undoDir, conversationId: 'chat' });
  expect(readFileSync(join(workdir, 'notes.txt'), 'utf8')).toBe('before\n');
});

it('in a copy of the project, changes the copy and not the original', async () => {
  const [workdir, copy] = [scratch({ f: 'old' }), scratch()];
  const bench = await workbench({}, { workdir, undoDir: join(workdir, 'undo') });
  await bench.call('edit_file', { path: 'f', old_string: 'old', new_string: 'new' });
  cpSync(workdir, copy, { recursive: true });
  const { restored } = await undoLastTurn({ undoDir: join(copy, 'undo'), conversationId: 'chat' });
  expect([restored, bench.read('f')]).toEqual([[join(copy, 'f')], 'new']);
});
