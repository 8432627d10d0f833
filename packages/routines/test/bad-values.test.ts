import { expect, test } from 'vitest';
import { learn, reads, writes } from './support/job.js';
import { js } from './support/shop.js';

const PRICES = 'sku,price,off,maker\nnails,12.5,0,Acme\nglue,3,0,Bolt\n';
const ROWS = js`const rows = (await tools.read_file({ path: 'prices.csv' })).trim().split('\n').slice(1).map((line) => line.split(','));
const row = rows.find(([sku]) => sku === input.sku);
`;

/** Teaches a job on the row of nails, and runs it on a row that is added later. */
async function withRow(line, { made, code, prices = PRICES }) {
  const job = await learn({
    files: { 'prices.csv': prices },
    made: [reads('prices.csv'), made],
    example: { sku: 'nails' },
    code: ROWS + code,
  });
  expect(job.text).toContain('Verified');
  job.put({ 'prices.csv': `${prices}${line}\n` });
  return { ...job, result: await job.again({ sku: 'tape' }) };
}
const booking = (amount, prices) => ({
  made: './book nails 12.50',
  code: `await $(sh\`./book \${input.sku} \${(${amount}).toFixed(2)}\`);`,
  prices,
});

test.each([
  'Number(row[1])',
  '+row[1]',
  'row[1] * 1',
  'Math.abs(row[1])',
  'row.map(Number)[1]',
  '(row.none?.join().length, Number(row[1]))',
  'Number(row[1]) - Number(row[2] || 0)',
  'Number(row[1].replace("€", ""))',
])('an empty cell is not booked as 0 by %s', async (amount) => {
  const { result, log } = await withRow('tape, ,0,Cole', booking(amount));
  expect(result).toMatchObject({
    hadEffects: false,
    reason: { code: 'bad_value', message: expect.stringMatching(/tape' '0\.00'.*row.* is empty/) },
  });
  expect(log()).toEqual([]);
});

test.each([
  ['a true 0', 'tape,0,0,Cole', 'Number(row[1])', '0.00'],
  ['a default inside Number()', 'tape,4,,Cole', 'Number(row[1]) - Number(row[2] || 0)', '4.00'],
  ['a default after Number()', 'tape,4,,Cole', 'Number(row[1]) - (Number(row[2]) || 0)', '4.00'],
  ['a check in the code', 'tape,4,,Cole', "row[2] === '' ? +row[1] : row[1] - row[2]", '4.00'],
  ['an empty cell that is not used', 'tape,4,0,', 'Number(row[1])', '4.00'],
  [
    "another row's empty price",
    'tape,4,0,Cole\nwire,,0,Cole',
    'rows.map((each) => ({ sku: each[0], price: Number(each[1]) })).find((each) => each.sku === input.sku).price',
    '4.00',
  ],
])('the job is done with %s', async (_, line, amount, booked) => {
  expect((await withRow(line, booking(amount))).log()).toEqual([`book|tape|${booked}`]);
});

test('a number that parseFloat would cut short is not booked', async () => {
  const { result, log } = await withRow('tape,1 200.50,0,Cole', booking('parseFloat(row[1])'));
  expect(result.reason?.message).toContain('row[1] is "1 200.50", of which only the start');
  expect(log()).toEqual([]);
});

test('a cell in quotes does not shift the cells after it', async () => {
  const { result, log, again } = await withRow(
    'tape,"1,200.50",0,Cole',
    booking("Number(row[1].slice(row[1].startsWith('\"')))"),
  );
  expect(result.reason?.message).toContain('has a cell in quotes, "1,200.50",');
  await again({ sku: 'glue' });
  expect(log()).toEqual(['book|glue|3.00']);
});

test('a stop at another header shows it', async () => {
  const { put, again } = await withRow('tape,4,0,Cole', booking('Number(row[1])'));
  put({ 'prices.csv': 'sku;price\r\ntape;4\r\n' });
  expect((await again({ sku: 'tape' })).reason?.message).toContain('in its first line: "sku;price"');
});

test('a cell in quotes is not passed on with them', async () => {
  const maker = (cell) => ({ made: './book Acme', code: `await $(sh\`./book \${${cell}}\`);` });
  expect((await withRow('tape,4,0,"Cole"', maker('row[3]'))).result.reason?.code).toBe('bad_value');
  expect((await withRow('tape,4,0,"Cole"', maker(`row[3].replaceAll('"', '')`))).log()).toEqual(['book|Cole']);
});

test("a table that is saved again with Windows' line ends is not summed to 0", async () => {
  const { again, put, log } = await learn({
    files: { 'sales.csv': 'sum,shop\n200,north\n350,north\n70,south\n' },
    made: ['cat sales.csv', './book 550'],
    example: { shop: 'north' },
    code: js`const rows = (await $('cat sales.csv')).split('\n').map((line) => line.split(','));
      await $(sh´./book #{rows.filter((row) => row[1] === input.shop).reduce((sum, row) => sum + Number(row[0]), 0)}´);`,
  });
  put({ 'sales.csv': 'sum,shop\r\n200,north\r\n70,south\r\n' });
  expect((await again({ shop: 'south' })).reason?.message).toContain("has Windows' line ends");
  expect(log()).toEqual([]);
});

test('lines that are only passed on keep their quotes and line ends', async () => {
  const { again, put, read } = await learn({
    files: { 'due.csv': 'Ada,x\nBob,y\n' },
    made: [reads('due.csv'), writes('due.csv', 'Bob,y\n')],
    example: { who: 'Ada' },
    code: js`const rows = (await tools.read_file({ path: 'due.csv' })).split('\n').map((line) => line.split(','));
      const content = rows.filter((row) => row[0] !== input.who).map((row) => row.join(',')).join('\n');
      await tools.write_file({ path: 'due.csv', overwrite: true, content });`,
  });
  put({ 'due.csv': 'Bob,y\r\nCy,"a, b"\r\n' });
  await again({ who: 'Bob' });
  expect(read('due.csv')).toBe('Cy,"a, b"\r\n');
});

test('a random value is no reason to stop beside an empty cell that is not used', async () => {
  const amount = 'rows.length < 3 ? +row[1] : rows.map((each) => +each[1]).length + Math.random() * 1e6';
  const { result } = await withRow('tape,,0,Cole', booking(amount));
  expect(result.reason).toBeUndefined();
});

test('a list may have no items', async () => {
  const { again, put, read } = await learn({
    files: { 'due.txt': 'milk\n' },
    made: ['cat due.txt', writes('due.md', '# Due\n- milk\n')],
    code: js`const list = (await $('cat due.txt')).split('\n').filter(Boolean).map((each) => '- ' + each + '\n').join('');
      await tools.write_file({ path: 'due.md', overwrite: true, content: ´# Due\n#{list}´ });`,
  });
  put({ 'due.txt': '' });
  await again();
  expect(read('due.md')).toBe('# Due\n');
});

test('a cell that was empty in the example may be empty again, and the others may not', async () => {
  const { log, put, again } = await withRow('tape,4,,Cole', booking('row[1] - row[2]', PRICES.replace(',0,', ',,')));
  put({ 'prices.csv': `${PRICES}wire,,1,Cole\n` });
  expect((await again({ sku: 'wire' })).reason.message).toContain('row[1] is empty');
  expect(log()).toEqual(['book|tape|4.00']);
});

test.each([
  js`´Dear #{row[3]},´`,
  "'Dear ' + row[3] + ','",
  "['Dear ', row[3], ','].join('')",
  "((text) => 'Dear ' + text.replaceAll('<', '') + ',')(row[3])",
  "'Dear ' + encodeURIComponent(row[3]) + ','",
  "JSON.stringify({ Dear: row[3] }).replace(/[{\"]/g, '').replace(':', ' ').replace('}', ',')",
  "'Dear NAME,'.replace('NAME', row[3].trim())",
])('an empty cell is not left as a gap by %s', async (text) => {
  const { result, read } = await withRow('tape,4,0,', {
    made: writes('nails.txt', 'Dear Acme,'),
    code: `await tools.write_file({ path: input.sku + '.txt', overwrite: true, content: ${text} });`,
  });
  expect([result.reason?.code, read('tape.txt')]).toEqual(['bad_value', '']);
});

test.each([
  js`const content = rows.map((each) => ´#{each[0]}:#{each[3]}\n´).join('');`,
  js`let content = ''; for (const [sku, , , maker] of rows) content += sku + ':' + maker + '\n';`,
  js`const content = rows.map(([sku, , , maker]) => [sku, maker].join(':')).join('\n') + '\n';`,
])('a listing shows an empty cell as empty: %s', async (listing) => {
  const { read } = await withRow('tape,4,0,', {
    made: writes('nails.txt', 'nails:Acme\nglue:Bolt\n'),
    code: `${listing} await tools.write_file({ path: input.sku + '.txt', overwrite: true, content });`,
  });
  expect(read('tape.txt')).toBe('nails:Acme\nglue:Bolt\ntape:\n');
});

test('a file that was emptied is still added to', async () => {
  const { again, put, read } = await learn({
    files: { 'seen.txt': 'Ada\n' },
    made: [reads('seen.txt'), writes('seen.txt', 'Ada\nBob\n')],
    example: { who: 'Bob' },
    code: js`const old = await tools.read_file({ path: 'seen.txt' });
      await tools.write_file({ path: 'seen.txt', overwrite: true, content: old + input.who + '\n' });`,
  });
  put({ 'seen.txt': '' });
  await again({ who: 'Cy' });
  expect(read('seen.txt')).toBe('Cy\n');
});

test.each([
  ['a sum', "./notify 'Due 15'", js`await $(sh´./notify #{'Due ' + (item.price + item.fee)}´);`],
  ['a text', "./notify 'Due 12 net'", js`await $(sh´./notify #{´Due #{item.price} net´}´);`],
  ['a decision', './notify cheap', `if (item.price < 20) await $('./notify cheap');`],
  ['an answer', undefined, 'return (item.price * 2).toFixed(2);'],
])('null is not taken for a value in %s', async (_, made, code) => {
  const { again, put, log } = await learn({
    files: { 'item.json': '{"price":12,"fee":3}' },
    made: [reads('item.json'), ...(made ? [made] : [])],
    code: `const item = JSON.parse(await tools.read_file({ path: 'item.json' })); ${code}`,
  });
  put({ 'item.json': '{"price":null,"fee":3}' });
  expect((await again()).reason?.message).toContain('item.price is null');
  expect(log()).toEqual([]);
});

test('rows that lack a value do not set a routine aside', async () => {
  const { again, log } = await withRow('tape,,0,Cole', booking('Number(row[1])'));
  for (const sku of ['tape', 'tape', 'tape', 'glue']) await again({ sku });
  expect(log()).toEqual(['book|glue|3.00']);
});
