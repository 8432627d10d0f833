import { type ColumnFacts, countsOnly, type TableFacts } from '../crawl/profile.js';
import { droppedValues, vetted, withoutValues } from '../crawl/vet.js';
import { cardinalityOf } from '../joins/keys.js';
import { isGuess, type JoinEnd, pairOf, type Relationship } from '../joins/relationship.js';
import { append, groupBy } from '../lists.js';
import { didYouMean } from '../names.js';
import { type LoggedQuery, type TableUsage, usageByTable } from '../usage/usage.js';
import { COLUMN_SLOT, type Folder } from './folder.js';
import type { NotesFile } from './notes-file.js';
import { findTraps } from './observations.js';
import type { KnowledgeStore } from './store.js';
import { glossaryIn, linesOf } from './terms.js';

/** Words about a table or a column, and whether a person wrote or confirmed them. */
export interface Note {
  text: string;
  byUser: boolean;
}

export interface ColumnKnowledge extends ColumnFacts {
  description?: Note;
}

export interface TableKnowledge extends Omit<TableFacts, 'columns' | 'foreignKeys' | 'fingerprint' | 'vetted'> {
  description?: Note;
  columns: ColumnKnowledge[];
  joins: Relationship[];
  /** Joins that the evidence doesn't settle. */
  guesses: Relationship[];
  /** Absent when no logged query or view reads it. */
  usage?: TableUsage;
  /** The traps that were measured. They are in `traps` too. */
  measuredTraps: string[];
  traps: Note[];
  notes: Note[];
}

export interface Example {
  question: string;
  sql: string;
  /** It ran; independent queries gave the same result; a person vouched for it; or it is from a log, less its literals. */
  status: 'executed' | 'agreed' | 'confirmed' | 'logged';
}

/** What was measured, joined with what the Markdown says now. */
export interface Contents {
  tables: Map<string, TableKnowledge>;
  relationships: Relationship[];
  guesses: Relationship[];
  examples: Example[];
  loggedQueries: LoggedQuery[];
  brief: string;
  glossary: string[];
  /** What people decided to be personal or not: by table, then column. */
  decisions: Map<string, Map<string, boolean>>;
  /** Edits that could not be used. */
  problems: string[];
}

const directive = (name: string): RegExp => new RegExp(`^[\\s*_>-]*(?:${name})[*_]*\\s*:[*_\\s]*(.*)$`, 'gim');
export const DIRECTIVE_NAMES = 'personal(?: data)?|(?:not a )?join';

/** Not the start of a sentence, such as "no sharing". */
const PLAIN_NO = /^(no|false)(?!-?\s*\p{L}|\s*\d)/iu;

export function personalDecisions(file: NotesFile | undefined, problems: string[] = []): Map<string, boolean> {
  const decisions = new Map<string, boolean>();
  for (const [slot, text] of file?.slots ?? []) {
    if (!file?.isUsers(slot)) continue;
    for (const [line, answer = ''] of text.matchAll(directive('personal(?: data)?'))) {
      const [isYes, isNo] = [/^(yes|true)\b/i.test(answer), PLAIN_NO.test(answer)];
      if (slot.startsWith(COLUMN_SLOT)) {
        if (!isYes && !isNo) problems.push(`${file.path}: "${line.trim()}" was taken for yes. Write yes or no.`);
        decisions.set(slot.slice(COLUMN_SLOT.length), !isNo);
      } else if (isYes) problems.push(`${file.path}: "${line.trim()}" was ignored. Put it under a column's heading.`);
    }
  }
  return decisions;
}

