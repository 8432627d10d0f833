/** Stands for an empty text. `trim()` removes it, so code that tidies up after a gap is not stopped. */
export const GAP = '\u205f';

/** Starts the site of a comparison with NaN. Such a note follows from another, which says more. */
export const COMPARISON = 'the comparison ';

/**
 * Runs inside QuickJS before the rewritten code, with `$$skipsBlankLines` and `$$guessesTrue` declared. Each call also
 * reports the expressions whose values were bad so far.
 */
export const HELPERS = String.raw`
const $$bad = {}, $$tools = globalThis.tools;
// A call that can't be made with a spoiled value is still reported, since the real run may have left it out.
const tools = new Proxy({}, { get: (_, name) => (input = {}) => {
  try { return $$tools[name]({ input, bad: $$bad }); }
  catch (error) { if (name === '$return') throw error; return $$tools[name]({ input: {}, bad: $$bad }); }
} });
const sh = (...given) => { try { return globalThis.sh(...given); } catch { return 'NaN'; } };
const $$isEmpty = (value) => typeof value === 'string' && value.trim() === '';
const $$isNull = (value) => value === null || value === undefined;
const $$note = (site, what, put) => (($$bad[site] = what), put);
const $$missing = (site, value, put) => $$note(site, $$isEmpty(value) ? 'is empty' : 'is ' + value, put);

const $$number = (value, site) =>
  typeof value !== 'number' && (value === null || $$isEmpty(value)) ? $$missing(site, value, NaN) : value;
const $$numbers = (convert, site) => (value) => convert($$number(value, site));
const $$AMOUNT = /^[-(\u2212]?(\p{Sc} ?|[A-Z]{3} )?-?\d[\d.,'\s]*(\p{Sc}|%|[A-Z]{3}|[-)])?$/u;
// Whether a text has failed to convert since the last comparison.
let $$unread = false;
const $$unreadAs = (kind, text, site, put) => (($$unread = true), $$note(site, 'is ' + JSON.stringify(text.slice(0, 100)) + ', which is no ' + kind, put));
const $$noNumber = (text, site, put = text) => $$unreadAs('number', text, site, put);
// Before a default such as || 0, which would hide it, an amount gets some other value.
const $$amount = (value, site) => typeof value === 'string' && isNaN(value) && $$AMOUNT.test(value.trim())
  ? $$noNumber(value, site, value.replace(/\D/g, '')) : value;
const $$whole = (value, site) => (typeof value === 'string' && isNaN(value) ? $$noNumber(value, site) : value);
const $$wholes = (convert, site) => (value) => convert($$whole(value, site));
const $$leading = (value, site) =>
  typeof value === 'string' && !$$isEmpty(value) && isNaN(parseFloat(value)) ? $$noNumber(value, site) : value;
const $$leadingAmount = (value, site) => (isNaN(parseFloat(value)) ? $$amount(value, site) : value);
const $$cut = (value, site) => $$note(site, 'is ' + JSON.stringify(value) + ', of which only the start is read as a number', NaN);
const $$parsed = (value, site) =>
  /^\s*[-+]?(\d+\.\d+\.\d|[\d.]*\d([,'\xa0\u202f:\/\u2013-]\d| \d{3}\b| ?([kKMGT]|bn|million)\b))/.test(value) ? $$cut(value, site) : value;
// Given a number, parseInt is a way to round.
const $$parsedInt = (value, site) =>
  typeof value === 'string' && /^\s*[-+]?\d*\.0*[1-9]/.test(value) ? $$cut(value, site) : $$parsed(value, site);
// Dates can be compared as text only in one format.
const $$ISO_DATE = /^\d{4}-\d\d(-\d\d|-?$)/, $$OTHER_DATE = /^(\d\d?([\/.-])(\d\d?|[a-z]{3})\2|\d{4}([\/.]\d|-(\d\d-)?\d\b))/i;
const $$compared = (a, b, result, site) =>
  typeof a === 'string' && typeof b === 'string' && ($$ISO_DATE.test(a) ? $$OTHER_DATE.test(b) : $$ISO_DATE.test(b) && $$OTHER_DATE.test(a))
    ? $$note(site, 'compares dates in different formats, ' + [a, b].map((each) => JSON.stringify(each.slice(0, 40))).join(' and '), !result)
    : result;
const $$start = (text, site) => typeof text !== 'string' ? text
  : { startsWith: (prefix, at) => $$compared(text, prefix, text.startsWith(prefix, at), site) };
const $$end = (text, site) => typeof text !== 'string' ? text : {
  endsWith: (ending) => text.endsWith(ending) || (text.toLowerCase().endsWith(ending.toLowerCase()) && $$note(site, 'passes over ' + JSON.stringify(text.slice(-100)) + ' for its case', true)),
};
let $$guesses = 0;
const $$isNaN = (value) => value === undefined || Number.isNaN(value instanceof Date ? value.getTime() : value);
const $$folded = (text) => text.trim().toLowerCase().normalize();
// A single letter's case is often its meaning.
const $$isNear = (a, b) => typeof a === 'string' && typeof b === 'string' && a !== b && $$folded(a) === $$folded(b) && a.trim().length > 1;
const $$near = (a, b, site, put) =>
  $$note(site, 'has ' + [a, b].map((each) => JSON.stringify(each.slice(0, 100))).join(' and ') + ', which differ only in case, spaces or how an accent is stored', put);
// For each table, the first spelling of each of its keys.
const $$spellings = new WeakMap();
const $$key = (table) => (key, site) => {
  const isKeyed = table instanceof Map || table instanceof Set;
  if (typeof key !== 'string' || typeof table !== 'object' || !table || (isKeyed ? table.has(key) : key in table)) return key;
  if (!$$spellings.has(table))
    $$spellings.set(table, new Map([...(isKeyed ? table.keys() : Object.keys(table))].map((each) => [$$folded(String(each)), each])));
  const known = $$spellings.get(table), first = known.get($$folded(key));
  if ($$isNear(first, key) && (isKeyed ? table.has(first) : first in table)) return $$near(first, key, site, first);
  known.set($$folded(key), key);
  return key;
};
const $$mix = (a, operate, isReadA, isReadB, needsValues, looksUp, b, site) => {
  if (typeof a === 'number' && typeof b === 'number' && a === a && b === b) return operate(a, b);
  if (looksUp && $$isNear(a, b)) return $$near(a, b, site, !operate(a, b));
  // It is false, and might as well have been true. A loop on it must end all the same.
  const isChecked = needsValues === 'unless absent' ? $$unread : needsValues;
  if (needsValues) $$unread = false;
  if (isChecked && ($$isNaN(a) || $$isNaN(b)))
    return $$note('${COMPARISON}' + site, 'has a value that is missing or no number', $$guessesTrue && $$guesses++ < 1e5);
  const result = operate(a, b), text = isReadB && Number.isFinite(a) ? b : isReadA && Number.isFinite(b) && a;
  if (typeof result === 'boolean' && text === false) return $$compared(a, b, result, site);
  if (typeof text !== 'string' || $$isEmpty(text) || (typeof result === 'boolean' && !isNaN(text))) return result;
  // A comparison with NaN is false as well, so it is turned round.
  return $$note(site, 'mixes a number with the text ' + JSON.stringify(text.slice(0, 100)), result === false || NaN);
};
const $$date = (value, site) => {
  if (typeof value !== 'string') return value;
  const misread = (why) => $$note(site, 'is given ' + JSON.stringify(value) + ', which ' + why, NaN);
  if (/^\s*\d\d?([\/.-])\d\d?\1\d\d/.test(value)) return misread('may have its day or its month first');
  const [, year, month, day] = /^(\d{4})-(\d\d)-(\d\d)/.exec(value) ?? [];
  return day > new Date(Date.UTC(year, month, 0)).getUTCDate() ? misread('is past the end of its month') : value;
};
const $$anyDate = (value, site) =>
  typeof value === 'string' && !$$isEmpty(value) && (isNaN(Date.parse(value)) || /^\s*(1[3-9]|[23]\d)[\/.-]\d\d?[\/.-]/.test(value))
    ? $$unreadAs('date', value, site, NaN) : value;

const $$stringify = (stringify, site) => (value, replacer, space) =>
  stringify(value, replacer ?? function (key, each) {
    const isLost = typeof each === 'number' ? !isFinite(each) : each === null && this[key] instanceof Date;
    return isLost ? $$note(site, 'has no valid value for ' + stringify(key), 'NaN') : each;
  }, space);
const $$json = (text, site) => typeof text !== 'string' || !/\d{16}/.test(text) ? text
  : text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.e+-]*/gi, (token) =>
    /^-?\d{16,}$/.test(token) && String(Number(token)) !== token ? $$note(site, 'has the number ' + token + ', which JSON.parse rounds', '"' + token + '${GAP}"') : token);

const $$own = (value, site) => ($$isNull(value) ? $$missing(site, value, NaN) : value);
const $$read = (value, site) => ($$isEmpty(value) ? $$missing(site, value, value + '${GAP}') : $$own(value, site));
const $$cell = (value, site) => ($$isNull(value) ? $$missing(site, value, '${GAP}') : $$read(value, site));
const $$listing = (text) => (typeof text === 'string' ? text.replaceAll('${GAP}', '') : text);

// The rows with more cells than their header, in a text whose other lines mostly have as many.
const $$wide = { ',': new Set(), ';': new Set(), '\t': new Set() };
const $$findWide = (lines) => {
  const cellsOf = (line, mark) => line.replace(/"[^"]*"/g, '_').split(mark);
  for (const [mark, wide] of Object.entries($$wide)) {
    const width = cellsOf(lines[0] ?? '', mark).length;
    if (width < 2) continue;
    const rows = lines.filter((line) => line.trim()).map((line) => [line, cellsOf(line, mark)]);
    if (rows.filter(([, cells]) => cells.length === width).length * 2 < rows.length) continue;
    for (const [line, cells] of rows) if (cells.slice(width).join('').trim()) wide.add(line.trim());
  }
  return lines;
};

const $$table = (text, site) => typeof text !== 'string' ? text : {
  split(mark, limit) {
    const lines = (all) => $$findWide($$skipsBlankLines ? all.filter((line) => /[^\s,;]/.test(line)) : all);
    if (mark instanceof RegExp) return lines(text.split(mark, limit));
    if (mark === '\n') {
      const plain = text.replace(/^\ufeff|\r(?=\n)/g, '');
      return lines((plain === text ? text : $$note(site, "has Windows' line ends or a byte order mark, which are left in its cells", plain)).split(mark, limit));
    }
    const isWide = $$wide[mark]?.has(text.trim());
    if (!isWide && !text.includes('"')) return text.split(mark, limit);
    const written = [];
    for (const piece of text.split(mark)) {
      const last = written.at(-1);
      if (last?.startsWith('"') && last.split('"').length % 2 === 0) written[written.length - 1] += mark + piece;
      else written.push(piece);
    }
    // Any cell after the first may have moved.
    const plain = written.map((cell, at) =>
      isWide && at > 0 ? $$note(site, 'has more cells than its header in the row ' + JSON.stringify(text.slice(0, 200)), cell + '?')
      : /^".*"\r?$/.test(cell) ? $$note(site, 'has a cell in quotes, ' + cell.trimEnd().slice(0, 100) + ', which split() does not understand', cell.trimEnd().slice(1, -1).replaceAll('""', '"')) : cell);
    const cells = plain.slice(0, limit);
    // A row that is put together again keeps its quotes in the real run, and rightly.
    return Object.defineProperty(cells, 'join', { value: (between) => cells.map((cell, at) => (cell === plain[at] ? written[at] : cell)).join(between) });
  },
};`;
