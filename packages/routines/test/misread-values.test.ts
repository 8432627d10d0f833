import { expect, test } from 'vitest';
import { learn, reads, writes } from './support/job.js';
import { js } from './support/shop.js';

/** Teaches a job on the `items` of a JSON file, and gives a function that runs it on other items. */
async function onItems(items, made, code) {
  const job = await learn({
    files: { 'items.json': JSON.stringify(items) },
    made: [reads('items.json'), made].flat(),
    code: `const items = JSON.parse(await tools.read_file({ path: 'items.json' })); ${code}`,
  });
  expect(job.text).toContain('Verified');
  return async (others) => {
    job.put({ 'items.json': JSON.stringify(others) });
    return { ...job, cause: (await job.again()).reason?.message };
  };
}

test.each([
  'const total = items.reduce((sum, item) => sum + item.fee, 0);',
  'const total = items.reduce((sum, item) => (item.fee) + (sum), 0);',
  'let total = 0; for (const { fee } of items) total += fee;',
  'const by = { all: 0 }; for (const item of items) by.all += item.fee; const total = by.all;',
])('a text among numbers is not glued to their sum: %s', async (sum) => {
  const run = await onItems([{ fee: 200 }, { fee: 350 }], './book 550', `${sum} await $(sh\`./book \${total}\`);`);
  expect((await run([{ fee: 5 }, { fee: '1200' }])).cause).toContain('mixes a number with the text "1200"');
  expect((await run([{ fee: 5 }, { fee: 1200 }])).log()).toEqual(['book|1205']);
});

test('a number is joined to a text, if it was in the example', async () => {
  const code = js`await $(sh´./book #{items[0].size + items[0].unit}´);`;
  const run = await onItems([{ size: 25, unit: 'kg' }], './book 25kg', code);
  expect((await run([{ size: 3, unit: 'lb' }])).log()).toEqual(['book|3lb']);
});

test('an item is not passed over because its number is a text', async () => {
  const code = js`for (const { sku, left } of items) if (left < 10) await $(sh´./book #{sku}´);`;
  const glue = { sku: 'glue', left: 50 };
  const run = await onItems([{ sku: 'nails', left: 4 }, glue], './book nails', code);
  expect((await run([glue, { sku: 'tape', left: '2,5' }])).cause).toContain('left < 10 mixes a number with the text');
  expect((await run([glue, { sku: 'wire', left: '2' }])).log()).toEqual(['book|wire']);
});

test.each([
  [js`await $(sh´./book #{sku}´)`, './book nails'],
  [js`await $(sh´./book #{sku} #{50 - left}´)`, './book nails 46'],
  [
    js`await tools.read_file({ path: 'items.json', limit: 50 - left }), await $(sh´./book #{sku}´)`,
    [{ name: 'read_file', input: { path: 'items.json', limit: 46 } }, './book nails'],
  ],
])('a run is not done if it passed over such an item after its last effect: %s', async (order, made) => {
  const code = `for (const { sku, left } of items) if (left < 10) ${order};`;
  const nails = { sku: 'nails', left: 4 };
  const run = await onItems([nails, { sku: 'glue', left: 50 }], made, code);
  const { cause, log } = await run([nails, { sku: 'tape', left: 'n/a' }]);
  expect([cause, log().length]).toEqual([expect.stringMatching(/^It may have left out a call.*"n\/a"/), 1]);
});

test('an answer that rests on such an item is withheld, also after an effect', async () => {
  const code = js`await $('./book all'); return items.reduce((sum, { fee }) => sum + fee, 0);`;
  const run = await onItems([{ fee: 200 }, { fee: 350 }], './book all', code);
  expect((await run([{ fee: 5 }, { fee: 'n/a' }])).cause).toMatch(/its answer would be wrong.*"n\/a"/);
});

const BOOK_DAY = js`await $(sh´./book #{new Date(items[0]).toDateString()}´);`;

