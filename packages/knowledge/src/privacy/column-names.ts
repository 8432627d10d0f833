// What a column's name, its comment and its table's name say of the personal data in it.
import { secretKindOf } from '@terno/internal/secrets/names';
import { kindOfType } from '../engines/column-kind.js';
import type { ColumnSchema } from '../engines/dialect.js';
import { PEOPLE, partsOf, THINGS } from './vocabulary.js';

const ANYONE = [...PEOPLE].join('|');

/** Matched against words that are joined by spaces. The first that matches decides. */
const PATTERNS: [kind: string, pattern: string][] = [
  // Beside the names that are secret wherever they stand.
  [
    'secret',
    'salt$|^pwd(?: (?:hash|digest|enc|encrypted|md \\d|sha \\d+))?$|t?otp(?: code)?$|(?:recovery|backup|verification|reset) codes?$|(?:security|secret) (?:answer|code)$|(?:auth|session) key$|cvv|cvc',
  ],
  ['email address', '\\w*e ?mails?(?: address)?|mail(?: address)?$|correo|courriel|邮箱'],
  [
    'phone number',
    '(?:tele|cell|home|work|mobile)?phone(?: number| no)?|mobile$|(?:mobile|cell|contact|whatsapp) (?:no|num|number)|whatsapp$|tel|fax|msisdn|telefon[oe]?|telefonnummer|电话|手机号?',
  ],
  [
    'national id',
    '(?:ssn|social (?:security|insurance)|(?:national|tax|taxpayer|citizen|government|nhs) (?:id|identification|identity|identifier|number|no|insurance)|ni (?:number|no)|id(?:entity)? card|identity number|passport|driv(?:ers?|ing) licen[cs]e|medical record)(?: number| no)?|nino|aadha?ar|cpf|dni|bsn|mrn|curp|pesel|personnummer|身份证号?',
  ],
  ['card number', '(?:card|cc) ?(?:number|num|no|last ?(?:4|four))|^last ?(?:4|four)(?: digits)?$|credit ?card$|pan$'],
  ['bank account', 'iban|bank account(?: number)?|routing number|sort code'],
  [
    'birth date',
    'dob|birth ?(?:date|day)|date ?(?:of ?)?birth|born(?: on| at)?$|geburts(?:datum|tag)|naissance|nacimiento',
  ],
  ['IP address', 'ip(?: address)?|ipv [46]|mac address|remote addr'],
  ['postcode', 'post(?:al)? ?code|zip ?code|zip$|plz'],
  [
    'street address',
    '(?:address|addr|street)(?: (?:line|name|detail|details|text))?(?: \\d+)?$|house (?:number|no)|stra(?:ss|ß)e|adresse|direccion|地址',
  ],
  ['location', 'lat(?:itude)?$|lon(?:gitude)?$|lng$|(?:spatial|geo) ?location|coordinates'],
  [
    'name',
    `(?:first|last|middle|given|family|full|maiden|nick|sur|fore|legal|f|l) ?name|name (?:first|last|middle|given|family)$|(?:${ANYONE}) ?name|log(?:in|on)(?: name| id)?$|screen ?name|(?:twitter|instagram|linked ?in|skype|telegram|git ?hub) (?:handle|login)$|vorname|nachname|pr[eé]nom|apellidos?|姓名`,
  ],
  ['health data', 'diagnosis|medical (?:history|notes?|condition)'],
  ['personal document', '(?:resume|résumé|cv)(?: text)?$'],
];
const within = PATTERNS.map(([kind, pattern]) => ({ kind, shape: new RegExp(`(?:^| )(?:${pattern})(?: |$)`) }));
const ending = PATTERNS.map(([kind, pattern]) => ({ kind, shape: new RegExp(`(?:^| )(?:${pattern})$`) }));

/** A last word that makes a column a fact about personal data: `email_verified_at`, `ip_version`. */
const ABOUT =
  /^(at|on|count|type|kind|status|verified|confirmed|enabled|required|sent|opt|in|out|consent|flag|domain|provider|subject|template|campaign|promotion|notifications?|preference|frequency|model|brand|plan|price|cost|total|rate|length|version|protocol|format|method|policy|algorithm|country|region|city|state|expiry|expires|changed|updated)$/;
/** Words that say nothing alone, so that the table says what the column holds: `tokens.value`, `phones.number`. */
const GENERIC = /^(value|val|key|hash|digest|code|number|no|address|line|text|data|content|\d+)$/;
const ADDRESS_PART = /^(line|building|house|flat|apartment|apt|suite)$/;
const NOT_THE_HEAD = / (?:for|to|that|which|such|in|on|at|as|used|from|with|by|when|where|if|is|was) .*/;
const MARKED_PERSONAL = /(?<!\b(?:no|not|non)[ -])\b(?:pii|personal data|personally identifiable)\b/i;

