import { Engine } from '../script/engine.js';
import { DEFAULT_LIMITS, type ScriptLimits } from '../script/limits.js';
import type { Routine } from '../store/format.js';

/** Replays a routine's recorded run, calling nothing. Gives how the code departs from it, or undefined if it doesn't. */
export async function testRoutine(
  { code, recorded }: Routine,
  limits: ScriptLimits = DEFAULT_LIMITS,
): Promise<string | undefined> {
  if (!recorded) return 'It has no recorded run, since none could be kept without its real values.';
  const { replay } = await import('../verify/recorded-run.js');
  return replay(await Engine.create(limits), code, recorded);
}
