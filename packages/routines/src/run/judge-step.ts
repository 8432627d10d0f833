import { relative } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import { headOf } from '@terno/internal/text';
import type { JsonValue, Step } from '@terno/protocol';
import type { Bound, BoundsCheck } from '../bounds/bounds.js';
import { bashTokens } from '../bounds/call-tokens.js';
import { hiddenFailureIn } from '../bounds/hidden-failure.js';
import { emptiedMirrorIn } from '../bounds/replaced-files.js';
import { readReply, unreadNextPage } from '../bounds/replies.js';
import { shapeChange } from '../bounds/shape.js';
import { shellFilesIn } from '../bounds/shell-files.js';
import { substitutionsIn } from '../bounds/substitutions.js';
import { outcomeOf } from '../script/outcome.js';
import { textOfValue } from '../script/run-script.js';
import type { Routine } from '../store/format.js';
import { isZeroCount } from './harmless-errors.js';
import type { Stop } from './result.js';

/** The code is not asked what to do about a surprise: it was verified only for what was recorded. */
export function judgeLastStep(
  { routine, bounds, check }: { routine: Routine; bounds: readonly Bound[]; check: BoundsCheck },
  steps: readonly Step[],
  workdir: string,
): Stop | undefined {
  const [step, bound] = [steps.at(-1), bounds.at(-1)];
  if (!step || !bound) return undefined;
  const { value, error } = outcomeOf(step.result);
  const which = `Step ${steps.length}`;
  if (step.rejected)
    return { code: 'denied', message: `${which} was not run. ${failureOf(step.call, value, error ?? '')}` };
  if (step.result.forScript?.lost)
    return { code: 'interrupted', message: `${which} was cut off, and may have taken effect.` };
  if (error)
    return bound.mayFail || isZeroCount(step)
      ? undefined
      : { code: 'step_failed', message: `${which} failed: ${failureOf(step.call, value, error)}` };
  const hidden = bound.mayComplain ? undefined : hiddenFailureIn(step.call, value);
  if (hidden) return { code: 'step_failed', message: `${which} exited with 0, but a part of it failed: ${hidden}` };
  const missed = bound.substitutes && substitutionsIn(step.call, workdir).find(({ applied }) => !applied);
  if (missed)
    return {
      code: 'step_failed',
      message: `${which} exited with 0, but sed's ${missed.command} matched nothing in ${missed.files.join(', ')}.`,
    };
  const emptied = emptiedMirrorIn(shellFilesIn(bashTokens(step.call), workdir));
  if (emptied)
    return {
      code: 'step_failed',
      message: `${which} exited with 0, but mirrored an empty folder to ${relative(workdir, emptied)}.`,
    };
  const reply = readReply(step.call, value);
  // In what is only fetched, an error may be the data.
  if (reply.error && !bound.mayComplain && !bound.reads)
    return { code: 'step_failed', message: `${which} got an error as its reply: ${reply.error}` };
  const refused = bound.confirms?.find((field) => reply.outcomes[field] === false);
  if (refused)
    return {
      code: 'step_failed',
      message: `${which} replied that ${refused} is false: ${headOf(textOfValue(value ?? null), 300)}`,
    };
  const more = !bound.mayHaveMore && unreadNextPage(reply, routine.code);
  if (more)
    return {
      code: 'shape_changed',
      message: `${which} gave only one page of a list, as its ${more} shows, and the code asks for no more.`,
    };
  if (reply.fullPage && !bound.mayHaveMore)
    return {
      code: 'shape_changed',
      message: `${which} gave a full page of ${reply.fullPage} items, so the list may go on. Ask for larger pages, or teach the job with several.`,
    };
  check.note(value);
  const change = shapeChange(bound.result, value);
  if (!change) return undefined;
  // It may say why the effect was refused.
  const shown = bound.reads ? '' : ` It gave: ${headOf(textOfValue(value ?? null), 300)}`;
  return { code: 'shape_changed', message: `${which} gave a result of another shape: ${change}.${shown}` };
}

/** A tool words its error for a model, and a person may read this. */
function failureOf(call: Step['call'], value: JsonValue | undefined, error: string): string {
  if (call.name === 'write_file')
    return error.replace(
      / already exists\. .*/,
      ' already exists, and the routine was approved only to create it. Move it away first.',
    );
  const [, times, file] = /^old_string has (\d+) matches in (.+?)(, at |\. )/.exec(error) ?? [];
  if (call.name === 'edit_file' && file) return `the text to replace occurs ${times} times in ${file}.`;
  if (!isObject(value) || value.output !== '' || !value.exitCode) return error;
  const mayBeGrep = value.exitCode === 1 && /\b([efz]?grep|rg)\b/.test(String(call.input.command));
  return `it exited with ${value.exitCode} and printed nothing${mayBeGrep ? ', as grep does when no line matches' : ''}.`;
}
