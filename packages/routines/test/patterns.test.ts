import { expect, test } from 'vitest';
import { learn } from './support/job.js';
import { js } from './support/shop.js';

const job = (names) =>
  learn({
    files: Object.fromEntries(names.map((name) => [`in/${name}`, ''])),
    made: ['ls in', './book acme-11.pdf', './book acme-12.pdf'],
    example: { client: 'acme' },
    inputs: { client: { type: 'string', pattern: '^[a-z]+$' } },
    code: js`const fits = new RegExp(´^#{input.client}-\\d+\\.pdf$´);
      for (const name of (await $('ls in')).split('\n').filter((each) => fits.test(each))) await $(sh´./book #{name}´);`,
  });
const USUAL = ['acme-11.pdf', 'acme-12.pdf', 'bolt-21.pdf', 'boltons-menu.pdf', 'cole (old).pdf'];

test('lines that do not name the input are passed over', async () => {
  const { again, log } = await job(USUAL);
  expect((await again({ client: 'bolt' })).status).toBe('done');
  expect(log()).toEqual(['book|bolt-21.pdf']);
});

test('a line that names the input and does not fit its pattern stops the run before any effect', async () => {
  const { again, put, log } = await job(USUAL);
  put({ 'in/bolt-22 (copy).pdf': '' });
  expect(await again({ client: 'bolt' })).toMatchObject({
    hadEffects: false,
    reason: { code: 'shape_changed', message: expect.stringContaining('"bolt-22 (copy).pdf" names bolt') },
  });
  expect(log()).toEqual([]);
});

test('such a line is passed over if the example had one too', async () => {
  const { again, put, log } = await job([...USUAL, 'acme-notes.txt']);
  put({ 'in/bolt-notes.txt': '' });
  expect((await again({ client: 'bolt' })).status).toBe('done');
  expect(log()).toEqual(['book|bolt-21.pdf']);
});

test("an input's unescaped dot that fits another character stops the run", async () => {
  const { again, log } = await learn({
    files: { builds: 'beta 11\n102 22\n1.2 33\n1.4 44\n' },
    made: ['cat builds', './book 11'],
    example: { version: 'beta' },
    code: js`await $(sh´./book #{(await $('cat builds')).match(new RegExp(´^#{input.version} (\\d+)´, 'm'))[1]}´);`,
  });
  expect((await again({ version: '1.2' })).reason.message).toContain('takes "102" for 1.2');
  expect((await again({ version: '1.4' })).status).toBe('done');
  expect(log()).toEqual(['book|44']);
});
