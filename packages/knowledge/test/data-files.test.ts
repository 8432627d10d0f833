import { appendFileSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { Agent } from '@terno/core';
import { deepResearch, knowledge, openKnowledge } from '@terno/knowledge';
import { scriptedModel } from '@terno/testing';
import iconv from 'iconv-lite';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { xlsx } from '../../internal/test/support/office-files.js';
import { useFolders } from './support/shop.js';

const folder = useFolders();

/** Opens the one file, or the folder of several. */
async function open(files: Record<string, string | Buffer>, options = '') {
  const data = folder();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(data, name), content);
  const [first = '', second] = Object.keys(files);
  const path = second ? data : join(data, first);
  const notices: string[] = [];
  const onNotice = (notice: string) => void notices.push(notice);
  const kb = await openKnowledge({ databaseUrl: path + options, dir: folder(), maskPersonalData: false, onNotice });
  onTestFinished(() => kb.close());
  return { kb, path, notices: notices.join('\n'), rows: async (sql = 'FROM t') => (await kb.query(sql)).rows };
}

const csv = (content: string | Buffer, options?: string) => open({ 't.csv': content }, options);
const lines = (count: number, line: (index: number) => string) =>
  Array.from({ length: count }, (_, at) => `${line(at + 1)}\n`).join('');

