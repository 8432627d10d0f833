import type { Example, TableKnowledge } from '../base/contents.js';
import type { Relationship } from '../joins/relationship.js';
import type { TaskReport } from './task-report.js';

export interface ReportTable extends Omit<TableKnowledge, 'joins' | 'guesses' | 'measuredTraps'> {
  size: string;
  observed: string[];
  /** Its Markdown, from the knowledge base's folder. */
  file: string;
  /** The personal columns that research judged itself, and that no person or other table settles. */
  undecided: string[];
  /** The stored values that search may find, by column. */
  values: [column: string, values: string[]][];
}

/** Few enough tables for one diagram. */
export interface TableGroup {
  name: string;
  tables: string[];
}

/** What the page is drawn from. */
export interface ReportData {
  name: string;
  brief: string;
  glossary: string[];
  tables: ReportTable[];
  /** Of the tables that have joins. */
  groups: TableGroup[];
  /** The parts of each word that has several glued together. */
  glued: [word: string, parts: string[]][];
  relationships: Relationship[];
  guesses: Relationship[];
  examples: Example[];
  tasks: TaskReport[];
  warnings: string[];
}
