import { isEnglish } from '../word-splitter.js';
import { abbreviates, type Entity, type Field, glue, ownership, tailsOf } from './schema-names.js';

export interface Fit {
  /** From 0 to 1. */
  strength: number;
  /** It follows the column's name in a sentence. */
  reason: string;
}

/** Each doubt about a name multiplies its strength. */
const DOUBT = {
  /** The column has more words: `billing_address_id`. */
  role: 0.9,
  /** Only without its prefix or a word such as `dim` is the table so named. */
  core: 0.92,
  /** The table has more words, which the column's own table has too, but not at its start. */
  context: 0.85,
  /** The table has more words, which the column's own table doesn't supply: `status_id` for `issue_statuses`. */
  qualifier: 0.72,
  /** The name is shortened, or only hints at the table. */
  hint: 0.74,
  /** The key is named for something other than its table. */
  borrowed: 0.62,
  /** Nothing but values could make it a join. */
  vague: 0.5,
};

/** A name that more tables than this have, such as `tenant_id`, may well belong to none of them. */
const MAX_HOLDERS = 8;

/** Words for another row of the same table. */
const HIERARCHY = /^(parent|root|predecessor|successor|previous?|prev|next|(in )?reply to|\w+ of)$/;
const RELATIVE = /^(manager|mgr|supervisor|super|boss?|report to|head|leader|mentor|spouse|referred by|referrer)$/;
const DIRECTION = /^(from|to|a|b|in|out|src|dst|old|new|source|target|parent|child|ancestor|descendant|left|right)$/;
const ROLES =
  /(^| )(\w+ by|\w+ed to|user|owner|author|creator|updater|modifier|editor|actor|assignee|reporter|requester|reviewer|approver|sender|recipient|manager|supervisor|head|rep|agent|sale person|salesperson|buyer|seller|friend|follower)( u)?$|^u$/;
/** Tables of those who act in a database, the likeliest first. */
const PEOPLE = ['user', 'employee', 'staff', 'person', 'account', 'member', 'editor'];
const CALENDAR = /^(calendar|date|day)$/;
export const MEASURE =
  /^(quantity|qty|count|amount|total|price|cost|age|year|month|day|date|score|rank|rating|size|weight|height|length|duration|percent|level|point|vote|stock)$/;
const COUNTS_OR_FLAGS = /^(num|number|no|total|count|max|min|is|has?|use)$/;

const isPeople = ({ core }: Entity): boolean => core.length <= 2 && PEOPLE.includes(core.at(-1) ?? '');
/** Such as `members`, where each row gives a user a place in a project. */
const isLinkToUser = ({ fields, key, core }: Entity): boolean =>
  core.at(-1) !== 'employee' &&
  glue(core) !== 'user' &&
  fields.some((field) => field !== key && glue(field.words) === 'userid');
const isCalendar = (key: Field): boolean => key.kind === 'time' && CALENDAR.test(glue(key.entity.core));

/** Large or scattered numbers, unlike 1, 2, 3, are not contained in a key by chance. */
export function isScattered({ kind, column: { profile }, entity: { table } }: Field): boolean {
  if (kind !== 'integer' || !profile || !table.rowCount) return false;
  const [min, max] = [Number(profile.min), Number(profile.max)];
  return min >= 10_000 || max - min > Math.max(1000, table.rowCount.count * 5);
}

/** Whether a column that shares no word with the key may still fit it. */
export function fitsAnyName(key: Field): boolean {
  return isPeople(key.entity) || isCalendar(key);
}

/** The words that name what a column refers to, where a role follows them: `issue_from_id`, `user_id_created`. */
export function headOf({ words, stem, marks }: Field): string[] {
  const marked = words.indexOf(marks[0] ?? '');
  if (marked > 0 && marked < stem.length) return stem.slice(0, marked);
  const role = stem.findIndex((word, at) => at > 0 && (word === 'of' || DIRECTION.test(word) || /..ed$/.test(word)));
  return role > 0 ? stem.slice(0, role) : [];
}

