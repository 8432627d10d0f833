import { execFileSync } from 'node:child_process';
import { symlinkSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import type { ImagePart } from '@terno/protocol';
import sharp from 'sharp';
import { describe, expect, it } from 'vitest';
import { pdfWith, scratch, workbench } from './workbench.js';

const png = (width: number, height: number) =>
  sharp({ create: { width, height, channels: 3, background: 'teal' } })
    .png()
    .toBuffer();

describe('read_file', () => {
  it('gives a range, and says how to go on', async () => {
    const bench = await workbench({ f: 'a\nb\nc\nd\n', empty: '' });
    expect(await bench.text('read_file', { path: 'f', offset: 2, limit: 2 })).toMatch(/^2\tb\n3\tc\n.*offset=4/);
    expect(await bench.text('read_file', { path: 'f', offset: 3, limit: 2 })).toBe('3\tc\n4\td');
    expect(await bench.text('read_file', { path: 'empty' })).toBe('empty is empty.');
    await expect(bench.text('read_file', { path: 'f', offset: 9 })).rejects.toThrow('ends at line 4');
  });

  it.each(['utf8', 'utf16le', 'latin1'] as const)('reads %s with CRLF', async (encoding) => {
    const bench = await workbench({ f: Buffer.from(`${encoding === 'latin1' ? '' : '\ufeff'}café\r\nb`, encoding) });
    const note = encoding === 'latin1' ? [expect.stringContaining('windows-1252')] : [];
    expect((await bench.text('read_file', { path: 'f' })).split('\n')).toEqual(['1\tcafé', '2\tb', ...note]);
  });

  it('bounds a 5 MB line, a binary file and a 2 GB log', async () => {
    const bench = await workbench({
      line: `a${'😀'.repeat(1_250_000)}`,
      binary: '\0\x01',
      log: 'entry\n'.repeat(9000),
    });
    truncateSync(bench.path('log'), 2 ** 31);
    const line = await bench.text('read_file', { path: 'line' });
    expect(line).toMatch(/^1\ta(😀){999}\[.*5000001 bytes. To see more/u);
    expect(await bench.text('read_file', { path: 'binary' })).toMatch(/binary file of 2 bytes. To see more/);
    expect(await bench.text('read_file', { path: 'log' })).toMatch(/2000\tentry\n.*offset=2001\.\]$/);
  });

  it('lists a folder, and refuses a pipe or a missing file', async () => {
    const bench = await workbench({ 'sub/f': '' });
    execFileSync('mkfifo', [bench.path('pipe')]);
    expect(await bench.text('read_file', { path: '.' })).toMatch(/\npipe\nsub\/$/);
    await expect(bench.call('read_file', { path: 'pipe' })).rejects.toThrow(/pipe or socket/);
    await expect(bench.call('read_file', { path: 'nope' })).rejects.toThrow(/does not exist/);
  });

  it("previews a link's real target", async () => {
    const target = join(scratch({ f: '' }), 'f');
    const bench = await workbench();
    symlinkSync(target, bench.path('link'));
    expect((await bench.prepare('read_file', { path: 'link' })).preview?.access).toEqual([
      { type: 'read', path: target },
    ]);
  });

  it('passes a small image by its real type, shrinks a large one, and refuses a damaged one', async () => {
    const small = await png(300, 300);
    const bench = await workbench({
      'small.jpg': small,
      'wide.png': await png(9000, 90),
      'cut.png': small.subarray(0, 300),
    });
    const image = async (path: string) => (await bench.call('read_file', { path })).content[1] as ImagePart;
    expect(await image('small.jpg')).toEqual({ type: 'image', mediaType: 'image/png', data: small.toString('base64') });
    const shrunk = sharp(Buffer.from((await image('wide.png')).data, 'base64'));
    expect(await shrunk.metadata()).toMatchObject({ width: 2000, height: 20 });
    await expect(image('cut.png')).rejects.toThrow("Can't read cut.png as an image");
  });

  it('reads a PDF by pages', async () => {
    const bench = await workbench({ 'a.pdf': pdfWith(['One', 'Two', 'Three']), 'bad.pdf': '%PDF-1.4 junk' });
    expect(await bench.text('read_file', { path: 'a.pdf', offset: 2, limit: 1 })).toMatch(
      /^\[Page 2 of 3\]\nTwo\n.*offset=3/s,
    );
    await expect(bench.call('read_file', { path: 'bad.pdf' })).rejects.toThrow("Can't read bad.pdf as a PDF");
  });
});

const project = {
  '.gitignore': 'vendor/\n*.log\n',
  '.git/config': 'needle',
  '.github/ci.yml': 'needle\r\n',
  '.env': 'KEY=needle',
  'debug.log': 'needle',
  'vendor/v.ts': 'needle',
  'src/a.ts': 'before\nneedle\n--flag',
  'src/deep/b é.ts': 'NEEDLE',
};

describe('glob', () => {
  it.each([
    [{ pattern: '*.ts' }, 'src/a.ts\nsrc/deep/b é.ts'],
    [{ pattern: 'src/*.{ts,js}' }, 'src/a.ts'],
    [{ pattern: './src/*.ts' }, 'src/a.ts'],
    [{ pattern: '**/*' }, '.env\n.github/ci.yml\n.gitignore\nsrc/a.ts\nsrc/deep/b é.ts'],
    [{ pattern: '*', path: 'vendor' }, 'vendor/v.ts'],
  ])('finds %j, honouring ignore files', async (input, expected) => {
    expect(await (await workbench(project)).text('glob', input)).toBe(expected);
  });

  it('shows the gates the folder that an absolute pattern names', async () => {
    const other = scratch({ 'a.md': '', 'deep/b.md': '' });
    const { preview, execute } = await (await workbench()).prepare('glob', { pattern: `${other}/*.md` });
    expect(preview?.access).toEqual([{ type: 'read', path: other }]);
    expect(await execute()).toBe(`${other}/a.md`);
  });
});

describe('grep', () => {
  it.each([
    [{ pattern: 'needle$' }, '.github/ci.yml:1:needle\nsrc/a.ts:2:needle'],
    [{ pattern: 'needle', glob: '*.ts', ignore_case: true, files_only: true }, 'src/a.ts\nsrc/deep/b é.ts'],
    [{ pattern: '--flag', context: 1 }, 'src/a.ts-2-needle\nsrc/a.ts:3:--flag'],
    [{ pattern: '(?<=be)fore' }, 'src/a.ts:1:before'],
    [{ pattern: 'needle', path: '.env' }, '.env:1:KEY=needle'],
    [{ pattern: 'KEY', glob: '.env' }, expect.stringMatching(/^No matches.*secret/)],
  ])('searches for %j', async (input, expected) => {
    expect(await (await workbench(project)).text('grep', input)).toEqual(expected);
  });

  it('shows the gates every file that it will quote, and follows no link', async () => {
    const bench = await workbench(project);
    symlinkSync(scratch({ f: 'before' }), bench.path('door'));
    const { preview, execute } = await bench.prepare('grep', { pattern: 'before' });
    expect(preview?.access).toEqual([bench.workdir, bench.path('src/a.ts')].map((path) => ({ type: 'read', path })));
    await bench.call('write_file', { path: 'late', content: 'before' });
    expect(await execute()).toBe('src/a.ts:1:before');
  });

  it('bounds many matches and long lines, and explains bad input', async () => {
    const bench = await workbench({ f: `${'x'.repeat(1e6)}\n${'x\n'.repeat(1e5)}` });
    const text = await bench.text('grep', { pattern: 'x' });
    expect(text.length).toBeLessThan(10_000);
    expect(text).toMatch(/Narrow the pattern/);
    await expect(bench.call('grep', { pattern: '(' })).rejects.toThrow(/unclosed group/);
    await expect(bench.call('grep', { pattern: 'x', path: 'nope' })).rejects.toThrow(/does not exist/);
  });
});

it('reads a file whose lines end in CR alone, line by line', async () => {
  const bench = await workbench({ f: 'a\rb\r', g: 'a\rb\n' });
  expect(await bench.text('read_file', { path: 'f' })).toBe('1\ta\n2\tb');
  expect(await bench.text('read_file', { path: 'g' })).toBe('1\ta\rb');
});

it.each([
  ['glob', { pattern: 'app/(shop)/*' }, 'app/(shop)/a.ts'],
  ['glob', { pattern: 'src/*.@(ts|js)' }, 'src/b.ts'],
  ['glob', { pattern: 'src/*.ts', path: 'src' }, 'src/b.ts'],
  ['grep', { pattern: 'one', path: 'src', glob: 'src/*.ts' }, 'src/b.ts:1:one'],
  ['grep', { pattern: 'one\\ntwo' }, 'src/b.ts:1:one\nsrc/b.ts:2:two'],
  ['grep', { pattern: 'one[^\\n]*\\s*t?' }, 'src/b.ts:1:one'],
])('%s finds what %j means', async (tool, input, found) => {
  const bench = await workbench({ 'app/(shop)/a.ts': '', 'src/b.ts': 'one\ntwo\n' });
  expect(await bench.text(tool, input)).toBe(found);
});
