import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openDialect } from '@terno/knowledge';
import fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, it } from 'vitest';
import { xlsx } from '../../internal/test/support/office-files.js';
import { useFolders } from './support/shop.js';

const folder = useFolders();
const NAMES = ['item', 'net weight', 'Größe', 'day, local', 'k', 'q2'];
const WORDS = ['Zoë', 'Köln', 'Acme, Inc', 'a;b', 'say "hi"', 'two\nlines', 'x|y', 'Bob', 'café crème', 'NA x', '=1+1'];
const LOCALES = ['en-US', 'en-GB', 'de-DE', 'fr-FR', 'de-CH', 'sv-SE', 'ja-JP', 'en-IN', 'pt-BR', 'nl-NL'];
const DAY_MS = 86_400_000;

const CELLS = {
  text: fc.constantFrom(...WORDS),
  integer: fc.oneof(fc.integer({ min: -99, max: 999 }), fc.integer({ min: -5000, max: 5000 }), fc.integer()),
  decimal: fc.tuple(fc.integer({ min: -9e6, max: 9e6 }), fc.constantFrom(10, 100, 1000)).map(([n, scale]) => n / scale),
  date: fc.integer({ min: 0, max: 25_000 }).map((days) => new Date(days * DAY_MS)),
};

const table = fc
  .tuple(fc.array(fc.constantFrom('text', 'integer', 'decimal', 'date'), { minLength: 1, maxLength: 5 }), fc.boolean())
  .chain(([others, sparse]) => {
    const rest = others.map((kind) => (sparse ? fc.option(CELLS[kind], { freq: 6 }) : CELLS[kind]));
    return fc.record({
      rows: fc.array(fc.tuple(CELLS.text, ...rest), { minLength: 2, maxLength: 12 }),
      locale: fc.constantFrom(...LOCALES),
      grouping: fc.boolean(),
      year: fc.constantFrom('numeric', 'numeric', '2-digit'),
      separator: fc.constantFrom(',', ';', '\t', '|'),
      quoteAll: fc.boolean(),
      lineEnd: fc.constantFrom('\n', '\r\n', '\r'),
      encoding: fc.constantFrom('utf-8', 'utf-8 with mark', 'utf-16le', 'utf-16be', 'windows-1252'),
      title: fc.boolean(),
      gap: fc.boolean(),
      footer: fc.boolean(),
      workbook: fc.constantFrom(false, false, false, true),
    });
  });

function save({ rows, locale, grouping, year, separator, quoteAll, lineEnd, encoding, title, gap, footer, workbook }) {
  const spell = (value) => {
    if (typeof value === 'number') return workbook ? value : value.toLocaleString(locale, { useGrouping: grouping });
    if (!(value instanceof Date)) return value;
    if (workbook) return [value.getTime() / DAY_MS + 25_569, 'd/m/yy'];
    return value.toLocaleDateString(locale, { timeZone: 'UTC', year, month: '2-digit', day: '2-digit' });
  };
  const [first, ...rest] = rows.map((row) => row.map(spell));
  const all = [
    ...(title ? [['Stock report'], []] : []),
    NAMES.slice(0, first.length),
    first,
    ...(gap ? [first.map(() => null)] : []),
    ...rest,
    ...(footer ? [[], ['Source: the warehouse']] : []),
  ];
  if (workbook) return xlsx({ Sheet1: all });
  const quote = (text) =>
    quoteAll || /["\n]/.test(text) || text.includes(separator) ? `"${text.replaceAll('"', '""')}"` : text;
  const text = all.map((row) => row.map((cell) => quote(cell ?? '')).join(separator) + lineEnd).join('');
  if (encoding !== 'windows-1252') return iconv.encode(text, encoding.split(' ')[0], { addBOM: encoding !== 'utf-8' });
  return iconv.encode(text.replaceAll('\u202f', '\u00a0').replaceAll('−', '-'), encoding);
}

const SEED = Number(process.env.TABLE_SEED ?? 16);
const TABLES = fc.sample(table, { seed: SEED, numRuns: 300 });

it.each([0, 50, 100, 150, 200, 250])(
  'reads each random table back the same, or calls a column ambiguous (from %i)',
  async (first) => {
    const tables = TABLES.slice(first, first + 50);
    const data = folder();
    for (const [at, each] of tables.entries())
      writeFileSync(join(data, `t${at}.${each.workbook ? 'xlsx' : 'csv'}`), save(each));
    const dialect = await openDialect(data);
    const wrong = [];
    let [columnCount, ambiguousCount] = [0, 0];
    for (const [at, each] of tables.entries()) {
      const result = await dialect
        .query(`FROM t${at}`, { maxRows: 100, timeoutMs: 60_000 })
        .catch((error) => ({ columns: [], rows: [], notes: [error.message] }));
      const names = NAMES.slice(0, each.rows[0].length);
      const ambiguous = names.map((name) => result.notes?.some((note) => note.includes(`"${name}" is ambiguous`)));
      const settled = (rows) => rows.map((row) => row.filter((_, index) => !ambiguous[index]));
      const expected = each.rows.map((row) =>
        row.map((value) => (value instanceof Date ? value.toISOString().slice(0, 10) : value)),
      );
      const [got, wanted] = [
        [result.columns, settled(result.rows)],
        [names, settled(expected)],
      ].map((side) => JSON.stringify(side));
      if (got !== wanted)
        wrong.push({
          got,
          wanted,
          notes: result.notes,
          file: each.workbook || JSON.stringify(save({ ...each, encoding: 'utf-8' }).toString()),
        });
      columnCount += names.length;
      ambiguousCount += ambiguous.filter(Boolean).length;
    }
    await dialect.close();
    expect(wrong).toEqual([]);
    // To call everything ambiguous would pass the test above.
    expect(ambiguousCount / columnCount).toBeLessThan(0.08);
  },
  120_000,
);
