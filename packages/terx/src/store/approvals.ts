import { createHash, randomBytes } from 'node:crypto';
import { z } from 'zod';
import type { ApprovalSubject, ApprovalVerifier } from '../workflow/approval.js';
import { parseInput } from '../workflow/contract.js';

const DEFAULT_TTL_MS = 15 * 60_000;
const MAX_TTL_MS = 366 * 86_400_000;

/** Tokens that each approve one run of one destructive workflow. */
export interface Approvals extends AsyncDisposable {
  /** `subject` is the `approval` of a dry run. The token lasts 15 minutes by default, and is stored only as a hash. */
  issue(subject: ApprovalSubject, options?: { ttlMs?: number }): Promise<string>;
  /** For `approvalVerifier`. Of all who present a token for its subject, in any process, one is approved. */
  readonly verifier: ApprovalVerifier;
  /** False if the token was used or revoked already. */
  revoke(token: string): Promise<boolean>;
  close(): Promise<void>;
}

/** Tokens and subjects are digests here. */
export interface TokenTable {
  /** Also removes the tokens that have expired. */
  add(token: string, subject: string, ttlMs: number): Promise<void>;
  /** Removes the token in one atomic step, if it has not expired and, when `subject` is given, is for that. */
  take(token: string, subject?: string): Promise<boolean>;
  close(): Promise<void>;
}

/** Parsing also puts the fields in one order. */
const subjectSchema = z.object({
  phase: z.enum(['record', 'replay']),
  scopeHash: z.string(),
  taskDescription: z.string(),
  workflowVersion: z.int(),
  policyFingerprint: z.string(),
  variablesDigest: z.string(),
  structuralHash: z.string().optional(),
  commandDigest: z.string().optional(),
});
const issueSchema = z.strictObject({ ttlMs: z.int().min(1).max(MAX_TTL_MS).default(DEFAULT_TTL_MS) });

function digest(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex');
}

function subjectDigest(subject: unknown): string {
  return digest(parseInput(subjectSchema, subject, 'approval subject (the `approval` of a dry run)'));
}

function tokenDigest(token: unknown): string {
  return digest(parseInput(z.string(), token, 'approval token'));
}

export function approvalsOn(table: TokenTable): Approvals {
  return {
    async issue(subject, options = {}) {
      const { ttlMs } = parseInput(issueSchema, options, 'options');
      const token = `terx_${randomBytes(32).toString('base64url')}`;
      await table.add(tokenDigest(token), subjectDigest(subject), ttlMs);
      return token;
    },
    async verifier(request) {
      if (await table.take(tokenDigest(request.token), subjectDigest(request)))
        return { approved: true, consumed: true };
      return { approved: false, consumed: false, reason: 'the token is unknown, used, expired, or for another run' };
    },
    revoke: async (token) => table.take(tokenDigest(token)),
    close: () => table.close(),
    [Symbol.asyncDispose]: () => table.close(),
  };
}
