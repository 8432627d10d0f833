import { strToU8, zipSync } from 'fflate';

const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

export const zip = (files: Record<string, string>) =>
  Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))));

const relationships = (parts: [type: string, target: string][]) =>
  `<Relationships>${parts.map(([type, target], at) => `<Relationship Id="r${at}" Type="${RELATIONS}/${type}" Target="${target}"/>`).join('')}</Relationships>`;

/** Text, a number, a number with its format, or a cell's XML. */
export type CellSpec = string | number | null | [value: number, format: string] | { xml: string };

export interface SheetSpec {
  /** Cells get no address, which the format allows. A string is the XML of the rows. */
  rows?: CellSpec[][] | string;
  hidden?: boolean;
  chart?: boolean;
  /** XML to follow the rows. */
  after?: string;
}

export function xlsx(sheets: Record<string, SheetSpec | CellSpec[][]>, { date1904 = false } = {}): Buffer {
  const formats: string[] = [];
  const cell = (spec: CellSpec): string => {
    if (spec === null) return '<c/>';
    if (typeof spec === 'number') return `<c><v>${spec}</v></c>`;
    if (typeof spec === 'string')
      return `<c t="inlineStr"><is><t>${spec.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</t></is></c>`;
    if (!Array.isArray(spec)) return spec.xml;
    if (!formats.includes(spec[1])) formats.push(spec[1]);
    return `<c s="${formats.indexOf(spec[1]) + 1}"><v>${spec[0]}</v></c>`;
  };
  const all = Object.entries(sheets).map(([name, spec]) => ({
    name,
    ...(Array.isArray(spec) ? { rows: spec } : spec),
  }));
  const parts = all.map(({ rows = [], chart, after = '' }, at) => {
    const data = typeof rows === 'string' ? rows : rows.map((row) => `<row>${row.map(cell).join('')}</row>`).join('');
    return [
      `xl/sheet${at}.xml`,
      chart ? '<chartsheet/>' : `<worksheet><sheetData>${data}</sheetData>${after}</worksheet>`,
    ];
  });
  return zip({
    'xl/workbook.xml': `<workbook xmlns:r="${RELATIONS}"><workbookPr date1904="${date1904}"/><sheets>${all.map(({ name, hidden }, at) => `<sheet name="${name}" r:id="r${at}"${hidden ? ' state="hidden"' : ''}/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships(
      all.map(({ chart }, at) => [chart ? 'chartsheet' : 'worksheet', `sheet${at}.xml`]),
    ),
    'xl/styles.xml': `<styleSheet><numFmts>${formats.map((code, at) => `<numFmt numFmtId="${200 + at}" formatCode='${code}'/>`).join('')}</numFmts><cellXfs><xf numFmtId="0"/>${formats.map((_, at) => `<xf numFmtId="${200 + at}"/>`).join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(parts),
  });
}

/** `parts` has the inner XML of such parts as `numbering` and `comments`. */
export function docx(body: string, parts: Record<string, string> = {}): Buffer {
  const wrap = (name: string, inner: string) =>
    `<w:${name} xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">${inner}</w:${name}>`;
  return zip({
    'word/document.xml': wrap('document', `<w:body>${body}</w:body>`),
    'word/_rels/document.xml.rels': relationships(Object.keys(parts).map((name) => [name, `${name}.xml`])),
    ...Object.fromEntries(Object.entries(parts).map(([name, inner]) => [`word/${name}.xml`, wrap(name, inner)])),
  });
}