test.each([BOOK_DAY, BOOK_DAY.replace('items[0]', 'Date.parse(items[0])')])(
  'the order of day and month is not guessed: %s',
  async (code) => {
    const run = await onItems(['2026-03-20T12:00'], "./book 'Fri Mar 20 2026'", code);
    expect((await run(['03/11/2026'])).cause).toContain('"03/11/2026", which may have its day or its month first');
    expect((await run(['2026/11/03'])).log()).toEqual(['book|Tue Nov 03 2026']);
  },
);

test('the month may come first, if it did in the example', async () => {
  const run = await onItems(['3/20/2026'], "./book 'Fri Mar 20 2026'", BOOK_DAY);
  await run(['11/3/2026']);
  const { cause, log } = await run([null]);
  expect([cause, log()]).toEqual([expect.stringContaining('is null'), ['book|Tue Nov 03 2026']]);
});

test.each([
  ['{ seats: parseInt(each) }', '42 seats', '[{"seats":42}]', 'seats'],
  ['{ day: new Date(each) }', '2026-03-20', '[{"day":"2026-03-20T00:00:00.000Z"}]', 'day'],
])('a cell that %s cannot read is not written as null', async (record, cell, content, key) => {
  const code = `const content = JSON.stringify(items.map((each) => (${record})));
    await tools.write_file({ path: 'out.json', overwrite: true, content });`;
  const { cause, read } = await (await onItems([cell], writes('out.json', content), code))(['tbc']);
  expect([cause, read('out.json')]).toEqual([expect.stringContaining(`has no valid value for "${key}"`), content]);
});

test('a day past the end of its month is not moved to the next', async () => {
  const run = await onItems(['2026-03-20T12:00'], "./book 'Fri Mar 20 2026'", BOOK_DAY);
  expect((await run(['2026-02-29T12:00'])).cause).toContain('"2026-02-29T12:00", which is past the end of its month');
  expect((await run(['2028-02-29T12:00'])).log()).toEqual(['book|Tue Feb 29 2028']);
});

test.each([
  [',', '1,200.00', js`'\n'`],
  [';', '1;2', js`/\r?\n/`],
])('a row with an unquoted "%s" stops a run only if its cells are used', async (mark, sum, lineEnd) => {
  const table = (...rows) => `${[['who', 'sum'], ...rows].map((row) => row.join(mark)).join('\n')}\n`;
  const { again, put, log } = await learn({
    files: { 'due.csv': table(['Ada', 200], ['Bob', 70], ['Ada', 350]) },
    made: [reads('due.csv'), './book 550'],
    example: { who: 'Ada' },
    code: js`const lines = (await tools.read_file({ path: 'due.csv' })).trim().split(END).slice(1);
      const rows = lines.map((line) => line.split('MARK')).filter(([who]) => who === input.who);
      await $(sh´./book #{rows.reduce((all, [, sum]) => all + Number(sum), 0)}´);`
      .replace('END', lineEnd)
      .replace('MARK', mark),
  });
  put({ 'due.csv': table(['Ada', sum], ['Bob', 70], ['Bob', 5, '']) });
  expect((await again({ who: 'Ada' })).reason?.message).toContain(`more cells than its header in the row "Ada${mark}1`);
  await again({ who: 'Bob' });
  expect(log()).toEqual(['book|75']);
});

test('a number with a second point, or a second number joined on, is not cut short', async () => {
  const code = js`await $(sh´./book #{parseFloat(items[0].replace(',', '.')) * 2}´);`;
  const run = await onItems(['212,5'], './book 425', code);
  for (const cell of ['1.200,50', '1.200.000', '10-12', '1:30', '1/2', '1.5k', '2 M'])
    expect((await run([cell])).cause, cell).toContain('of which only the start is read');
  expect((await run(['7,25 EUR'])).log()).toEqual(['book|14.5']);
});

