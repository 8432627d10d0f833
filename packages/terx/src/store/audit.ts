import { createHash } from 'node:crypto';
import type { ReplayStore } from './store.js';

const PAGE_SIZE = 1000;

/** Codes and digests only: no page text, variable or token. */
export interface AuditEvent {
  /** Open. Today: `run`, `approval`, `dry_run`, `invalidate` and `import`. */
  type: string;
  /** A run's status; `approved` or `denied`; `ready` or `refused`. */
  outcome?: string;
  task?: string;
  scopeHash?: string;
  entryId?: string;
  phase?: 'record' | 'replay';
  reasons?: string[];
  /** Steps performed, or entries removed or imported. */
  count?: number;
  recorded?: boolean;
}

export interface AuditRecord extends AuditEvent {
  sequence: number;
  at: string;
  hash: string;
}

/** `head` is the last hash. Keep a copy elsewhere to notice a log that was rewritten as a whole. */
export type AuditVerdict = { ok: true; records: number; head?: string } | { ok: false; brokenAt: number };

function hashOf(previous: string | undefined, sequence: number, body: string): string {
  return createHash('sha256')
    .update(`${previous ?? ''}\n${sequence}\n${body}`)
    .digest('hex');
}

export function appendAudit(store: ReplayStore, event: AuditEvent): Promise<void> {
  return store.appendAudit((head) => {
    const sequence = (head?.sequence ?? 0) + 1;
    const body = JSON.stringify({ at: new Date().toISOString(), ...event });
    return { sequence, body, hash: hashOf(head?.hash, sequence, body) };
  });
}

export async function readAudit(store: ReplayStore, limit: number): Promise<AuditRecord[]> {
  const last = (await store.auditHead())?.sequence ?? 0;
  const rows = await store.readAudit(Math.max(0, last - limit), limit);
  return rows.map(({ sequence, body, hash }) => {
    try {
      return { sequence, ...JSON.parse(body), hash };
    } catch {
      return { sequence, at: '', type: 'damaged', hash };
    }
  });
}

export async function verifyAudit(store: ReplayStore): Promise<AuditVerdict> {
  // Read first, so that what other processes append meanwhile is no concern.
  const head = await store.auditHead();
  let sequence = 0;
  let hash: string | undefined;
  while (sequence < (head?.sequence ?? 0)) {
    const rows = await store.readAudit(sequence, Math.min(PAGE_SIZE, (head?.sequence ?? 0) - sequence));
    if (rows.length === 0) return { ok: false, brokenAt: sequence + 1 };
    for (const row of rows) {
      hash = hashOf(hash, ++sequence, row.body);
      if (row.sequence !== sequence || row.hash !== hash) return { ok: false, brokenAt: sequence };
    }
  }
  const [beyond] = await store.readAudit(sequence, 1);
  const appended = !beyond || ((await store.auditHead())?.sequence ?? 0) >= beyond.sequence;
  return hash === head?.hash && appended
    ? { ok: true, records: sequence, head: hash }
    : { ok: false, brokenAt: sequence };
}
