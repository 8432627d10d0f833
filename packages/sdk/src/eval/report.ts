import { addSpending, emptyUsage, spendingOf, type Total } from '@terno/internal/model/usage';
import type { Spending } from '@terno/protocol';
import type { EvalResult } from './results.js';

export interface EvalCounts extends Spending {
  attempts: number;
  passed: number;
  failed: number;
  errors: number;
  unchecked: number;
}

export interface EvalReport extends EvalCounts {
  version: 1;
  agent: string;
  repeats: number;
  /** How many of the results an earlier run had saved. */
  resumed: number;
  tasks: (EvalCounts & { id: string })[];
  /** In the order of the tasks. */
  results: EvalResult[];
}

/** `byTask` has each task's results, one a repeat. */
export function reportOf(
  byTask: ReadonlyMap<string, readonly EvalResult[]>,
  run: Pick<EvalReport, 'agent' | 'repeats' | 'resumed'>,
): EvalReport {
  const results = [...byTask.values()].flat();
  const tasks = [...byTask].map(([id, own]) => ({ id, ...countsOf(own) }));
  return { version: 1, ...run, ...countsOf(results), tasks, results };
}

function countsOf(results: readonly EvalResult[]): EvalCounts {
  const total: Total = { usage: emptyUsage() };
  for (const result of results) addSpending(total, result);
  const count = (wanted: EvalResult['status']): number => results.filter(({ status }) => status === wanted).length;
  return {
    attempts: results.length,
    passed: count('passed'),
    failed: count('failed'),
    errors: count('error'),
    unchecked: count('unchecked'),
    ...spendingOf(total),
  };
}
