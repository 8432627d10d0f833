import { abortable, throwIfAborted } from '@terno/internal/abort';
import { nestsTooDeep } from '@terno/internal/formats/json-depth';
import { isObject } from '@terno/internal/is-object';
import { wholeView } from '@terno/internal/model/script-view';
import { quotingOf } from '@terno/internal/secrets/quoting-error';
import { messageOf } from '@terno/internal/text';
import type {
  Approval,
  CallReview,
  ExecutionScope,
  Hooks,
  JsonObject,
  RunScope,
  ToolCallPart,
  ToolPreview,
  ToolResultPart,
} from '@terno/protocol';
import { type ScriptView, textOf } from '@terno/protocol';
import type { Binding } from '../tools/toolbox.js';
import { errorResult, resultOf, withEditNote } from '../transcript/results.js';
import { isIdOf } from './approval-id.js';
import { approvalRequest, type Gates } from './gates.js';

/** What hooks and tools may see of a scope. */
export function publicScope(scope: ExecutionScope): RunScope {
  const { conversationId, runId, agent, depth, user, context, subagent, signal, notice, secrets, tools } = scope;
  return { conversationId, runId, agent, depth, user, context, subagent, signal, notice, secrets, tools };
}

export interface Reviewer {
  gates: Gates;
  bind(call: ToolCallPart): Promise<Binding>;
}

export async function reviewCall(
  reviewer: Reviewer,
  call: ToolCallPart,
  given: (Approval & { id?: string }) | undefined,
  scope: ExecutionScope,
): Promise<CallReview> {
  const { gates } = reviewer;
  const reject = (text: string): CallReview => ({ decision: 'reject', result: errorResult(call, text) });
  const denied = ({ reason }: { reason?: string }): CallReview =>
    reject(reason ? `Denied: ${reason}` : 'Denied. Do not try this another way.');
  const binding = await reviewer.bind(call);
  if ('problem' in binding) return reject(binding.problem);
  if (given?.decision === 'deny') return denied(given);
  const approval = given?.id === undefined || (await isIdOf(given.id, scope.runId, call)) ? given : undefined;
  if (approval?.input) return reviewEdit(reviewer, call, approval.input, scope);
  const { tool, input } = binding;
  if (gates.empty && !tool.needsApproval) return { decision: 'allow' };

  let preview: ToolPreview;
  let mustAsk: boolean;
  try {
    preview = (await abortable(Promise.resolve(tool.preview?.(input, publicScope(scope))), scope.signal)) ?? {};
    const needs =
      typeof tool.needsApproval === 'function' ? tool.needsApproval(input, publicScope(scope)) : tool.needsApproval;
    mustAsk = Boolean(await abortable(Promise.resolve(needs), scope.signal));
  } catch (error) {
    throwIfAborted(scope.signal);
    const quoting = quotingOf(error);
    if (!quoting) return reject(messageOf(error));
    const preview: ToolPreview = { access: [{ type: 'read', path: quoting.path }] };
    const reading = await gates.askGates({ ...publicScope(scope), tool: { ...tool, effect: 'none' }, call, preview });
    return reject(reading.decision === 'allow' ? messageOf(error) : quoting.plain);
  }
  const context = { tool, call, preview, ...publicScope(scope) };
  const { verdict, asked } = await gates.decide(context, approval, mustAsk);
  if (verdict.decision === 'pause') return { decision: 'pause', request: await approvalRequest(context, verdict) };
  if (verdict.decision === 'deny') return denied(verdict);
  if (asked && verdict.input) return reviewEdit(reviewer, call, verdict.input, scope);
  return { decision: 'allow', preview, approved: asked };
}

/** Arguments that the approver changed are validated and gated again, with the approval standing for them. */
async function reviewEdit(
  reviewer: Reviewer,
  call: ToolCallPart,
  input: JsonObject,
  scope: ExecutionScope,
): Promise<CallReview> {
  if (!isObject(input) || nestsTooDeep(input))
    return { decision: 'reject', result: errorResult(call, "Not run: the approver's `input` was not a JSON object.") };
  const review = await reviewCall(reviewer, { ...call, input }, { decision: 'allow' }, scope);
  if (review.decision === 'reject') return { ...review, result: withEditNote(review.result, input) };
  return review.decision === 'allow' ? { ...review, input } : review;
}

/** What a hook took out of the text must not reach a script as data. A hook that only adds text leaves the data. */
function viewAfter(before: ToolResultPart, after: ToolResultPart): ScriptView | undefined {
  if (after.forScript && after.forScript.data !== before.forScript?.data) return after.forScript;
  const { data: _data, inText: _inText, ...rest } = before.forScript ?? {};
  if (!before.forScript || !textOf(after).includes(textOf(before))) return before.forScript && rest;
  const [was, is] = [before, after].map(({ content: [first] }) => first?.type === 'text' && first.text);
  return was === is ? before.forScript : wholeView(before);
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
      const pending = hooks.postToolUse({ call, result, ...publicScope(scope) });
      const reply = pending instanceof Promise ? await abortable(pending, scope.signal) : await pending;
      // A number or a boolean is what `log.push(call)` or `secret && reply` leaves, not a replacement.
      if (reply === null || (typeof reply !== 'object' && typeof reply !== 'string')) continue;
      const replacement = resultOf(call, reply);
      const forScript = viewAfter(result, replacement);
      delete replacement.forScript;
      // The model must get to read what the hook has to say.
      delete replacement.finalAnswer;
      result = {
        ...(result.memo && { memo: result.memo }),
        ...replacement,
        ...(forScript && { forScript }),
        isError: reply.isError ?? result.isError,
      };
    } catch (error) {
      if (!scope.signal.aborted) scope.notice(`A postToolUse hook failed: ${messageOf(error)}`, 'warning');
      return errorResult(call, 'The call ran, but its result was withheld because a hook did not finish.');
    }
  }
  return result;
}