/** How well a column's name points at a key. `unmarked` is the doubt about a name that lacks a word such as `id`. */
export function fitOf(from: Field, key: Field, unmarked: number): Fit | undefined {
  if (from.kind === 'time' || key.kind === 'time') {
    const fits = from.kind === 'time' && key === key.entity.key && isCalendar(key) && key.entity !== from.entity;
    return fits ? { strength: DOUBT.hint, reason: 'is a date, and the table is a calendar' } : undefined;
  }
  const isMarked = from.marks.length > 0;
  const counts =
    (from.words.at(-1) !== 'id' && COUNTS_OR_FLAGS.test(from.words[0] ?? '')) ||
    (!isMarked && MEASURE.test(from.stem.at(-1) ?? ''));
  if (from.stem.length === 0 || (counts && !(sameName(from, key) && ownership(key) > 0))) return undefined;
  if (key !== key.entity.key) return key.entity === from.entity ? undefined : fitOfOtherKey(from, key);
  // `tax_code` is seldom the `id` of a tax.
  const isOtherMark = glue(key.marks) === 'id' && /^(code|cd|number|key)$/.test(glue(from.marks));
  const doubt = sameName(from, key) ? 1 : !isMarked ? unmarked : isOtherMark ? DOUBT.hint : 1;
  if (key.entity === from.entity) return fitOfOwnKey(from, key, doubt);
  // In `product_sku`, the key's own name does the work of `id`.
  const rest = from.stem.slice(0, from.stem.length - key.stem.length);
  const endsWithKey = ownership(key) === 0 && rest.length > 0 && glue(from.stem) === glue(rest) + glue(key.stem);
  const qualified = endsWithKey ? namings({ ...from, stem: rest, marks: key.words }, key) : [];
  return [...namings(from, key).map((fit) => scale(fit, doubt)), ...qualified, ...hints(from, key)].sort(
    (a, b) => b.strength - a.strength,
  )[0];
}

const sameName = (a: Field, b: Field): boolean => glue(a.words) === glue(b.words) && a.number === b.number;
const scale = ({ strength, reason }: Fit, by: number): Fit => ({ strength: strength * by, reason });

/** The ways in which the column's name ends as a name of the table, or of its key, does. */
function namings(from: Field, key: Field): Fit[] {
  const { words, core, fields } = key.entity;
  // A table that has this very column refers to the same thing, and is not that thing.
  const isPeer = fields.some((field) => field !== key && sameName(field, from));
  // Many tables have a `name` or a `description`.
  const isPlainWord = key.marks.length === 0 && key.stem.length === 1 && isEnglish(glue(key.stem));
  const isCode = !key.stem.some(isEnglish) && glue(key.stem).length > 2;
  const isRare = key.marks.length > 0 && !key.namesOther && key.holders <= MAX_HOLDERS;
  const owned =
    [isCode || isRare ? DOUBT.hint : DOUBT.borrowed, DOUBT.hint, DOUBT.core, DOUBT.core][ownership(key)] ?? 0;
  const keyDoubt =
    isPlainWord && !abbreviates(glue(key.stem), core) && !glue(core).startsWith(glue(key.stem))
      ? DOUBT.borrowed
      : owned;
  const numbered = from.number ? [...from.stem, from.number] : [];
  return [from.stem, numbered, headOf(from)].flatMap((stem, reading) =>
    [
      { name: words, doubt: 1, what: 'the table' },
      { name: core, doubt: DOUBT.core, what: 'the table' },
      { name: key.stem, doubt: keyDoubt, what: 'the key' },
    ].flatMap(({ name, doubt, what }): Fit[] => {
      const tails = tailsOf(name);
      const start = tailsOf(stem).findIndex((tail) => tails.includes(tail));
      // A number alone names nothing.
      if (start < 0 || start >= from.stem.length) return [];
      const matched = glue(stem.slice(start));
      const qualifier = name.slice(0, tails.indexOf(matched));
      const hasRole = start > 0 || reading === 2;
      if (qualifier.length > 0 && (isPeer || key.namesOther || what === 'the key')) return [];
      const context = Math.min(
        contextDoubt(from, qualifier, name),
        hasRole && qualifier.length > 0 ? DOUBT.context : 1,
      );
      const isWhole = context >= DOUBT.context;
      // Of two names that fit, the one with more words is meant.
      const length = 0.95 + 0.01 * Math.min(5, isWhole ? name.length : stem.length - start);
      const reason = `names ${hasRole ? 'a role and ' : ''}${isWhole ? what : "the end of the table's name"}`;
      return [{ strength: doubt * (hasRole ? DOUBT.role : 1) * context * length, reason }];
    }),
  );
}

/** `type` in `artist_alias` means `artist_alias_type`: its own table supplies the words that it leaves out. */
function contextDoubt({ entity, stem, marks }: Field, qualifier: string[], name: string[]): number {
  if (qualifier.length === 0) return 1;
  const isTaken = entity.fields.some((field) => field !== entity.key && glue(field.stem) === glue(name));
  const begins = [entity.words, entity.core].some((words) => qualifier.every((word, at) => word === words[at]));
  if (begins && !isTaken) return 1;
  if (qualifier.every((word) => entity.words.includes(word) || stem.includes(word))) return DOUBT.context;
  return marks.length > 0 ? DOUBT.qualifier : DOUBT.borrowed;
}

/** A usual role, or the one who does what the table records: the `voter` of a vote. */
function namesRole({ stem, entity }: Field): boolean {
  const [, verb] = /^(.{3,})[eo]r$/.exec(glue(stem)) ?? [];
  return (
    ROLES.test(stem.join(' ')) || entity.words.some((word) => verb !== undefined && word.replace(/e$/, '') === verb)
  );
}

