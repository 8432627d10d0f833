import type { TableFacts } from '../crawl/profile.js';
import { append } from '../lists.js';
import { isEnglish } from '../word-splitter.js';
import { compositeCandidates, pairCandidates } from './link-tables.js';
import { type Fit, fitOf, fitsAnyName, headOf } from './name-fit.js';
import { canJoin, type Entity, type Field, glue, ownership, readEntities, rowsOf, tailsOf } from './schema-names.js';

/** A join that names suggest. Values only ever confirm or refute one. */
export interface Candidate extends Fit {
  columns: [Field, ...Field[]];
  keys: [Field, ...Field[]];
  /** The keys of this key's subtypes, such as `employee.person_id` for `person.person_id`. */
  subtypes?: Field[];
}

const MAX_CANDIDATES = 6;
/** A word that more keys than this share says little. The bound also keeps the time in step with the tables. */
const MAX_NAMESAKES = 80;
const ANY_NAME = '*';
const CLEAR = 0.8;
const OTHER_NAMESPACE = 0.85;

/** For each column, the keys that it may refer to, best first. */
export function findCandidates(tables: readonly TableFacts[]): Candidate[][] {
  const entities = readEntities(tables.filter((table) => table.kind === 'table' && !table.error));
  const index = new KeyIndex(entities);
  const fields = entities.flatMap((entity) => entity.fields.filter(canJoin));
  const keys = new Map(fields.map((field) => [field, index.keysFor(field)]));

  // Some schemas write `artist` where others write `artist_id`. The clear references show which this one does.
  const clear = fields.flatMap((field) => {
    const [best, next] = rank(field, keys.get(field) ?? [], 1);
    return best && best.strength >= CLEAR && best.strength !== next?.strength && best.keys[0].kind === field.kind
      ? [best]
      : [];
  });
  for (const { keys } of clear) keys[0].entity.references++;
  const unmarked = clear.filter(({ columns }) => columns[0].marks.length === 0).length / (clear.length || 1);

  const single = new Map(fields.map((field) => [field, rank(field, keys.get(field) ?? [], 0.7 + 0.27 * unmarked)]));
  const isOpen = (field: Field): boolean => (single.get(field)?.[0]?.strength ?? 0) < CLEAR;
  for (const candidate of pairCandidates(entities, isOpen)) single.get(candidate.columns[0])?.unshift(candidate);
  for (const candidate of [...single.values()].flat()) candidate.subtypes = index.subtypesFor(candidate);
  return [...compositeCandidates(entities), ...single.values()].filter((group) => group.length > 0);
}

function rank(from: Field, keys: readonly Field[], unmarked: number): Candidate[] {
  return keys
    .flatMap((key): Candidate[] => {
      const fit = key === from ? undefined : fitOf(from, key, unmarked);
      if (!fit || !mayRefer(from, key, fit)) return [];
      const doubt =
        (key.entity.namespace === from.entity.namespace ? 1 : OTHER_NAMESPACE) * (isPolymorphic(from, fit) ? 0.6 : 1);
      return [{ columns: [from], keys: [key], reason: fit.reason, strength: fit.strength * doubt }];
    })
    .sort((a, b) => b.strength - a.strength)
    .slice(0, MAX_CANDIDATES);
}

/** `owner_id` beside `owner_type` refers to a different table in each row. */
function isPolymorphic({ entity, stem, marks }: Field, fit: Fit): boolean {
  const twin = `${glue(stem)}type`;
  return (
    marks.length > 0 &&
    fit.strength < CLEAR &&
    entity.fields.some((field) => field.kind === 'text' && glue(field.words) === twin)
  );
}

/** Two tables' own identities are unrelated. A key refers to another only if that has the better claim to the name. */
function mayRefer(from: Field, key: Field, { strength }: Fit): boolean {
  if (from !== from.entity.key) return key === key.entity.key || strength > CLEAR || ownership(from) < ownership(key);
  if (key !== key.entity.key) return false;
  const [own, other] = [ownership(from), ownership(key)];
  const isNamesake = glue(from.stem) === glue(key.stem);
  if (!isNamesake)
    return own < 3 && strength >= (own === 0 ? 0.7 : 0.88) && glue(from.entity.core) !== glue(key.entity.core);
  if (own !== other) return own < other;
  const isDeclared = ({ entity }: Field): boolean => entity.table.primaryKey.length === 1;
  if (isDeclared(from) !== isDeclared(key)) return isDeclared(key);
  return own === 0
    ? rowsOf(key.entity) > rowsOf(from.entity)
    : glue(from.entity.words).startsWith(glue(key.entity.words)) && from.entity.words.length > key.entity.words.length;
}

/** Finds keys by their words, so that a column isn't tried against every table. */
class KeyIndex {
  readonly #keys = new Map<string, Field[]>();

  constructor(entities: readonly Entity[]) {
    for (const entity of entities) {
      const { words, core, key, otherKeys } = entity;
      for (const field of key ? [key, ...otherKeys] : otherKeys) {
        let terms = [...tailsOf(core), glue(words), glue(field.stem)].map((term) => `+${term}`);
        if (field === key) {
          terms = [...tailsOf(words), ...tailsOf(core), ...core, ...field.stem, glue(field.stem)];
          terms.push(
            `=${glue(words)}`,
            `=${glue(core)}`,
            `^${glue(core)[0]}`,
            `^${glue(core).slice(0, 2)}`,
            `#${glue(field.words)}`,
            `^${glue(field.stem).slice(0, 2)}`,
          );
          if (fitsAnyName(field)) terms.push(ANY_NAME);
        }
        for (const term of new Set(terms)) {
          append(this.#keys, term, field);
          append(this.#keys, `${entity.namespace}\0${term}`, field);
        }
      }
    }
  }

  keysFor(from: Field): Field[] {
    const { stem, number, entity } = from;
    if (stem.length === 0) return [];
    const headsOf = (words: string[]): string[] => words.map((_, at) => glue(words.slice(0, at + 1)));
    const tails = [...tailsOf(stem), ...tailsOf(headOf(from)), ...(number ? tailsOf([...stem, number]) : [])];
    const owners = headsOf(entity.words);
    const terms = [
      ...tails.flatMap((tail) => [tail, `=${tail}`, `+${tail}`, ...owners.map((owner) => `=${owner}${tail}`)]),
      ...headsOf(stem).map((head) => `+${head}`),
      ...owners.map((owner) => `=${owner}`),
      ...stem.flatMap((word) => (isWord(word) ? [word] : [word, `^${word[0]}`, `^${word.slice(0, 2)}`])),
      ANY_NAME,
    ];
    return [...new Set([...terms.flatMap((term) => this.#find(term, entity)), ...(entity.key ? [entity.key] : [])])];
  }

  /** Tables named after the key's own, such as `user_profiles`, only extend it. */
  subtypesFor({ columns: [from], keys: [key] }: Candidate): Field[] {
    if (key.stem.length === 0 || glue(from.stem) !== glue(key.stem)) return [];
    const origin = glue(key.entity.core);
    return this.#find(`#${glue(key.words)}`, from.entity).filter(
      (other) => other !== from && ownership(other) === 0 && !glue(other.entity.words).includes(origin),
    );
  }

  #find(term: string, { namespace }: Entity): Field[] {
    const lists = [this.#keys.get(term), this.#keys.get(`${namespace}\0${term}`)];
    return lists.find((found) => found && found.length <= MAX_NAMESAKES) ?? [];
  }
}

const isWord = (word: string): boolean => word.length > 4 && isEnglish(word);
