import { kindOfType } from '../engines/column-kind.js';
import type { ColumnSchema, Value } from '../engines/dialect.js';
import { singularWordsOf, wordsOf } from '../names.js';
import { COLUMN_SHAPES, telltaleIn } from './patterns.js';

const INDIVIDUALS =
  'person|user|employee|emp|staff|member|patient|student|contact|applicant|candidate|guest|passenger|driver|teacher|doctor|physician|manager|cardholder|spouse|mother|father|guardian|usuario|mitarbeiter';
/** The rest may also be firms. */
const PEOPLE = `${INDIVIDUALS}|customer|cust|client|lead|subscriber|owner|tenant|donor|recipient|sender|buyer|holder|kunde|kunden|cliente`;

const words = (pattern: string): RegExp => new RegExp(`(?:^| )(?:${pattern})(?: |$)`);

/** Matched against a column's words, joined by spaces. */
const NAMES: [kind: string, pattern: RegExp][] = [
  ['email address', words('\\w*e ?mails?(?:address)?|mail$|correo|courriel|邮箱')],
  [
    'phone number',
    words(
      '(?:tele|cell|home|work|mobile)?phone(?:number|no)?|mobile$|(?:mobile|cell|contact|whatsapp) (?:no|num|number)|whatsapp$|tel|fax|msisdn|telefon[oe]?|telefonnummer|电话|手机号?',
    ),
  ],
  [
    'national id',
    words(
      'ssn|social security|(?:national|tax|citizen|government) (?:id|number|no|insurance)|passport|drivers? licen[cs]e|nino|aadha?ar|cpf|dni|bsn|mrn|身份证号?',
    ),
  ],
  ['card number', words('(?:card|cc) ?(?:number|num|no)|credit ?card$|cvv|cvc|pan$')],
  ['bank account', words('iban|bank account|routing number|sort code')],
  [
    'secret',
    words(
      'pass ?word(?:hash)?|passwd|pwd|passphrase|passcode|secret|salt$|pin$|token$|(?:api|private|access) ?key|otp|security answer',
    ),
  ],
  ['birth date', words('dob|birth ?(?:date|day)|date ?(?:of ?)?birth|born on|geburtsdatum')],
  ['IP address', words('ip|ipv [46]|ipaddress|mac address|remote addr')],
  [
    'street address',
    words(
      '(?:address|addr|street)(?: (?:line|name|detail|details|text))?(?: \\d+)?$|post(?:al)? ?code|zip ?code|zip$|stra(?:ss|ß)e|adresse|direccion|地址',
    ),
  ],
  [
    'name',
    words(
      `(?:first|last|middle|given|family|full|maiden|nick|sur|fore|user|legal|f|l) ?name|name (?:first|last|middle|given|family)$|(?:${PEOPLE}) ?name|vorname|nachname|pr[eé]nom|apellidos?|姓名`,
    ),
  ],
  ['health data', words('diagnosis|medical (?:history|notes?|condition)')],
];

/** A last word that makes a column a fact about personal data, or a key to it: `email_verified_at`, `address_id`. */
const ABOUT =
  /^(at|on|count|type|kind|status|verified|confirmed|enabled|sent|opt|in|out|consent|flag|domain|provider|subject|template|campaign|model|brand|plan|price|cost|total|rate|length|country|region|city|state|expiry|expires|changed|updated)$/;
const PERSON_TABLE = new RegExp(`^(?:${PEOPLE})$`);
const INDIVIDUAL_TABLE = new RegExp(`^(?:${INDIVIDUALS})$`);
/** Words that don't change whom a table is about: `customers_2023`, `user_profiles`. */
const TABLE_SUFFIX = /^(\d+|v|profile|detail|info|data|datum|master|list|dim|table|tbl|archive|backup|old|raw)$/;
const PERSON_ROLE = words('\\w+ed by$|assigned to$|assignee$|(?:bill|ship)(?:ing| to) name$');
const FULL_NAME = /^\p{Lu}[\p{L}'’.-]*,?(?: [\p{L}'’.-]+){1,3}$/u;
const FEW_WORDS = /^[\p{L}\p{M}'’.-]+,?(?: [\p{L}\p{M}'’.-]+){0,5}$/u;
/** Several words, or a script that has no capitals and may have no spaces. */
const MORE_THAN_A_WORD = / |^\p{Lo}/u;
const COMPANY = /\b(inc|ltd|llc|gmbh|corp|co|plc|ag|sa|company|group|industries|holdings)\b/i;
const GIVEN_NAMES = new Set(
  `james john robert michael william david richard joseph thomas charles daniel matthew mark paul peter george mary patricia
  jennifer linda elizabeth barbara susan jessica sarah karen lisa nancy emily emma olivia sophia anna maria laura julia alice bob
  carol jane grace ada alan carlos jose juan luis ana sofia hans stefan pierre marie jean ahmed mohammed ali fatima omar priya
  raj amit wei li chen yuki hiroshi ivan olga`.split(/\s+/),
);

