import { format, getFormatDateInfo, isDateFormat, isValidFormat } from 'numfmt';

const DAY_MS = 86_400_000;
/** The serial number of 1970-01-01, and how far the 1904 system is behind. */
const [UNIX_EPOCH, DAYS_TO_1904] = [25_569, 1462];
const LAST_DAY = 2_958_465;

/** The formats that a workbook names by number alone. Those that differ by locale are given one form. */
export const BUILT_IN_FORMATS: Readonly<Record<string, string>> = {
  ...{ 1: '0', 2: '0.00', 3: '#,##0', 4: '#,##0.00', 9: '0%', 10: '0.00%', 11: '0.00E+00', 12: '# ?/?', 13: '# ??/??' },
  ...{ 16: 'd-mmm', 17: 'mmm-yy', 18: 'h:mm AM/PM', 19: 'h:mm:ss AM/PM', 20: 'h:mm', 21: 'h:mm:ss' },
  ...{ 22: 'yyyy-mm-dd h:mm', 32: 'h:mm', 33: 'h:mm:ss', 45: 'mm:ss', 46: '[h]:mm:ss', 47: 'mm:ss.0', 48: '##0.0E+0' },
  ...Object.fromEntries([5, 6, 37, 38, 41, 42].map((id) => [id, '#,##0;(#,##0)'])),
  ...Object.fromEntries([7, 8, 39, 40, 43, 44].map((id) => [id, '#,##0.00;(#,##0.00)'])),
  ...Object.fromEntries([14, 15, 27, 28, 29, 30, 31, 36, 50, 51, 54, 57, 58].map((id) => [id, 'yyyy-mm-dd'])),
};

export interface Cell {
  /** As the sheet shows it, except that a whole date is in ISO 8601, which can be read in one way only. */
  text: string;
  /** The number, date or time that is stored. */
  value?: string;
}

/** Shows the numbers of the cells that have one format. */
export function cellFormatter(code: string | undefined, date1904: boolean): (digits: string) => Cell {
  const usable = code !== undefined && !/^(general|@|)$/i.test(code) && isValidFormat(code);
  if (usable && isDateFormat(code)) return dateFormatter(code, date1904);
  // A currency's locale would change the separators, so that 1500 read 1.500.
  const plainCode = code?.replace(/\[\$([^\]-]*)-[^\]]*\]/g, (_, currency) => currency && `"${currency}"`);
  const show = (number: number): string => formatted(plainCode as string, number);
  // Zeros or dashes that the format adds belong to a code, as in the postcode 01234.
  const isCode = usable && /^0[-0 \\]*0$/.test(code);
  return (digits) => {
    // Spreadsheets keep 15 digits. A whole number keeps all, since it may be an id.
    const value = /^-?\d+$/.test(digits) ? digits : String(Number(Number(digits).toPrecision(15)));
    if (value === 'NaN') return { text: digits };
    if (!usable || (/^-?\d{16,}$/.test(value) && !isCode)) return { text: value, value };
    return isCode ? { text: show(Number(value)) } : { text: show(Number(value)) || value, value };
  };
}

const formatted = (code: string, number: number): string => format(code, number, { throws: false, nbsp: false }).trim();

function dateFormatter(code: string, date1904: boolean): (digits: string) => Cell {
  const show = (serial: number): string => formatted(code, serial);
  const { year, month, day, hours, minutes, seconds } = getFormatDateInfo(code);
  const isDuration = /\[(h+|m+|s+)\]/i.test(code);
  return (digits) => {
    const number = Number(digits);
    if (isDuration) return { text: show(number) };
    const serial = number + (date1904 && (year || month || day) ? DAYS_TO_1904 : 0);
    if (!(serial >= 0 && serial <= LAST_DAY)) return { text: digits };
    // The 1900 system counts a 29 February 1900, which never was.
    const ms = Math.round((serial + Number(serial < 60) - UNIX_EPOCH) * DAY_MS);
    const [date = '', time = ''] = new Date(ms)
      .toISOString()
      .replace(/(\.000)?Z$/, '')
      .split('T');
    if (!year && !month && !day) return { text: show(serial), value: serial < 1 ? time : `${date} ${time}` };
    const value = time === '00:00:00' ? date : `${date} ${time}`;
    if (!(year && month && day)) return { text: show(serial), value };
    return { text: hours || minutes ? `${date} ${time.slice(0, seconds ? undefined : 5)}` : date, value };
  };
}
