// Readings of personal data that are too coarse to point at anyone: years, ages, age bands and email domains.
import type { Value } from '../engines/dialect.js';
import { type Group, keyword, type Node, splitAtCommas } from '../sql/tree.js';
import { AGE, BIRTH_DATE, CLEAN, COMPUTED, DOMAIN, EMAIL, isOnly, type Taint } from './taint.js';

const AVERAGES = /^(avg|mean|median|stddev\w*|std|variance|var_(pop|samp))$/;
const TAKES_UNIT = /^(extract|date_?(part|trunc|diff|sub)|timestampdiff)$/;
const YEARS = /^(years?|isoyear|decade|century)$/i;
const TAKES_FORMAT = /^(strftime|to_char|date_format)$/;
/** In days, in seconds, and in dates that are written as YYYYMMDD. */
const YEAR_LENGTH = /^(365(\.\d*)?|315[35]\d{4}(\.0*)?|10000(\.0*)?)$/;
const COMPARISONS = ['<', '<=', '>', '>=', '=', '<>', '!='];

const ADDRESS = String.raw`(?:(?:lower|trim)\( )*\w+(?: \. \w+)*(?: \))*(?: :: \w+)?`;
const AT = String.raw`(?:(?:instr|strpos)\( ${ADDRESS} , '@' \)|(?:position|locate)\( '@' (?:in|,) ${ADDRESS} \))`;
const DOMAIN_CALL = new RegExp(
  `^(?:${[
    String.raw`split_part\( ${ADDRESS} , '@' , (?:2|- ?1)`,
    String.raw`substring_index\( ${ADDRESS} , '@' , - ?1`,
    String.raw`substr(?:ing)?\( ${ADDRESS} (?:,|from) ${AT}(?: \+ 1)?(?: , (?:\d+|\w*length\( ${ADDRESS} \)))?`,
    String.raw`right\( ${ADDRESS} , \w*length\( ${ADDRESS} \) - ${AT}`,
    String.raw`(?:substring|regexp_(?:extract|substr))\( ${ADDRESS} (?:,|from) '@[^'|]*'(?: , 1)?`,
    String.raw`regexp_replace\( ${ADDRESS} , '\^?(?:\.|\[\^@\])[*+]@' , ''`,
  ].join('|')}) \\)$`,
);

const COLUMN = String.raw`\w+(?: \. \w+)*`;
const BLANK_TEST = String.raw`(?:${COLUMN} is (?:not )?null|(?:${COLUMN}|trim \( ${COLUMN} \)|coalesce \( ${COLUMN} , '' \)) (?:=|<>|!=) '')`;
const BLANK_TESTS = new RegExp(`^${BLANK_TEST}(?: (?:and|or) ${BLANK_TEST})*$`);

/** The taint of a bracket's value, given that of its contents. `at` is the bracket's place among `nodes`. */
export function coarsen(taint: Taint, group: Group, nodes: readonly Node[], at: number): Taint {
  const before = nodes[at - 1];
  const name = keyword(before);
  if (isOnly(taint, BIRTH_DATE | AGE)) {
    const standsAlone = !before || before.kind === 'symbol' || /^(and|or|not|then|else)$/.test(name);
    if (takesYears(name, group.nodes) || (standsAlone && isComparison(group.nodes))) return CLEAN;
    if (AVERAGES.test(name) && taint & (COMPUTED | AGE)) return CLEAN;
    return isDividedByYear(nodes, at) ? AGE : taint;
  }
  return isOnly(taint, EMAIL) && DOMAIN_CALL.test(name + outline(group)) ? DOMAIN : taint;
}

/** Whether a `WHEN` or `IF` condition only sorts rows into age bands, or by email domain. */
export function isBand(condition: readonly Node[], taint: Taint): boolean {
  if (isOnly(taint, BIRTH_DATE | AGE | DOMAIN)) return true;
  const texts = condition.flatMap((node) => (node.kind === 'string' ? [node.text] : []));
  return isOnly(taint, EMAIL) && texts.length > 0 && texts.every((text) => /^%[@.][\w.%-]+$/.test(text));
}

/** Whether a condition only asks if values are filled in, as `email IS NULL OR trim(email) = ''` does. */
export function isBlankTest(condition: readonly Node[]): boolean {
  return BLANK_TESTS.test(condition.map(outline).join(' '));
}

/** Whether a value that should be an age or a domain is no more than that. A fraction of a year would give the day. */
export function isCoarse(value: Value, taint: Taint): boolean {
  const text = String(value);
  if (taint === DOMAIN) return /^(@?[\p{L}\d-]+(\.[\p{L}\d-]+)+)?$/u.test(text);
  return taint === AGE && (text.match(/[\d.]+/g) ?? []).every((number) => /^\d{1,3}(\.\d0*)?$/.test(number));
}

function takesYears(name: string, nodes: readonly Node[]): boolean {
  const [first] = nodes;
  const parts = splitAtCommas(nodes).map((part) => part.map(outline).join(' '));
  if (TAKES_UNIT.test(name)) return first?.kind !== 'group' && YEARS.test(first?.text ?? '');
  if (TAKES_FORMAT.test(name)) return parts.length === 2 && parts.some((part) => /^'(%Y|YYYY|yyyy)'$/.test(part));
  return name === 'year' || /^(substr(ing)? 1 4|left 4)$/.test([name, ...parts.slice(1)].join(' '));
}

function isComparison(nodes: readonly Node[]): boolean {
  const words = nodes.map(keyword);
  return words.some((word) => COMPARISONS.includes(word)) && !words.some((word) => /^(,|case|select|from)$/.test(word));
}

function isDividedByYear(nodes: readonly Node[], at: number): boolean {
  for (let next = at + 1; /^(\/\/?|div)$/.test(keyword(nodes[next])); next += 2) {
    const divisor = nodes[next + 1];
    const factors = divisor?.kind === 'group' ? divisor.nodes : [divisor];
    if (factors.some((node) => node?.kind === 'number' && YEAR_LENGTH.test(node.raw))) return true;
  }
  return false;
}

/** One spelling for all the ways to write a call: lower case, single spaces, and a plain word for any quoted name. */
function outline(node: Node): string {
  if (node.kind === 'group')
    return `( ${node.nodes
      .map(outline)
      .join(' ')
      .replace(/(?<=\w) \(/g, '(')} )`;
  return node.kind === 'name' ? 'name' : node.kind === 'string' ? node.raw : node.raw.toLowerCase();
}
