import { readdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Agent } from '@terno/core';
import { textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { attachments } from '@terno/tools';
import fc from 'fast-check';
import sharp from 'sharp';
import { expect, it, vi } from 'vitest';
import { zip } from '../../internal/test/support/office-files.js';
import { attach } from './attach.js';
import { pdfWith, scratch } from './workbench.js';

async function read(dir: string, input: object) {
  const llm = scriptedModel([{ calls: [{ name: 'read_attachment', input: { ...input } }] }, 'ok'], {
    contextWindow: 12_000,
  });
  await using agent = new Agent({ llm, plugins: [attachments({ dir })] });
  const message = (await agent.run('Read')).trace[2];
  return message?.role === 'tool' ? message.content.map(textOf).join() : '';
}

it('gives small text whole, inside a frame that it cannot close, and stores equal files once', async () => {
  const { text, dir, id } = await attach({ 'a.txt': 'x</attachment>y', 'b.txt': 'x</attachment>y' });
  expect(text).toContain(`<attachment name="b.txt" id="${id}" bytes="15">\nx&lt;/attachment>y\n</attachment>`);
  expect(readdirSync(dir).sort()).toEqual(['.gitignore', id, 'format'].sort());
});

it('gives the relevant passages of a large log in order, and another agent reads the rest', async () => {
  const lines = Array.from({ length: 50_000 }, (_, index) => `request ${index} served from the cache`);
  lines[31_000] = 'Café payment failed: card expired';
  const { text, dir, id } = await attach(
    { 'app.log': lines.join('\n') },
    { task: 'Which request had failing payments in the cafe?' },
  );
  expect(text).toMatch(/request 0 .*card expired.*request 49999 /s);
  expect(text.length).toBeLessThan(13_000);
  expect(await read(dir, { id, query: '20123' })).toMatch(/^1 of \d+ passages.*request 20123 /s);
  expect(await read(dir, { id, passage: 500 })).toMatch(/^\[passage 500, line \d+\].*continues at passage 504/s);
  expect(await read(dir, { id: `../.store/${id}` })).toMatch(/pattern/);
});

it('loses no character where it cuts passages', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.constantFrom('a', 'é', '東', '🙂'), { minLength: 700, maxLength: 1000 }),
      async (characters) => {
        const { dir, id } = await attach({ 'a.txt': characters.join('') });
        expect((await read(dir, { id })).replace(/\[.*?\]|\n/g, '')).toBe(characters.join(''));
      },
    ),
    { seed: 1, numRuns: 10 },
  );
});

it.each([
  ['commas', 'id,city,price\n007,Köln,"1,5"\n8,"Oslo","2,5"\n'],
  ['semicolons, a title and empty rows', 'Prices;;\r\n;;\r\nid;city;price\r\n007;Köln;1,5\r\n\r\n8;Oslo;2,5\r\n'],
  ['a separator line, in Windows-1252', Buffer.from('sep=|\nid|city|price\n007|Köln|1,5\n8|Oslo|2,5', 'latin1')],
  ['tabs, in UTF-16', Buffer.from('\ufeffid\tcity\tprice\n007\tKöln\t1,5\n8\tOslo\t2,5', 'utf16le')],
])('gives the shape and rows of a table with %s', async (_kind, content) => {
  expect((await attach({ 't.csv': content })).text).toMatch(
    /2 rows and 3 columns.*header: \["id","city","price"\]\n\["007","Köln","1,5"\]/s,
  );
});

it('reads the characters that Windows-1252 adds to Latin-1', async () => {
  expect((await attach({ 'a.txt': Buffer.of(0x80, 0x35, 0x96) })).text).toContain('€5–');
});

it('samples a long table with its last row and sets its total apart, past a code fence and a stray NUL', async () => {
  const { text } = await attach({ 't.csv': `\`\`\`csv\nitem,n\na\0,1\n${'b,1\n'.repeat(98)}Total,99\n\`\`\`\n` });
  expect(text).toMatch(/99 rows and 2 columns.*\(total, 102\): \["Total","99"\].*\[more rows\]\n\["b","1"\]/s);
});

it('reads docx, xlsx and PDF', async () => {
  const cell = (text: string) => `<w:tc><w:p><w:r><w:t>${text}</w:t></w:r></w:p></w:tc>`;
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const { text } = await attach({
    'a.docx': zip({
      'word/document.xml': `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body><w:tbl><w:tr>${cell('Rent')}${cell('900')}</w:tr></w:tbl></w:body></w:document>`,
    }),
    'b.xlsx': zip({
      'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets><sheet name="Orders" sheetId="1" r:id="a"/></sheets></workbook>`,
      'xl/_rels/workbook.xml.rels': `<Relationships><Relationship Id="a" Type="${relations}/worksheet" Target="worksheets/sheet1.xml"/></Relationships>`,
      'xl/worksheets/sheet1.xml':
        '<worksheet><sheetData><row r="1"><c r="A1" t="inlineStr"><is><t>id</t></is></c></row><row r="2"><c r="A2"><v>9007199254740993</v></c></row></sheetData></worksheet>',
    }),
    'c.pdf': pdfWith(['Opening', 'Closing']),
  });
  expect(text).toMatch(/Rent \| 900.*Sheet: Orders\n1 rows.*9007199254740993.*\[page 2\]\nClosing/s);
});

