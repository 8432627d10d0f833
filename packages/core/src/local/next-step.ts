import { abortable, throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import type { ExecutionScope, Executor, StepsSoFar, ToolCallPart } from '@terno/protocol';
import type { Binding } from '../tools/toolbox.js';
import { errorResult, resultOf } from '../transcript/results.js';
import { publicScope } from './tool-call.js';
import { keyOf } from './tool-run.js';

/** Throws only on abort. */
export async function nextStep(
  binding: Binding,
  call: ToolCallPart,
  soFar: StepsSoFar,
  scope: ExecutionScope,
): ReturnType<Executor['nextStep']> {
  const fail = (problem: string): ReturnType<typeof errorResult> =>
    errorResult(call, soFar.steps.length > 0 ? `Stopped after ${soFar.steps.length} calls. ${problem}` : problem);
  if ('problem' in binding) return { result: fail(binding.problem) };
  const { tool, input } = binding;
  if (!tool.nextStep) return { result: fail(`${tool.name} is no longer the tool that this call began with.`) };
  const { preview, approved, signal } = scope;
  const context = { preview, approved, idempotencyKey: keyOf(call, scope), ...soFar, ...publicScope(scope) };
  try {
    const next = await abortable(tool.nextStep(input, context), signal);
    return 'reply' in next ? { result: resultOf(call, next.reply) } : next;
  } catch (error) {
    throwIfAborted(signal);
    return { result: fail(messageOf(error)) };
  }
}
