import { join } from 'node:path';
import { isInside, shortPath } from '@terno/internal/files/real-path';
import { isPrivateState } from '@terno/internal/state/private-state';
import type { Action } from './actions.js';
import type { Policy } from './judge.js';
import { matchBelow } from './rules/tree-search.js';

/** Why a user's call may not run, if it would reach what is kept for others. No mode, rule or approval lifts that. */
export async function privacyDenial(
  actions: readonly Action[],
  user: string,
  { root, project, privateFolders }: Policy,
): Promise<string | undefined> {
  const matches = (path: string): boolean =>
    isPrivateState(path, user) || privateFolders.some((folder) => isInside(folder, path));
  const homes = new Set([root, project].flatMap((folder) => [join(folder, '.terno'), join(folder, '.terx')]));
  for (const action of actions) {
    if ((action.kind !== 'read' && action.kind !== 'write') || action.path === undefined) continue;
    const { path, tree } = action;
    const name = shortPath(root, path);
    if (matches(path)) return `${name} holds the agent's private state, which is not open to a user's tools.`;
    for (const within of tree ? [...homes, ...privateFolders] : []) {
      if (tree && (await matchBelow(path, tree, { matches, within })))
        return `The command goes through ${shortPath(root, within)}, which holds the agent's private state. Name the other folders, or use the grep tool.`;
    }
  }
  return undefined;
}
