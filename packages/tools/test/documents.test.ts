import { describe, expect, it } from 'vitest';
import { docx, xlsx, zip } from '../../internal/test/support/office-files.js';
import { attach } from './attach.js';
import { pdfOf, pdfWith, workbench } from './workbench.js';

async function read(path: string, content: Buffer | string) {
  return (await workbench({ [path]: content })).text('read_file', { path });
}

describe.each([
  ['attached', async (path: string, content: Buffer) => (await attach({ [path]: content })).text],
  ['read by read_file', read],
])('a file that is %s', (_, show) => {
  it.each([
    [[42735, 'd/m/yy'], '2021-01-01'],
    [[42735.5868055555, 'yyyy-mm-dd hh:mm:ss'], '2021-01-01 14:05:00'],
    [[0.375, 'h:mm'], '9:00'],
    [[0.5868055555555556, 'h:mm:ss'], '14:05:00'],
    [[10.625, '[h]:mm'], '255:00'],
    [[1234, '00000'], '01234'],
    [[0.125, '0.0%'], '12.5%'],
    [[-5.25, '0.00;[Red]0.00'], '5.25 (-5.25)'],
    [[2000000, '#,##0,'], '2,000 (2000000)'],
    [[1234.567, '#,##0.00'], '1,234.57 (1234.567)'],
    [[1500, '#,##0 [$€-407]'], '1,500 €'],
    [0.30000000000000004, '0.3'],
    [{ xml: '<c t="e"><v>#DIV/0!</v></c>' }, '#DIV/0!'],
    [{ xml: '<c><f>1+1</f></c>' }, '=1+1'],
  ])('shows the cell %j of a 1904 workbook as %s', async (cell, text) => {
    expect(
      await show(
        'a.xlsx',
        xlsx(
          {
            S: [
              ['k', 'v'],
              ['x', cell],
            ],
          },
          { date1904: true },
        ),
      ),
    ).toContain(`["x","${text}"]`);
  });

  it('has its hidden sheets and rows and its chart sheets marked', async () => {
    const rows = '<row><c><v>1</v></c></row><row hidden="1"><c><v>2</v></c></row>';
    const text = await show('a.xlsx', xlsx({ Plot: { chart: true }, Old: { rows, hidden: true } }));
    expect(text).toMatch(/Sheet: Plot.*a chart, which is left out.*Sheet: Old \(hidden\).*Rows hidden.*: 2\./s);
  });

  it('takes room only for the cells in use', async () => {
    const rows = '<row r="1"><c r="A1"><v>1</v></c></row><row r="20000"><c r="XFD20000"><v>77</v></c></row>';
    expect(await show('a.xlsx', xlsx({ S: { rows } }))).toContain('["","77"]');
  });

  const run = (text: string, style = '') => `<w:r><w:rPr>${style}</w:rPr><w:t>${text}</w:t></w:r>`;
  const cell = (text: string, style = '') => `<w:tc><w:tcPr>${style}</w:tcPr><w:p>${run(text)}</w:p></w:tc>`;
  const table = `<w:tbl><w:tr>${cell('a')}${cell('b')}${cell('c')}</w:tr><w:tr>${cell('Both', '<w:gridSpan w:val="2"/>')}${cell('9')}</w:tr></w:tbl>`;

  it('keeps values in their columns past a merged cell', async () => {
    expect(await show('a.docx', docx(table))).toContain('| Both | [merged with left] | 9 |');
  });

  it('numbers clauses on past a table', async () => {
    const clause = (text: string, level = 0) =>
      `<w:p><w:pPr><w:numPr><w:ilvl w:val="${level}"/><w:numId w:val="1"/></w:numPr></w:pPr>${run(text)}</w:p>`;
    const level = (at: number, format: string, text: string) =>
      `<w:lvl w:ilvl="${at}"><w:start w:val="1"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 'decimal', '%1.')}${level(1, 'lowerRoman', '%1(%2)')}</w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>`;
    const body = clause('Rent') + clause('Term') + clause('Notice', 1) + table + clause('Law') + clause('Court', 1);
    expect(await show('a.docx', docx(body, { numbering }))).toMatch(
      /1\. Rent.*2\. Term.*2\(i\) Notice.*3\. Law.*3\(i\) Court/s,
    );
  });

  it.each([
    [
      '<m:oMath><m:f><m:num><m:r><m:t>a+b</m:t></m:r></m:num><m:den><m:r><m:t>2</m:t></m:r></m:den></m:f></m:oMath>',
      '[equation: (a+b)/2]',
    ],
    [`${run('Pay')}<w:r><w:commentReference w:id="4"/></w:r>`, 'Pay[comment by Ann: Too high]'],
    [
      run('30 ', '<w:strike/>') + run('days', '<w:strike/>') + run('!', '<w:strike w:val="0"/>'),
      '[struck out: 30 days]!',
    ],
    [`<w:del><w:r><w:delText>5</w:delText></w:r></w:del><w:ins>${run('6')}</w:ins>`, '[deleted: 5][inserted: 6]'],
    [run('10') + run('6', '<w:vertAlign w:val="superscript"/>'), '10^6'],
    ['<w:r><w:drawing><w:docPr descr="Floor plan"/></w:drawing></w:r>', '[a picture, left out: Floor plan]'],
  ])('shows or marks what is not plain text in a document (%#)', async (xml, text) => {
    const comments = `<w:comment w:id="4" w:author="Ann"><w:p>${run('Too high')}</w:p></w:comment>`;
    expect(await show('a.docx', docx(`<w:p>${xml}</w:p>`, { comments }))).toContain(text);
  });

  it("shows a PDF form's values beside their labels", async () => {
    const form = pdfOf('BT /F1 12 Tf 20 150 Td (Name:) Tj 0 -50 Td (Agreed:) Tj ET', {
      annotations: [
        '/Subtype/Widget/FT/Tx/T(f1)/V(Ada Byron)/Rect[80 145 200 165]',
        '/Subtype/Widget/FT/Btn/T(f2)/V/Yes/AS/Yes/Rect[80 95 95 110]',
      ],
    });
    expect(await show('a.pdf', form)).toMatch(/Name: \[field f1: Ada Byron\]\nAgreed: \[field f2: ☒\]/);
  });

  it('reads Japanese in a PDF whose font names a character map', async () => {
    const font =
      '/Subtype/Type0/BaseFont/HeiseiMin-W3/Encoding/90ms-RKSJ-H/DescendantFonts[<</Type/Font/Subtype/CIDFontType0/BaseFont/HeiseiMin-W3/CIDSystemInfo<</Registry(Adobe)/Ordering(Japan1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/HeiseiMin-W3/Flags 6>>>>]';
    expect(await show('a.pdf', pdfOf('BT /F1 12 Tf 20 100 Td <93FA967B8CEA> Tj ET', { font }))).toContain('日本語');
  });

  it('reads a PDF that a log line stands before', async () => {
    expect(await show('report', Buffer.concat([Buffer.from('INFO rendering\n'), pdfWith(['Hello'])]))).toMatch(
      /age 1.*\nHello/,
    );
  });

  it('takes text that mentions %PDF- for text', async () => {
    expect(await show('notes.md', Buffer.from('A file starts with\n%PDF-1.4\nand so on.'))).toContain('and so on.');
  });
});

describe('a workbook that misstates its size', () => {
  const claiming = (size: number) => {
    const bytes = zip({ 'xl/workbook.xml': `<workbook>${' '.repeat(100_000)}</workbook>` });
    bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
    return bytes;
  };

  it('is refused unread when it claims to be past the limit', async () => {
    await expect(read('a.xlsx', claiming(2 ** 31))).rejects.toThrow('over 200 MB');
  });

  it('is unpacked no further than it claims', async () => {
    await expect(read('a.xlsx', claiming(100))).rejects.toThrow(/Can't read a.xlsx: too many bytes/);
  });
});
