import { relative } from 'node:path';
import { TernoError } from '@terno/protocol';
import type { UndoResult } from '@terno/tools';
import type { Invocation } from '../session/command.js';
import type { Session } from '../session/session.js';
import type { Feature } from './feature.js';

export const undoFeature: Feature = {
  name: 'undo',
  commands: [{ name: 'undo', argumentHint: '[skip]', description: "take back the last turn's file edits", run: undo }],
};

async function undo({ args, session }: Invocation): Promise<string> {
  if (args !== '' && args !== 'skip') throw new TernoError('invalid_input', 'Use /undo, or /undo skip.');
  const { restored, removed, skipped } = await undoLastTurn(session, args === 'skip').catch((error: unknown) => {
    if (!(error instanceof TernoError) || error.code !== 'undo_conflict') throw error;
    throw new TernoError(error.code, `${error.message} To undo only the other files: /undo skip`, { cause: error });
  });
  const listed = (verb: string, paths: string[]): string[] =>
    paths.map((path) => `${verb} ${relative(session.agent.config.workdir, path)}`);
  const changes = [...listed('Restored', restored), ...listed('Removed', removed)];
  if (changes.length > 0) session.tellModel(`The user undid your last file edits:\n${changes.join('\n')}`);
  const lines = [...changes, ...listed('Left alone', skipped)];
  return lines.join('\n') || 'There is nothing to undo. Only the edits of the file tools can be.';
}

/** Even if that turn came before a fork. */
async function undoLastTurn({ agent, conversation, origins }: Session, skipConflicts: boolean): Promise<UndoResult> {
  let result = await agent.undo(conversation.id, { skipConflicts });
  for (const id of origins) {
    if (result.restored.length + result.removed.length + result.skipped.length > 0) break;
    result = await agent.undo(id, { skipConflicts });
  }
  return result;
}
