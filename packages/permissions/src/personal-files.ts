import { shortPath } from '@terno/internal/files/real-path';
import type { Action } from './actions.js';
import type { Need } from './needs.js';
import { pathMatcher, WILDCARDS } from './rules/path-pattern.js';
import type { Rule } from './rules/rule.js';
import { matchBelow } from './rules/tree-search.js';

/** Files with personal data, which other tools show the model only in masked form. */
export interface PersonalFiles {
  /** The real path of a folder that holds them all, or of the one file. */
  within: string;
  matches(path: string): boolean;
  /** If set, no mode, rule or approval opens them. Otherwise they are guarded as secret files are. */
  closed?: boolean;
}

/** Why a call may not run, if it would read closed files. */
export async function closedFileDenial(
  actions: readonly Action[],
  all: readonly PersonalFiles[],
  root: string,
): Promise<string | undefined> {
  const [path] = await readBy(
    actions,
    all.filter(({ closed }) => closed),
  );
  const advice = 'Name the other folders, or use the grep tool.';
  return path && `The call would read ${shortPath(root, path)}, whose personal data is for the user alone. ${advice}`;
}

/** An allow pattern covers such a file only by naming it, or its kind. */
export async function personalFileNeeds(
  actions: readonly Action[],
  all: readonly PersonalFiles[],
  allow: readonly Rule[],
  root: string,
): Promise<Need[]> {
  if (all.length === 0) return [];
  const allowed = await Promise.all(
    allow.flatMap(({ pattern }) =>
      pattern?.kind === 'read' && /[^*/.]$/.test(pattern.glob) ? pathMatcher(pattern, root, false) : [],
    ),
  );
  const guarded = all.map(({ within, matches }) => ({
    within,
    matches: (path: string) => matches(path) && !allowed.some((each) => each.matches(path)),
  }));
  return (await readBy(actions, guarded)).map((path) => {
    const name = shortPath(root, path);
    const grant = WILDCARDS.test(name) ? undefined : `read_file(${name.replace(/^(?!\/)/, './')})`;
    return { what: `reads ${name}, where the database's personal data is not masked`, grant };
  });
}

async function readBy(actions: readonly Action[], all: readonly PersonalFiles[]): Promise<string[]> {
  const found = new Set<string>();
  for (const action of all.length > 0 ? actions : []) {
    if (action.kind !== 'read' || action.path === undefined) continue;
    const { path, tree } = action;
    for (const files of all) {
      const reached = files.matches(path) ? path : tree && (await matchBelow(path, tree, files));
      if (reached) found.add(typeof reached === 'string' ? reached : files.within);
    }
  }
  return [...found];
}
