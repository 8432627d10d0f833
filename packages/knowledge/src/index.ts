export { type KnowledgePluginOptions, knowledge } from './agent/plugin.js';
export type { KnowledgeToolOptions } from './agent/tools.js';
export type { ColumnKnowledge, Example, Note, TableKnowledge } from './base/contents.js';
export type { Learning, Lesson } from './base/lessons.js';
export type { ColumnProfile } from './crawl/profile.js';
export { deepResearch } from './deep-research.js';
export type { ColumnKind } from './engines/column-kind.js';
export { databaseFiles } from './engines/database-files.js';
export type {
  Catalog,
  ColumnSchema,
  Dialect,
  QueryLimits,
  Rows,
  StatementOptions,
  Syntax,
  TableSchema,
  Value,
} from './engines/dialect.js';
export { openDialect } from './engines/open-dialect.js';
export type { Chart } from './export/chart.js';
export type { Exported } from './export/export-file.js';
export type { JoinEnd, Relationship } from './joins/relationship.js';
export {
  type ExportOptions,
  type KnowledgeBase,
  type KnowledgeOptions,
  openKnowledge,
  type QueryOptions,
} from './knowledge-base.js';
export type { PersonalValues, QueryResult } from './query/query-result.js';
export type { ResearchPhase, TaskReport } from './report/task-report.js';
export type { ResearchOptions, ResearchProgress, ResearchReport } from './research/options.js';
export type { SearchHit } from './search/table-search.js';
export type { ValueHit } from './search/values.js';
export type { TableUsage } from './usage/usage.js';
