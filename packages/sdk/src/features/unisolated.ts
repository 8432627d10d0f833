import { join } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { createStateFolder } from '@terno/internal/state/state-folder';
import type { Config } from '../config/load-config.js';
import { readRecord } from '../config/trust.js';

/** Asks a person whether code may run with no isolation, given why each sandbox is unavailable. */
export type ConfirmUnisolated = (reasons: readonly string[]) => boolean | Promise<boolean>;

/** The user is asked once, and either answer is kept. With nobody to ask and no answer yet, it is no. */
export async function mayRunUnisolated(
  { home }: Config,
  reasons: readonly string[],
  confirm: ConfirmUnisolated | undefined,
): Promise<boolean> {
  const path = join(home, 'trust', 'unisolated.json');
  const { allowed: earlier } = (await readRecord(path)) ?? {};
  if (typeof earlier === 'boolean') return earlier;
  if (!confirm) return false;
  const allowed = (await confirm(reasons)) === true;
  await createStateFolder(join(home, 'trust'));
  await writeAtomic(path, `${JSON.stringify({ version: 1, allowed })}\n`, { mode: 0o600 });
  return allowed;
}
