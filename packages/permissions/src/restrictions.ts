import { shortPath } from '@terno/internal/files/real-path';
import { headOf } from '@terno/internal/text';
import type { Action } from './actions.js';
import { resemblesCommand } from './rules/command-pattern.js';
import { matchesHost } from './rules/host-pattern.js';
import { wideMatchers } from './rules/path-pattern.js';
import { namesTool, type Rule } from './rules/rule.js';
import { matchBelow, TOO_MANY } from './rules/tree-search.js';
import { spell, UNKNOWN } from './shell/words.js';

const DOUBT = 'cannot be ruled out, since part of the command is unreadable or only known when it runs';

/** Says how a deny or ask rule bears on a call, if it does. Doubt counts as a match. */
export async function restricts(
  rule: Rule,
  tool: string,
  actions: readonly Action[],
  root: string,
): Promise<string | undefined> {
  const { pattern } = rule;
  if (!pattern) {
    // Otherwise another tool that runs commands would be a way around a rule on `bash`.
    const runsCommand = rule.tool === 'bash' && actions.some((action) => action.kind === 'command');
    return namesTool(rule, tool) || runsCommand ? `covers ${tool}` : undefined;
  }
  const matchers = 'glob' in pattern ? await wideMatchers(pattern, root) : [];
  for (const action of actions) {
    if (action.kind === 'command' && pattern.kind === 'command') {
      const match = action.expanded.everyInvocation.find(({ words }) => resemblesCommand(pattern.words, words));
      if (!match) continue;
      const sure = resemblesCommand(
        pattern.words,
        match.words.map((word) => word.replaceAll(UNKNOWN, '…')),
      );
      return sure ? `covers ${describeCommand(match.words)}` : DOUBT;
    }
    if (action.kind === 'url' && pattern.kind === 'url' && matchesHost(pattern.host, action.url)) {
      return `covers ${action.url.host}`;
    }
    if ((action.kind === 'read' || action.kind === 'write') && action.kind === pattern.kind) {
      if (action.path === undefined) return DOUBT;
      const { path, tree } = action;
      const remark = action.byGit
        ? ', whose content git would show. Name the other paths after --, or ask only for --stat'
        : '';
      if (matchers.some(({ matches }) => matches(path))) return `covers ${shortPath(root, path)}${remark}`;
      const below = tree && (await Promise.all(matchers.map((each) => matchBelow(path, tree, each)))).find(Boolean);
      if (below === TOO_MANY)
        return `cannot be ruled out, since ${shortPath(root, action.path)} holds too many files to check`;
      if (below)
        return `covers ${shortPath(root, below)}, which lies in a folder that the command goes through. Name the other folders`;
    }
  }
  return undefined;
}

/** For a sentence; the prompt shows the whole command beside it. */
export function describeCommand(words: readonly string[]): string {
  const text = spell(words);
  return `\`${text.length > 120 ? `${headOf(text, 120)}[... more]` : text}\``;
}
