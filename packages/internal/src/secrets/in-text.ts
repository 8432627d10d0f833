import type { Span } from '@terno/protocol';
import { type SecretKind, secretKindOf } from './names.js';
import { isPlaceholder, isWordy, looksRandom } from './values.js';

/** Shapes that the rule set lacks, or knows only at the exact length that a vendor uses today. */
const KEY_PREFIX =
  /(?<![\w-])(?:[sr]k[-_](?:(?:live|test|proj|svcacct|ant|or)[-_])?|(?:gsk|xai|pplx|whsec|gh[pousr]|github_pat|glpat|npm|hf|xox[abeprs])[-_]|AIza|GOCSPX-|ya29\.|pypi-Ag)([\w-]{16,})/g;
const SURE_SHAPE = /(?<![\w-])(?:eyJ[\w-]{8,2000}\.eyJ[\w-]{6,8000}\.[\w-]{8,}|A[KS]IA[A-Z\d]{16}\b)/g;
const AUTHORIZATION = /\b(?:bearer|basic|authorization["']?: ?["']?token) ([\w.~+/=-]{16,})/dgi;
/** Up to the last `@`, since people leave `@` in user names and passwords unescaped. */
const URL_LOGIN = /:\/\/(?:[^\s:/"'`]{0,200}:([^\s/"'`\\]{4,300})|([\w.~-]{20,300}))@/dg;
const CURL_LOGIN = /\bcurl [^\n]{0,300}?(?:-u|--user) ["']?[^\s:"']{0,200}:([^\s"'`\\]{6,300})/dg;
/** As in `http://localhost:3000?to=a@example.com`. */
const PORT_AND_QUERY = /^:\/\/[^:]*:\d+[?#]/;
/** The label of a value. The value is found apart, so that one assignment inside another is seen too. */
const LABEL =
  /(?:pass|pwd|pw|pin|secret|token|credential|key|auth|cookie|_pat|salt)[\w-]{0,40}(?=\\?["'>]|[ \t]{0,40}[:=]|\r?\n[\d\s]{1,40}value:|[ \t]["']|[ \t][^\s.,]{16})|--[\w-]{0,30}(?:password|token|secret|api-key)(?= )/gi;
/** An assignment in most languages, also lined up, typed or by index. */
const ASSIGNS = /\\?["']?\]?(?:: ?(?:str|string|String) =|[ \t]{0,40}(?:=>|:=|[:=]))[ \t]{0,40}/;
/** A name and a value as two fields, two arguments or two words, or as an XML element. Prose and lists have these too. */
const FOLLOWS = /["']?,?\s[\d\s]{0,40}"?[Vv]alue"?[:=] ?|","[Vv]alue":|\\?["'],\s{0,20}|[> \t]/;
const SEPARATOR = new RegExp(`(?:(${ASSIGNS.source})|${FOLLOWS.source})`, 'y');
const LITERAL = /(?:\\?"([^"\\\n]{4,1000})\\?"|'([^'\n]{4,1000})'|((?:(?!<\/)[^\s"'`,;&\\]){4,1000}))/dy;
const CODE = /[(){}[\]<>]|^[$%:=]|^[A-Za-z_]\w*(\??\.[A-Za-z_]\w*)+!?$|^[A-Z]+(_[A-Z\d]+)+$/;
const CODE_NAME = /^([A-Za-z_]+|[a-z]{3,}([A-Z][a-z]{2,})+V?\d)$/;
/** Terms whose digits are part of a word, in names such as `Uint8Array` and `Argon2PasswordHasher`. */
const NUMBERED_TERM =
  /(?:u?int|float|utf|base|sha|md|aes|argon|blake|pbkdf|pkcs|oauth)_?(?:[1235]|8|1[126]|32|58|64|128|192|224|256|384|512)(?!\d)|[hre]s(?:256|384|512)|x509|ed25519/gi;
const PEM_EDGE = /-----(BEGIN|END) [A-Z\d ]{0,30}PRIVATE KEY(?: BLOCK)?-----/g;
/** A whole PEM file in base64, as in a kubeconfig. */
const ENCODED_PEM = /LS0tLS1CRUdJTi[A-Za-z\d+/]{30,}={0,2}/g;
/** A package's version, a small constant, or an address on a blockchain. */
const PUBLIC_SHAPE = /^[\^~]?\d+\.\d+\.\d+(?!\w)|^0x([\da-f]{1,4}|[\da-f]{40})$/i;
const MAX_PEM_LENGTH = 16_000;

/** The secrets that a text itself marks as such: by a key's shape, a login in a URL or a name. None spans two lines. */
export function markedSecrets(text: string): Span[] {
  const spans = [...namedValues(text), ...privateKeys(text)];
  for (const match of text.matchAll(SURE_SHAPE)) spans.push(spanOf(match));
  for (const match of text.matchAll(KEY_PREFIX)) {
    const [, body = ''] = match;
    if (!isPlaceholder(body) && (/[a-z\d]{20}/i.test(body) || looksRandom(body))) spans.push(spanOf(match));
  }
  for (const { 1: value = '', indices } of text.matchAll(AUTHORIZATION))
    if (isGenerated(value) && indices?.[1]) spans.push(indices[1]);
  for (const match of text.matchAll(ENCODED_PEM))
    if (Buffer.from(match[0].slice(0, 64), 'base64').includes('PRIVATE KEY')) spans.push(spanOf(match));
  const logins = [...(text.includes('@') ? text.matchAll(URL_LOGIN) : []), ...text.matchAll(CURL_LOGIN)];
  for (const { 0: whole, 1: password, 2: token, index, indices } of logins) {
    if (PORT_AND_QUERY.test(whole) || text.startsWith('sha256:', index + whole.length)) continue;
    if (password && !isPlaceholder(password) && !/[${]\w*[{}]/.test(password) && indices?.[1]) spans.push(indices[1]);
    if (token && isGenerated(token) && indices?.[2]) spans.push(indices[2]);
  }
  return spans;
}

export interface NamedValue {
  name: string;
  kind: SecretKind;
  value: string;
  span: Span;
  quoted: boolean;
  /** What stands between the name and the value, and the character before the name. */
  separator: string;
  lead: string;
}

/** Each value that follows a secret's name, as in `NAME=value`, `"name": "value"` or `--name value`. */
export function* labelledValues(text: string): Generator<NamedValue> {
  for (const label of text.matchAll(LABEL)) {
    const end = label.index + label[0].length;
    let start = label.index;
    while (start > end - 80 && /[\w-]/.test(text[start - 1] ?? '')) start--;
    const name = text.slice(start, end);
    const kind = secretKindOf(name);
    SEPARATOR.lastIndex = end;
    const [separator, assigns] = (kind && SEPARATOR.exec(text)) || [];
    if (!kind || separator === undefined) continue;
    LITERAL.lastIndex = end + separator.length;
    const literal = LITERAL.exec(text);
    if (!literal) continue;
    const { 1: double, 2: single, 3: bare, indices } = literal;
    const value = double ?? single ?? bare ?? '';
    const span = indices?.[1] ?? indices?.[2] ?? indices?.[3];
    if (!span || isPlaceholder(value) || (bare && CODE.test(bare))) continue;
    if (!assigns && !name.startsWith('--') && !(value.length >= 12 && /\d/.test(value) && looksRandom(value))) continue;
    yield { name, kind, value, span, quoted: bare === undefined, separator, lead: text[start - 1] ?? '' };
  }
}

function namedValues(text: string): Span[] {
  return [...labelledValues(text)].filter(isSecretInText).map(({ span }) => span);
}

/** Code is full of such names, so the value has to look the part too. */
function isSecretInText({ name, kind, value, separator, lead, quoted }: NamedValue): boolean {
  // A signed link is of no use without its token.
  if (/[?&]/.test(lead) && /^(token|key|x-amz-.*)$/i.test(name)) return false;
  if (PUBLIC_SHAPE.test(value) || isAboutPasswords(value, name)) return false;
  const isMixed = /\d/.test(value) && /[a-z]/i.test(value) && !/\s/.test(value);
  const isVariable = /^[A-Z][A-Z\d_]*$/.test(name) && (separator === '=' || (separator === ': ' && isMixed));
  const inConnectionString = separator === '=' && lead === ';' && !quoted;
  if (!isVariable && !inConnectionString && isTechnicalName(value)) return false;
  // Elsewhere, bare letters are a name in code, and so is a word that holds its label.
  if (!quoted && !isVariable && !inConnectionString && (CODE_NAME.test(value) || value.includes(name))) return false;
  if (kind === 'key') return isVariable && value.length >= 16 && looksRandom(value);
  // Some frameworks put brackets in the keys that they generate.
  const unbracketed = quoted && isMixed && value.length >= 40 ? value.replace(/[()]/g, '') : value;
  if (kind === 'credential')
    return value.length >= 16 ? looksRandom(unbracketed) : isVariable && isMixed && value.length >= 8;
  if (isVariable || inConnectionString) return isMixed || /^\d{4,}$/.test(value) || value.length >= 8;
  return value.length >= 10 && (looksRandom(value) || (isMixed && /[A-Z!@#$%^&*]/.test(value)));
}

/** A class, a type or an algorithm: words, whose only digits are those of a term. */
function isTechnicalName(value: string): boolean {
  const rest = value.replace(NUMBERED_TERM, '_');
  return rest !== value && /^[A-Za-z_.]+$/.test(rest) && !looksRandom(rest);
}

/** A message, a route or a constant that spells its own name, as in `RESET_PASSWORD="/reset-password"`. */
function isAboutPasswords(value: string, name: string): boolean {
  return value.toUpperCase() === name.toUpperCase() || (/passw/i.test(value) && /[ /]/.test(value) && isWordy(value));
}

/** Line by line, since a key is shown with line numbers, or in JSON, and may have lost either end. */
function* privateKeys(text: string): Generator<Span> {
  if (!text.includes('PRIVATE KEY')) return;
  const edges = [...text.matchAll(PEM_EDGE)];
  for (const [position, edge] of edges.entries()) {
    const [start, end] = spanOf(edge);
    if (edge[1] === 'END' && edges[position - 1]?.[1] === 'BEGIN') continue;
    const closing = edge[1] === 'BEGIN' && edges[position + 1]?.[1] === 'END' ? edges[position + 1] : undefined;
    const from = edge[1] === 'BEGIN' ? end : Math.max(edges[position - 1]?.index ?? 0, start - MAX_PEM_LENGTH);
    const to = edge[1] === 'BEGIN' ? Math.min(edges[position + 1]?.index ?? text.length, end + MAX_PEM_LENGTH) : start;
    let inKey = false;
    for (const { 0: run, index } of text.slice(from, to).matchAll(/\\[nr]|[A-Za-z\d+/=]+/g)) {
      const isBody = run.length >= 60 ? /[a-z]/.test(run) && /[A-Z]/.test(run) : false;
      // A key's last line is short.
      const isRest = closing !== undefined && run.length >= (inKey ? 12 : 24) && /[A-Z]/.test(run) && looksRandom(run);
      if (isBody || isRest) yield [from + index, from + index + run.length];
      inKey ||= isBody;
    }
  }
}

function isGenerated(value: string): boolean {
  return !isPlaceholder(value) && looksRandom(value);
}

function spanOf({ 0: whole, index }: RegExpExecArray): Span {
  return [index, index + whole.length];
}
