import { outlineOf } from '@terno/routines/manage';
import { expect, test } from 'vitest';
import { learn } from './support/job.js';
import { js } from './support/shop.js';

test('flags that the example had may be left out, each by itself, and the user sees that', async () => {
  const { again, log, library } = await learn({
    made: ['./book --rush --paid Acme -v'],
    example: { who: 'Acme', rush: true, paid: true },
    code: js`await $(sh´./book #{input.rush ? '--rush' : []} #{input.paid ? '--paid' : []} #{input.who} -v´);`,
  });
  expect(outlineOf(await library.load('job'))).toContain('bash ./book [--rush] [--paid] * -v');
  for (const rush of [true, false]) for (const paid of [true, false]) await again({ who: 'Bolt', rush, paid });
  expect(log()).toEqual(['book|--rush|--paid|Bolt|-v', 'book|--rush|Bolt|-v', 'book|--paid|Bolt|-v', 'book|Bolt|-v']);
});

test("an option is left out for its input's default", async () => {
  const { again, log } = await learn({
    made: ["./book Acme --note 'by phone'"],
    example: { who: 'Acme', note: 'by phone' },
    inputs: { note: { type: 'string', default: '' } },
    code: js`await $(sh´./book #{input.who} #{input.note ? ['--note', input.note] : []}´);`,
  });
  await again({ who: 'Bolt' });
  expect(log()).toEqual(['book|Bolt']);
});

test.each([
  ['at the end', js`sh´./book Acme #{input.rush ? '--rush' : []}´`],
  ['in the middle', js`sh´./book #{input.rush ? '--rush' : []} Acme´`],
])('a flag that was never used is refused %s', async (_, command) => {
  const { text } = await learn({ made: ['./book Acme'], example: { rush: false }, code: `await $(${command});` });
  expect(text).toMatch(/With rush = true, .*--rush.*nothing here shows that this works.*as the example/);
});

test('an option that the example left out is refused', async () => {
  const { text } = await learn({
    made: ['./book Acme'],
    example: { copies: 0 },
    code: js`await $(sh´./book Acme #{input.copies ? ['--copies', input.copies] : []}´);`,
  });
  expect(text).toContain('would put --copies in');
});

test('an empty word in place of a flag is refused, with the way to leave it out', async () => {
  const { text } = await learn({
    made: ['./book Acme --rush'],
    example: { rush: true },
    code: js`await $(sh´./book Acme #{input.rush ? '--rush' : ''}´);`,
  });
  expect(text).toMatch(/With rush = false, .*is empty.*give sh \[\]/);
});
