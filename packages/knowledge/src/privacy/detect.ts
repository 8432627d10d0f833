import { kindOfType } from '../engines/column-kind.js';
import type { ColumnSchema, Value } from '../engines/dialect.js';
import { isEnglish } from '../word-splitter.js';
import { kindByName, kindOfPhrase } from './column-names.js';
import { COLUMN_SHAPES, telltaleIn } from './patterns.js';
import { INDIVIDUALS, LOOKUPS, mayBePerson, PEOPLE, partsOf, subjectOf, THINGS } from './vocabulary.js';

/** The kind of a view's column that is personal because of what it shows. */
export const FROM_VIEW = 'from a personal column';

/** These say where something is, and are personal only if that is a person. */
const PLACES = ['postcode', 'location'];
const PLACE_OF_PERSON = /^(address|addr|home|bill|billing|ship|shipping|delivery|mailing|residence|household)$/;
const IDENTIFIERS = ['name', 'email address', 'national id', 'birth date', 'card number'];
const PERSON_ROLE = /(^| )(\w+ed by|assigned to|(bill|ship)(ing| to) name)$/;
/** Whom a parcel or an invoice is for, unless the table lists ships or bills. */
const ADDRESSEE = /^(bill|ship|delivery) name$/;
const OWN_NAME = /^(display |real )?(name|nom|nombre)$/;
/** In a table of people, these are logins. */
const HANDLE = /^(handle|alias|nick|slug|twitter|instagram|linked ?in|skype|telegram|git ?hub)$/;
/** A key of JSON, or a tag of XML. */
const FIELD_NAME = /(?<=")\w+(?="\s*:)|(?<=<(?:\w{1,20}:)?)[\w.]+(?=>)/g;
/** The key of a JSON object, or of a list of them, that has a `name`. */
const OWNER_OF_NAME = /(?<=")\w+(?="\s*:[\s[]*\{[^{}]{0,500}?"name"\s*:)/gi;
const MAX_KEYS = 500;
/** Alone, this is a customer's or a ledger's number. It is a bank's where the table or another column says so. */
const ACCOUNT_NUMBER = /^(account|acct|acc) (number|num|no)$/;
const BANKING = /\b(bank|payroll|payee|payout|beneficiary|salary|sort code|routing|swift|bic|bsb|ifsc)\b/;
/** A row that has one of these is likely a person, whatever its table is called. */
const PERSON_TRAIT =
  /^(age|gender|sex|dob|birth .*|date of birth|e ?mail( address)?|mobile|user ?name|login|password.*|ssn|salary|wage|hire date|job title|bio|avatar.*)$/;
/** Customers and the like are often part firms and part people. */
const MIN_SHARE_OF_PEOPLE = 1 / 3;
const CAPITALISED = /^\p{Lu}[\p{L}'’.-]*,?(?: (?:\p{Lu}[\p{L}'’.-]*|de|van|von|da)){1,3}$/u;
const LOGIN = /^\p{L}[\p{L}\d._-]{2,30}$/u;
const FULL_NAME = /^\p{Lu}[\p{L}'’.-]*,?(?: [\p{L}'’.-]+){1,3}$/u;
const FEW_WORDS = /^[\p{L}\p{M}'’.-]+,?(?: [\p{L}\p{M}'’.-]+){0,5}$/u;
/** A few words, but more than one, or a script that has no capitals and may have no spaces. */
const SEVERAL_WORDS = new RegExp(`^(?=.* |\\p{Lo})${FEW_WORDS.source}`, 'u');
const COMPANY = /\b(inc|ltd|llc|gmbh|corp|co|plc|ag|sa|company|group|industries|holdings)\b/i;
const GIVEN_NAMES = new Set(
  `james john robert michael william david richard joseph thomas charles daniel matthew mark paul peter george mary patricia
  jennifer linda elizabeth barbara susan jessica sarah karen lisa nancy emily emma olivia sophia anna maria laura julia alice bob
  carol jane grace ada alan carlos jose juan luis ana sofia hans stefan pierre marie jean ahmed mohammed ali fatima omar priya
  raj amit wei li chen yuki hiroshi ivan olga`.split(/\s+/),
);

