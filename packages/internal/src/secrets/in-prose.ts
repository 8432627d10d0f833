import { isPlaceholder } from './values.js';

/** `password is hunter2`, `API_KEY=...`, `the token for staging: ...` */
const LABELLED =
  /(pass(?:word|wd|phrase|code)|(?<![a-z])(?:pwd|pin)|secret|token|credential|(?:api|access|secret|private|licen[sc]e|signing|encryption)[ _-]?key|密码|密钥)(?![a-z])["'`*]{0,2}(?:(?: (?:for|of|to|on)(?: [\w.'-]{1,40}){1,4}?)?(?: {0,3}[:=：是] {0,3}| (?:is now|is|was|to):? )| (?=\S{0,40}\d))(["'`]?)([^\s"'`，。]{4,200})/giu;
/** In a sentence, these say where a secret is. */
const POINTER = /^(?:[<{[(~/]|\.{1,2}\/|\.env|https?:|\*+$|[A-Z]+(?:_[A-Z\d]+)+$|x{3,})/;
const ORDINARY_WORD =
  /^(?:[a-z]+(?:ed|ing|ly|able)|kept|held|sent|read|found|under|inside|from|never|always|only|same|still|wrong|valid|invalid|empty|blank|optional|mandatory|secret|weak|strong|unknown|none|null|true|false|that|this|what|their|reset|also|policy|with)$/i;

/**
 * The values that a person's sentences call a secret. That is too loose a sign to mask by, since a task may need the
 * value, and good enough to refuse to remember it.
 */
export function secretsInProse(text: string): string[] {
  return [...text.matchAll(LABELLED)].flatMap(([whole, label = '', quote, found = '']) => {
    const value = found.replace(/^\*{1,2}(?!\*)|[*.,;)?]{1,4}$/g, '');
    return isSecretValue(label, value, Boolean(quote) || whole.endsWith(`=${found}`)) ? [value] : [];
  });
}

/** A password may be any word. A key or token is long and has digits, unlike "the token limit". */
function isSecretValue(label: string, value: string, literal: boolean): boolean {
  if (value.length < 4 || POINTER.test(value) || isPlaceholder(value) || (!literal && ORDINARY_WORD.test(value)))
    return false;
  if (/^pin$/i.test(label)) return /^\d+$/.test(value);
  if (/^(?:pass|pwd|密码)/i.test(label)) return true;
  return value.length >= 8 && (literal || (/\d/.test(value) && /[a-z]/i.test(value)));
}
