import type { PreToolUseContext } from '@terno/protocol';
import { actionsOf } from './actions.js';
import { type Need, needsOf } from './needs.js';
import type { PermissionMode } from './permissions.js';
import { privacyDenial } from './private-state.js';
import { restricts } from './restrictions.js';
import { lendsTo, namesTool, type Pattern, parseRule, type Rule } from './rules/rule.js';

const MAX_NEEDS_NAMED = 3;

export interface Policy {
  /** The working folder's real path. */
  root: string;
  /** The real path of the folder, at or above it, that counts as inside. */
  project: string;
  /** Real paths. */
  privateFolders: readonly string[];
  mode: PermissionMode;
  allow: readonly Rule[];
  ask: readonly Rule[];
  deny: readonly Rule[];
}

export type Verdict =
  | { type: 'allow' }
  | { type: 'deny'; reason: string }
  /** Together, the grants would allow the call. There are none when no rule can. */
  | { type: 'ask'; reason: string; grants: string[] };

/** In order: other users' state, deny rules, the mode, ask rules, allow rules, and then what needs no rule. */
export async function judge({ tool, preview, user }: PreToolUseContext, policy: Policy): Promise<Verdict> {
  const { root, project, mode } = policy;
  if (mode === 'allow' && policy.deny.length === 0 && user === undefined) return { type: 'allow' };
  const actions = await actionsOf(preview.access ?? [], root);
  const trespass = user !== undefined && (await privacyDenial(actions, user, policy));
  if (trespass) return { type: 'deny', reason: trespass };

  for (const rule of policy.deny) {
    const how = await restricts(rule, tool.name, actions, root);
    if (how) return { type: 'deny', reason: `The deny rule ${rule.text} ${how}.` };
  }
  if (mode === 'allow') return { type: 'allow' };
  const changes = actions.some((action) => action.kind === 'write' || action.kind === 'command');
  const external = tool.effect !== 'none' && tool.effect !== 'internal';
  if (mode === 'plan' && (external || changes)) {
    return { type: 'deny', reason: 'Plan mode allows only reading. Describe what you would do instead.' };
  }

  const needs: Need[] = [];
  for (const rule of policy.ask) {
    if (await restricts(rule, tool.name, actions, root))
      needs.push({ what: `falls under the ask rule ${rule.text}`, grant: rule.text });
  }
  const wholeTool = policy.allow.some((rule) => namesTool(rule, tool.name));
  // Reads don't account for an external effect, so only the tool's name can allow it.
  if (external && !wholeTool && actions.every((action) => action.kind === 'read')) {
    needs.push({ what: 'may change things outside this conversation', grant: tool.name });
  }
  const patterns = policy.allow.flatMap((rule): Pattern[] =>
    rule.pattern && lendsTo(rule, tool.name) ? [rule.pattern] : [],
  );
  for (const action of actions) {
    for (const need of await needsOf(action, { root, project, patterns, wholeTool, user })) {
      needs.push(need);
      // What an offered rule would cover, such as the files in a folder, is not asked about again.
      const offered = need.grant && parseRule(need.grant).pattern;
      if (offered) patterns.push(offered);
    }
  }
  return needs.length === 0 ? { type: 'allow' } : ask(tool.name, needs);
}

function ask(tool: string, needs: Need[]): Verdict {
  const whats = [...new Set(needs.map((need) => need.what))];
  const more = whats.length > MAX_NEEDS_NAMED ? `; and ${whats.length - MAX_NEEDS_NAMED} more` : '';
  const grants = needs.flatMap((need) => need.grant ?? []);
  return {
    type: 'ask',
    reason: `${tool} needs approval: it ${whats.slice(0, MAX_NEEDS_NAMED).join('; ')}${more}.`,
    grants: grants.length === needs.length ? [...new Set(grants)] : [],
  };
}
