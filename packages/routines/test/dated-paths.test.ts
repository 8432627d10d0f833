import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { learn } from './support/job.js';
import { js } from './support/shop.js';

const FIRST = '2026-02-27_gas.pdf';

/** Files what is in the inbox. `folder` is an expression of `file` that gives `taught` for the first one. */
async function filing(folder, taught) {
  const job = await learn({
    files: { [`inbox/${FIRST}`]: 'gas' },
    made: ['ls inbox', `mkdir -p archive/${taught}`, `mv inbox/${FIRST} archive/${taught}/`],
    code: js`for (const file of (await $('ls inbox')).split('\n').filter(Boolean)) {
      const folder = FOLDER;
      await $(sh´mkdir -p archive/#{folder}´);
      await $(sh´mv inbox/#{file} archive/#{folder}/´);
    }`.replace('FOLDER', folder),
  });
  expect(job.text).toContain('Verified');
  return job;
}

test.each([
  ['file.slice(0, 7)', '2026-02', '2027-11'],
  ['file.slice(0, 7) /* [0-9]{4}-[0-9]{2} */', '2026-02', '2027-11'],
  ['file.slice(0, 10)', '2026-02-27', '2027-11-05'],
  ["file.split('_')[0]", '2026-02-27', '2027-11-05'],
  ["file.slice(0, 7).replace('-', '/')", '2026/02', '2027/11'],
])('a folder that was a date stays one: %s', async (folder, taught, later) => {
  const { again, put, read, dir } = await filing(folder, taught);
  put({ 'inbox/2027-11-05_rent.pdf': 'rent' });
  expect((await again()).status).toBe('done');
  expect(read(`archive/${later}/2027-11-05_rent.pdf`)).toBe('rent');
  put({ 'inbox/Scan_20271106.pdf': 'scan' });
  expect(await again()).toMatchObject({ hadEffects: false, reason: { message: expect.stringContaining('no date') } });
  expect(existsSync(join(dir, 'inbox/Scan_20271106.pdf'))).toBe(true);
});

test('code that looks for a date may choose another folder', async () => {
  const { again, put, read } = await filing(js`/^\d{4}-\d\d/.exec(file)?.[0] ?? 'undated'`, '2026-02');
  put({ 'inbox/scan.pdf': 'scan' });
  expect((await again()).status).toBe('done');
  expect(read('archive/undated/scan.pdf')).toBe('scan');
});

test('an input that was a date may name any folder', async () => {
  const { again, dir } = await learn({
    made: ['mkdir -p archive/2026-02'],
    example: { label: '2026-02' },
    code: js`await $(sh´mkdir -p archive/#{input.label}´);`,
  });
  expect((await again({ label: 'spring' })).status).toBe('done');
  expect(existsSync(join(dir, 'archive/spring'))).toBe(true);
});
