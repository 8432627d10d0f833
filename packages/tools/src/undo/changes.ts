import { realTarget, shortPath } from '@terno/internal/files/real-path';
import { diffOf } from '../files/diff.js';
import { isBinary } from '../files/encoding.js';
import { contentAt, isSame, stateOf } from './file-state.js';
import { Journal } from './journal.js';
import { type Change, statesOf, type Turn } from './turn.js';
import type { TurnChanges, turnChanges } from './undo.js';

const MAX_DIFF_BYTES = 2 ** 20;

export async function changesOf(options: Parameters<typeof turnChanges>[0]): Promise<TurnChanges> {
  const { undoDir, conversationId, origins = [], all } = options;
  const workdir = await realTarget(options.workdir);
  const result: TurnChanges = { diffs: [], uncovered: [] };
  const earliest = new Map<string, { turn: Turn; change: Change }>();
  for await (const turn of new Journal(undoDir).turns([conversationId, ...origins])) {
    if (turn.facts.undone) continue;
    for (const change of turn.changes.toReversed()) earliest.set(change.path, { turn, change });
    result.uncovered.push(
      ...turn.facts.uncovered.filter(({ path }) => !result.uncovered.some((each) => each.path === path)),
    );
    if (!all) break;
  }
  for (const [path, { turn, change }] of [...earliest].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const { before } = statesOf(change);
    const now = await contentAt(path);
    if (now !== undefined && isSame(stateOf(now), before)) continue;
    const name = shortPath(workdir, path);
    const old = before ? await turn.content(before.hash) : undefined;
    const unfit =
      now === undefined ||
      [old, now?.bytes].some((bytes) => bytes && (bytes.length > MAX_DIFF_BYTES || isBinary(bytes)));
    const display = unfit ? undefined : await diffOf(name, old, now?.bytes ?? Buffer.alloc(0));
    const diff =
      display?.type === 'diff'
        ? display.diff
        : `--- ${old ? name : '/dev/null'}\n+++ ${name}\n@@ not text, or too large to show @@\n`;
    result.diffs.push({
      type: 'diff',
      path: name,
      diff: now === null ? diff.replace(/^\+\+\+ .*/m, '+++ /dev/null') : diff,
    });
  }
  return result;
}