function hints(from: Field, key: Field): Fit[] {
  const { stem, marks } = from;
  const { core, words } = key.entity;
  const [own, name] = [glue(stem), glue(core)];
  const isMarked = marks.length > 0;
  const fits: Fit[] = [];
  const add = (holds: boolean, strength: number, reason: string): void =>
    void (holds && fits.push({ strength, reason }));

  const person = PEOPLE.indexOf(core.at(-1) ?? '');
  add(
    isPeople(key.entity) && namesRole(from) && !(key.namesOther && core.length > 1) && !isLinkToUser(key.entity),
    (isMarked || /^(by|to)$/.test(stem.at(-1) ?? '') ? DOUBT.hint : DOUBT.borrowed) -
      0.005 * person -
      0.04 * (core.length - 1),
    'names a role that people have',
  );
  add(
    stem.every((word) => DIRECTION.test(word)) && glue(from.entity.words).startsWith(glue(words)),
    (isMarked ? DOUBT.hint : DOUBT.borrowed) + 0.01 * words.length,
    'names a direction, in a table that is named for the other',
  );
  const shortens = (tail: string): boolean =>
    [core, words, key.stem].some(
      (long) =>
        abbreviates(tail, long) &&
        (isEnglish(tail)
          ? tail.length <= 4 && glue(long).startsWith(tail)
          : tail.length > 2 || long.length === tail.length),
    );
  const short = tailsOf(stem).findIndex(
    (tail, at) => (tail.length > 2 || (at === 0 && tail.length > 1)) && shortens(tail),
  );
  const isInitials = own === glue(words.map((word) => word.charAt(0)));
  add(isMarked && short >= 0, DOUBT.hint * (isInitials ? 1.05 : short > 0 ? 0.96 : 1), "shortens the table's name");
  add(
    isMarked ? core.includes(own) : own.length > 3 && name.startsWith(own),
    DOUBT.vague,
    "is part of the table's name",
  );
  add(name.length > 4 && own.endsWith(name), DOUBT.vague, "ends with the table's name");
  const sharesWord = [...words, ...key.words].some((word) => from.words.includes(word));
  add(
    from.kind === 'text' && key.kind === 'text' && sharesWord && Boolean(from.column.profile?.distinct),
    DOUBT.vague,
    'shares a word with the key',
  );
  return fits;
}

function fitOfOwnKey(from: Field, key: Field, doubt: number): Fit | undefined {
  const { words, core } = key.entity;
  const role = from.stem.filter((word) => !words.includes(word) && !key.words.includes(word)).join(' ');
  // A department's manager is no department, if there are people to choose from.
  const strength = HIERARCHY.test(role) || isPeople(key.entity) ? 0.8 : DOUBT.borrowed;
  if (HIERARCHY.test(role) || RELATIVE.test(role)) return { strength, reason: 'names another row of its table' };
  const names = [glue(words), glue(core), glue(key.stem)];
  const isNamed = tailsOf(from.stem).some((tail, at) => at > 0 && names.includes(tail));
  if (isNamed) return { strength: DOUBT.hint * doubt, reason: 'names a role and its own table' };
  const isRole = isPeople(key.entity) && /ed by$/.test(role);
  return isRole ? { strength: DOUBT.hint, reason: 'names a role that people have' } : undefined;
}

/** A column other than the table's identity, such as `instances.uuid`, is meant only if the name says so. */
function fitOfOtherKey(from: Field, key: Field): Fit | undefined {
  const { core } = key.entity;
  const own = glue(key.words);
  if (key.stem.length === 0) {
    const isSameMark = glue(from.marks) === own && (key.number === undefined || key.number === from.number);
    const [fit] = isSameMark ? namings(from, key).sort((a, b) => b.strength - a.strength) : [];
    return fit && { strength: Math.min(1, fit.strength + 0.03), reason: `${fit.reason}, and its column` };
  }
  if (glue(from.words) === glue(core) + own) return { strength: 0.8, reason: 'names the table and its column' };
  const isOwned = ownership(key) >= 2 || (key.marks.length > 0 && glue(key.stem).startsWith(glue(core)));
  if (isOwned && glue(key.stem).length > 1 && tailsOf(from.words).includes(own))
    return {
      strength: 0.8 * (sameName(from, key) ? 1 : DOUBT.role),
      reason: 'has the name of a column that identifies a row',
    };
  const isLabel = isOwned || /^(name|title)$/.test(key.words.at(-1) ?? '');
  const namesTable = from.kind === 'text' && isLabel && tailsOf(from.stem).includes(glue(core));
  return namesTable ? { strength: DOUBT.borrowed, reason: 'names the table' } : undefined;
}