test('a number is not cut short because the example had an empty one', async () => {
  const code = js`let [sum, all] = [0, 'fees'];
    for (const fee of items) { sum += parseFloat(fee) || 0; all = ´#{all}:#{fee}´; }
    await $(sh´./book #{sum} #{all}´);`;
  const run = await onItems(['200', '', '350'], './book 550 fees:200::350', code);
  expect((await run(['1,200', '', '5'])).cause).toContain('of which only the start is read');
  expect((await run(['1200', '', '5'])).log()).toEqual(['book|1205|fees:1200::5']);
});

test('parseInt does not drop the fraction of a text', async () => {
  const run = await onItems(['212'], './book 424', js`await $(sh´./book #{parseInt(items[0], 10) * 2}´);`);
  expect((await run(['2.5'])).cause).toContain('is "2.5", of which only the start is read');
  expect((await run(['12.00'])).log()).toEqual(['book|24']);
});

test.each([
  'day < LIMIT',
  'day.slice(0, 10) <= LIMIT',
  "day.startsWith('2026-03')",
  'day.slice(0, 7) === MONTH',
  '!(day.slice(0, 7) !== MONTH)',
])('a date in another format is not compared as text: %s', async (isDue) => {
  const code = `const LIMIT = '2026-04-01', MONTH = '2026-03';
    for (const { sku, day } of items) if (${isDue}) await $(sh\`./book \${sku}\`);`;
  const later = { sku: 'glue', day: '2026-05-09' };
  const run = await onItems([{ sku: 'nails', day: '2026-03-20' }, later], './book nails', code);
  for (const day of ['28/03/2026', '10.06.2026', '2026-3-28', '2026/03/28', '28-Mar-26'])
    expect((await run([later, { sku: 'tape', day }])).cause, day).toContain('dates in different formats');
  expect((await run([later, { sku: 'wire', day: '2026-03-28 09:00' }])).log()).toEqual(['book|wire']);
});

test.each([
  ['Number(item.due) > 100', '1,200', 'is "1,200", which is no number'],
  ['+item.due >= 100', '$1200', 'is "$1200", which is no number'],
  ['item.due * 2 > 100', 'n/a', 'is "n/a", which is no number'],
  ['parseFloat(item.due) > 100', '€120', 'is "€120", which is no number'],
  ['Number(item.due) > 100', '', 'item.due is empty'],
  ['Number(item.due) < 100 === false', '', 'item.due is empty'],
  ['item.due > 100', undefined, 'item.due > 100 has a value that is missing'],
  ['Number(item.due) > 100', undefined, '> 100 has a value that is missing'],
])('an item is not passed over because %s is false for %j', async (isDue, due, cause) => {
  const code = `for (const item of items) if (${isDue}) await $(sh\`./book \${item.sku}\`);`;
  const paid = { sku: 'glue', due: '5' };
  const run = await onItems([{ sku: 'nails', due: '400' }, paid], './book nails', code);
  expect((await run([paid, { sku: 'tape', due }])).cause).toContain(cause);
  expect((await run([paid, { sku: 'wire', due: '1200' }])).log()).toEqual(['book|wire']);
});

test.each([
  ['2026-03-20', 'next week'],
  ['3/20/2026', '25/3/2026'],
])('with %s in the example, an item dated %s is not passed over', async (day, unreadable) => {
  const code = js`for (const { sku, day } of items) if (new Date(day) < new Date('2026-04-01')) await $(sh´./book #{sku}´);`;
  const run = await onItems([{ sku: 'nails', day }], './book nails', code);
  expect((await run([{ sku: 'tape', day: unreadable }])).cause).toContain(`"${unreadable}", which is no date`);
  expect((await run([{ sku: 'wire', day }])).log()).toEqual(['book|wire']);
});

