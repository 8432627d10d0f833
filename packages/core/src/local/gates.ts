import { abortable, throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { addressOf } from '@terno/internal/users/identity';
import type { Approval, ApprovalRequest, GateDecision, Hooks, PreToolUseContext } from '@terno/protocol';
import { approvalId } from './approval-id.js';

/** Decides on a call that a gate has paused. It may take as long as a person does, and is asked one call of a conversation at a time. */
export type Approver = (request: ApprovalRequest, options: { signal: AbortSignal }) => Approval | Promise<Approval>;

const deny = (reason: string): Approval => ({ decision: 'deny', reason });

export async function approvalRequest(
  context: PreToolUseContext,
  { reason, details }: Extract<GateDecision, { decision: 'pause' }>,
): Promise<ApprovalRequest> {
  const { runId, agent, call, preview } = context;
  return {
    id: await approvalId(runId, call),
    ...addressOf(context),
    agent,
    call,
    preview,
    ...(reason && { reason }),
    ...(details && { details }),
  };
}

/** The `preToolUse` hooks and the approver. Whatever goes wrong with either is a denial. */
export class Gates {
  /** The open prompt of each conversation. */
  private readonly prompts = new Map<string, Promise<unknown>>();

  constructor(
    private readonly hooks: readonly Hooks[],
    private readonly timeoutMs: number,
    private readonly approve?: Approver,
  ) {}

  get empty(): boolean {
    return !this.hooks.some((hooks) => hooks.preToolUse);
  }

  /** Throws only on abort. */
  async decide(
    context: PreToolUseContext,
    approval: Approval | undefined,
    mustAsk: boolean,
  ): Promise<{ verdict: GateDecision; asked: boolean }> {
    for (;;) {
      const gated = await this.askGates(context);
      const verdict: GateDecision =
        mustAsk && gated.decision === 'allow' ? { decision: 'pause', details: { eachTime: true } } : gated;
      if (verdict.decision !== 'pause') return { verdict, asked: false };
      if (approval) return { verdict: approval, asked: true };
      if (!this.approve) return { verdict, asked: false };
      const request = await approvalRequest(context, verdict);
      const open = this.prompts.get(addressOf(context).conversationId);
      if (!open) return { verdict: await this.askApprover(this.approve, request, context), asked: true };
      // The gates are asked again afterwards, since the open prompt may grant this call too.
      await abortable(open, context.signal);
    }
  }

  /** What the gates say, with nobody asked. */
  async askGates(context: PreToolUseContext): Promise<GateDecision> {
    let outcome: GateDecision = { decision: 'allow' };
    for (const hooks of this.hooks) {
      if (!hooks.preToolUse) continue;
      const verdict = await this.askGate(hooks, context);
      if (verdict.decision === 'deny') return verdict;
      if (outcome.decision === 'allow') outcome = verdict;
    }
    return outcome;
  }

  private async askGate(hooks: Hooks, context: PreToolUseContext): Promise<GateDecision> {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const late = new Promise<Approval>((resolve) => {
      timer = setTimeout(
        resolve,
        this.timeoutMs,
        deny(`a gate gave no decision in ${this.timeoutMs} ms (gateTimeoutMs).`),
      );
    });
    try {
      const verdict = await abortable(Promise.race([hooks.preToolUse?.(context), late]), context.signal);
      if (verdict === undefined) return { decision: 'allow' };
      return ['allow', 'deny', 'pause'].includes(verdict?.decision)
        ? verdict
        : deny("a gate returned something other than { decision: 'allow' | 'deny' | 'pause' }.");
    } catch (error) {
      throwIfAborted(context.signal);
      return deny(`a gate failed: ${messageOf(error)}`);
    } finally {
      clearTimeout(timer);
    }
  }

  private askApprover(approve: Approver, request: ApprovalRequest, context: PreToolUseContext): Promise<Approval> {
    const { signal } = context;
    const { conversationId } = addressOf(context);
    const ask = async (): Promise<Approval> => {
      try {
        const approval = await abortable(Promise.resolve(approve(request, { signal })), signal);
        return ['allow', 'deny'].includes(approval?.decision)
          ? approval
          : deny("the approver returned something other than { decision: 'allow' | 'deny' }.");
      } catch (error) {
        throwIfAborted(signal);
        return deny(`the approval failed: ${messageOf(error)}`);
      }
    };
    const answer = ask();
    const release = (): void => void this.prompts.delete(conversationId);
    this.prompts.set(conversationId, answer.then(release, release));
    return answer;
  }
}