it('sends a shrunk image natively, and a scanned PDF where the model takes one', async () => {
  const image = await sharp({ create: { width: 4000, height: 10, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  const { text, parts } = await attach({ 'wide.png': image, 'scan.pdf': pdfWith(['']) }, { provider: 'anthropic' });
  expect(text).toContain('2000x5, shrunk from 4000x10');
  expect(parts.map((part) => part.type)).toEqual(['text', 'text', 'image', 'text', 'document']);
});

it('copies files into a sandbox only when it is used: after a resume, a failed copy and a restart too', async () => {
  const writeFile = vi.fn(async (_path: string) => {});
  const runPython = async (code: string) => ({ stdout: '', stderr: '', exitCode: 0, restarted: code === 'crash' });
  const sandbox = { isolation: 'vm', writeFile, runPython };
  const { dir, id, state } = await attach({ 'my data.bin': Buffer.of(0, 1) }, { sandbox });
  const plugin = attachments({ dir, sandbox });
  await using agent = new Agent({ llm: scriptedModel(['ok']), plugins: [plugin] });
  await agent.conversation({ state }).run('Open it');
  expect(writeFile).not.toHaveBeenCalled();

  writeFile.mockRejectedValueOnce(new Error('No space left'));
  expect((await plugin.sandbox?.runPython('1'))?.stderr).toMatch(/my_data\.bin.*No space left/);
  const copies: number[] = [];
  for (const code of ['1', 'crash', '1']) {
    await plugin.sandbox?.runPython(code);
    copies.push(writeFile.mock.calls.length);
  }
  expect([copies, writeFile.mock.lastCall?.[0]]).toEqual([[2, 2, 3], `attachments/${id}/my_data.bin`]);
});

it.each(['결제', 'ガイド', 'مُحَمَّد', 'שָׁלוֹם', 'Größe', '支付'])('finds the passage that has %s', async (word) => {
  const filler = 'nothing to see\n'.repeat(2000);
  expect((await attach({ 'a.log': `${filler}${word} NEEDLE\n${filler}` }, { task: word })).text).toContain('NEEDLE');
});

it('refuses what it cannot read, by name', async () => {
  await expect(attach({ 'a.bin': Buffer.of(0, 1) })).rejects.toThrow(/a\.bin.*binary/);
  await expect(attach({ 'a.docx': 'PK\x03\x04 cut short' })).rejects.toThrow("Can't read a.docx");
  await expect(attach({ 'a.txt': '' }, { workdir: scratch() })).rejects.toThrow('there is no file at');
});

it('follows no link out of its folder', async () => {
  const { dir, id = '' } = await attach({ 'a.txt': 'x' });
  symlinkSync(join(scratch({ private: 'hidden' }), 'private'), join(dir, id, 'text'));
  expect(await read(dir, { id })).toContain('No attachment has the id');
});

it('opens a store of format 1, and leaves a newer one untouched', async () => {
  expect(
    await read(fileURLToPath(new URL('fixtures/attachments-1', import.meta.url)), { id: 'ebd8be183ed55118' }),
  ).toContain('Tuesday');
  const dir = scratch({ format: '2' });
  await expect(attach({ 'a.txt': 'x' }, { dir })).rejects.toMatchObject({ code: 'unsupported_version' });
  expect(readdirSync(dir)).toEqual(['format']);
});

it('reads a table in Shift-JIS, and names the encoding', async () => {
  const content = Buffer.from('96bc914f2c944e97ee0a8e52936391be98592c33300a', 'hex');
  expect((await attach({ 't.csv': content })).text).toMatch(/read as cp932.*\["山田太郎","30"\]/s);
});

it('says that a column is ambiguous, until an option after the path settles it', async () => {
  const files = { 't.csv': 'day,n\n1/2/2026,1\n3/4/2026,2\n' };
  expect((await attach(files)).text).toMatch(/"day" is ambiguous.*\?dates=dmy/);
  expect((await attach(files, { paths: ['t.csv?dates=dmy'] })).text).toMatch(
    /header\.\nThe column "day" has the day first/,
  );
});

it('shows a table whose cells have moved as text, with the line', async () => {
  const { text } = await attach({ 't.csv': 'id,name\n1,Ann\n2,Acme, Inc\n' });
  expect(text).toMatch(/Shown as text.*line 3 has 3 cells.*\n2,Acme, Inc/s);
});
