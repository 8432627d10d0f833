export interface UndoOptions {
  /** The folder that `codingTools` was given. */
  undoDir: string;
  conversationId: string;
  /** Leaves files with later edits as they are and undoes the rest, instead of refusing. Default: false. */
  skipConflicts?: boolean;
}

/** Absolute paths. All three are empty when there was nothing to undo. */
export interface UndoResult {
  restored: string[];
  /** Files that the turn had created. */
  removed: string[];
  skipped: string[];
}

/**
 * Takes back what the file tools changed in a conversation's last turn that changed anything; call it again to go
 * further back. If that would lose a later edit, it changes nothing and throws with the code `undo_conflict`.
 */
export async function undoLastTurn(options: UndoOptions): Promise<UndoResult> {
  return (await import('./restore.js')).restoreLastTurn(options);
}

/** Deletes what the journal holds of a conversation, so that none of its turns can be undone. */
export async function deleteUndoData({ undoDir, conversationId }: Omit<UndoOptions, 'skipConflicts'>): Promise<void> {
  await new (await import('./journal.js')).Journal(undoDir).forget(conversationId);
}
