import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { learn, reads } from './support/job.js';
import { js } from './support/shop.js';

const STYLES = {
  'one statement': (rows) => `INSERT INTO tx VALUES ${rows.join(', ')};`,
  'a statement a row': (rows) => `BEGIN; ${rows.map((row) => `INSERT INTO tx VALUES ${row};`).join(' ')} COMMIT;`,
};
const quoted = (text) => `'${text.replaceAll("'", "''")}'`;
const csvOf = (lines) => ['payee,amount,memo', ...lines, ''].join('\n');
const EXAMPLE = ['Baker,12.5,bread', 'Rent,-800,', 'Cole,31,tape'];

/** Teaches the import of a CSV file into SQLite. `quote` is the code's own way to write a text. */
async function importing(style, lines, quote = quoted) {
  const rowOf = (line, q) => {
    const [payee, amount, memo] = line.split(',');
    return `(${q(payee)}, ${Math.round(Number(amount) * 100)}, ${memo ? q(memo) : 'NULL'}, 'bank')`;
  };
  const create = 'sqlite3 books.db "CREATE TABLE IF NOT EXISTS tx (payee, cents, memo, source)"';
  const sql = STYLES[style](lines.map((line) => rowOf(line, quoted)));
  const job = await learn({
    files: { 'in.csv': csvOf(lines) },
    made: [create, reads('in.csv'), `sqlite3 books.db "${sql}"`],
    code: `await $('${create}');
      const lines = (await tools.read_file({ path: 'in.csv' })).trim().split('\\n').slice(1);
      const sql = (${STYLES[style]})(lines.map((line) => (${rowOf})(line, ${quote})));
      ${js`await $(sh´sqlite3 books.db #{sql}´);`}`,
  });
  expect(job.text).toContain('Verified');
  const query = (text) => execFileSync('sqlite3', ['books.db', text], { cwd: job.dir, encoding: 'utf8' });
  return async (others) => {
    query('DELETE FROM tx');
    job.put({ 'in.csv': csvOf(others) });
    const { reason } = await job.again();
    return { cause: reason?.message, rows: query('SELECT * FROM tx').split('\n').filter(Boolean) };
  };
}

test.each(Object.keys(STYLES).flatMap((style) => [1, 3].map((count) => [style, count])))(
  'an import by %s, taught on %i rows, writes any number',
  async (style, count) => {
    const run = await importing(style, EXAMPLE.slice(0, count));
    const row = fc.tuple(fc.constantFrom('Ada', "O'Neil", 'a); (b', '7'), fc.integer({ min: -999, max: 999 }));
    const property = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 30 }), async (rows) => {
      expect(await run(rows.map(([payee, amount]) => `${payee},${amount},note`))).toEqual({
        rows: rows.map(([payee, amount]) => `${payee}|${amount * 100}|note|bank`),
      });
    });
    await fc.assert(property, { seed: 21, numRuns: 6 });
  },
);

test('a row may have NULL only where one of the example had', async () => {
  const lines = ['Ada,1,', 'Bob,2,pen'];
  expect((await (await importing('one statement', EXAMPLE))(lines)).rows).toEqual([
    'Ada|100||bank',
    'Bob|200|pen|bank',
  ]);
  expect(await (await importing('one statement', [EXAMPLE[0], EXAMPLE[2]]))(lines)).toEqual({
    cause: expect.stringContaining('a value is missing'),
    rows: [],
  });
});

test('no row is written if one has no number', async () => {
  expect(await (await importing('one statement', EXAMPLE))(['Ada,1,a', 'Bob,n/a,b'])).toEqual({
    cause: expect.stringContaining('a value is missing'),
    rows: [],
  });
});

test('a cell that the code does not escape adds no statement', async () => {
  const run = await importing('a statement a row', EXAMPLE, (text) => `'${text}'`);
  expect(await run(['Ada,1,a', "x'); DROP TABLE tx; --,2,b"])).toEqual({
    cause: expect.stringContaining('was not approved'),
    rows: [],
  });
});

test('a number may have an exponent', async () => {
  const run = await importing('one statement', EXAMPLE);
  expect((await run(['Ada,1e21,a'])).rows).toEqual(['Ada|1.0e+23|a|bank']);
});

test("a column of dates takes only dates in the example's format", async () => {
  const run = await importing('one statement', ['2026-03-01,1,a', '2026-03-02,2,b']);
  for (const day of ['Total', '', '28/04/2026', '2026-02-30'])
    expect(await run(['2026-04-01,1,a', `${day},2,b`])).toEqual({
      cause: expect.stringContaining('no date'),
      rows: [],
    });
  expect((await run(['2028-02-29 10:00,1,a'])).rows).toHaveLength(1);
});

test.each([
  [['n.pdf'], '.sort()'],
  [['n.pdf', 'y.pdf'], '.sort()'],
  [['a.pdf', 'n.pdf', 'y.pdf'], '.sort()'],
  [['n.pdf', 'y.pdf'], '.reverse()'],
])('a command that was taught on %j, after %s, takes any number of files', async (names, order) => {
  const paths = names.map((name) => `inbox/${name}`);
  const words = (order === '.sort()' ? paths : paths.toReversed()).join(' ');
  const { text, again, put, log } = await learn({
    files: { 'list.txt': `${paths.join('\n')}\n` },
    made: [reads('list.txt'), `./book march ${words} && ./notify ${words} march`],
    example: { month: 'march' },
    code: `const files = (await tools.read_file({ path: 'list.txt' })).trim().split('\\n')${order};
      ${js`await $(sh´./book #{input.month} #{files} && ./notify #{files} #{input.month}´);`}`,
  });
  expect(text).toContain('Verified');
  for (const count of [1, 2, 5]) {
    put({ 'list.txt': Array.from({ length: count }, (_, at) => `inbox/f${at}.pdf\n`).join('') });
    expect((await again({ month: 'april' })).reason).toBeUndefined();
    expect(log().at(-1).split('|')).toHaveLength(count + 2);
  }
});
