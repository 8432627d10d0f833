import { messageOf } from '@terno/internal/text';

/** Not the machine's, so that a routine writes the same text in a terminal, under cron and on a worker. */
const DEFAULT_LOCALE = 'en-US';
const MAX_REQUEST_LENGTH = 100_000;
const MAX_KEPT = 100;
const FORMATS = ['format', 'formatToParts', 'formatRange'];
const METHODS: Record<string, string[]> = {
  Collator: ['compare'],
  DateTimeFormat: FORMATS,
  DisplayNames: ['of'],
  ListFormat: ['format', 'formatToParts'],
  NumberFormat: FORMATS,
  PluralRules: ['select'],
  RelativeTimeFormat: ['format', 'formatToParts'],
};
/** These choose their own default parts of a date. */
const DATE_METHODS = ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString'] as const;

export const USES_INTL = /\bIntl\b|toLocale|localeCompare/;

/** Runs inside QuickJS, which has no `Intl` and ignores locales. It is given `answerIntl`. */
export const INTL = `(host) => {
  const { parse, stringify } = JSON;
  // JSON has no NaN, Date or bigint.
  const pack = (value) =>
    typeof value === 'bigint' ? { bigint: String(value) }
      : typeof value === 'number' || value instanceof Date || value === undefined ? { number: String(+value) } : value;
  const ask = (kind, locales, options, method, values) => {
    const answer = parse(host(stringify([kind, locales, options]), method, stringify(values.map(pack))));
    if (answer.error) throw new RangeError(answer.error);
    return answer.value;
  };
  const compare = (locales, options, ...texts) => {
    const [a, b] = texts.map(String);
    // A long sort can't afford to ask each time. These characters have the same order in English as in ASCII.
    if (!locales && !options && !/[^a-zA-Z\\d ./-]/.test(a + b)) {
      const [first, second] = [a.toLowerCase(), b.toLowerCase()];
      if (first !== second || a === b) return a === b ? 0 : first < second ? -1 : 1;
    }
    return ask('Collator', locales, options, 'compare', [a, b]);
  };
  globalThis.Intl = {};
  for (const [kind, methods] of Object.entries(${JSON.stringify(METHODS)}))
    Intl[kind] = function (locales, options) {
      const bound = (method) => (...values) => {
        if (kind === 'Collator' && method === 'compare') return compare(locales, options, values[0], values[1]);
        if (kind === 'DateTimeFormat' && values[0] === undefined) values[0] = Date.now();
        return ask(kind, locales, options, method, values.slice(0, 2));
      };
      return Object.fromEntries([...methods, 'resolvedOptions'].map((method) => [method, bound(method)]));
    };
  const define = (type, name, value) => Object.defineProperty(type.prototype, name, { value });
  for (const type of [Number, BigInt])
    define(type, 'toLocaleString', function (locales, options) { return ask('NumberFormat', locales, options, 'format', [this.valueOf()]); });
  for (const name of ${JSON.stringify(DATE_METHODS)})
    define(Date, name, function (locales, options) { return ask('Date', locales, options, name, [this]); });
  for (const name of ['toLocaleLowerCase', 'toLocaleUpperCase'])
    define(String, name, function (locales) { return ask('String', locales, undefined, name, [String(this)]); });
  define(Array, 'toLocaleString', function (...given) { return this.map((each) => each?.toLocaleString(...given)).join(); });
  define(String, 'localeCompare', function (other, locales, options) { return compare(locales, options, this, other); });
}`;

type Formatter = Record<string, (...values: unknown[]) => unknown>;
const kept = new Map<string, Formatter>();

/** Answers a script with Node's `Intl`, as JSON. It reaches only the methods above, which change nothing. Never throws. */
export function answerIntl(settings = '', method = '', packed = ''): string {
  try {
    if (settings.length + packed.length > MAX_REQUEST_LENGTH)
      throw new RangeError(`Intl takes ${MAX_REQUEST_LENGTH} characters at a time.`);
    const formatter = kept.get(settings) ?? formatterFor(settings);
    if (kept.size >= MAX_KEPT) kept.clear();
    kept.set(settings, formatter);
    const values = (JSON.parse(packed) as { number?: string; bigint?: string }[]).map((each) =>
      each?.bigint ? BigInt(each.bigint) : each?.number ? Number(each.number) : each,
    );
    return JSON.stringify({ value: Object.hasOwn(formatter, method) ? formatter[method]?.(...values) : undefined });
  } catch (error) {
    return JSON.stringify({ error: messageOf(error) });
  }
}

function formatterFor(settings: string): Formatter {
  const [kind, wanted, given] = JSON.parse(settings) as [string, string | string[] | null, object | null];
  const [locales, options] = [[wanted ?? [], DEFAULT_LOCALE].flat(), given ?? undefined];
  if (kind === 'String')
    return {
      toLocaleLowerCase: (text) => String(text).toLocaleLowerCase(locales),
      toLocaleUpperCase: (text) => String(text).toLocaleUpperCase(locales),
    };
  if (kind === 'Date')
    return Object.fromEntries(
      DATE_METHODS.map((name) => [name, (time) => new Date(Number(time))[name](locales, options)]),
    );
  const methods = Object.hasOwn(METHODS, kind) && METHODS[kind];
  if (!methods) throw new RangeError(`A script has no Intl.${kind}.`);
  const real = Reflect.construct(Reflect.get(Intl, kind), [locales, options]) as Formatter;
  return Object.fromEntries(
    [...methods, 'resolvedOptions'].map((name) => [name, (...values) => real[name]?.(...values)]),
  );
}
