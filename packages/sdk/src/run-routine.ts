import type { CallOptions } from '@terno/core';
import { type JsonObject, TernoError } from '@terno/protocol';
import { type RoutineLibrary, type RoutineResult, routineResultOf } from '@terno/routines';
import { checkInput, type RoutineBatchOptions, type RoutineBatchResult, runBatch } from '@terno/routines/manage';
import type { TernoAgent } from './terno-agent.js';

function libraryOf<Context>({ features }: TernoAgent<Context>, user: string | undefined): RoutineLibrary {
  if (!features.routines)
    throw new TernoError('configuration', 'Routines are off in this agent. Leave out `routines: false`.');
  return features.routines.forUser(user);
}

export async function runRoutine<Context>(
  agent: TernoAgent<Context>,
  name: string,
  input: JsonObject,
  options: CallOptions<Context>,
): Promise<RoutineResult> {
  // A wrong name or input is the caller's mistake, so it is thrown, and leaves no conversation behind.
  const checked = checkInput(await libraryOf(agent, options.user).load(name), input);
  return routineResultOf(await agent.conversation().call('run_routine', { name, input: checked }, options));
}

export async function runRoutineBatch<Context>(
  agent: TernoAgent<Context>,
  name: string,
  { user, context, ...options }: RoutineBatchOptions & CallOptions<Context>,
): Promise<RoutineBatchResult> {
  const library = libraryOf(agent, user);
  const routine = await library.load(name);
  // The rows that failed have been checked, so they no longer count against it.
  if (options.retry) await library.restore(name);
  return runBatch(routine, options, (input) =>
    runRoutine(agent, name, input, { user, context, signal: options.signal }),
  );
}
