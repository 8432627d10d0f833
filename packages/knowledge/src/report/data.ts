import type { Example, TableKnowledge } from '../base/contents.js';
import type { Relationship } from '../joins/relationship.js';
import type { TaskReport } from '../research/options.js';

export interface ReportTable extends Omit<TableKnowledge, 'joins'> {
  size: string;
  observed: string[];
}

/** What the page is drawn from. */
export interface ReportData {
  name: string;
  brief: string;
  glossary: string[];
  tables: ReportTable[];
  relationships: Relationship[];
  examples: Example[];
  tasks: TaskReport[];
  warnings: string[];
}