interface Table {
  name: string;
  columns: readonly ColumnSchema[];
}

export interface TableContext {
  /** The words of its name. */
  subject: string[];
  isAboutPeople: boolean;
}

/** `kinds` are those of its columns' personal data. */
export function contextOf(table: Table, kinds: readonly (string | undefined)[]): TableContext {
  const subject = subjectOf(table.name);
  const isAboutPeople = PEOPLE.has(subject.at(-1) ?? '') || kinds.some((kind) => IDENTIFIERS.includes(kind ?? ''));
  return { subject, isAboutPeople };
}

export function distinctTexts(rows: readonly (readonly Value[])[], at: number): string[] {
  return [...new Set(rows.map((row) => String(row[at] ?? '')))].filter(Boolean);
}

/** The kind of personal data in each of a table's columns, judged by names, comments and the sampled rows, if any. */
export function detectPersonal(table: Table, rows: readonly (readonly Value[])[]): (string | undefined)[] {
  const subject = subjectOf(table.name);
  const samples = table.columns.map((_, at) => distinctTexts(rows, at));
  const kinds = table.columns.map((column, at) => {
    const [type, values = []] = [kindOfType(column.type), samples[at]];
    const isFlag = values.length > 0 && values.every((value) => /^([01tfyn]|true|false|yes|no)$/i.test(value));
    if (type === 'boolean' || isFlag) return undefined;
    const named =
      kindByName(subject, column, values) ??
      (isBankAccount(table, column) ? 'bank account' : undefined) ??
      kindInside(column.fields ?? []);
    if (named || type === 'time' || type === 'binary') return named;
    return byKeyColumn(table, column, samples) ?? byValue(table, subject, column, values);
  });
  const { isAboutPeople } = contextOf(table, kinds);
  const isTheirs = (word: string): boolean => PEOPLE.has(word) || PLACE_OF_PERSON.test(word);
  return kinds.map((kind, at) => {
    if (!PLACES.includes(kind ?? '')) return kind;
    const parts = partsOf(table.columns[at]?.name ?? '');
    const isOfThing = [parts[0], subject.at(-1)].some(
      (word) => THINGS.has(word ?? '') && !/^(zip|postcode)/.test(word ?? ''),
    );
    const isOfPerson = isAboutPeople || [...parts, ...subject].some(isTheirs);
    return isOfPerson || (kind === 'postcode' && !isOfThing && kinds.includes('street address')) ? kind : undefined;
  });
}

function isBankAccount(table: Table, column: ColumnSchema): boolean {
  if (!ACCOUNT_NUMBER.test(partsOf(column.name).join(' '))) return false;
  return [subjectOf(table.name), ...table.columns.map(({ name }) => partsOf(name))].some((words) =>
    BANKING.test(words.join(' ')),
  );
}

/** The gravest kind that any of these keys names. */
function kindAmong(keys: Iterable<string>): string | undefined {
  const kinds = [...keys].flatMap((key) => kindOfPhrase(partsOf(key)) ?? []).filter((kind) => !PLACES.includes(kind));
  return kinds.includes('secret') ? 'secret' : kinds[0];
}

function kindInside(fields: Iterable<string>): string | undefined {
  const kind = kindAmong(fields);
  return kind && kind !== 'secret' ? 'in its fields' : kind;
}

/** In a table of settings or attributes, one column says what the other holds. */
function byKeyColumn(table: Table, column: ColumnSchema, samples: readonly string[][]): string | undefined {
  if (partsOf(column.name).at(-1) !== 'value' || kindOfType(column.type) !== 'text') return undefined;
  const keys = table.columns.flatMap(({ name }, at) =>
    /^(key|name|setting|attribute|property|field)$/.test(partsOf(name).at(-1) ?? '') ? (samples[at] ?? []) : [],
  );
  const kind = kindAmong(keys.filter((key) => /^[\w.:-]+$/.test(key)).slice(0, MAX_KEYS));
  return kind && kind !== 'secret' ? 'mixed attributes' : kind;
}