export function examplesIn(file: NotesFile): Example[] {
  return [...file.slots].flatMap(([slot, text]): Example[] => {
    const sql = /^(```|~~~).*\n([\s\S]*?)\n\s*\1/m.exec(text)?.[2]?.trim();
    if (!slot.startsWith('? ') || !sql || /^Status: withdrawn/im.test(text)) return [];
    const status = file.isUsers(slot) ? 'confirmed' : /^Status: agreed/m.test(text) ? 'agreed' : 'executed';
    return [{ question: slot.slice(2), sql, status }];
  });
}

/** What research learned besides the tables and their joins. */
export interface Learned {
  rules: { table: string; text: string }[];
  queries: LoggedQuery[];
}

export function learnedIn(store: KnowledgeStore | undefined): Learned {
  return { rules: store?.read('rules') ?? [], queries: Object.values(store?.read('queries') ?? {}).flat() };
}

export function assembleContents(
  stored: readonly TableFacts[],
  found: readonly Relationship[],
  folder: Folder,
  learned: Learned,
): Contents {
  const files = folder.tables();
  const problems: string[] = [];
  const decisions = new Map([...files].map(([name, file]) => [name, personalDecisions(file, problems)]));
  const facts = stored.map((table) => vetted(table, decisions.get(table.table)));
  // Until the next research, generated words may quote what an older one stored.
  const stale = new Map(
    facts.map(({ table, columns }, at) => [table, droppedValues(stored[at]?.columns ?? [], columns)]),
  );
  const allStale = [...stale.values()].flat();
  const isFresh = ({ question, sql, status }: Example): boolean =>
    status === 'confirmed' || [question, sql].every((text) => withoutValues(text, allStale) === text);
  const byName = new Map(facts.map((table) => [table.table, table]));
  const all = applyJoinEdits(byName, found, files, problems);
  const joins = new Map<string, Relationship[]>();
  for (const join of all) for (const name of new Set([join.from.table, join.to.table])) append(joins, name, join);
  const loggedQueries = learned.queries.filter(({ tables }) => tables.every((name) => byName.has(name)));
  const [usage, rules] = [usageByTable(loggedQueries), groupBy(learned.rules, ({ table }) => table)];
  const measured = (table: TableFacts): Measured => {
    const own = joins.get(table.table) ?? [];
    const sure = own.filter((join) => !isGuess(join));
    const held = (rules.get(table.table) ?? []).map(({ text }) => text);
    return {
      joins: sure,
      guesses: own.filter(isGuess),
      usage: usage.get(table.table),
      rules: held,
      others: byName,
      stale: stale.get(table.table) ?? [],
    };
  };

  for (const { table, columns, error } of facts) {
    const names = columns.map(({ name }) => name);
    for (const [name, personal] of decisions.get(table) ?? []) {
      if (personal && !error && !names.includes(name))
        problems.push(
          `${files.get(table)?.path}: ${name} is marked as personal, but there is no such column.${didYouMean(name, names)}`,
        );
    }
  }
  // Until the next research, a view's profile may show what a person has just marked as personal in its tables.
  const newlyMarked = facts.filter(({ table, columns }) =>
    columns.some(({ name, personal }) => !personal && decisions.get(table)?.get(name)),
  );
  const withheld = (table: TableFacts): TableFacts =>
    newlyMarked.some((source) => table.sources?.includes(source.table))
      ? { ...table, columns: table.columns.map((column) => ({ ...column, profile: undefined })) }
      : table;
  const tables = facts
    .map(withheld)
    .map((table) => withNotes(table, measured(table), files.get(table.table), decisions.get(table.table)));
  const context = folder.context();
  return {
    tables: new Map(tables.map((table) => [table.table, table])),
    relationships: all.filter((join) => !isGuess(join)),
    guesses: all.filter(isGuess),
    examples: examplesIn(folder.examples()).filter(isFresh),
    loggedQueries,
    brief: [context.text('description'), context.text('answers')].filter(Boolean).join('\n\n'),
    glossary: glossaryIn(context),
    decisions,
    problems,
  };
}

interface Measured extends Pick<TableKnowledge, 'joins' | 'guesses' | 'usage'> {
  rules: string[];
  others: ReadonlyMap<string, TableFacts>;
  stale: string[];
}

function withNotes(
  facts: TableFacts,
  { rules, others, stale, ...measured }: Measured,
  file?: NotesFile,
  decisions?: Map<string, boolean>,
): TableKnowledge {
  const note = (slot: string): Note | undefined => {
    const text = file?.text(slot).replace(directive(DIRECTIVE_NAMES), '').trim();
    if (!text) return undefined;
    return file?.isUsers(slot) ? { text, byUser: true } : { text: withoutValues(text, stale), byUser: false };
  };
  const columns = facts.columns.map((column): ColumnKnowledge => {
    const decided = decisions?.get(column.name);
    const described = { ...column, description: note(COLUMN_SLOT + column.name) };
    if (decided === undefined) return described;

    return decided
      ? { ...described, personal: 'marked by a person', profile: countsOnly(column.profile) }
      : { ...described, personal: undefined };
  });
  const written = note('traps');
  const measuredTraps = [...findTraps({ ...facts, columns }, measured.joins, others), ...rules];
  const { foreignKeys: _keys, fingerprint: _fingerprint, vetted: _vetted, ...rest } = facts;
  return {
    ...rest,
    ...measured,
    columns,
    measuredTraps,
    description: note('description'),
    traps: [
      ...linesOf(written?.text ?? '').map((text) => ({ text, byUser: Boolean(written?.byUser) })),
      ...measuredTraps.map((text) => ({ text, byUser: false })),
    ],
    notes: ['columns', 'joins', 'notes'].flatMap((slot) => note(slot) ?? []),
  };
}

function applyJoinEdits(
  tables: Map<string, TableFacts>,
  found: readonly Relationship[],
  files: Map<string, NotesFile>,
  problems: string[],
): Relationship[] {
  const joins = new Map(
    found.filter(({ from, to }) => tables.has(from.table) && tables.has(to.table)).map((join) => [pairOf(join), join]),
  );
  const rejected: string[] = [];
  for (const file of files.values()) {
    const text = [...file.slots].flatMap(([slot, words]) => (file.isUsers(slot) ? [words] : [])).join('\n');
    for (const [line, condition = ''] of text.matchAll(directive('(?:not a )?join'))) {
      const ends = parseJoin(condition, tables);
      if (typeof ends === 'string') problems.push(`${file.path}: "${line.trim()}" was ignored. ${ends}`);
      else if (/not a join/i.test(line)) rejected.push(pairOf(ends));
      else {
        const cardinality = cardinalityOf(ends.from, ends.to, tables);
        joins.set(pairOf(ends), {
          ...ends,
          source: 'user',
          confidence: 1,
          cardinality,
          evidence: ['written by a person'],
        });
      }
    }
  }
  for (const condition of rejected) joins.delete(condition);
  return [...joins.values()];
}

/** The two ends of `a.x = b.y AND ...`, or what is wrong with it. */
function parseJoin(condition: string, tables: Map<string, TableFacts>): { from: JoinEnd; to: JoinEnd } | string {
  const known = new Map<string, [table: string, column: string]>();
  for (const { table, columns } of tables.values()) {
    if (condition.toLowerCase().includes(table.toLowerCase()))
      for (const { name } of columns) known.set(`${table}.${name}`.toLowerCase(), [table, name]);
  }
  const ends: JoinEnd[] = [];
  for (const equality of condition.replace(/\s\((one|many)-to-.*$/, '').split(/ AND /i)) {
    const sides = equality.split(/=|->|→/).map((side) =>
      side
        .replace(/[`"\\]/g, '')
        .trim()
        .replace(/\.$/, ''),
    );
    if (sides.length !== 2) return 'Write it as table.column = table.column.';
    for (const [at, side] of sides.entries()) {
      const [table, column] = known.get(side.toLowerCase()) ?? [];
      if (table === undefined || column === undefined)
        return `There is no column ${side}.${didYouMean(
          side,
          [...known.values()].map((pair) => pair.join('.')),
        )}`;
      ends[at] = { table, columns: [...(ends[at]?.columns ?? []), column] };
    }
  }
  const [from, to] = ends;
  return from && to ? { from, to } : 'Write it as table.column = table.column.';
}