/** A column is named for what it ends with, so `token_symbol` and `pass_rate` are no secrets, and nor is a warehouse's key. */
function namesSecret(parts: readonly string[]): boolean {
  const name = parts.join('_').replace(/(_(hash|digest|value|enc|encrypted|salt|md|sha|plain|text|\d+))+$/, '');
  const isSecret = (words: string): boolean => ['password', 'credential'].includes(secretKindOf(words) ?? '');
  if (/(^|_)(account|subscription|master)_key$|(?<!^|user_|admin_|db_)pass$|(^|_)(pat|authorization|auth)$/.test(name))
    return false;
  return isSecret(name) && (/key$|pass_?word/.test(name) || isSecret(name.slice(name.lastIndexOf('_') + 1)));
}

/** The kind that some words name, such as a column's or a JSON key's. */
export function kindNamedBy(parts: readonly string[]): string | undefined {
  const text = parts.join(' ');
  const kind = namesSecret(parts) ? 'secret' : within.find(({ shape }) => shape.test(text))?.kind;
  if (kind === 'birth date' && parts[0] === 'born') return kind;
  if (ABOUT.test(parts.at(-1) ?? '') || /^(is|has|num|count|total)$/.test(parts[0] ?? '')) return undefined;
  const [, qualifier = ''] = /(\S+) (?:full|legal) name$/.exec(text) ?? [];
  return kind === 'name' && THINGS.has(qualifier) ? undefined : kind;
}

/** `subject` is the table's, and `values` are the column's distinct ones, if any were sampled. */
export function kindByName(
  subject: readonly string[],
  column: ColumnSchema,
  values: readonly string[],
): string | undefined {
  const parts = partsOf(column.name);
  const kind = kindByTable(subject, parts) ?? kindNamedBy(parts) ?? kindByComment(column.comment, parts);
  return kind && fitsValues(kind, column, parts, values) ? kind : undefined;
}

/** The kind that some words end with. */
export function kindOfPhrase(parts: readonly string[]): string | undefined {
  const text = parts.join(' ');
  const kind = kindNamedBy(parts);
  if (kind === 'secret')
    return /pass ?word .*(?<!hash|salt)$/.test(text) && !namesSecret(parts.slice(-1)) ? undefined : kind;
  return kind && ending.find(({ shape }) => shape.test(text))?.kind;
}

function kindByTable(subject: readonly string[], parts: readonly string[]): string | undefined {
  if (subject.at(-1) === 'address' && parts.some((part) => ADDRESS_PART.test(part)) && !ABOUT.test(parts.at(-1) ?? ''))
    return kindOfPhrase(subject);
  if (parts.length === 0 || !parts.every((part) => GENERIC.test(part))) return undefined;
  // An address's `code` is not the address.
  const whole = kindOfPhrase(subject);
  return kindOfPhrase([...subject, ...parts]) ?? (whole === 'secret' || parts[0] !== 'code' ? whole : undefined);
}

/** By what its first phrase ends with: "Name of the reviewer" is a reviewer's name, and "Telephone type" is a type. */
function kindByComment(comment: string | undefined, parts: readonly string[]): string | undefined {
  if (!comment) return undefined;
  const [sentence = ''] = comment
    .slice(0, 200)
    .toLowerCase()
    .replace(/['’]s\b/g, '')
    .split(/[.,;:(=]/);
  const [head = '', owner = ''] = sentence.replace(NOT_THE_HEAD, '').split(/ of (?:the |an? |this )?/);
  const isCount = /^(number|count|total|list)\b/.test(head.trim()) && owner !== '';
  const named = isCount ? undefined : kindOfPhrase(partsOf(`${owner} ${head}`));
  const isOwnKey = parts.at(-1) === 'id' && named !== 'national id';
  return (isOwnKey ? undefined : named) ?? (MARKED_PERSONAL.test(comment) ? 'marked in its comment' : undefined);
}

/** Whether the column's type and values can be of the kind that its name suggests. */
function fitsValues(kind: string, column: ColumnSchema, parts: readonly string[], values: readonly string[]): boolean {
  const type = kindOfType(column.type);
  const last = parts.at(-1) ?? '';
  const all = (test: (value: string) => boolean): boolean => values.length > 0 && values.every(test);
  if (type === 'time') return kind === 'birth date';
  if (type === 'integer' || type === 'number') {
    // A key to another table, or a count such as `email_clicks`.
    if (/^(name|email address|personal document)$/.test(kind) || /^(address|addr)$/.test(last))
      return kind === 'IP address';
    if (kind === 'phone number' && last.endsWith('s') && values.every((value) => Number(value) < 1e6)) return false;
  }
  // A food's salt, and a currency's token.
  if (/^(salt|token)$/.test(last) && all((value) => /^([A-Z]{1,6}|\d{1,3}(\.\d+)?)$/.test(value))) return false;
  if (last !== 'id') return true;
  if (kind === 'national id') return !all((value) => value.length < 6);
  return /^log(in|on)$/.test(parts.at(-2) ?? '') && !all((value) => /^[\da-f-]+$/i.test(value));
}
