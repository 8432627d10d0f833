import type { ToolAccess } from '@terno/protocol';
import type { Tree } from './rules/tree-search.js';
import type { Invocation, ShellAnalysis } from './shell/analyse.js';

export interface FileAction {
  kind: 'read' | 'write';
  /** Real and absolute. Absent when it is only known at run time. */
  path?: string;
  /** Set for a file that a command redirects, or names as an argument and so may read. */
  via?: 'redirection' | 'argument';
  /** Set when the call only may touch it: enough for a deny or ask rule, but no reason to ask otherwise. */
  guessed?: true;
  tree?: Tree;
  /** Set for a file whose content git would print, though the command doesn't name it. */
  byGit?: true;
}

export interface CommandAction {
  kind: 'command';
  shell: ShellAnalysis;
  /** The same line with its globs expanded, as things are now. */
  expanded: ShellAnalysis;
  confinement?: 'confined' | 'outside';
  /** The commands of `shell` that only read the project. */
  readOnly: ReadonlySet<Invocation>;
  /** For some of the others, why they don't count as that. */
  remarks: ReadonlyMap<Invocation, string>;
}

export interface UrlAction {
  kind: 'url';
  url: URL;
  /** Set when a confined command would connect to it: the host as it was named. */
  host?: string;
}

/** One thing that a call does, as rules see it. */
export type Action = FileAction | CommandAction | UrlAction | { kind: 'other' };

export async function actionsOf(access: readonly ToolAccess[], root: string, project: string): Promise<Action[]> {
  let actions: Action[] = [];
  for (const item of access) {
    if (item.type === 'read' || item.type === 'write') actions.push({ kind: item.type, path: item.path });
    else if (item.type === 'url' && URL.canParse(item.url)) actions.push({ kind: 'url', url: new URL(item.url) });
    else if (item.type === 'command')
      actions = actions.concat(await (await import('./command-actions.js')).commandActions(item, root, project));
    else if (item.type === 'network' && URL.canParse(`https://${item.host}`))
      actions.push({ kind: 'url', url: new URL(`https://${item.host}`), host: item.host });
    else actions.push({ kind: 'other' });
  }
  return actions;
}