describe('a CSV file', () => {
  it.each<[string, string | Buffer, unknown[][]]>([
    ['a decimal comma, which settles 1.500 too', 'a;b\n1234,50;1.500\n', [[1234.5, 1500]]],
    [
      'thousands, signs and a currency',
      'a,b,c\n"1,234.5",(20.25),"$1,000"\n−3,7-,-$2.50\n',
      [
        [1234.5, -20.25, 1000],
        [-3, -7, -2.5],
      ],
    ],
    ['a day over 12, which settles another column too', 'a,b\n15/03/2026,04/03/2026\n', [['2026-03-15', '2026-03-04']]],
    [
      'times of day',
      'a,b\n1/31/2026 2:05 PM,31 Jan 2026\n2/1/2026,1 FEB 2026\n',
      [
        ['2026-01-31 14:05:00', '2026-01-31'],
        ['2026-02-01 00:00:00', '2026-02-01'],
      ],
    ],
    [
      'versions',
      'version,n\n1.1,1\n1.10,2\n',
      [
        ['1.1', 1],
        ['1.10', 2],
      ],
    ],
    [
      'codes and long ids',
      'zip,id\n01234,12345678901234567890\n12345,1\n',
      [
        ['01234', '12345678901234567890'],
        ['12345', '1'],
      ],
    ],
    ['more digits than a double holds', 'a,b\nx,12345678901234567.89\n', [['x', '12345678901234567.89']]],
    [
      'N/A among numbers, and NA among countries',
      'c,n\nNA,1\nDE,N/A\nFR,2\n',
      [
        ['NA', 1],
        ['DE', null],
        ['FR', 2],
      ],
    ],
    ['accents stored apart from their letters', 'a,n\nZoe\u0308,1\n', [['Zoë', 1]]],
    ['doubles printed to 17 digits', 'a,n\nx,98765.429999999993\n', [['x', 98765.43]]],
    [
      'a sparse last row below an empty one',
      'a,n\nx,1\n,\ny,\n',
      [
        ['x', 1],
        ['y', null],
      ],
    ],
    ['Windows-1252', iconv.encode('a,n\n€5 “net”,1\n', 'windows-1252'), [['€5 “net”', 1]]],
    ['UTF-16', Buffer.from('\ufeffa\tn\nZoë\t1\n', 'utf16le'), [['Zoë', 1]]],
    ['Shift-JIS', iconv.encode('名前,年齢\n山田太郎,30\n', 'cp932'), [['山田太郎', 30]]],
    [
      'mixed line ends',
      'a,n\r\nx,1\ny,2\rz,3',
      [
        ['x', 1],
        ['y', 2],
        ['z', 3],
      ],
    ],
    [
      'stray and escaped quotes',
      'a,n\n5" nail,1\n"Big" Bob,2\n"say \\"hi\\"",3\n',
      [
        ['5" nail', 1],
        ['"Big" Bob', 2],
        ['say "hi"', 3],
      ],
    ],
    ['amounts padded with zeros', 'a;b\n000012,50;000001,00-\n', [[12.5, -1]]],
    ['plus signs beside a minus', 'n\n+1500000\n-20\n', [[1500000], [-20]]],
    ['no header, and a pipe in each row', '1,a|b\n', [[1, 'a|b']]],
    ['one column that holds commas', 'n\n1,5\n2,25\n', [[1.5], [2.25]]],
    [
      'no header',
      'x,1\ny,5\n',
      [
        ['x', 1],
        ['y', 5],
      ],
    ],
    [
      'a firm called Total',
      'firm,n\nBP,5\nTotal,7\nShell,2\n',
      [
        ['BP', 5],
        ['Total', 7],
        ['Shell', 2],
      ],
    ],
  ])('with %s is read', async (_, content, rows) => {
    expect(await (await csv(content)).rows()).toEqual(rows);
  });

  it.each([
    ['a title', 'Sales, 2026\n\nshop,n\nA,1\nB,2\n', 'line 1 (title)'],
    ['export details', 'Report,Sales\nDate,2026-01-31\n\nshop,n\nA,1\nB,2\n', 'lines 1, 2 (title)'],
    ['units', 'shop,n\n,kg\nA,1\nB,2\n', 'line 2 (units)'],
    ['a totals row', 'shop,n\nA,1\nB,2\nTotal,3\n', 'line 4 (total)'],
    ['subtotals', 'shop,n\nA,1\nSubtotal,1\nB,2\nSubtotal,2\nGrand total,3\n', 'lines 3, 5, 6 (total)'],
    ['a German pivot total', 'shop,n\nA,1\nB,2\nGesamtergebnis,3\n', 'line 4 (total)'],
    ['a total of formulas', 'shop,n\nA,1\nB,2\nTotal,=SUM(B2:B3)\n', 'line 4 (total)'],
    ['a footer', 'shop,n\nA,1\nB,2\nGenerated by Acme Reports\n', 'line 4 (note)'],
    ['a footer with a comma', 'shop,n\nA,1\nB,2\n\nPrinted on Jan 5, 2026\n', 'line 5 (note)'],
    ['a drawn line', 'shop,n\n----,--\nA,1\nB,2\n', 'line 2 (note)'],
    ['a repeated header', 'shop,n\nA,1\nshop,n\nB,2\n', 'line 3 (repeated header)'],
  ])('has %s set apart, and says so', async (_, content, note) => {
    const { rows, notices } = await csv(content);
    expect(await rows('SELECT count(shop), sum(n)::INT FROM t')).toEqual([[2, 3]]);
    expect(notices).toContain(note);
  });

  it.each([
    ['a named total', 'Total 2026,60000\n', 1],
    ['a total with no name', ',60000\n', 1],
    ['a total with an unknown name', 'Company,60000\n', 1],
    ['named subtotals', `North Total,60000\n${lines(20_000, () => 'B,3')}South Total,60000\nGrand Total,120000\n`, 2],
    ['subtotals', `Subtotal,60000\n${lines(20_000, () => 'B,3')}Subtotal,60000\n`, 2],
  ])('of many rows has %s set apart', async (_, end, parts) => {
    const { rows } = await csv(`shop,n\n${lines(20_000, () => 'A,3')}${end}`);
    expect(await rows('SELECT sum(n)::INT FROM t')).toEqual([[60_000 * parts]]);
  });

  it.each([
    ['a name like a total, beside an id that adds up', 'id,firm,n\n1,BP,10\n2,Eni,25\n3,Total Energies,70\n'],
    ['a word like a note, beside an empty cell', 'tag,n,note\n#a,1,x\n#b,5,y\n#c,3,\n'],
    ['a number that is repeated after zeros', 'shop,n\nA,0\nB,25\nC,25\n'],
    ['no header, and numbers in steps throughout', '1,2,3\n4,5,6\n7,8,9\n'],
    ['a first row of unknowns', 'name,a,b\nAl,tbd,tbd\nBo,1,5\nCy,2,9\n'],
    ['an index and one column of text', ',name\nx,Bob\ny,Al\nz,Cy\n'],
    ['an index and numbered columns', ',0,1\n0,1.5,2\n1,2.5,3\n2,3.5,4\n'],
  ])('with %s has just its rows', async (_, content) => {
    expect(await (await csv(content)).rows()).toHaveLength(3);
  });

  it.each([
    ['one column, over three rows', 'shop,n\nA,10\nB,20\nC,7\nCompany,37\n', 3],
    ['two columns, over two rows', 'shop,n,m\nA,10,1.5\nB,27,2\nKonzern,37,3.5\n', 2],
  ])('sets apart a last row that adds up in %s', async (_, content, count) => {
    const { rows, notices } = await csv(content);
    expect(await rows('SELECT count(*), sum(n)::INT FROM t')).toEqual([[count, 37]]);
    expect(notices).toMatch(/\(total\).*rows=all/);
  });

  it.each([
    ['a comment with commas', '# made by x, y\nshop,n\nA,1\nB,2\n', ['shop', 'n']],
    ['comments that fit the columns', '# tool,v2\n# shop,count\nshop,n\nA,1\nB,2\n', ['shop', 'n']],
    ['a header that starts with #', '#,n\n1,5\n2,9\n', ['#', 'n']],
    ['sizes', 'model,36,38,40\nA,1,0,4\nB,2,7,1\n', ['model', '36', '38', '40']],
    ['two full rows', 'Shop,Net,Units\nname,price,sold\nA,1,5\nB,2,9\n', ['Shop name', 'Net price', 'Units sold']],
    ['groups above distinct names', 'Shop,Figures,\nshop,n,m\nA,1,5\nB,2,9\n', ['shop', 'n', 'm']],
    ['years below a group', 'shop,Sales,\n,2024,2025\nA,1,5\nB,2,9\n', ['shop', 'Sales 2024', 'Sales 2025']],
    ['three rows by pandas', ',n,n\n,sum,mean\nshop,,\nA,1,5\nB,2,9\n', ['shop', 'n sum', 'n mean']],
    ['row names by R', '"shop" "n"\n"1" "A b" 5\n"2" "B" NA\n', ['column0', 'shop', 'n']],
    ['row names by R, with tabs', 'a\tb\ng1\t1\t5\ng2\t2\t9\n', ['column0', 'a', 'b']],
  ])('has its header found, with %s', async (_, content, columns) => {
    const result = await (await csv(content)).kb.query('FROM t');
    expect([result.columns, result.rows.length]).toEqual([columns, 2]);
  });

  it('says when two separators fit', async () => {
    expect((await csv('x,a|b\ny,c|d\n')).notices).toMatch(/separator is ambiguous.*\?separator=comma/);
  });

  it('is scanned from a copy when it is long and untidy, which goes when it is closed', async () => {
    const temporary = folder();
    vi.stubEnv('TMPDIR', temporary);
    onTestFinished(() => void vi.unstubAllEnvs());
    const data = lines(130_000, (n) => (n % 50_000 === 0 ? `${n}; 🙂🙂 ;2\n;;;` : `${n};🙂🙂;2;x`));
    const { kb, rows } = await csv(
      iconv.encode(`\ufeffSales\n\nid;face;n;note\n${data};Everything;260000;\n`, 'utf-16be'),
    );
    expect(await rows('SELECT face, count(*), count(note), sum(n)::INT FROM t GROUP BY 1')).toEqual([
      ['🙂🙂', 130_000, 129_998, 260_000],
    ]);
    expect(readdirSync(temporary)).toHaveLength(1);
    await kb.close();
    expect(readdirSync(temporary)).toEqual([]);
  });

  it('reads numbers in an accounting format', async () => {
    const { rows } = await csv('a,n\nw," $1,234.50 "\nx, $20.00 \ny, $-   \nz," $(1,005.00)"\n');
    expect(await rows('SELECT n FROM t')).toEqual([[1234.5], [20], [null], [-1005]]);
  });

  it('takes years for a header', async () => {
    const { rows } = await csv('region,2024,2025\nNorth,10,20\nSouth,30,40\n');
    expect(await rows('SELECT sum("2025")::INT FROM t')).toEqual([[60]]);
  });

  it.each([
    ['an unquoted comma', `id,name\n${lines(999, (n) => `${n},x`)}1000,Acme, Inc\n`, 'line 1001 has 3 cells'],
    ['an unquoted comma before an empty cell', 'id,name,note\n1,x,y\n2,Acme, Inc,\n', 'line 3 has 4 cells'],
    ['an unclosed quote', 'id,name\n1,"Ann\n2,Bob\n3,"Cy"\n', 'line 2 opens a quote'],
    ['an unquoted line break', 'a,b,c\nx,y,z\nx,one\ntwo,z\n', 'line 4 has 2 cells'],
    ['nothing in it', '', 't.csv: it is empty'],
  ])('with %s is refused, with the place', async (_, content, message) => {
    await expect(csv(content)).rejects.toThrow(message);
  });

  it('keeps codes with an E as text, and reads exponents as programs write them', async () => {
    const { rows } = await csv('seat,n\n1E1,1.5E3\n12E3,1E+2\n');
    expect(await rows('SELECT seat, n FROM t')).toEqual([
      ['1E1', 1500],
      ['12E3', 100],
    ]);
  });

  it('is typed from all of its rows', async () => {
    const { rows } = await csv(`n,code\n${lines(30_000, (n) => (n === 25_000 ? '0.5,007' : '1,7'))}`);
    expect(await rows("SELECT count(*), sum(n), count(*) FILTER (code = '007') FROM t")).toEqual([
      [30_000, 29_999.5, 1],
    ]);
  });

  it.each([
    ['d,n\n1/1/2026,1\n12/1/2026,2\n', 'dates=mdy', '12/1/2026', '2026-12-01'],
    ['d,n\n04/03/26,1\n15/03/26,2\n', 'dates=dmy', '15/03/26', '2026-03-15'],
    ['d;n\n2.250;1\n1.500;2\n', 'decimal=comma', '1.500', 1500],
    ['d,n\n+2500000,1\n+1500000,2\n', 'numbers=d', '+1500000', 1500000],
    ['d,n\n2E3,1\n1E1,2\n', 'numbers=d', '1E1', 10],
    ['d,n\n1.1,1\n1.10,2\n', 'decimal=point', '1.10', 1.1],
  ])('leaves %j as text until an option settles it', async (content, option, text, value) => {
    const unsettled = await csv(content);
    expect(unsettled.notices).toMatch(new RegExp(`"d" is ambiguous.*\\?${option}`));
    expect(await unsettled.rows('SELECT d FROM t WHERE n = 2')).toEqual([[text]]);
    expect(await (await csv(content, `?${option}`)).rows('SELECT d FROM t WHERE n = 2')).toEqual([[value]]);
  });

  it('takes its encoding, header and rows from options', async () => {
    const { rows } = await csv(
      iconv.encode('x;1\nŁódź;2\nTotal;2\n', 'windows-1250'),
      '?encoding=windows-1250&header=1&rows=all',
    );
    expect(await rows()).toEqual([
      ['Łódź', 2],
      ['Total', 2],
    ]);
  });

  it('refuses an unknown option', async () => {
    await expect(csv('a\n1\n', '?date=dmy')).rejects.toThrow('no table option date');
  });

  it('tells the model of an ambiguous column, with results and with errors', async () => {
    const { kb } = await csv('d,n\n1/1/2026,1\n12/1/2026,2\n');
    const calls = ['SELECT max(d) FROM t', 'SELECT month(d) FROM t'].map((sql) => ({
      name: 'run_sql',
      input: { sql },
    }));
    await using agent = new Agent({ llm: scriptedModel([{ calls }, 'ok']), plugins: [knowledge({ kb })] });
    const results = (await agent.run('When?')).trace.filter(({ role }) => role === 'tool');
    expect(JSON.stringify(results).match(/is ambiguous/g)).toHaveLength(2);
  });

  it('puts how it was read among the warnings of research', async () => {
    const { path } = await csv('shop,n\nA,1\nB,2\nTotal,3\n');
    expect((await deepResearch({ databaseUrl: path, dir: folder() })).warnings.join()).toContain('line 4 (total)');
  });

  it('is typed again when it changes', async () => {
    const { path, rows } = await csv('a,n\nx,1\n');
    await rows();
    appendFileSync(path, 'y,0.5\n');
    expect(await rows('SELECT sum(n) FROM t')).toEqual([[1.5]]);
  });

  it('may be gzipped', async () => {
    expect(await (await open({ 't.csv.gz': gzipSync('a;n\nx;1,5\n') })).rows()).toEqual([['x', 1.5]]);
  });
});

