export type ResearchPhase = 'context' | 'crawl' | 'annotation' | 'validation' | 'results';

export interface TaskReport {
  phase: ResearchPhase;
  task: string;
  status: 'done' | 'unchanged' | 'skipped' | 'failed';
  /** What was done, or why not. */
  detail: string;
}
