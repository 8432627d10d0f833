import type { DateOrder } from './options.js';

export interface DateFormat {
  /** For `strptime`, without the time of day. Undefined for ISO 8601, which needs none. */
  format?: string;
  kind: 'date' | 'time' | 'zoned';
  /** Set where another order would look the same. */
  order?: DateOrder;
  /** The sources of regular expressions that match real dates only. */
  date: string;
  time: string;
  whole: RegExp;
}

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const LEAP = '0[48]|[2468][048]|[13579][26]';
const CLOCK = '(?:[01]\\d|2[0-3]):[0-5]\\d';
const ISO_TIME = `[T ]${CLOCK}(?::[0-5]\\d(?:\\.\\d{1,9})?)?`;
const LOCAL_TIME =
  ' (?:(?:[01]?\\d|2[0-3]):[0-5]\\d(?::[0-5]\\d)?|(?:0?[1-9]|1[0-2]):[0-5]\\d(?::[0-5]\\d)? [AaPp][Mm])';
/** What `strptime` needs for each way that `LOCAL_TIME` matches. */
export const TIME_FORMATS = [' %H:%M:%S', ' %H:%M', ' %I:%M:%S %p', ' %I:%M %p'];

/** `zero` is `0` where days and months have two digits, and `0?` where they may have one. */
function datePattern(format: string, zero: string): string {
  const month = (numbers: number[]): string =>
    numbers
      .map((number) => {
        if (format.includes('%m')) return number < 10 ? `${zero}${number}` : String(number);
        const name = (MONTHS[number - 1] as string).slice(0, format.includes('%b') ? 3 : undefined);
        return `${name}|${name.toUpperCase()}`;
      })
      .join('|');
  const long = format.includes('%Y');
  const year = long ? '[1-9]\\d{3}' : '\\d\\d';
  const cases = [
    { day: `${zero}[1-9]|1\\d|2[0-8]`, months: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], year },
    { day: '29|30', months: [1, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12], year },
    { day: '31', months: [1, 3, 5, 7, 8, 10, 12], year },
    { day: '29', months: [2], year: long ? `[1-9]\\d(?:${LEAP})|(?:16|2[048])00` : `00|${LEAP}` },
  ];
  const spell = (each: (typeof cases)[number]): string =>
    format
      .replaceAll('.', '\\.')
      .replace(
        /%(\w)/g,
        (_, part) => `(?:${part === 'd' ? each.day : /y/i.test(part) ? each.year : month(each.months)})`,
      );
  return `(?:${cases.map(spell).join('|')})`;
}

function build(parts: Omit<DateFormat, 'whole'>): DateFormat {
  return { ...parts, whole: new RegExp(`^${parts.date}${parts.time && `(?:${parts.time})?`}$`) };
}

const local = (format: string, order?: DateOrder, zero = '0?'): DateFormat =>
  build({ kind: 'date', format, order, date: datePattern(format, zero), time: LOCAL_TIME });

const ISO_DATE = datePattern('%Y-%m-%d', '0');

/** Where several fit a column and no `order` tells them apart, the first is right. */
export const DATE_FORMATS: readonly DateFormat[] = [
  build({ kind: 'date', date: ISO_DATE, time: ISO_TIME }),
  build({
    kind: 'zoned',
    date: `${ISO_DATE}[T ]${CLOCK}:[0-5]\\d(?:\\.\\d{1,9})?(?:Z|[+-][01]\\d(?::?[0-5]\\d)?)`,
    time: '',
  }),
  build({ kind: 'time', date: `${CLOCK}(?::[0-5]\\d(?:\\.\\d{1,6})?)`, time: '' }),
  ...['-', '/', '.'].map((mark) => local(`%Y${mark}%m${mark}%d`)),
  ...['-', '/'].flatMap((mark) => [
    local(`%d${mark}%m${mark}%Y`, 'dmy'),
    local(`%m${mark}%d${mark}%Y`, 'mdy'),
    local(`%d${mark}%m${mark}%y`, 'dmy'),
    local(`%m${mark}%d${mark}%y`, 'mdy'),
    local(`%y${mark}%m${mark}%d`, 'ymd', '0'),
  ]),
  // With points the day comes first, wherever they are used. `1.2.10` is a version.
  local('%d.%m.%Y'),
  local('%d.%m.%y', undefined, '0'),
  ...['%d %b %Y', '%d-%b-%Y', '%d-%b-%y', '%d %B %Y', '%b %d, %Y', '%B %d, %Y'].map((format) => local(format)),
];

export function dateKind(text: string): 'date' | undefined {
  return text.length < 40 && /\d$|[MmZ]$/.test(text) && DATE_FORMATS.some(({ whole }) => whole.test(text))
    ? 'date'
    : undefined;
}
