import { isAbsolute, normalize, sep } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import { nearestName } from '@terno/internal/messages/nearest-name';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

export interface EvalFolder {
  /** The attempt's own folder. */
  workdir: string;
  signal: AbortSignal;
}

export interface EvalVerdict {
  passed: boolean;
  reason?: string;
}

/** It passes when each of `equals`, `contains`, `matches` and `check` that it has holds. */
export interface EvalTask {
  id: string;
  prompt: string;
  /** Copied into the fresh folder. */
  folder?: string;
  /** Text by path, written after `folder` is copied. */
  files?: Readonly<Record<string, string>>;
  /** A shell command or a function, run before the agent starts. */
  setup?: string | ((folder: EvalFolder) => unknown);
  /** The whole answer, apart from case, spacing and a final full stop. */
  equals?: string;
  /** Each must be in the answer as whole words or a whole number, in any case. */
  contains?: string | readonly string[];
  /** A regular expression that is found in the answer. */
  matches?: string;
  /** A shell command that exits with 0, or a function. */
  check?: string | ((done: EvalFolder & { answer: string }) => boolean | EvalVerdict | Promise<boolean | EvalVerdict>);
  /** Takes text from the folder before it is deleted, as the result's `output`. A task with this needs no check. */
  collect?: (folder: EvalFolder) => string | Promise<string>;
  timeoutSeconds?: number;
  /** Where `folder` starts, and `$TERNO_EVAL_DIR` in commands. Default: the current folder. */
  dir?: string;
  /** For people. */
  notes?: string;
}

export const MAX_TIMEOUT_SECONDS = 86_400;
const CHECKS = ['equals', 'contains', 'matches', 'check'] as const;

const isText = (value: unknown): value is string => typeof value === 'string' && value.trim() !== '';
const isStep = (value: unknown): boolean => isText(value) || typeof value === 'function';
const TEXT = { fits: isText, wanted: 'text that is not empty' };
const FIELDS: Record<keyof EvalTask, { fits(value: unknown): boolean; wanted: string }> = {
  id: TEXT,
  prompt: TEXT,
  folder: TEXT,
  files: {
    fits: (value) => isObject(value) && Object.values(value).every((text) => typeof text === 'string'),
    wanted: 'a map from paths to text',
  },
  setup: { fits: isStep, wanted: 'a command' },
  equals: TEXT,
  contains: {
    fits: (value) => isText(value) || (Array.isArray(value) && value.length > 0 && value.every(isText)),
    wanted: 'text, or a list of texts',
  },
  matches: TEXT,
  check: { fits: isStep, wanted: 'a command' },
  collect: { fits: (value) => typeof value === 'function', wanted: 'a function' },
  timeoutSeconds: {
    fits: (value) => typeof value === 'number' && value > 0 && value <= MAX_TIMEOUT_SECONDS,
    wanted: `a number above 0, up to ${MAX_TIMEOUT_SECONDS}`,
  },
  dir: TEXT,
  notes: { fits: (value) => typeof value === 'string', wanted: 'text' },
};
export const FIELD_NAMES = Object.keys(FIELDS) as (keyof EvalTask)[];

/** Throws for the first task that can't be run or judged. `placeOf` says where a task stands. */
export function checkTasks(
  tasks: readonly unknown[],
  placeOf: (index: number) => string = (index) => `Task ${index + 1}`,
): asserts tasks is readonly EvalTask[] {
  const ids = new Set<unknown>();
  for (const [index, task] of tasks.entries()) {
    const id = isObject(task) ? task.id : undefined;
    const problem = problemOf(task) ?? (ids.has(id) && `the id "${id}" comes a second time.`);
    if (problem) throw new TernoError('invalid_input', `${placeOf(index)}: ${problem}`);
    ids.add(id);
  }
}

function problemOf(task: unknown): string | undefined {
  if (!isObject(task)) return 'a task is a set of fields, such as prompt and check.';
  for (const [name, value] of Object.entries(task)) {
    const field = FIELD_NAMES.find((each) => each === name);
    if (!field) {
      const meant = nearestName(name, FIELD_NAMES);
      const usual = `A task has id, prompt, folder, files, setup, timeoutSeconds, notes, ${CHECKS.join(', ')}.`;
      return `there is no field "${name}". ${meant ? `Did you mean ${meant}?` : usual}`;
    }
    if (value !== undefined && !FIELDS[field].fits(value)) return `${name} must be ${FIELDS[field].wanted}.`;
  }
  const missing = ['id', 'prompt'].find((name) => task[name] === undefined);
  if (missing) return `it has no ${missing}.`;
  if (!task.collect && CHECKS.every((name) => task[name] === undefined))
    return `nothing says whether it passed. Give it one of ${CHECKS.join(', ')}.`;
  const outside = Object.keys(task.files ?? {}).find(
    (path) => isAbsolute(path) || ['..', '.'].includes(normalize(path).split(sep)[0] ?? ''),
  );
  if (outside !== undefined) return `"${outside}" is not a file inside the task's folder.`;
  try {
    new RegExp(String(task.matches));
  } catch (error) {
    return `matches: ${messageOf(error)}`;
  }
  return undefined;
}
