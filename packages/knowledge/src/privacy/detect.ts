import { kindOfType } from '../engines/column-kind.js';
import type { ColumnSchema, Value } from '../engines/dialect.js';
import { kindByName, kindOfPhrase } from './column-names.js';
import { COLUMN_SHAPES, telltaleIn } from './patterns.js';
import { INDIVIDUALS, mayBePerson, PEOPLE, partsOf, subjectOf, THINGS } from './vocabulary.js';

/** The kind of a view's column that is personal because of what it shows. */
export const FROM_VIEW = 'from a personal column';

/** These say where something is, and are personal only if that is a person. */
const PLACES = ['postcode', 'location'];
const PLACE_OF_PERSON = /^(address|addr|home|bill|billing|ship|shipping|delivery|mailing|residence|household)$/;
const IDENTIFIERS = ['name', 'email address', 'national id', 'birth date', 'card number'];
const PERSON_ROLE = /(^| )(\w+ed by|assigned to|(bill|ship)(ing| to) name)$/;
/** A key of JSON, or a tag of XML. */
const FIELD_NAME = /(?<=")\w+(?="\s*:)|(?<=<(?:\w{1,20}:)?)[\w.]+(?=>)/g;
const MAX_KEYS = 500;
const LIFE = /^(age|gender|sex|dob|birth .*|date of birth)$/;
const CAPITALISED = /^\p{Lu}[\p{L}'’.-]*,?(?: (?:\p{Lu}[\p{L}'’.-]*|de|van|von|da)){1,3}$/u;
const LOGIN = /^\p{L}[\p{L}\d._-]{2,30}$/u;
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
    const named = kindByName(subject, column, values);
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

/** The gravest kind that any of these keys names. */
function kindAmong(keys: Iterable<string>): string | undefined {
  const kinds = [...keys].flatMap((key) => kindOfPhrase(partsOf(key)) ?? []).filter((kind) => !PLACES.includes(kind));
  return kinds.includes('secret') ? 'secret' : kinds[0];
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

  const keys = values.slice(0, 100).flatMap((value) => (/^[[{<]/.test(value) ? (value.match(FIELD_NAME) ?? []) : []));
  const inside = kindAmong(new Set(keys));
  if (inside) return inside === 'secret' ? inside : 'in its fields';
  return holdsNames(table, subject.at(-1) ?? '', column, values) ? 'name' : undefined;
}

/** The more the table's and the column's names point at people, the less the values must. */
function holdsNames(table: Table, subject: string, column: ColumnSchema, values: readonly string[]): boolean {
  const share = (shape: RegExp): number => shareOf(values, (value) => shape.test(value) && !COMPANY.test(value));
  const hasGivenNames =
    shareOf(values, (value) => GIVEN_NAMES.has(value.split(' ', 1)[0]?.toLowerCase() ?? '')) >= 0.25;
  const own = partsOf(column.name);
  if (/^(display |real )?(name|nom|nombre)$/.test(own.join(' ')) && PEOPLE.has(subject)) {
    if (INDIVIDUALS.has(subject)) return values.length > 0;
    return share(FEW_WORDS) >= 0.6 && (hasGivenNames || share(MORE_THAN_A_WORD) >= 0.6);
  }
  const isRole = INDIVIDUALS.has(own.at(-1) ?? '') || PERSON_ROLE.test(own.join(' '));
  if (isRole && shareOf(values, (value) => LOGIN.test(value) && !/\d{3}/.test(value)) + share(FEW_WORDS) >= 0.6)
    return true;
  // `climber.name`, `winner_name`, `investor`, and any name beside an age.
  const owner = own.findLast((word) => word !== 'name') ?? subject;
  const hasAge = (): boolean => table.columns.some(({ name }) => LIFE.test(partsOf(name).join(' ')));
  const isOwnName = own.at(-1) === 'name' && owner === subject && !THINGS.has(subject);
  if (share(CAPITALISED) >= 0.6 && (mayBePerson(owner) || (isOwnName && hasAge()))) return true;
  return share(FULL_NAME) >= 0.6 && (PEOPLE.has(own.at(-1) ?? '') || hasGivenNames);
}

function shareOf(values: readonly string[], test: (value: string) => boolean): number {
  return values.filter(test).length / Math.max(values.length, 1);
}
