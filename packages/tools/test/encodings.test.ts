import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { workbench } from './workbench.js';

const JAPANESE = '// 設定を表示する\nconst 名前 = "山田太郎";\nconst path = "a\\b";\n';

describe('read_file', () => {
  it.each([
    ['windows-1252', '€5 “net”'],
    ['cp932', '名前,年齢,山田太郎'],
    ['cp932', '商品,数量'],
    ['windows-1253', 'Αθήνα;Θεσσαλονίκη;12,50'],
    ['windows-1251', 'Иванов;Москва;12,50'],
    ['big5', '姓名,年齡,臺北市'],
    ['gb18030', '姓名,年龄,张三'],
    ['cp949', '이름,나이,김철수'],
  ])('reads %s, and names it', async (encoding, text) => {
    const bench = await workbench({ f: iconv.encode(`${text}\n`, encoding) });
    expect((await bench.text('read_file', { path: 'f' })).split('\n')).toEqual([
      `1\t${text}`,
      expect.stringContaining(`read as ${encoding}, which was detected`),
    ]);
  });

  it('detects an encoding that first shows after a megabyte', async () => {
    const bench = await workbench({ f: iconv.encode('plain\n'.repeat(200_000) + JAPANESE, 'cp932') });
    expect(await bench.text('read_file', { path: 'f', offset: 200_001 })).toContain('山田太郎');
  });
});

it('reads AGENTS.md in Windows-1252', async () => {
  const { plugin } = await workbench({ 'AGENTS.md': iconv.encode('Charge €5 “net”', 'windows-1252') });
  expect(JSON.stringify(plugin)).toMatch(/read as windows-1252.*Charge €5 “net”/);
});

describe('edit_file, where the encoding was detected,', () => {
  async function edited(bytes: Buffer, old_string: string, new_string: string, replace_all = false) {
    const bench = await workbench({ f: bytes });
    const error = await bench.call('edit_file', { path: 'f', old_string, new_string, replace_all }).then(
      () => undefined,
      (thrown) => thrown.message,
    );
    return { error, bytes: readFileSync(bench.path('f')) };
  }

  it.each([
    ['windows-1252', 'Größe: PRICE\n', 'PRICE', '5 € für Sie'],
    ['windows-1252', 'café', 'café', 'café ☕'],
    ['cp932', JAPANESE, 'path', '東京'],
  ])('writes no character that a file in %s lacks', async (encoding, text, from, to) => {
    const bytes = iconv.encode(text, encoding);
    expect(await edited(bytes, from, to)).toEqual({ bytes, error: expect.stringContaining(`looks like ${encoding}`) });
  });

  it.each([
    ['windows-1252', 'für 3 €\nPRICE\n', 'PRICE', '5 € für Sie'],
    ['cp932', JAPANESE, '山田太郎', '山田'],
    // The second byte of 表 is that of a backslash.
    ['cp932', JAPANESE, '\\', '/'],
  ])('keeps a file in %s in that one encoding', async (encoding, text, from, to) => {
    const { bytes } = await edited(iconv.encode(text, encoding), from, to, true);
    expect(bytes).toEqual(iconv.encode(text.replaceAll(from, to), encoding));
  });

  it('keeps a byte that the encoding does not define', async () => {
    const { bytes } = await edited(Buffer.from('caf\xe9 au lait \x81 one', 'latin1'), 'one', 'two');
    expect(bytes.toString('latin1')).toBe('caf\xe9 au lait \x81 two');
  });
});

describe('write_file, over a file that was read,', () => {
  async function replaced(bytes, content) {
    const bench = await workbench({ f: bytes });
    await bench.call('read_file', { path: 'f' });
    const said = await bench
      .text('write_file', { path: 'f', content, overwrite: true })
      .catch((error) => error.message);
    return { said, bytes: readFileSync(bench.path('f')) };
  }

  it.each([
    ['utf-8', 'Zoë;東京\n'],
    ['utf-8', '\ufeffZoë;東京\n'],
    ['utf-16le', 'Zoë;東京\n'],
    ['utf-16be', 'Zoë;東京\n'],
  ])('keeps %s with one byte order mark', async (encoding, content) => {
    const marked = (text) => iconv.encode(text, encoding, { addBOM: true });
    expect(await replaced(marked('Müller;Köln\n'), content)).toEqual({
      bytes: marked('Zoë;東京\n'),
      said: expect.stringContaining(`${encoding} with a byte order mark`),
    });
  });

  it.each([
    ['windows-1252', 'Müller;Köln;3 €\n', 'Müller;Köln;3 €\nGötz;Lübeck;5 €\n'],
    ['cp932', JAPANESE, `${JAPANESE}// 山田\n`],
  ])('keeps %s', async (encoding, text, content) => {
    expect(await replaced(iconv.encode(text, encoding), content)).toEqual({
      bytes: iconv.encode(content, encoding),
      said: expect.stringContaining(encoding),
    });
  });

  it.each([
    ['a\r\nb\r\n', 'a\nc\n', 'a\r\nc\r\n'],
    ['a\r\n', 'a\r\nb\n', 'a\r\nb\r\n'],
    ['a\r\nb\n', 'a\nc\n', 'a\nc\n'],
    ['a\n', 'a\r\n', 'a\r\n'],
    ['#!/bin/sh\r\nls\r\n', '#!/bin/sh\nls\n', '#!/bin/sh\nls\n'],
  ])('replaces %j by %j as %j', async (text, content, wanted) => {
    const { bytes, said } = await replaced(Buffer.from(text), content);
    expect([bytes.toString(), said.includes('CRLF')]).toEqual([wanted, wanted !== content]);
  });

  it('writes no character that a file in a guessed encoding lacks', async () => {
    const bytes = iconv.encode('Müller;Köln\n', 'windows-1252');
    expect(await replaced(bytes, 'Müller;Łódź\n')).toEqual({ bytes, said: expect.stringContaining('store Ł ó ź') });
  });
});
