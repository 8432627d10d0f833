import { abortable, onAbort, throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import type {
  Approval,
  CallReview,
  ExecutionScope,
  Hooks,
  RunScope,
  ToolCallPart,
  ToolContext,
  ToolPreview,
  ToolResultPart,
} from '@terno/protocol';
import { errorResult, notRun, outcomeUnknown, resultOf } from '../transcript/results.js';
import { approvalRequest, type Gates } from './gates.js';
import type { Binding } from './toolbox.js';

/** How long an aborted tool has to report what it did. */
const ABORT_GRACE_MS = 300;

/** What hooks and tools may see of a scope. */
export function publicScope(scope: ExecutionScope): RunScope {
  const { conversationId, runId, agent, depth, signal, notice, secrets } = scope;
  return { conversationId, runId, agent, depth, signal, notice, secrets };
}

export async function reviewCall(
  binding: Binding,
  gates: Gates,
  call: ToolCallPart,
  approval: Approval | undefined,
  scope: ExecutionScope,
): Promise<CallReview> {
  const reject = (text: string): CallReview => ({ decision: 'reject', result: errorResult(call, text) });
  const denied = ({ reason }: { reason?: string }): CallReview =>
    reject(reason ? `Denied: ${reason}` : 'Denied. Do not try this another way.');
  if ('problem' in binding) return reject(binding.problem);
  if (approval?.decision === 'deny') return denied(approval);
  if (gates.empty) return { decision: 'allow' };

  const { tool, input } = binding;
  let preview: ToolPreview;
  try {
    preview = (await abortable(Promise.resolve(tool.preview?.(input, publicScope(scope))), scope.signal)) ?? {};
  } catch (error) {
    throwIfAborted(scope.signal);
    return reject(messageOf(error));
  }
  const context = { ...publicScope(scope), tool, call, preview };
  const { verdict, asked } = await gates.decide(context, approval);
  if (verdict.decision === 'pause') return { decision: 'pause', request: approvalRequest(context, verdict) };
  return verdict.decision === 'allow' ? { decision: 'allow', preview, approved: asked } : denied(verdict);
}

/** Never throws, and after an abort doesn't wait long for a tool that ignores its signal. */
export async function executeCall(
  binding: Binding,
  call: ToolCallPart,
  scope: ExecutionScope,
): Promise<ToolResultPart> {
  if ('problem' in binding) return errorResult(call, binding.problem);
  if (scope.signal.aborted) return notRun(call);

  // Each call has its own signal, so that listeners which a tool leaves behind go with it.
  let controller: AbortController | undefined;
  const context: ToolContext = {
    ...publicScope(scope),
    get signal() {
      controller ??= new AbortController();
      if (scope.signal.aborted) controller.abort(scope.signal.reason);
      return controller.signal;
    },
    preview: scope.preview,
    approved: scope.approved,
    callId: call.id,
    // A call's id alone can come again once compaction has dropped its first use.
    idempotencyKey: `${scope.runId}:${scope.iterations}:${call.id}`,
    progress: (text) => scope.emit({ type: 'tool_progress', callId: call.id, text }),
    addUsage: (usage) => scope.budget.spend({ usage }),
  };
  const execute = async (): Promise<ToolResultPart> => {
    try {
      return resultOf(call, await binding.tool.execute(binding.input, context));
    } catch (error) {
      return scope.signal.aborted
        ? outcomeUnknown(call)
        : errorResult(call, messageOf(error) || `${call.name} failed.`);
    }
  };

  return new Promise((resolve) => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const release = onAbort(scope.signal, () => {
      controller?.abort(scope.signal.reason);
      timer = setTimeout(resolve, ABORT_GRACE_MS, outcomeUnknown(call));
    });
    void execute().then((result) => {
      release();
      clearTimeout(timer);
      resolve(result);
    });
  });
}

/** A hook that fails may have been the one that masks secrets, so the result is withheld. */
export async function reviewResult(
  allHooks: readonly Hooks[],
  call: ToolCallPart,
  original: ToolResultPart,
  scope: ExecutionScope,
): Promise<ToolResultPart> {
  let result = original;
  for (const hooks of allHooks) {
    if (!hooks.postToolUse) continue;
    try {
      const pending = hooks.postToolUse({ ...publicScope(scope), call, result });
      const reply = pending instanceof Promise ? await abortable(pending, scope.signal) : await pending;
      // A number or a boolean is what `log.push(call)` or `secret && reply` leaves, not a replacement.
      if (reply === null || (typeof reply !== 'object' && typeof reply !== 'string')) continue;
      const replacement = resultOf(call, reply);
      result = { ...(result.memo && { memo: result.memo }), ...replacement, isError: reply.isError ?? result.isError };
    } catch (error) {
      scope.notice(`A postToolUse hook failed: ${messageOf(error)}`, 'warning');
      return errorResult(call, 'The call ran, but its result was withheld because a hook did not finish.');
    }
  }
  return result;
}
