import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { applyPatch } from 'diff';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratch, workbench } from './workbench.js';

const edit = (old_string: string, new_string: string, more = {}) => ({ path: 'f', old_string, new_string, ...more });

describe('edit_file', () => {
  // Files are spelled byte for byte.
  it.each([
    ['CRLF', 'a\r\nb\r\n', 'a\nb', 'a\nc', 'a\r\nc\r\n'],
    ['lines added to a CRLF file', 'a\r\nb', 'b', 'b\nc', 'a\r\nb\r\nc'],
    ['a match that starts at a line end', 'a\r\nb\r\n', '\nb', '', 'a\r\n'],
    ['mixed ends', 'a\r\nb\nc\r\nd\n', 'a\nb\nc', 'a\nx\nc', 'a\r\nx\nc\r\nd\n'],
    ['a line put before mixed ends', 'a\r\nb\nc\r\n', 'a\nb\nc\n', 'x\na\nb\nc\n', 'x\r\na\r\nb\nc\r\n'],
    ['CRs that are spelled out', 'a\r\nb\r\n', 'a\r\n', 'a\n', 'a\nb\r\n'],
    ['a BOM and a Latin-1 byte', '\xef\xbb\xbfa\n\xe9\r\nb', 'a', 'é', '\xef\xbb\xbf\xc3\xa9\n\xe9\r\nb'],
    ['Latin-1 text', 'caf\xe9 cr\xe8me', 'café', 'thé', 'th\xe9 cr\xe8me'],
    ['UTF-16 LE', '\xff\xfea\0\r\0\n\0b\0', 'a\nb', 'c\nb', '\xff\xfec\0\r\0\n\0b\0'],
    ['UTF-16 BE', '\xfe\xff\0a\0b', 'b', 'é', '\xfe\xff\0a\0\xe9'],
    ['lines that end in CR alone', 'a\rb\r', 'a\nb', 'a\nc\nd', 'a\rc\rd\r'],
    ['dollar signs', 'x', 'x', '$& $$', '$& $$'],
  ])('handles %s', async (_, before, from, to, after) => {
    const bench = await workbench({ f: Buffer.from(before, 'latin1') });
    await bench.call('edit_file', edit(from, to));
    expect(bench.read('f', 'latin1')).toBe(after);
  });

  it.each([
    ['', /empty.*0 matches/],
    ['aa', /2 matches/],
    ['z', /0 matches/],
    ['a  b', /other spaces/],
  ])('refuses old_string %j and writes nothing', async (from, message) => {
    const bench = await workbench({ f: 'aaa\tb' });
    await expect(bench.call('edit_file', edit(from, 'x'))).rejects.toThrow(message);
    expect(bench.read('f')).toBe('aaa\tb');
  });

  it('replaces all matches, each with its own line end', async () => {
    const bench = await workbench({ f: 'a\r\na\n' });
    expect(await bench.text('edit_file', edit('a', 'b\nc', { replace_all: true }))).toContain('2 replacements');
    expect(bench.read('f')).toBe('b\r\nc\r\nb\nc\n');
  });

  it('keeps the mode, hard links and symbolic links', async () => {
    const bench = await workbench({ real: 'a' });
    chmodSync(bench.path('real'), 0o751);
    symlinkSync('real', bench.path('f'));
    await bench.call('edit_file', edit('a', 'b'));
    linkSync(bench.path('real'), bench.path('twin'));
    await bench.call('edit_file', edit('b', 'c'));
    expect(statSync(bench.path('real')).mode & 0o777).toBe(0o751);
    expect(lstatSync(bench.path('f')).isSymbolicLink()).toBe(true);
    expect(bench.read('twin')).toBe('c');
  });

  it('lands edits that overlap in time', async () => {
    const bench = await workbench({ f: 'a b' });
    await Promise.all([bench.call('edit_file', edit('a', 'x')), bench.call('edit_file', edit('b', 'y'))]);
    expect(bench.read('f')).toBe('x y');
  });

  it('changes no byte outside the match, whatever surrounds it', async () => {
    const bench = await workbench();
    const noise = fc
      .array(fc.constantFrom('\r', '\n', '\r\n', 'a', '\xe9', '\xc3\xa9', '\0'))
      .map((all) => all.join(''));
    const property = fc.asyncProperty(noise, noise, fc.constantFrom('\n', '\r\n'), async (head, tail, end) => {
      writeFileSync(bench.path('f'), `${head}<${end}>${tail}`, 'latin1');
      await bench.call('edit_file', edit('<\n>', '[\n\n]'));
      expect(bench.read('f', 'latin1')).toBe(`${head}[${end}${end}]${tail}`);
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });

  it("tells nothing of a secret file's content before the gates", async () => {
    const bench = await workbench({ '.env': 'A=1\nB=hidden\n' });
    const miss = await bench.prepare('edit_file', edit('guess', 'x', { path: '.env' }));
    expect(miss.preview?.access).toEqual([{ type: 'write', path: bench.path('.env') }]);
    const hit = await bench.prepare('edit_file', edit('A=1', 'A=2', { path: '.env' }));
    expect(JSON.stringify(hit.preview)).not.toContain('hidden');
  });
});

describe('write_file', () => {
  it('creates folders, and replaces a file only with overwrite', async () => {
    const bench = await workbench();
    await bench.call('write_file', { path: 'a/b/f', content: 'one' });
    await expect(bench.call('write_file', { path: 'a/b/f', content: 'two' })).rejects.toThrow(/exists.*overwrite/);
    await bench.call('write_file', { path: 'a/b/f', content: 'three', overwrite: true });
    expect(bench.read('a/b/f')).toBe('three');
  });

  it('refuses to overwrite a change that it has not seen, even after an edit, until the file is read', async () => {
    const bench = await workbench({ f: 'mine' });
    const overwrite = () => bench.call('write_file', { path: 'f', content: 'new', overwrite: true });
    await bench.call('read_file', { path: 'f' });
    writeFileSync(bench.path('f'), 'your');
    await expect(overwrite()).rejects.toThrow(/changed on disk/);
    await bench.call('edit_file', edit('y', 'h'));
    await expect(overwrite()).rejects.toThrow(/changed on disk/);
    await bench.call('read_file', { path: 'f' });
    await overwrite();
    await overwrite();
    expect(bench.read('f')).toBe('new');
  });

  it('refuses when the file or its link changes while an approval is awaited', async () => {
    const bench = await workbench({ f: 'old' });
    const overwrite = await bench.prepare('write_file', { path: 'f', content: 'x', overwrite: true });
    const create = await bench.prepare('write_file', { path: 'g', content: 'x' });
    writeFileSync(bench.path('f'), 'mine');
    symlinkSync('elsewhere', bench.path('g'));
    await expect(overwrite.execute()).rejects.toThrow(/changed on disk/);
    await expect(create.execute()).rejects.toThrow(/leads somewhere else/);
  });

  it.each([3, 3000])('previews the whole diff of %i lines, and changes nothing', async (count) => {
    const lines = (word: string) => Array.from({ length: count }, (_, index) => `${word} ${index}`).join('\n');
    const bench = await workbench({ f: lines('old') });
    const { preview } = await bench.prepare('write_file', { path: 'f', content: lines('new'), overwrite: true });
    expect(preview?.display?.type === 'diff' && applyPatch(bench.read('f'), preview.display.diff)).toBe(lines('new'));
  });

  it('explains a path that cannot be a file', async () => {
    const bench = await workbench({ 'folder/f': '' });
    symlinkSync('loop', bench.path('loop'));
    const write = (path: string) => bench.call('write_file', { path, content: '', overwrite: true });
    await expect(write('folder')).rejects.toThrow(/not a regular file/);
    await expect(write('folder/f/g')).rejects.toThrow(/Can't write/);
    await expect(write('loop')).rejects.toThrow(/loop of links/);
  });
});

describe('the working folder', () => {
  it.each(['link', 'dangling', 'door/new', 'door/../new', 'missing/../door/new'])(
    'confines a write to %s',
    async (path) => {
      const parent = scratch({ 'work/f': '', 'other/deep/old': 'kept' });
      const bench = await workbench({}, { workdir: join(parent, 'work') });
      symlinkSync('../other/deep/old', bench.path('link'));
      symlinkSync('../other/deep/new', bench.path('dangling'));
      symlinkSync('../other/deep', bench.path('door'));
      await expect(bench.call('write_file', { path, content: 'x', overwrite: true })).rejects.toThrow(
        /outside the working/,
      );
      expect(readFileSync(join(parent, 'other/deep/old'), 'utf8')).toBe('kept');
      expect(existsSync(join(parent, 'other/deep/new'))).toBe(false);
    },
  );

  it("with writeOutside, previews and writes a dangling link's real target", async () => {
    const target = join(scratch(), 'new');
    const bench = await workbench({}, { writeOutside: true });
    symlinkSync(target, bench.path('dangling'));
    const { preview, execute } = await bench.prepare('write_file', { path: 'dangling', content: 'x' });
    expect(preview?.access).toEqual([{ type: 'write', path: target }]);
    await execute();
    expect(readFileSync(target, 'utf8')).toBe('x');
  });
});