it('leaves a bad file out of a folder, and says why when it is asked for', async () => {
  const { rows, notices } = await open({ 't.csv': 'a,n\nx,1\n', 'bad.csv': 'a,n\nx,1\ny,2,3\n', '~$lock.xlsx': 'x' });
  expect(await rows()).toEqual([['x', 1]]);
  expect(notices).toMatch(/^bad: It is left out.*line 3[^\n]*$/);
  await expect(rows('FROM bad')).rejects.toThrow('line 3 has 3 cells');
});

describe('a workbook', () => {
  it('has a table for each sheet, with the values that it stores', async () => {
    const orders = [
      ['Orders of 2021'],
      [],
      ['day', 'at', 'zip', 'net', 'share'],
      [
        [42735, 'dd/mm/yyyy'],
        [0.375, 'h:mm'],
        [1234, '00000'],
        [1.125, '0.0'],
        [0.5, '0%'],
      ],
      [
        [42736, 'dd/mm/yyyy'],
        [0.5868055555555556, 'h:mm'],
        [12345, '00000'],
        2.375,
        { xml: '<c t="e"><v>#DIV/0!</v></c>' },
      ],
      ['Total', null, null, 3.5],
    ];
    const book = xlsx(
      { Orders: orders, Chart: { chart: true }, Old: { rows: [['n'], [1]], hidden: true } },
      { date1904: true },
    );
    const { kb, rows, notices } = await open({ 'book.xlsx': book });
    expect((await kb.tables()).map(({ table }) => table)).toEqual(['Old', 'Orders']);
    expect(await rows('FROM Orders')).toEqual([
      ['2021-01-01', '09:00:00', '01234', 1.125, 0.5],
      ['2021-01-02', '14:05:00', '12345', 2.375, null],
    ]);
    expect(notices).toMatch(/row 6 \(total\).*#DIV\/0!.*Old: This sheet is hidden/s);
  });

  it('reads numbers typed as text by their own decimal mark, beside those that it stores', async () => {
    const book = xlsx({
      t: [
        ['a', 'b'],
        ['1.234,5', 3],
        [1.125, '1.500'],
      ],
    });
    expect(await (await open({ 'book.xlsx': book })).rows()).toEqual([
      [1234.5, 3],
      [1.125, 1500],
    ]);
  });

  it('gives merged text to each of its rows', async () => {
    const rows = [
      ['region', 'n'],
      ['North', 1],
      [null, 2],
    ];
    const book = xlsx({ t: { rows, after: '<mergeCells><mergeCell ref="A2:A3"/></mergeCells>' } });
    expect(await (await open({ 'book.xlsx': book })).rows()).toEqual([
      ['North', 1],
      ['North', 2],
    ]);
  });
});
