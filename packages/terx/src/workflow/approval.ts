import { abortable } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { Stop } from './report.js';

const VERIFIER_TIMEOUT_MS = 300_000;

/** Exactly what an approval is for. The digests are keyed, and equal among the processes that share a cache. */
export interface ApprovalSubject {
  phase: 'record' | 'replay';
  scopeHash: string;
  taskDescription: string;
  workflowVersion: number;
  policyFingerprint: string;
  variablesDigest: string;
  /** On replay only: a digest of the steps' actions and targets. */
  structuralHash?: string;
  /** On replay only: a digest of the whole steps. */
  commandDigest?: string;
}

export interface ApprovalRequest extends ApprovalSubject {
  token: string;
}

export interface ApprovalDecision {
  approved: boolean;
  /** The token can never be used again. */
  consumed: boolean;
  reason?: string;
}

/** Checks a token against the request and uses it up, in one atomic step. One that throws or times out denies. */
export type ApprovalVerifier = (request: ApprovalRequest) => ApprovalDecision | Promise<ApprovalDecision>;

export interface Approval {
  token?: string;
  verifier?: ApprovalVerifier;
}

export function requireApprovalParts({ token, verifier }: Approval): { token: string; verifier: ApprovalVerifier } {
  if (!verifier)
    throw new Stop('approval_verifier_missing', 'A destructive workflow needs an approvalVerifier, and none is set.');
  if (!token) throw new Stop('approval_required', 'A destructive workflow needs an approval token for each run.');
  return { token, verifier };
}

/** Returns only when the verifier has answered both approved and consumed. */
export async function consumeApproval(
  subject: ApprovalSubject,
  approval: Approval,
  signal?: AbortSignal,
): Promise<void> {
  const { token, verifier } = requireApprovalParts(approval);
  const limit = AbortSignal.any([AbortSignal.timeout(VERIFIER_TIMEOUT_MS), ...(signal ? [signal] : [])]);
  let why: string;
  try {
    const decision = await abortable(Promise.resolve(verifier({ ...subject, token })), limit);
    if (decision?.approved === true && decision.consumed === true) return;
    why = decision?.reason ?? (decision?.approved ? 'the token was not consumed' : 'the verifier did not approve');
  } catch (error) {
    why = `the verifier failed: ${messageOf(error)}`;
  }
  throw new Stop(
    'approval_denied',
    `Not approved (${String(why).replaceAll(token, '[token]')}). Get a new token for this run.`,
  );
}
