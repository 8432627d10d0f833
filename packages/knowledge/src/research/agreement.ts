import type { Value } from '../engines/dialect.js';

type Rows = readonly (readonly Value[])[];

const MONTHS = 'january february march april may june july august september october november december'.split(' ');
const MIDNIGHT = /(?<=^\d{4}-\d\d-\d\d)[T ]00:00(:00(\.0+)?)?(Z|[+-]00(:00)?)?$/;
const MONTH_SPELLINGS = [
  /^(?<year>\d{4})(?:[-/. ](?<month>\d\d?|[a-z]+)(?:-01)?)$/,
  /^(?<year>(?:19|20)\d\d)(?<month>\d\d)$/,
  /^(?<month>\d\d?|[a-z]+)[-/, ]+(?<year>\d{4})$/,
  /^(?<month>[a-z]+)$/,
];

function monthIn(text: string): { year?: string; month: number } | undefined {
  const { year, month = '' } =
    MONTH_SPELLINGS.map((shape) => shape.exec(text.toLowerCase().trim())).find(Boolean)?.groups ?? {};
  const number = Number(month) || MONTHS.findIndex((name) => name === month || name.slice(0, 3) === month) + 1;
  return number >= 1 && number <= 12 ? { year, month: number } : undefined;
}

function rounded(text: string): string {
  if (!/^-?\d{1,13}(\.\d+)?$/.test(text)) return text;
  return Math.abs(Number(text)) < 0.1 ? Number(text).toPrecision(3) : Number(text).toFixed(2);
}

/** The result as a text that ignores order and rounding. `spell` rewrites the columns that hold only months. */
function answerOf(rows: Rows, spell?: (month: { year?: string; month: number }) => unknown[]): string {
  const texts = rows.map((row) => row.map((value) => String(value).replace(MIDNIGHT, '')));
  const holdsMonths = texts[0]?.map((_, at) => texts.every((row) => row[at] === 'null' || monthIn(row[at] ?? '')));
  const cells = (text: string, at: number): string[] => {
    const month = holdsMonths?.[at] ? monthIn(text) : undefined;
    return (month && spell ? spell(month).filter(Boolean).map(String) : [text]).map(rounded);
  };
  return JSON.stringify(texts.map((row) => JSON.stringify(row.flatMap(cells).sort())).sort());
}

/** Whether two results differ only in the order of rows or columns, in rounding, or in how they spell a month or a year. */
export function isSameAnswer(a: Rows, b: Rows): boolean {
  const whole = (rows: Rows): string => answerOf(rows, ({ year, month }) => [year, month]);
  // One may leave out what the question fixed, as `March` does. If both say it, they must say the same.
  const shortened = (rows: Rows): string[] => [
    answerOf(rows, ({ month }) => [month]),
    answerOf(rows, ({ year, month }) => (month === 1 ? [year] : [year, month])),
  ];
  return (
    answerOf(a) === answerOf(b) ||
    whole(a) === whole(b) ||
    shortened(a).includes(whole(b)) ||
    shortened(b).includes(whole(a))
  );
}
