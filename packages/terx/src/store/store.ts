import { z } from 'zod';
import { sideEffectSchema } from '../workflow/contract.js';
import { MAX_STEPS, stepSchema } from '../workflow/steps.js';

const digest = z.string().regex(/^[0-9a-f]{64}$/, 'must be 64 hexadecimal digits');
/** Kept in UTC, so that times sort as text. */
const instant = z.iso.datetime({ offset: true }).transform((text) => new Date(text).toISOString());
export const keySchema = z.strictObject({ id: z.string().regex(/^[0-9a-f]{16}$/), key: digest });

export const entrySchema = z.strictObject({
  /** Absent in format 1, to which format 2 only adds. */
  format: z.literal(2).optional(),
  /** A keyed digest of the task, scope, route and policy. */
  id: digest,
  keyId: keySchema.shape.id,
  task: z.string().max(10_000),
  scopeHash: digest,
  /** Where the recorded run started; `*` when it starts by navigating. */
  origin: z.string().max(2000),
  workflowVersion: z.int().min(0),
  sideEffect: sideEffectSchema,
  policyFingerprint: digest,
  steps: z.array(stepSchema).min(1).max(MAX_STEPS),
  /** Variables whose value showed where it may be chance. The entry holds only for the value with this digest. */
  pins: z.record(z.string(), digest),
  /** The controls whose settings no variable or constant explains, if that is why the variables are pinned. */
  unexplained: z.array(z.string().max(10_000)).max(MAX_STEPS).optional(),
  /** Whether the postcondition must still be false before the last action. */
  lastActionProves: z.boolean(),
  createdAt: instant,
  expiresAt: instant,
  hits: z.int().min(0),
});

export type CacheEntry = z.infer<typeof entrySchema>;
export type DigestKey = z.infer<typeof keySchema>;

export interface AuditRow {
  sequence: number;
  /** JSON, kept as the very text that was hashed. */
  body: string;
  hash: string;
}

export type AuditHead = Pick<AuditRow, 'sequence' | 'hash'>;

/** Where a cache keeps its data. Each method is atomic, among processes too. */
export interface ReplayStore {
  /** The store's own key first, then imported ones. A store that has none takes `candidate` as its own. */
  keys(candidate: DigestKey): Promise<DigestKey[]>;
  /** Those of the entries that exist, in any order. */
  get(ids: string[]): Promise<CacheEntry[]>;
  /** Oldest first. */
  list(): Promise<CacheEntry[]>;
  /** Adds or replaces the entries, adds the keys that are new, and removes `replacing`: all or nothing. */
  put(entries: CacheEntry[], extra?: { keys?: DigestKey[]; replacing?: string[] }): Promise<void>;
  /** Returns how many there were. */
  remove(ids: string[]): Promise<number>;
  countHit(id: string): Promise<void>;
  /** Appends the row that `next` makes from the head, while no other process can append. */
  appendAudit(next: (head: AuditHead | undefined) => AuditRow): Promise<void>;
  /** Up to `limit` rows after a sequence number, in order. */
  readAudit(after: number, limit: number): Promise<AuditRow[]>;
  /** Kept apart from the rows, so that removing the last rows shows. */
  auditHead(): Promise<AuditHead | undefined>;
  close(): Promise<void>;
}
