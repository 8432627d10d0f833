import { randomUUID } from 'node:crypto';
import type { ApprovalVerifier } from '../workflow/approval.js';

/** Stands for a yes that a person has just given for one run: the token is good once, and only with this verifier. */
export function oneTimeApproval(): { approvalToken: string; approvalVerifier: ApprovalVerifier } {
  const approvalToken = randomUUID();
  let used = false;
  return {
    approvalToken,
    approvalVerifier: ({ token }) => {
      const approved = !used && token === approvalToken;
      used = true;
      return { approved, consumed: approved, reason: approved ? undefined : 'the approval has been used' };
    },
  };
}
