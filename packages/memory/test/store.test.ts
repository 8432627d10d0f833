import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { openMemory } from '@terno/memory';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { storeSuite } from './store-suite.js';
import { note, open, scratch } from './support/stores.js';

const read = (...path: string[]) => readFileSync(join(...path), 'utf8');

function copyOf(fixture: string) {
  const { dir } = scratch();
  cpSync(new URL(`fixtures/${fixture}`, import.meta.url), dir, { recursive: true });
  return dir;
}

describe('as every store', () => storeSuite(open));

describe('saving', () => {
  test("a user's memory leaves the folder private for its owner too", async () => {
    const { store, dir } = await open();
    await store.forUser('ada').save(note('a', 'apple'));
    expect([read(dir, '.gitignore'), read(dir, '.users', '.gitignore')]).toEqual(['*\n', '*\n']);
  });

  test("a user's folder of format 1 opens", async () => {
    const { dir } = scratch();
    const own = join(dir, '.users', 'fdee430d40bd57deeac186cd9790033d');
    cpSync(new URL('fixtures/format-1', import.meta.url), own, { recursive: true });
    expect(await (await open({ dir })).store.forUser('ada').list()).toMatchObject([{ name: 'api-port' }]);
  });

  test('a folder with no memories is not created by reading it', async () => {
    const { store, workdir, find } = await open();
    expect([await find('anything'), await store.list(), await store.get('a'), await store.forget('a')]).toEqual([
      [],
      [],
      undefined,
      false,
    ]);
    expect(readdirSync(workdir)).toEqual([]);
  });

  test('a memory is one Markdown file, listed in MEMORY.md, and private to git', async () => {
    const { store, dir } = await open();
    const saved = await store.save(
      note('user-role', 'A data engineer.', { type: 'user', description: 'Role', source: 'chat' }),
    );
    expect(read(dir, 'user-role.md')).toBe(
      `---\nname: user-role\ndescription: Role\nmetadata:\n  type: user\n  format: 1\n  learned_at: ${saved.learnedAt}\n  source: chat\n---\n\nA data engineer.\n`,
    );
    expect(read(dir, 'MEMORY.md')).toBe('# Memory\n\n- [user-role](user-role.md) — Role\n');
    expect(read(dir, '.gitignore')).toBe('*\n');
    expect(await store.get('user-role')).toEqual(saved);
  });

  test('any name, description and body is read back, and stays inside the folder', async () => {
    const { store, dir } = await open();
    const text = fc.string({ unit: fc.constantFrom(...'aA1 .:#/\\"\'[]()中', '---', '..', 'Rule: use UTC') });
    await fc.assert(
      fc.asyncProperty(
        text.filter((name) => name.trim() !== ''),
        text,
        text,
        async (name, description, body) => {
          const { path } = await store.save(note(name, `---\n${body}.`, { description: `${description}\n---` }));
          expect(dirname(path)).toBe(dir);
          expect(await store.get(name)).toMatchObject({
            name: name.trim(),
            description: `${description}\n---`,
            body: `---\n${body}.`,
          });
        },
      ),
      { seed: 1, numRuns: 40 },
    );
    expect(read(dir, 'MEMORY.md').trim().split('\n')).toHaveLength((await store.list()).length + 2);
  });

  test('awkward names are distinct memories, and touch nothing else', async () => {
    const { store, dir, workdir } = await open();
    writeFileSync(join(workdir, 'README.md'), 'mine');
    const names = [
      '../../README',
      'MEMORY',
      'memory',
      '.index.db',
      '数据库',
      '部署',
      'C++',
      'C#',
      'con',
      '中'.repeat(200),
    ];
    for (const name of names) await store.save(note(name, `about ${name}`));
    expect((await store.list()).map(({ name }) => name)).toEqual([...names].sort());
    expect(new Set(readdirSync(dir).map((file) => file.toLowerCase())).size).toBe(readdirSync(dir).length);
    for (const name of names) expect(await store.forget(name)).toBe(true);
    expect([read(workdir, 'README.md'), read(dir, 'MEMORY.md').trim()]).toEqual(['mine', '# Memory']);
  });

  test('bad input is refused by name, and a closed store says so', async () => {
    const { store, workdir } = await open();
    await expect(store.save(note('a', 'b', { type: 'fact' as never }))).rejects.toThrow(/type: .*"insight"/);
    await expect(store.save(note(' ', 'b'))).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(store.save(note('a', 'b', { files: ['absent.txt'] }))).rejects.toThrow(/absent\.txt/);
    await expect(store.search('a', { k: -1 })).rejects.toThrow(/k: /);
    writeFileSync(join(workdir, 'file'), '');
    await expect(openMemory({ dir: join(workdir, 'file') })).rejects.toMatchObject({ code: 'storage' });
    const pending = store.save(note('last', 'saved while closing'));
    await Promise.all([store.close(), store.close()]);
    expect(existsSync((await pending).path)).toBe(true);
    await expect(store.list()).rejects.toMatchObject({ code: 'closed' });
  });

  test('forgetting permanently leaves no trace in any file', async () => {
    const { store, dir } = await open();
    await store.save(note('private', 'xylograph one'));
    await store.save(note('private', 'xylograph two'));
    await store.forget('private', { permanently: true });
    const files = readdirSync(dir, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    expect(files.filter(({ parentPath, name }) => read(parentPath, name).includes('xylograph'))).toEqual([]);
  });

  test('a memory is stale while a file that it rests on differs, even after the project moves', async () => {
    const { store, workdir } = await open();
    writeFileSync(join(workdir, 'config.json'), '8080');
    await store.save(note('port', 'is 8080', { files: ['config.json'] }));
    await store.close();
    const moved = scratch();
    renameSync(workdir, moved.workdir);
    const after = await open({ dir: moved.dir });
    const changed = async () => (await after.store.search('port'))[0]?.changedFiles;
    expect(await changed()).toEqual([]);
    writeFileSync(join(moved.workdir, 'config.json'), '9090');
    expect(await changed()).toEqual(['config.json']);
    rmSync(join(moved.workdir, 'config.json'));
    expect(await changed()).toEqual(['config.json']);
  });
});

describe('the files are the truth', () => {
  test.each([3, 400])('edits by hand are followed at once, among %i memories', async (count) => {
    const { dir } = scratch();
    mkdirSync(dir, { recursive: true });
    for (let number = 0; number < count; number++) writeFileSync(join(dir, `n${number}.md`), 'apple');
    const { store, find } = await open({ dir });
    for (const fruit of ['mango', 'lemon', 'peach']) {
      writeFileSync(join(dir, 'n0.md'), fruit);
      expect(await find(fruit)).toEqual(['n0']);
    }
    writeFileSync(join(dir, 'By hand.md'), '# Grapes\nare green');
    rmSync(join(dir, 'n1.md'));
    expect(await store.search('grape')).toMatchObject([{ name: 'By hand', description: 'Grapes', type: 'project' }]);
    expect(await find('apple')).toHaveLength(count - 2);
    await store.close();
    expect(read(dir, 'MEMORY.md')).toContain('- [By hand](By%20hand.md) — Grapes');
    expect(read(dir, 'MEMORY.md')).not.toContain('[n1]');
  });

  test('a folder from the Python tool opens as it is, and a save replaces the right file', async () => {
    const dir = copyOf('python');
    const contents = read(dir, 'MEMORY.md');
    const { store, warnings } = await open({ dir });
    expect(await store.search('billing')).toMatchObject([
      { name: 'time-zone', type: 'feedback', description: 'Rule: use UTC --- also in #billing' },
    ]);
    expect([read(dir, 'MEMORY.md'), warnings]).toEqual([contents, []]);
    expect((await store.save(note('prod-database-host', 'db2.example.com'))).path).toBe(join(dir, 'prod_db.md'));
    expect(await store.list()).toHaveLength(2);
  });

  test('a store of format 1 opens, with its vectors', async () => {
    const embedded: string[] = [];
    const embed = async (texts: readonly string[]) => texts.map((text) => Float32Array.of(embedded.push(text), 0));
    const { store, warnings } = await open({ dir: copyOf('format-1'), embedder: { id: 'fixture', embed } });
    expect(await store.search('query')).toMatchObject([
      { name: 'api-port', source: 'a test', changedFiles: ['config.json'] },
    ]);
    expect([embedded, warnings]).toEqual([['query'], []]);
  });

  test('fields and notes added by hand survive a save', async () => {
    const dir = copyOf('python');
    writeFileSync(join(dir, 'a.md'), '---\nname: a\ntags: [x]\n---\nold');
    writeFileSync(join(dir, 'MEMORY.md'), '# Ours\nAsk Dana first.\n- [gone](gone.md) — old\n');
    await (await open({ dir })).store.save(note('a', 'new'));
    expect(read(dir, 'a.md')).toContain('tags:\n  - x');
    expect(read(dir, 'MEMORY.md')).toMatch(/^# Ours\nAsk Dana first.\n\n- \[a\]/);
  });

  test('unreadable, linked and newer files are reported, and never overwritten', async () => {
    const dir = copyOf('python');
    const newer = '---\nname: newer\nmetadata:\n  format: 2\n---\ntext';
    writeFileSync(join(dir, 'newer.md'), newer);
    writeFileSync(join(dir, 'open.md'), '---\nname: open\n');
    writeFileSync(join(dir, '..', 'outside'), 'private');
    symlinkSync('../outside', join(dir, 'link.md'));
    const { store, warnings } = await open({ dir });
    expect(await store.list()).toHaveLength(2);
    expect(warnings.sort()).toEqual(
      [/link\.md.*link/, /newer\.md.*Upgrade/, /open\.md.*never closed/].map((pattern) =>
        expect.stringMatching(pattern),
      ),
    );
    await expect(store.save(note('newer', 'x'))).rejects.toMatchObject({ code: 'unsupported_version' });
    await store.save(note('open', 'x'));
    await store.save(note('link', 'x'));
    expect(['newer.md', 'open.md', 'link.md'].map((file) => read(dir, file))).toEqual([
      newer,
      '---\nname: open\n',
      'private',
    ]);
  });

  test.each<[string, (path: string) => void]>([
    ['deleted', (path) => rmSync(path)],
    ['overwritten', (path) => writeFileSync(path, 'not a database'.repeat(100))],
    ['cut short', (path) => writeFileSync(path, readFileSync(path).subarray(0, 6000))],
    ['damaged inside', (path) => writeFileSync(path, readFileSync(path).fill(7, 20_000))],
    ['missing a table', (path) => new Database(path).exec('DROP TABLE terms').close()],
    ['another kind of database', (path) => new Database(path).exec('PRAGMA application_id = 1').close()],
  ])('an index that is %s is rebuilt', async (_, damage) => {
    const { store, dir } = await open();
    await store.save(note('a', 'apple'));
    await store.close();
    damage(join(dir, '.index.db'));
    expect(await (await open({ dir })).find('apple')).toEqual(['a']);
  });

  test('an open store survives the removal of its folder', async () => {
    const { store, dir, find } = await open();
    await store.save(note('a', 'apple'));
    rmSync(dir, { recursive: true });
    expect(await find('apple')).toEqual([]);
    await store.save(note('b', 'apple'));
    expect(await find('apple')).toEqual(['b']);
  });

  test('a newer index is refused, untouched', async () => {
    const dir = copyOf('format-1');
    new Database(join(dir, '.index.db')).exec('PRAGMA user_version = 99').close();
    const before = readFileSync(join(dir, '.index.db'));
    await expect(openMemory({ dir })).rejects.toMatchObject({ code: 'unsupported_version' });
    expect(readFileSync(join(dir, '.index.db')).equals(before)).toBe(true);
  });
});
