import type { JsonValue } from '@terno/protocol';
import { NUMBER } from '../bounds/blank.js';

/** A date this near, which nobody named, is a due date or the start of a period. */
const NEAR_DAYS = 92;

/** What a figure may have been worked out from. */
export interface Facts {
  inputs: readonly string[];
  /** The inputs, and then the figures that were read. */
  figures: readonly string[];
  /** The rates that the user named. */
  percentages: readonly number[];
  totals: readonly number[];
  now: number;
}

/** How a figure follows from the known ones, if it plainly does. */
export function derivation(value: string, facts: Facts): string | undefined {
  const { figures } = facts;
  if (daysOf(facts.now).some((day) => [day, day.slice(0, 7), day.replaceAll('-', '')].includes(value)))
    return "today's date";
  const month = figures.find(
    (fact) => /^\d{4}-\d\d(-\d\d)?$/.test(fact) && Math.abs(Date.parse(value) - Date.parse(fact)) <= 31 * 864e5,
  );
  if (month && /^\d{4}-\d\d/.test(value)) return `a date that follows from ${month}`;
  const days = Math.round((Date.parse(value) - Date.parse(daysOf(facts.now)[0] ?? '')) / 864e5);
  if (/^\d{4}-\d\d-\d\d$/.test(value) && Math.abs(days) <= NEAR_DAYS) return "a date that follows from today's";
  const version = figures.find((fact) => bumpsOf(fact).includes(value));
  if (version) return `the version after ${version}`;
  return NUMBER.test(value) && value.length >= 3 ? arithmetic(Number(value), facts) : undefined;
}

function arithmetic(value: number, { figures, inputs, percentages, totals }: Facts): string | undefined {
  const numbers = figures.filter((fact) => NUMBER.test(fact)).map(Number);
  const is = (result: number): boolean => Math.abs(result - value) < 0.00501;
  if (totals.some(is)) return 'the total of a column that was read';
  for (const [at, a] of numbers.entries()) {
    if (is(a + 1)) return `the number after ${a}`;
    if (!Number.isInteger(a) && a > 1 && is(a * 100)) return `${a} in hundredths`;
    const rate = percentages.find(
      (each) => each !== a && [each, 100 + each, 100 - each].some((part) => is((a * part) / 100)),
    );
    if (rate) return `worked out from ${a} and ${rate}%`;
    for (const b of numbers.slice(at + 1).filter((each) => each > 1 && a > 1)) {
      if (is(a * b)) return `${a} times ${b}`;
      if (is(a + b)) return `${a} plus ${b}`;
      if (inputs.includes(String(a)) && is(Math.abs(a - b))) return `the difference of ${a} and ${b}`;
    }
  }
  return undefined;
}

export function percentagesIn(text: string): number[] {
  return [...text.matchAll(/(\d+(?:\.\d+)?) ?(?:%|per ?cent)/g)].map(([, rate]) => Number(rate));
}

/** The sum of each column that has two numbers or more, in rows or in lines of text. */
export function totalsOf(content: JsonValue): number[] {
  const lines = typeof content === 'string' ? content.split('\n').map((line) => line.split(/[,;|\t]/)) : content;
  const columns: number[][] = [];
  for (const row of Array.isArray(lines) ? lines : [])
    for (const [at, cell] of Object.values(row ?? []).entries())
      if (NUMBER.test(String(cell).trim())) {
        columns[at] ??= [];
        columns[at].push(Number(cell));
      }
  return columns.filter((cells) => cells.length > 1).map((cells) => cells.reduce((sum, cell) => sum + cell));
}

/** Today's date as people write it. */
export function spellingsOfToday(now: number): string[] {
  return daysOf(now).flatMap((day) => {
    const [year, mm, dd] = day.split('-');
    const [m, d] = [Number(mm), Number(dd)];
    const names = (['long', 'short'] as const).map((month) => new Date(2000, m - 1).toLocaleString('en', { month }));
    const inWords = names.flatMap((name) => [`${d} ${name} ${year}`, `${name} ${d}, ${year}`, `${name} ${year}`]);
    const orders = [
      [dd, mm, year],
      [d, m, year],
      [mm, dd, year],
      [m, d, year],
      [year, mm, dd],
    ];
    return [...inWords, ...orders.flatMap((parts) => ['/', '.', '_'].map((mark) => parts.join(mark)))];
  });
}

/** In UTC, and here. */
function daysOf(now: number): string[] {
  return [now, now - new Date(now).getTimezoneOffset() * 60_000].map((time) =>
    new Date(time).toISOString().slice(0, 10),
  );
}

function bumpsOf(version: string): string[] {
  const [major, minor = 0, patch = 0] = /^v?(\d+)\.(\d+)\.(\d+)$/.exec(version)?.slice(1).map(Number) ?? [];
  return major === undefined ? [] : [`${major}.${minor}.${patch + 1}`, `${major}.${minor + 1}.0`, `${major + 1}.0.0`];
}