test.each([
  'item.parts?.length > 0',
  'item.due > 100 && item.sku !== "glue"',
  'item.due && item.due > 100',
  'Number(item.parts?.length) > 0',
  '!!(item.due > 100 && item.due < 900)',
])('a missing field stops nothing where the code expects it, or it makes no difference: %s', async (isDue) => {
  const code = `for (const item of items) if (${isDue}) await $(sh\`./book \${item.sku}\`);`;
  const due = { due: 400, parts: ['head'] };
  const run = await onItems([{ sku: 'nails', ...due }], './book nails', code);
  const { cause, log } = await run([{ sku: 'glue' }, { sku: 'wire', ...due }]);
  expect([cause, log()]).toEqual([undefined, ['book|wire']]);
});

test('an item may lack a compared field if one did in the example, but not hold other text', async () => {
  const code = js`for (const item of items) if (Number(item.due) > 100) await $(sh´./book #{item.sku}´);`;
  const run = await onItems([{ sku: 'nails', due: '400' }, { sku: 'glue' }], './book nails', code);
  expect((await run([{ sku: 'tape', due: '1,200' }])).cause).toContain('"1,200", which is no number');
  expect((await run([{ sku: 'tape' }, { sku: 'wire', due: '200' }])).log()).toEqual(['book|wire']);
});

test.each(['Number(fee) || 0', 'parseFloat(fee) || 0', '+fee || 0'])(
  'a default does not turn an amount into 0: %s',
  async (read) => {
    const code = `await $(sh\`./book \${items.reduce((sum, fee) => sum + (${read}), 0)}\`);`;
    const run = await onItems(['200', '350'], './book 550', code);
    for (const fee of ['$1,200.00', '€ 12', 'EUR 12', '(45.10)'])
      expect((await run(['5', fee])).cause, fee).toContain(`"${fee}", which is no number`);
    expect((await run(['5', 'n/a', ''])).log()).toEqual(['book|5']);
  },
);

test.each([js`await $(sh´./book #{total}´)`, js`await $(sh´./book #{total.toFixed(0)}´)`])(
  'a stop at NaN names the cell: %s',
  async (book) => {
    const code = `const total = items.reduce((sum, fee) => sum + Number(fee), 0); ${book};`;
    const run = await onItems(['200', '350'], './book 550', code);
    expect((await run(['5', 'tbc'])).cause).toContain('fee is "tbc", which is no number');
  },
);

test.each(["item.status === 'approved'", "!(item.status !== 'approved')", 'WANTED == item.status'])(
  'an item is not passed over for its case or a space: %s',
  async (isDue) => {
    const code = `const WANTED = 'approved'; for (const item of items) if (${isDue}) await $(sh\`./book \${item.sku}\`);`;
    const open = { sku: 'glue', status: 'open' };
    const run = await onItems([{ sku: 'nails', status: 'approved' }, open], './book nails', code);
    for (const status of ['Approved', 'approved '])
      expect((await run([open, { sku: 'tape', status }])).cause).toContain('differ only in case, spaces');
    const others = [
      { sku: 'tape', status: 'unapproved' },
      { sku: 'wire', status: 'approved' },
    ];
    expect((await run(others)).log()).toEqual(['book|wire']);
  },
);

