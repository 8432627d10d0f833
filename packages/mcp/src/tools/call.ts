import { setTimeout as sleep } from 'node:timers/promises';
import { abortable } from '@terno/internal/abort';
import { type JsonObject, TernoError } from '@terno/protocol';
import { z } from 'zod';
import { answersTo } from '../connection/input-rounds.js';
import type { Result } from '../connection/session.js';
import type { CallOptions, ToolSource } from './server-tools.js';

const MIN_POLL_MS = 100;
const MAX_POLL_MS = 30_000;

const taskSchema = z.object({
  taskId: z.string(),
  status: z.string().catch('working'),
  statusMessage: z.string().catch(''),
  pollIntervalMs: z.number().catch(1000),
  inputRequests: z.record(z.string(), z.unknown()).catch({}),
  result: z.record(z.string(), z.unknown()).catch({}),
  error: z.object({ message: z.string() }).optional().catch(undefined),
});
type Task = z.output<typeof taskSchema>;

/** Calls a tool, and waits for the end of the task that it may answer with. A task that we give up on is cancelled. */
export async function callTool(
  source: ToolSource,
  params: JsonObject,
  { asTask, ...options }: CallOptions & { asTask: boolean },
): Promise<Result> {
  const first = await source.request('tools/call', asTask ? { ...params, task: {} } : params, options);
  const polled = first.resultType === 'task';
  const task = taskSchema.safeParse(polled ? first : asTask && first.task).data;
  if (!task) return first;
  const { taskId } = task;
  try {
    return await (polled ? poll(source, task, options) : source.request('tasks/result', { taskId }, options));
  } catch (error) {
    source.request('tasks/cancel', { taskId }, {}).catch(() => {});
    throw error;
  }
}

/** From 2026-07-28, no request waits for a task's end. */
async function poll(source: ToolSource, { taskId }: Task, options: CallOptions): Promise<Result> {
  const answered = new Set<string>();
  for (let said = ''; ; ) {
    const task = taskSchema.parse({ ...(await source.request('tasks/get', { taskId }, options)), taskId });
    if (task.status === 'completed') return task.result;
    if (task.status === 'failed' || task.status === 'cancelled') {
      const reason = task.error?.message ?? (task.statusMessage || 'It gave no reason.');
      throw source.failure(new TernoError('provider_error', `Its task ended as ${task.status}. ${reason}`));
    }
    if (task.statusMessage && task.statusMessage !== said) options.onProgress?.(task.statusMessage);
    said = task.statusMessage;

    const open = Object.entries(task.inputRequests).filter(([key]) => !answered.has(key));
    for (const [key] of open) answered.add(key);
    const inputResponses = await answersTo(Object.fromEntries(open), options).catch((error: unknown) => {
      throw source.failure(error);
    });
    if (inputResponses) await source.request('tasks/update', { taskId, inputResponses }, options);
    const delayMs = Math.min(Math.max(task.pollIntervalMs, MIN_POLL_MS), MAX_POLL_MS);
    await abortable(sleep(delayMs, undefined, { signal: options.signal }), options.signal);
  }
}