/** The kind of personal data that a column holds, judged by its name and by sampled values, if any. */
export function detectPersonal(table: string, column: ColumnSchema, sample: readonly Value[]): string | undefined {
  const kind = kindOfType(column.type);
  const values = [...new Set(sample.filter((value) => value !== null && value !== '').map(String))];
  if (
    kind === 'boolean' ||
    (values.length > 0 && values.every((value) => /^([01tfyn]|true|false|yes|no)$/i.test(value)))
  ) {
    return undefined;
  }
  return byName(column, values) ?? (kind === 'time' || kind === 'binary' ? undefined : byValue(table, column, values));
}

function byName(column: ColumnSchema, values: readonly string[]): string | undefined {
  const parts = wordsOf(column.name);
  const last = parts.at(-1) ?? '';
  const kind = NAMES.find(([, pattern]) => pattern.test(parts.join(' ')))?.[0];
  if (!kind || ABOUT.test(last) || /^(is|has|num|count|total)$/.test(parts[0] ?? '')) return undefined;
  if (kindOfType(column.type) === 'time' && kind !== 'birth date') return undefined;
  // `email_clicks`, `phone_calls`
  const isCount =
    /^(email address|phone number)$/.test(kind) &&
    /^(integer|number)$/.test(kindOfType(column.type)) &&
    /s$/.test(last) &&
    values.every((value) => Number(value) < 1_000_000);
  if (isCount) return undefined;
  const isSurrogate =
    last === 'id' && (kind !== 'national id' || (values.length > 0 && values.every((value) => value.length < 6)));
  return isSurrogate ? undefined : kind;
}

function byValue(table: string, column: ColumnSchema, values: readonly string[]): string | undefined {
  // Where only a few values hold something personal, those are masked one by one.
  const telltales = values.map(telltaleIn).filter(Boolean);
  if (telltales.length > 0 && telltales.length >= values.length * 0.1) return telltales[0];
  const shaped = COLUMN_SHAPES.find(
    ({ shape, holds }) => shareOf(values, (value) => shape.test(value) && (holds?.(value) ?? true)) >= 0.8,
  );
  if (shaped && !/version/i.test(column.name)) return shaped.kind;

  const keys = new Set(
    values.slice(0, 100).flatMap((value) => (/^[[{]/.test(value) ? (value.match(/(?<=")\w+(?="\s*:)/g) ?? []) : [])),
  );
  const inJson = [...keys].map((name) => byName({ ...column, name }, [])).find(Boolean);
  return inJson ?? (holdsNames(table, column, values) ? 'name' : undefined);
}

/** The more the table's and the column's names point at people, the less the values must. */
function holdsNames(table: string, column: ColumnSchema, values: readonly string[]): boolean {
  const share = (shape: RegExp): number => shareOf(values, (value) => shape.test(value) && !COMPANY.test(value));
  const hasGivenNames =
    shareOf(values, (value) => GIVEN_NAMES.has(value.split(' ', 1)[0]?.toLowerCase() ?? '')) >= 0.25;
  const own = wordsOf(column.name);
  const subject = singularWordsOf(table).findLast((word) => !TABLE_SUFFIX.test(word)) ?? '';
  if (/^(display |real )?(name|nom|nombre)$/.test(own.join(' ')) && PERSON_TABLE.test(subject)) {
    return (
      share(FEW_WORDS) >= 0.6 && (INDIVIDUAL_TABLE.test(subject) || hasGivenNames || share(MORE_THAN_A_WORD) >= 0.6)
    );
  }
  const namesPeople = PERSON_TABLE.test(own.at(-1) ?? '') || PERSON_ROLE.test(own.join(' '));
  return share(FULL_NAME) >= 0.6 && (namesPeople || hasGivenNames);
}

function shareOf(values: readonly string[], test: (value: string) => boolean): number {
  return values.filter(test).length / Math.max(values.length, 1);
}
