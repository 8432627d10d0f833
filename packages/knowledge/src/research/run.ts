import { abortable, throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type Answer, type Question, TernoError } from '@terno/protocol';
import pLimit from 'p-limit';
import { assembleContents, type Contents, learnedIn } from '../base/contents.js';
import type { Folder } from '../base/folder.js';
import type { KnowledgeStore } from '../base/store.js';
import type { Dialect } from '../engines/dialect.js';
import type { Researcher } from '../model/researcher.js';
import type { ResearchPhase, TaskReport } from '../report/task-report.js';
import type { ResearchOptions } from './options.js';

export type Outcome = Pick<TaskReport, 'status' | 'detail'>;

export const NO_MODEL: Outcome = { status: 'skipped', detail: 'it needs a model' };

export const plural = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** For `catch`: a query that the engine refused, failed or timed out on gives undefined. */
export function unlessRefused(error: unknown): undefined {
  if (!(error instanceof TernoError) || !['invalid_sql', 'query_failed', 'timeout'].includes(error.code)) throw error;
}

/** What the tasks of one research share. */
export class Run {
  readonly tasks: TaskReport[] = [];
  readonly warnings = new Set<string>();
  #current: { phase: ResearchPhase; task: string } = { phase: 'context', task: '' };
  #promptsFail = false;

  constructor(
    readonly options: ResearchOptions & { timeoutMs: number; concurrency: number },
    readonly dialect: Dialect,
    readonly folder: Folder,
    readonly store: KnowledgeStore,
    readonly model: Researcher | undefined,
  ) {}

  get limits(): { timeoutMs: number; signal?: AbortSignal } {
    return { timeoutMs: this.options.timeoutMs, signal: this.options.signal };
  }

  contents(): Contents {
    return assembleContents(
      this.store.tables(),
      this.store.read('relationships') ?? [],
      this.folder,
      learnedIn(this.store),
    );
  }

  /** A task that fails is recorded, and the next one runs. Only an abort ends the research. */
  async task(phase: ResearchPhase, task: string, work: () => Promise<Outcome>): Promise<void> {
    throwIfAborted(this.options.signal);
    this.#current = { phase, task };
    this.options.onProgress?.({ phase, task, status: 'running' });
    const outcome = await work().catch((error) => this.outcomeOf(error));
    this.tasks.push({ phase, task, ...outcome });
    this.options.onProgress?.({ phase, task, ...outcome });
  }

  outcomeOf(error: unknown): Outcome {
    throwIfAborted(this.options.signal);
    return {
      status: error instanceof TernoError && error.code === 'budget_exhausted' ? 'skipped' : 'failed',
      detail: messageOf(error),
    };
  }

  /** Works through the items side by side, with progress. Throws the first error, once all have settled. */
  async each<Item>(items: readonly Item[], work: (item: Item) => Promise<void>): Promise<void> {
    const limit = pLimit(this.options.concurrency);
    let done = 0;
    const step = async (item: Item): Promise<void> => {
      throwIfAborted(this.options.signal);
      await work(item);
      this.options.onProgress?.({ ...this.#current, status: 'running', done: ++done, total: items.length });
    };
    const results = await Promise.allSettled(items.map((item) => limit(step, item)));
    const errors = results.flatMap((result) => (result.status === 'rejected' ? [result.reason] : []));
    if (errors.length > 0) throw errors.find((error) => error?.code !== 'budget_exhausted') ?? errors[0];
  }

  /** Undefined when nobody is there to answer. */
  async ask(question: Question): Promise<Answer | undefined> {
    const { prompter, signal } = this.options;
    if (!prompter || this.#promptsFail) return undefined;
    try {
      return await abortable(prompter.ask(question, { signal }), signal);
    } catch (error) {
      throwIfAborted(signal);
      if (error instanceof TernoError && error.code === 'aborted') throw error;
      this.#promptsFail = true;
      this.warnings.add(`Went on without questions, since asking failed: ${messageOf(error)}`);
      return undefined;
    }
  }
}
