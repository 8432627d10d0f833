import { extname } from 'node:path';
import { totalTokens } from '@terno/internal/model/usage';
import type { AfterRunContext, ToolResultPart } from '@terno/protocol';
import { callTokens, skeletonOf } from '../bounds/call-tokens.js';
import { RUN_TOOL, SAVE_TOOL } from '../names.js';
import { hashOf } from '../store/format.js';
import type { RoutineLibrary } from '../store/library.js';
import { evidenceIn, ownWords } from '../verify/evidence.js';
import { wordingOf } from './wording.js';

/** No routine can have this name. */
const JOBS = '.jobs';
const JOBS_BYTES = 200_000;
const SHARED_WORDS = 0.3;

/** Counts what the model spent on having routines run, against what they saved. */
export async function noteSpending(
  library: RoutineLibrary,
  results: readonly ToolResultPart[],
  { result }: AfterRunContext,
): Promise<void> {
  const done = results.flatMap(({ name, memo, isError }) =>
    name === RUN_TOOL && !isError ? [String((memo?.routine as { name?: string })?.name)] : [],
  );
  // Other work in the same run is not the routines' cost: theirs is the request that called them, and the answer.
  const requests = Math.min(result.iterations, done.length + 1) / done.length;
  const share = requests / Math.max(1, result.iterations);
  const costUsd = result.costUsd === undefined ? undefined : result.costUsd * share;
  for (const name of done)
    await library.ledger.add(name, {
      type: 'spent',
      cost: { requests, tokens: Math.round(totalTokens(result.usage) * share), costUsd },
    });
}

/** Says so, once, when a run has done by hand what an earlier one did, and was asked in like words. */
export async function suggestLearning(library: RoutineLibrary, context: AfterRunContext, from: number): Promise<void> {
  const messages = context.result.trace.slice(from);
  const usedRoutines = messages.some(({ content }) =>
    content.some((part) => part.type === 'tool_call' && [RUN_TOOL, SAVE_TOOL].includes(part.name)),
  );
  const made = evidenceIn(messages, context.tools).calls.filter(({ outcome }) => !outcome.error);
  const effects = made.filter(({ reads }) => !reads);
  const job = effects.length > 0 ? effects : made.filter(({ input }) => typeof input.sql === 'string').slice(-1);
  if (usedRoutines || job.length === 0) return;
  const calls = hashOf(
    job.map((call) => [
      skeletonOf(call.name, callTokens(call, call)),
      call.name === 'edit_file' ? call.input.path : extname(String(call.input.path)),
    ]),
  );
  const words = wordingOf(ownWords(context.input));
  const earlier = (await library.ledger.read(JOBS, JOBS_BYTES)).flatMap((entry) =>
    entry.type === 'job' && entry.calls === calls ? [entry] : [],
  );
  if (earlier.some(({ suggested }) => suggested)) return;
  const suggested = earlier.some(
    (entry) =>
      entry.words.filter((word) => words.includes(word)).length >=
      SHARED_WORDS * Math.min(words.length, entry.words.length),
  );
  await library.prepare();
  await library.ledger.add(JOBS, { type: 'job', calls, words, suggested });
  if (suggested) context.notice('This job has come up before. /learn saves it as a routine, which runs with no model.');
}