function byValue(
  table: Table,
  subject: readonly string[],
  column: ColumnSchema,
  values: readonly string[],
): string | undefined {
  // Where only a few values hold something personal, those are masked one by one.
  const telltales = values.map(telltaleIn).filter(Boolean);
  if (telltales.length > 0 && telltales.length >= values.length * 0.1)
    return telltales.length >= values.length * 0.8 ? telltales[0] : 'in its text';
  const shaped = COLUMN_SHAPES.find(
    ({ shape, holds }) => shareOf(values, (value) => shape.test(value) && (holds?.(value) ?? true)) >= 0.8,
  );
  if (shaped && !/version/i.test(column.name)) return shaped.kind;

  const documents = values.slice(0, 100).filter((value) => /^[[{<]/.test(value));
  const owners = documents.flatMap((value) => `"${column.name}":${value}`.match(OWNER_OF_NAME) ?? []);
  const inside = kindInside(
    new Set([
      ...documents.flatMap((value) => value.match(FIELD_NAME) ?? []),
      ...[...new Set(owners)].map((owner) => `${subjectOf(owner).at(-1)} name`),
    ]),
  );
  return inside ?? (holdsNames(table, subject.at(-1) ?? '', column, values) ? 'name' : undefined);
}

/** The more the table's and the column's names point at people, the less the values must. */
function holdsNames(table: Table, subject: string, column: ColumnSchema, values: readonly string[]): boolean {
  const share = (shape: RegExp): number => shareOf(values, (value) => shape.test(value) && !COMPANY.test(value));
  const hasGivenNames =
    shareOf(values, (value) => GIVEN_NAMES.has(value.split(' ', 1)[0]?.toLowerCase() ?? '')) >= 0.25;
  const own = partsOf(column.name);
  const phrase = own.join(' ');
  if (HANDLE.test(phrase) && (INDIVIDUALS.has(subject) || hasPersonTrait(table, subject))) return values.length > 0;
  if ((OWN_NAME.test(phrase) && PEOPLE.has(subject)) || (ADDRESSEE.test(phrase) && own[0] !== subject)) {
    if (INDIVIDUALS.has(subject)) return values.length > 0;
    return share(FEW_WORDS) >= MIN_SHARE_OF_PEOPLE && (hasGivenNames || share(SEVERAL_WORDS) >= MIN_SHARE_OF_PEOPLE);
  }
  const isRole = INDIVIDUALS.has(own.at(-1) ?? '') || PERSON_ROLE.test(phrase);
  if (isRole && shareOf(values, (value) => LOGIN.test(value) && !/\d{3}/.test(value)) + share(FEW_WORDS) >= 0.6)
    return true;
  // `climber.name`, `winner_name`, `investor`, and any name beside an age or a login.
  const owner = OWN_NAME.test(phrase) ? subject : (own.findLast((word) => word !== 'name') ?? subject);
  const isOwnName = OWN_NAME.test(phrase) || (own.at(-1) === 'name' && owner === subject);
  const isPerson = (): boolean =>
    (mayBePerson(owner) && phrase !== 'user agent') || (isOwnName && hasPersonTrait(table, subject));
  if (share(CAPITALISED) >= 0.6 && isPerson()) return true;
  if (share(FULL_NAME) >= 0.6 && (PEOPLE.has(own.at(-1) ?? '') || hasGivenNames)) return true;
  // A column such as `poc` or `field7` says nothing, so values that look like people's names decide.
  const isOfThing = [owner, ...own].some((word) => THINGS.has(word) || LOOKUPS.has(word) || word === 'title');
  return !isOwnName && !isOfThing && share(CAPITALISED) >= 0.6 && shareOf(values, hasNoCommonWord) >= 0.6;
}

/** The names of things mostly have one, as `Leeds Castle` does. */
function hasNoCommonWord(value: string): boolean {
  return !value.split(' ').some((word) => word.length > 3 && isEnglish(word.toLowerCase()));
}

function hasPersonTrait(table: Table, subject: string): boolean {
  return !THINGS.has(subject) && table.columns.some(({ name }) => PERSON_TRAIT.test(partsOf(name).join(' ')));
}

function shareOf(values: readonly string[], test: (value: string) => boolean): number {
  return values.filter(test).length / Math.max(values.length, 1);
}
