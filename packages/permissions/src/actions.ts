import type { ToolAccess } from '@terno/protocol';
import type { Tree } from './rules/tree-search.js';
import type { ShellAnalysis } from './shell/analyse.js';

export interface FileAction {
  kind: 'read' | 'write';
  /** Real and absolute. Absent when it is only known at run time. */
  path?: string;
  /** Set for a file that a command redirects, or names as an argument and so may read. */
  via?: 'redirection' | 'argument';
  /** Set when the call only may touch it: enough for a deny or ask rule, but no reason to ask otherwise. */
  guessed?: true;
  tree?: Tree;
}

export interface CommandAction {
  kind: 'command';
  shell: ShellAnalysis;
  /** The same line with its globs expanded, as things are now. */
  expanded: ShellAnalysis;
}

/** One thing that a call does, as rules see it. */
export type Action = FileAction | CommandAction | { kind: 'url'; url: URL } | { kind: 'other' };

export async function actionsOf(access: readonly ToolAccess[], root: string): Promise<Action[]> {
  const actions: Action[] = [];
  for (const item of access) {
    if (item.type === 'read' || item.type === 'write') actions.push({ kind: item.type, path: item.path });
    else if (item.type === 'url' && URL.canParse(item.url)) actions.push({ kind: 'url', url: new URL(item.url) });
    else if (item.type === 'command')
      actions.push(...(await (await import('./command-actions.js')).commandActions(item.command, root)));
    else actions.push({ kind: 'other' });
  }
  return actions;
}
