import { readFile, rm, rmdir } from 'node:fs/promises';
import { realTarget } from '@terno/internal/real-path';
import { TernoError } from '@terno/protocol';
import { withLock } from '../files/lock.js';
import { MAX_FILE_BYTES, save } from '../files/save.js';
import { hashOf } from '../files/seen-files.js';
import { statIfPresent } from '../files/workspace.js';
import { Journal, type JournalledChange } from './journal.js';
import type { UndoOptions, UndoResult } from './undo.js';

export async function restoreLastTurn({ undoDir, conversationId, skipConflicts }: UndoOptions): Promise<UndoResult> {
  const result: UndoResult = { restored: [], removed: [], skipped: [] };
  const turn = await new Journal(undoDir).lastTurn(conversationId);
  if (!turn) return result;

  // Everything is checked and loaded before anything is touched.
  const steps: { path: string; state: string | null | undefined; bytes?: Buffer }[] = [];
  for (const path of new Set(turn.changes.map((change) => change.path))) {
    const changes = turn.changes.filter((change) => change.path === path);
    const state = await stateOf(path);
    const before = changes[0]?.before;
    if (state === before) continue;
    if (!leadsBack(state, changes)) result.skipped.push(path);
    else steps.push({ path, state, bytes: before ? await turn.original(before) : undefined });
  }
  if (result.skipped.length > 0 && !skipConflicts) {
    throw new TernoError(
      'undo_conflict',
      `Nothing was undone, since later edits would be lost in: ${result.skipped.join(', ')}. Revert those edits first, or restore the files by hand.`,
    );
  }

  for (const { path, state, bytes } of steps) {
    await withLock(path, undefined, async () => {
      if ((await stateOf(path)) !== state) return void result.skipped.push(path);
      await (bytes ? save(path, bytes) : rm(path));
      (bytes ? result.restored : result.removed).push(path);
    });
  }
  for (const folder of turn.changes.toReversed().flatMap((change) => change.folders)) {
    // It stays if anything else has been put in it.
    await rmdir(folder).catch(() => undefined);
  }
  await turn.discard();
  return result;
}

/** The hash of a file's content; null when it is absent; undefined when it can't be something that a tool wrote. */
async function stateOf(path: string): Promise<string | null | undefined> {
  if ((await realTarget(path)) !== path) return undefined;
  const stats = await statIfPresent(path);
  if (!stats) return null;
  return stats.isFile() && stats.size <= 2 * MAX_FILE_BYTES ? hashOf(await readFile(path)) : undefined;
}

/** Whether the journal accounts for every step to this state. A change may not have landed, if the process was killed. */
function leadsBack(current: string | null | undefined, changes: JournalledChange[]): boolean {
  let state = current;
  for (const { before, after } of changes.toReversed()) {
    if (state !== after && state !== before) return false;
    state = before;
  }
  return true;
}
