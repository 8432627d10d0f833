import { type ExecutionOptions, type ExecutionResult, TernoError } from '@terno/protocol';
import { z } from 'zod';
import type { Channel } from './channel.js';

const defaultTimeoutMs = 30_000;
const longestTimeoutMs = 24 * 60 * 60 * 1000;
/** The kernel keeps time itself. This is how much later than that it is taken for dead. */
const replyGraceMs = 20_000;
const longestSource = 4 * 1024 * 1024;

const text = z.string().max(100_000);
const outcomeSchema = z.object({
  stdout: text,
  stderr: text,
  exitCode: z.number().int(),
  timedOut: z.boolean().optional(),
  images: z
    .array(z.object({ mediaType: z.literal('image/png'), data: z.string().regex(/^iVBORw0KGg[A-Za-z0-9+/=]*$/) }))
    .max(6)
    .optional(),
  loss: text.optional(),
});

/** `loss` says, in a sentence, why the variables are gone. */
export type Outcome = Omit<ExecutionResult, 'restarted'> & { loss?: string };

export interface Job {
  type: 'python' | 'shell';
  code: string;
  timeoutMs: number;
  env?: Record<string, string>;
}

export function prepareJob(type: Job['type'], code: string, options: ExecutionOptions): Job {
  const { timeoutMs = defaultTimeoutMs, env } = options;
  const refuse = (message: string): never => {
    throw new TernoError('invalid_input', message);
  };
  if (typeof code !== 'string') refuse('Give the code to run as a string.');
  if (code.length > longestSource) refuse('The code is over 4 MB. Put its data in a file.');
  if (!(timeoutMs > 0 && timeoutMs <= longestTimeoutMs)) refuse('The timeout must be above 0 and at most 24 hours.');
  for (const [name, value] of Object.entries(env ?? {})) {
    if (!/^[^=\0]+$/.test(name) || typeof value !== 'string' || value.includes('\0'))
      refuse(`${JSON.stringify(name)} can't be an environment variable: give a name without "=", and text.`);
  }
  return { type, code, timeoutMs, env };
}

/** A kernel that dies under the job is a failed job, not an error. */
export async function runJob(channel: Channel, job: Job, signal?: AbortSignal): Promise<Outcome> {
  try {
    return await channel.request(job, outcomeSchema, { deadlineMs: job.timeoutMs + replyGraceMs, signal });
  } catch (error) {
    if (!(error instanceof TernoError)) throw error;
    if (error.code === 'sandbox_stopped') return { stdout: '', stderr: `${error.message}\n`, exitCode: 1 };
    if (error.code !== 'invalid_input') throw error;
    throw new TernoError('invalid_input', `The sandbox can't start this: ${error.message}.`);
  }
}

export function toResult({ loss, images, ...outcome }: Outcome): ExecutionResult {
  const separator = /[^\n]$/.test(outcome.stderr) ? '\n' : '';
  return {
    ...outcome,
    ...(images?.length ? { images } : {}),
    ...(loss ? { restarted: true, stderr: `${outcome.stderr}${separator}${loss}\n` } : {}),
  };
}
