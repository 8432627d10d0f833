import type { Embedder, LLMClient, Prompter, Usage } from '@terno/protocol';
import type { DatabaseOptions } from '../engines/open-dialect.js';
import type { ResearchPhase, TaskReport } from '../report/task-report.js';

export type ResearchProgress =
  TaskReport | { phase: ResearchPhase; task: string; status: 'running'; done?: number; total?: number };

export interface ResearchOptions extends DatabaseOptions {
  /** Default: `.terno/knowledge`. */
  dir?: string;
  /** Without one, the brief, annotation and example tasks are skipped. */
  llm?: LLMClient;
  embedder?: Embedder;
  /** Without one, nothing is asked. */
  prompter?: Prompter;
  /** Text, Markdown or HTML about the organisation: paths, or http(s) URLs. */
  documents?: readonly string[];
  /**
   * Queries to learn from: `.sql` files, folders of them, a dbt `manifest.json`, an export of `pg_stat_statements`, or
   * that name itself, to read it from the server. No literal or comment is kept.
   */
  queryLogs?: readonly string[];
  /** The only schemas or tables to research, such as `sales` or `public.order*`. Kept for later runs; `[]` clears it. */
  include?: readonly string[];
  /** Schemas or tables to leave out, even if included. Kept in the same way. */
  exclude?: readonly string[];
  /** The budget for all model calls. Default: 1,000,000. */
  maxTokens?: number;
  /** How many tables or model calls are worked on at once. Default: 4. */
  concurrency?: number;
  /** For each query. Default: 30,000. */
  timeoutMs?: number;
  /** How long the model may stay silent. Default: 180,000. */
  idleTimeoutMs?: number;
  /** An abort throws. What was finished is kept, and the next run goes on from there. */
  signal?: AbortSignal;
  onProgress?(progress: ResearchProgress): void;
  /** Told of each model call's tokens, as they are spent. */
  onUsage?(usage: Usage): void;
}

export interface ResearchReport {
  /** No task failed. A skipped task, or a table that can't be read, is no failure. */
  ok: boolean;
  tasks: TaskReport[];
  warnings: string[];
  counts: { tables: number; relationships: number; personalColumns: number; examples: number };
  usage: Usage;
  dir: string;
  /** The HTML page. */
  reportPath: string;
}