test.each([
  ['const n = item.parts?.length; if (n > 0) ACT', { parts: [1] }, {}, false],
  [
    'const seen = {}; if (item.tag) seen[item.tag] = (seen[item.tag] || 0) + 1; if (seen[item.tag] > 0) ACT',
    { tag: 'a' },
    {},
    false,
  ],
  [
    "const n = Number(item.due); if ((Number.isNaN(n) ? Number(item.due.replace(',', '')) : n) < 2) ACT",
    { due: '1' },
    { due: '1,200.50' },
    false,
  ],
  ["if (item.name.toUpperCase() !== ['GLOBEX'][0]) ACT", { name: 'Acme' }, { name: 'globex' }, false],
  ["const wanted = 'Globex'; if (item.name !== wanted) ACT", { name: 'Acme' }, { name: 'globex' }, true],
])('code that has its own answer to an odd value is not stopped: %s', async (body, example, odd, acts) => {
  const code = `for (const item of items) { ${body.replace('ACT', js`await $(sh´./book #{item.sku}´);`)} }`;
  const run = await onItems([{ sku: 'nails', ...example }], './book nails', code);
  const { cause, log } = await run([
    { sku: 'tape', ...odd },
    { sku: 'wire', ...example },
  ]);
  expect([cause, log()]).toEqual([undefined, [...(acts ? ['book|tape'] : []), 'book|wire']]);
});

test('an empty cell still stops a run if the example had a blank line, a header and a text', async () => {
  const { again, put, log } = await learn({
    files: { 'stock.csv': 'sku,left\nnails,4\nglue,n/a\n' },
    made: [reads('stock.csv'), './book nails'],
    code: js`const rows = (await tools.read_file({ path: 'stock.csv' })).split('\n').map((line) => line.split(','));
      for (const row of rows.filter((each) => Number(each[1]) < 10)) await $(sh´./book #{row[0]}´);`,
  });
  put({ 'stock.csv': 'sku,left\ntape,\n' });
  expect([(await again()).reason?.message, log()]).toEqual([expect.stringContaining('each[1] is empty'), []]);
});

test('a file is not passed over for the case of its extension', async () => {
  const code = js`for (const name of items) if (name.endsWith('.pdf')) await $(sh´./book #{name}´);`;
  const run = await onItems(['march.pdf', 'notes.txt'], './book march.pdf', code);
  expect((await run(['SCAN.PDF'])).cause).toContain('passes over "SCAN.PDF" for its case');
  expect((await run(['a.txt', 'april.pdf'])).log()).toEqual(['book|april.pdf']);
});

test("the code's own reason for giving up is not believed if it rests on a misread value", async () => {
  const code = js`const due = items.filter(({ sum }) => Number(sum) > 0);
    if (due.length === 0) throw new Error('Nothing is due.');
    await $(sh´./book #{due[0].sku}´);`;
  const run = await onItems([{ sku: 'nails', sum: '570' }], './book nails', code);
  expect((await run([{ sku: 'tape', sum: '5,700' }])).cause).toContain('sum is "5,700", which is no number');
  expect((await run([{ sku: 'tape', sum: '0' }])).cause).toBe('Nothing is due.');
});

test('a run stops if its values cannot be checked within the limits', async () => {
  // With an empty cell, only the strict run never leaves this loop.
  const code = js`let left = Number(items[0]); while (left !== 0) left--; await $('./book all');`;
  const job = await (await onItems(['2'], './book all', code))(['3']);
  job.put({ 'items.json': '[""]' });
  const { reason } = await job.run('job', {}, { limits: { timeMs: 300 } });
  expect([reason?.message, job.log()]).toEqual([expect.stringContaining('Checking its values took'), ['book|all']]);
});

test('an answer does not say NaN', async () => {
  const code = js`await $('./book all'); return ´#{items.reduce((sum, each) => sum + Number(each), 0)} hours´;`;
  const run = await onItems(['2', '3'], './book all', code);
  expect((await run(['2', '1:30'])).cause).toContain('"1:30", which is no number');
});

test.each([
  'const paid = {}; for (const id of items.paid) paid[id] = (paid[id] ?? 0) + 1; const isOpen = (id) => !paid[id];',
  'const paid = new Map(items.paid.map((id) => [id, 1])); const isOpen = (id) => !paid.get(id);',
  'const paid = new Set(items.paid); const isOpen = (id) => !paid.has(id);',
])('a look-up does not miss a key for its case or a space: %s', async (index) => {
  const code = `${index} for (const id of items.due) if (isOpen(id)) await $(sh\`./book \${id}\`);`;
  const run = await onItems({ due: ['INV-A', 'INV-B'], paid: ['INV-B'] }, './book INV-A', code);
  expect((await run({ due: ['INV-C'], paid: ['inv-c '] })).cause).toContain('"inv-c " and "INV-C", which differ only');
  expect((await run({ due: ['INV-C', 'INV-D'], paid: ['INV-C', 'INV-X'] })).log()).toEqual(['book|INV-D']);
});
