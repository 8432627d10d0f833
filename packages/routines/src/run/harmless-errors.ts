import { isObject } from '@terno/internal/is-object';
import type { Step } from '@terno/protocol';
import { commandTokens } from '../bounds/command-tokens.js';
import { outcomeOf } from '../script/outcome.js';

/** Whether the step ends in a `grep -c` that counted 0. That is an answer, though its exit code is 1. */
export function isZeroCount({ call, result }: Step): boolean {
  const { command } = call.input;
  if (!result.isError || call.name !== 'bash' || typeof command !== 'string') return false;
  const { value } = outcomeOf(result);
  if (!isObject(value) || value.exitCode !== 1 || !/^(?:(?:.*:)?0\n)+$/.test(String(value.output))) return false;
  const tokens = commandTokens(command);
  // An earlier part of a list may be the one that failed.
  if (
    tokens.some(({ kind, text }) => kind === 'syntax' && /^(&&|\|\|)$/.test(text)) &&
    !/^cd [^&|;]+&&[^&]+$/.test(command)
  )
    return false;
  const [program, ...words] = tokens.slice(tokens.findLastIndex(({ kind }) => kind === 'program'));
  return (
    /^[efz]?grep$/.test(program?.text ?? '') && words.some(({ text }) => /^(-[a-zA-Z]*c[a-zA-Z]*|--count)$/.test(text))
  );
}

/** An edit to what is already there. A model has made a slip, but a routine has found its job done. */
function isEmptyEdit({ call: { name, input } }: Step): boolean {
  return name === 'edit_file' && Boolean(input.old_string) && input.old_string === input.new_string;
}

/** Such a step as a success. Code that catches errors may expect grep's, and so still gets it. */
export function withoutHarmlessError(step: Step, code: string): Step {
  const counts = code.includes('grep') && !/\bcatch\b/.test(code);
  if (!isEmptyEdit(step) && !(counts && isZeroCount(step))) return step;
  return { ...step, rejected: undefined, result: { ...step.result, isError: false } };
}
