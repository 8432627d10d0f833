import { headOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { didYouMean } from '../names.js';
import { telltaleIn } from '../privacy/patterns.js';
import { holdsToken } from '../privacy/token-text.js';
import { type Contents, DIRECTIVE_NAMES, examplesIn, type TableKnowledge } from './contents.js';
import { COLUMN_SLOT, type Folder } from './folder.js';
import type { NotesFile } from './notes-file.js';
import { EXAMPLE_SLOT, saveContext, saveExamples } from './pages.js';
import { plainSql, plainWords } from './plain-words.js';
import { saveTablePage } from './table-page.js';
import { keyOf, linesOf, termOf, usesTerm } from './terms.js';

/** What a person corrected or confirmed. */
export interface Lesson {
  /** Replaces the term's old meaning, and withdraws the examples that use the term. */
  definition?: { term: string; meaning: string };
  /** Is added to a table's notes, or replaces a column's description. */
  note?: { table: string; column?: string; text: string };
  /** It must run, and name no personal value. */
  example?: { question: string; sql: string };
  /** Questions of examples, terms, and tables' descriptions, notes or written traps, word for word. */
  withdraw?: readonly string[];
  /** Questions of examples that use the defined term, and are still right. */
  keep?: readonly string[];
}

/** What a lesson changes, in words. */
export interface Learning {
  dir: string;
  added: string[];
  withdrawn: string[];
  /** Other words that use the defined term, and stay. */
  related: string[];
}

const MAX_TEXT_LENGTH = 2000;
const MAX_RELATED = 10;
const DIRECTIVE_LINE = new RegExp(`^[\\s*_>-]*(?:${DIRECTIVE_NAMES})[*_]*\\s*:`, 'i');
const invalid = (message: string): TernoError => new TernoError('invalid_input', message);

/** The changes that one lesson makes to the Markdown. No file is written before `save`. */
export class Revision {
  readonly learning: Learning;
  readonly #context: NotesFile;
  readonly #examples: NotesFile;
  readonly #pages = new Map<TableKnowledge, NotesFile>();

  constructor(
    private readonly folder: Folder,
    private readonly contents: Contents,
    private readonly find: (table: string) => TableKnowledge,
  ) {
    this.learning = { dir: folder.path, added: [], withdrawn: [], related: [] };
    [this.#context, this.#examples] = [folder.context(), folder.examples()];
  }

  apply({ definition, note, example, withdraw = [], keep = [] }: Lesson): void {
    for (const text of withdraw) this.#withdraw(text);
    if (definition) this.#define(wordsOf('term', definition.term), wordsOf('meaning', definition.meaning), keep);
    if (note) this.#note(this.find(note.table), note.column, wordsOf('note', note.text));
    if (example) this.#confirm(wordsOf('question', example.question).replace(/[ #]+$/, ''), plainSql(example.sql));
    const { added, withdrawn } = this.learning;
    if (added.length + withdrawn.length === 0)
      throw invalid('Give a definition, a note, an example, or what to withdraw.');
  }

  async save(): Promise<void> {
    await saveExamples(this.#examples);
    await saveContext(this.#context);
    for (const [table, file] of this.#pages) await saveTablePage(file, table);
  }

  #define(term: string, meaning: string, keep: readonly string[]): void {
    if (!keyOf(term) || termOf(term) !== keyOf(term))
      throw invalid('Give the term alone, and put the rest in its meaning.');
    this.#removeTerms((entry) => termOf(entry) === keyOf(term));
    const entry = `${term}: ${meaning}`;
    this.#context.setByUser('definitions', `${this.#context.text('definitions')}\n- ${entry}`.trim());
    this.learning.added.push(`Term: ${entry}`);
    const kept = new Set(keep.map(keyOf));
    this.#removeExamples((question, sql) => !kept.has(keyOf(question)) && usesTerm(`${question} ${sql}`, term));
    const notes = [...this.contents.tables.values()].flatMap(({ table, description, columns, traps, notes }) => [
      ...[description, ...traps, ...notes].map((note) => ({ where: table, note })),
      ...columns.map((column) => ({ where: `${table}.${column.name}`, note: column.description })),
    ]);
    this.learning.related = notes
      .flatMap(({ where, note }) => (note && usesTerm(note.text, term) ? `${where}: ${headOf(note.text, 300)}` : []))
      .slice(0, MAX_RELATED);
  }

  #note(table: TableKnowledge, columnName: string | undefined, text: string): void {
    const file = this.#pageOf(table);
    if (columnName === undefined) {
      if (!linesOf(file.text('notes')).includes(text))
        file.setByUser('notes', `${file.text('notes')}\n- ${text}`.trim());
      this.learning.added.push(`${table.table}: ${text}`);
      return;
    }
    const names = table.columns.map(({ name }) => name);
    const name = names.includes(columnName) ? columnName : names.find((each) => keyOf(each) === keyOf(columnName));
    if (!name) throw invalid(`${table.table} has no column ${columnName}.${didYouMean(columnName, names)}`);
    const lines = file.text(COLUMN_SLOT + name).split('\n');
    const old = lines
      .filter((line) => !DIRECTIVE_LINE.test(line))
      .join('\n')
      .trim();
    // A decision such as `Personal: yes` is no description, and stays.
    file.setByUser(COLUMN_SLOT + name, [text, ...lines.filter((line) => DIRECTIVE_LINE.test(line))].join('\n\n'));
    if (old) this.learning.withdrawn.push(`${table.table}.${name}: ${old}`);
    this.learning.added.push(`${table.table}.${name}: ${text}`);
  }

  #confirm(question: string, sql: string): void {
    if (/```|~~~/.test(sql)) throw invalid('Give the SQL with no code fence in it.');
    requireImpersonal('query', sql);
    this.#removeExamples((other) => keyOf(other) === keyOf(question));
    this.#examples.setByUser(EXAMPLE_SLOT + question, `Status: confirmed\n\n\`\`\`sql\n${sql}\n\`\`\``);
    this.learning.added.push(`Example: ${question}\n${sql}`);
  }

  #withdraw(text: string): void {
    const { withdrawn } = this.learning;
    const before = withdrawn.length;
    const key = keyOf(text.replace(/^(Trap|Note): |( \((agreed|executed|confirmed)\)| \[from the user\])+$/g, ''));
    this.#removeExamples((question) => keyOf(question) === key);
    this.#removeTerms((entry) => keyOf(entry) === key || termOf(entry) === key);
    for (const table of this.contents.tables.values()) {
      if (![table.description, ...table.traps, ...table.notes].some((note) => note && usesTerm(note.text, key)))
        continue;
      for (const slot of ['description', 'traps', 'notes']) {
        const removed = removeEntries(this.#pageOf(table), slot, (entry) => keyOf(entry) === key);
        withdrawn.push(...removed.map((entry) => `${table.table}: ${entry}`));
      }
    }
    if (withdrawn.length === before)
      throw invalid(
        `No example, term or written note says "${headOf(text, 200)}". Quote it as search_knowledge gives it.`,
      );
  }

  #removeTerms(isWrong: (entry: string) => boolean): void {
    const removed = ['definitions', 'glossary'].flatMap((slot) => removeEntries(this.#context, slot, isWrong));
    this.learning.withdrawn.push(...removed.map((entry) => `Term: ${entry}`));
  }

  /** It stays in the file as a person's words, so that it can be restored, and research doesn't write it again. */
  #removeExamples(isWrong: (question: string, sql: string) => boolean): void {
    for (const { question, sql } of examplesIn(this.#examples)) {
      if (!isWrong(question, sql)) continue;
      const slot = EXAMPLE_SLOT + question;
      this.#examples.setByUser(
        slot,
        `Status: withdrawn\n\n${this.#examples.text(slot).replace(/^Status: .*\s*/m, '')}`,
      );
      this.learning.withdrawn.push(`Example: ${question}\n${sql}`);
    }
  }

  #pageOf(table: TableKnowledge): NotesFile {
    const file = this.#pages.get(table) ?? this.folder.table(table.table);
    this.#pages.set(table, file);
    return file;
  }
}

/** Gives the entries that it took out. What is left is still whoever's it was. */
function removeEntries(file: NotesFile, slot: string, isWrong: (entry: string) => boolean): string[] {
  const blocks = file.text(slot).split(/(?=\n\s*[-*+] |\n\n)/);
  const removed = blocks.filter((block) => linesOf(block).some(isWrong) && !DIRECTIVE_LINE.test(block));
  if (removed.length === 0) return [];
  const rest = blocks
    .filter((block) => !removed.includes(block))
    .join('')
    .trim();
  if (file.isUsers(slot) || !rest) file.setByUser(slot, rest);
  else file.generate(slot, rest);
  return removed.flatMap(linesOf);
}

function wordsOf(what: string, text: unknown): string {
  if (typeof text !== 'string' || text.length > MAX_TEXT_LENGTH)
    throw invalid(`The ${what} must be text of at most ${MAX_TEXT_LENGTH} characters.`);
  requireImpersonal(what, text);
  const words = plainWords(text, 2 * MAX_TEXT_LENGTH);
  if (!words) throw invalid(`The ${what} is empty.`);
  return words;
}

function requireImpersonal(what: string, text: string): void {
  if (holdsToken(text) || telltaleIn(text))
    throw invalid(`The ${what} holds a personal value, and the knowledge base is shared. Refer to rows by their keys.`);
}
