import type { Message, ToolDisplay } from '@terno/protocol';

export interface UndoOptions {
  /** The folder that `codingTools` was given. */
  undoDir: string;
  conversationId: string;
  /** The conversations that it was forked from, whose turns count too. */
  origins?: readonly string[];
  /** Leaves files with later edits as they are and undoes the rest, instead of refusing. Default: false. */
  skipConflicts?: boolean;
  /**
   * Given the files that changed while a command ran, and which a person may have saved. Returns those to leave as they
   * are. It is called before anything is touched. Default: all are undone.
   */
  keep?(paths: string[]): readonly string[] | Promise<readonly string[]>;
}

/** Something that a command changed, and that can't be put back. */
export interface Uncovered {
  path: string;
  /** For people, such as "git ignores it". */
  reason: string;
}

/** Absolute paths. All the lists are empty when there was nothing to do. */
export interface UndoResult {
  restored: string[];
  removed: string[];
  skipped: string[];
  /** Present when the turn ran commands. What those did outside the project, or deep in an ignored folder, isn't listed. */
  uncovered?: Uncovered[];
}

export interface TurnChanges {
  /** For each file, from what it held before to what it holds now. */
  diffs: Extract<ToolDisplay, { type: 'diff' }>[];
  uncovered: Uncovered[];
}

/**
 * Takes back what a conversation's last turn that changed anything did to files; call it again to go further back. If
 * that would lose a later edit, it changes nothing and throws with the code `undo_conflict`.
 */
export async function undoLastTurn(options: UndoOptions): Promise<UndoResult> {
  return (await import('./restore.js')).undoLast(options);
}

/** Takes back the turns of `messages` from position `from` on: all of them, or on a conflict none. */
export async function undoTurnsFrom(
  options: UndoOptions & { messages: readonly Message[]; from: number },
): Promise<UndoResult> {
  return (await import('./restore.js')).undoFrom(options);
}

/** Takes back the last undo, on the same terms. */
export async function redoLastTurn(options: UndoOptions): Promise<UndoResult> {
  return (await import('./restore.js')).redoLast(options);
}

/** What the last turn that changed anything has changed or, with `all`, every turn. Those that were undone don't count. */
export async function turnChanges(
  options: Omit<UndoOptions, 'skipConflicts' | 'keep'> & { workdir: string; all?: boolean },
): Promise<TurnChanges> {
  return (await import('./changes.js')).changesOf(options);
}

/** Deletes what the journal holds of a conversation, so that none of its turns can be undone. */
export async function deleteUndoData({
  undoDir,
  conversationId,
}: Pick<UndoOptions, 'undoDir' | 'conversationId'>): Promise<void> {
  await new (await import('./journal.js')).Journal(undoDir).forget(conversationId);
}
