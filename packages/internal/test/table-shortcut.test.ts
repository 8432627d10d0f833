import fc from 'fast-check';
import { expect, it } from 'vitest';
import { openCsv } from '../src/table/csv.js';
import { readTable } from '../src/table/read-table.js';

const USUAL = [
  '12',
  '3.25',
  '"1,5"',
  '1.500',
  '"1,234.50"',
  '2024-03-15',
  '3/4/2024',
  'true',
  'word',
  '"a, b"',
  '',
  'N/A',
  '+4930123456',
  '0012.50',
];
const ODD = [
  ...USUAL,
  '007',
  'e\u0301',
  '0.125',
  '1e5',
  '1E5',
  '-3',
  '+5',
  '+1500000',
  '01.5',
  '0001.5',
  '"01,5"',
  '12345678901234567890',
  '0.12345678901234567890',
  '2024-02-30',
  '2024-03-15 10:00',
  '13/4/2024',
  '4/13/2024',
  ' x',
  'x ',
  '"a\nb"',
  '"a""b"',
  'a"b',
  '"a"b',
  'a,b',
  '""',
  '\r',
  '\n',
  '"',
  '$5',
  '1234.567',
  '"12,34,567"',
];

async function read(text: string, pieceLength: number, withShortcut: boolean) {
  const bytes = Buffer.from(text);
  const source = await openCsv(
    't',
    async function* () {
      for (let at = 0; at < bytes.length; at += pieceLength) yield bytes.subarray(at, at + pieceLength);
    },
    { separator: ',' },
  );
  try {
    const { columns, rowCount, apart, last, uneven } = await readTable(
      withShortcut ? source : { ...source, rows: () => source.rows() },
    );
    return {
      columns: columns.map(({ type, missing, ambiguous, decomposed }) => ({ type, missing, ambiguous, decomposed })),
      rowCount,
      apart,
      last,
      uneven,
      irregular: source.shape().irregular,
    };
  } catch (error) {
    return error.message;
  }
}

it('gives the same table whether rows are passed over or parsed, however the file is cut into pieces', async () => {
  const row = fc.array(fc.constantFrom(...USUAL), { minLength: 3, maxLength: 3 });
  const odd = fc.array(fc.tuple(fc.nat(2), fc.constantFrom(...ODD)), { maxLength: 3 });
  const property = fc.asyncProperty(
    row,
    odd,
    fc.constantFrom('\n', '\r\n'),
    fc.integer({ min: 999, max: 9999 }),
    async (cells, changes, end, pieceLength) => {
      const line = (values: string[]) => `7,${values.join()}${end}`;
      const middle = changes.map(([at, cell]) => line(cells.with(at, cell)) + line(cells).repeat(150)).join('');
      const text = `id,a,b,c${end}${line(cells).repeat(5200)}${middle}${line(cells).repeat(3000)}`;
      expect(await read(text, pieceLength, true)).toEqual(await read(text, 1e6, false));
    },
  );
  await fc.assert(property, { seed: Number(process.env.TABLE_SEED ?? 16), numRuns: 80 });
}, 120_000);
