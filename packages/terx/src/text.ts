/** Text as a person reads it: no soft hyphens, zero-width marks or icon-font glyphs, and single spaces. */
export function normalize(text: string): string {
  if (!/[^!-~ ]|^ | $| {2}/.test(text)) return text;
  return text
    .replace(/[\u00ad\u200b\u200e\u200f\u2060\ufeff]|\p{Co}|\ufe0f/gu, '')
    .replace(/\s+/g, ' ')
    .trim()
    .normalize('NFC');
}

/** A name without its pictures, arrows and the marks that follow a form's label. */
export function undecorated(name: string): string {
  return normalize(name.replace(/[\p{So}\u2190-\u21ff«»‹›×]|^\+ /gu, ' ')).replace(/^\* ?|[\s:*]+$/g, '');
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');
}

/** Whether a name has these parts, with some text between each two. */
export function hasParts(name: string, parts: string[]): boolean {
  const source = parts.map((part) => escapeRegExp(normalize(`|${part}|`).slice(1, -1))).join('.+');
  return name.length <= 2000 && new RegExp(`^${source}$`, 'u').test(name);
}

/** "Export (4)" as "Export". */
export function withoutCount(name: string): string {
  return name.replace(/ ?\(\d{1,4}\)$/, '');
}

const CHANGING = [
  /\b\d{1,2}:\d\d\b|\b\d{4}-\d\d-\d\d\b|\b\d{1,2}[/.]\d{1,2}[/.]\d{2,4}\b/,
  /\b(ago|just now|today|yesterday)\b/i,
  /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? \d{1,2}\b/i,
  /^[-+]?\p{Sc} ?[\d.,]+$|^[-+]?[\d.,]+ ?(\p{Sc}|%)$|^\d+[.,]\d+$/u,
  /^\(?\d{1,3} \p{Ll}[\p{Ll} ]*\)?$/u,
  /^((in)?active|pending|open|closed|done|new|on(line)?|off(line)?|away|(en|dis)abled|(un)?paid|draft|idle|ready)$/i,
  /^(?!id\b|no\b|number\b)[\p{L} ]+: ?\d{1,3}$/iu,
  /\b\d[\d,.]* (of|out of) \d[\d,.]* \p{Ll}|\d ?[-–] ?[\d,.]+ of \d/u,
  /^(running|stopped|failed|saved|saving|loading)\W*$/i,
];

/** Times, amounts, counts and states: what changes while a record stays the same record. */
export function isChanging(text: string): boolean {
  return CHANGING.some((pattern) => pattern.test(text));
}

/** The text as it is laid out, without what is hidden. */
export function renderedText(element: Element): string {
  // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
  return element instanceof HTMLElement ? element.innerText : (element.textContent ?? '');
}
