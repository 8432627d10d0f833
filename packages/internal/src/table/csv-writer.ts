export type CsvValue = string | number | bigint | boolean | null | undefined;

export interface CsvOptions {
  /** What stands for a missing value. Text that equals it is quoted. Default: nothing. */
  nullText?: string;
  /** Leaves text that looks like a formula as it is. Only for CSV that is never saved, such as a reply to a model. */
  verbatim?: boolean;
}

const FORMULA = /^(?:[\t\r]|\s*[=+\-@＝＋－＠])/;
const NUMBER = /^[+-]?(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?$/i;

/** One row, with no line end. Text that a spreadsheet would run as a formula gets an apostrophe before it. */
export function csvLine(row: readonly CsvValue[], { nullText = '', verbatim = false }: CsvOptions = {}): string {
  const cell = (value: CsvValue): string => {
    if (value === null || value === undefined) return nullText;
    if (typeof value !== 'string') return String(value);
    const text = !verbatim && FORMULA.test(value) && !NUMBER.test(value) ? `'${value}` : value;
    // In some locales a spreadsheet splits at semicolons or tabs, which could start a cell with a formula.
    return /[",;\t\r\n]/.test(text) || text === nullText || text === '' ? `"${text.replaceAll('"', '""')}"` : text;
  };
  return row.map(cell).join(',');
}

/** A whole file. */
export function csvText(rows: readonly (readonly CsvValue[])[], options?: CsvOptions): string {
  return rows.map((row) => `${csvLine(row, options)}\n`).join('');
}
