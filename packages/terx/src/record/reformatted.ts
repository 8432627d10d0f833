import { formatNumber, MONTHS, type PartStyle, PLAIN_NUMBER, partsOf, stylePart } from '../workflow/filters.js';
import { mapLiterals, type Variables } from '../workflow/templates.js';

const DATE_VALUE = /^(\d{4}([-/.])\d\d?\2\d\d?|\d\d?([-/.])\d\d?\3\d{4})$/;
const DATE_PART = `(?:\\d{4}|\\d\\d?|${MONTHS.map((each) => `${each}|${each.slice(0, 3)}`).join('|')})`;
const DATES = new RegExp(`\\b${DATE_PART}(?:(?:[-/.]|[.,]? )${DATE_PART}){2}\\b`, 'g');
const NUMBERS =
  /(?<![\p{L}\p{N}]|\d[-/:.,])-?\d+(?:[,.' \u00a0\u202f]\d{3}(?!\d))*(?:[.,]\d+)?(?![\p{L}\p{N}]|[-/:.,]\d)/gu;
const NUMBER_FORMATS = [
  ['', '.'],
  [',', '.'],
  ["'", '.'],
  ...['', '.', ' ', '\u00a0', '\u202f'].map((group) => [group, ',']),
  [' ', '.'],
];

/** The template for a text that is one variable in another case or format. Undefined if it is none's, or could be several's. */
export function reformatted(text: string, variables: Variables): string | undefined {
  const found = [...variables].flatMap(([name, value]) => {
    if (value === text) return [];
    if (value.toLowerCase() === text) return `{{${name}|lower}}`;
    if (value.toUpperCase() === text) return `{{${name}|upper}}`;
    const write = PLAIN_NUMBER.test(value) ? asNumber : DATE_VALUE.test(value) ? asDate : asParts;
    return write(text, name, value) ?? [];
  });
  return found.length === 1 ? found[0] : undefined;
}

/** The template with each date and number that is a variable in another format put in by name. */
export function withReformatted(template: string, variables: Variables): string {
  const values = [...variables.values()];
  return [DATES, NUMBERS].reduce(
    (result, pattern) =>
      mapLiterals(result, (literal) =>
        literal.replace(pattern, (found) =>
          // It may be a piece of another variable's value.
          values.some((value) => value.includes(found) && literal.includes(value))
            ? found
            : (reformatted(found, variables) ?? found),
        ),
      ),
    template,
  );
}

function asNumber(text: string, name: string, value: string): string | undefined {
  const decimals = ['#', '0'.repeat(/[.,](\d+)$/.exec(text)?.[1]?.length ?? 1)];
  const filter = decimals
    .flatMap((each) => NUMBER_FORMATS.map(([group, point]) => `number #${group}###${point}${each}`))
    .find((each) => formatNumber(value, each) === text);
  return filter && `{{${name}|${filter}}}`;
}

function asDate(text: string, name: string, value: string): string | undefined {
  const [parts, wanted] = [partsOf(value), partsOf(text)];
  const fits = (part: string, style: PartStyle | undefined, shown: string): boolean => stylePart(part, style) === shown;
  // A day of two digits doesn't show how one of a single digit is written, so it follows the month, and the reverse.
  const isPadded = /^\d{4}/.test(text) || wanted.some((each) => /^0\d$/.test(each));
  const digits = wanted.some((each) => /^\d$/.test(each)) ? 'unpadded' : isPadded ? 'padded' : undefined;
  const found = wanted.map((shown) => {
    const styles: (PartStyle | undefined)[] = /^\d\d?$/.test(shown) ? [digits] : [undefined, 'month', 'mon'];
    // "May" is both the long and the short name, and 3/3 doesn't show which part is the day.
    const ways = parts.flatMap((part, index) =>
      styles.flatMap((style) => (fits(part, style, shown) ? { index, style } : [])),
    );
    return ways.length === 1 ? ways[0] : undefined;
  });
  if (found.length !== parts.length || new Set(found.flatMap((each) => each?.index ?? [])).size !== parts.length)
    return undefined;
  const placeholders = found.map((each) => {
    const { index, style } = each as NonNullable<typeof each>;
    return `{{${name}|part ${index + 1}/3${style ? ` ${style}` : ''}}}`;
  });
  return text.replace(/[\p{L}\p{N}]+/gu, () => placeholders.shift() as string);
}

/** The same parts in another order, or with other marks between them. */
function asParts(text: string, name: string, value: string): string | undefined {
  const [parts, wanted] = [partsOf(value), partsOf(text)];
  const isPermuted =
    parts.length > 1 && new Set(parts).size === parts.length && [...parts].sort().join() === [...wanted].sort().join();
  return isPermuted
    ? text.replace(/[\p{L}\p{N}]+/gu, (part) => `{{${name}|part ${parts.indexOf(part) + 1}/${parts.length}}}`)
    : undefined;
}
