import { isInside } from '@terno/internal/files/real-path';
import { isSecretFile } from '@terno/internal/secrets/secret-files';
import type { PreToolUseContext, Tool } from '@terno/protocol';
import { type Action, actionsOf } from './actions.js';
import { type Allowance, type Need, needsOf, unmetCommands } from './needs.js';
import type { PermissionMode } from './permissions.js';
import { closedFileDenial, type PersonalFiles, personalFileNeeds } from './personal-files.js';
import { privacyDenial } from './private-state.js';
import { describeCommand, restricts } from './restrictions.js';
import { lendsTo, namesTool, type Pattern, parseRule, type Rule } from './rules/rule.js';

const MAX_NEEDS_NAMED = 3;
const SHELL_TOOLS = new Set(['bash', 'monitor']);

export interface Policy {
  /** The working folder's real path. */
  root: string;
  /** The real path of the folder, at or above it, that counts as inside. */
  project: string;
  /** Real paths that are closed to this call's user. */
  privateFolders: readonly string[];
  personalFiles: readonly PersonalFiles[];
  mode: PermissionMode;
  user: string | undefined;
  allow: readonly Rule[];
  ask: readonly Rule[];
  deny: readonly Rule[];
  isolatedTools: readonly string[];
  /** Whether someone has vouched for this call. */
  vouched: boolean;
  /** Whether the one who would approve it is the user, and not whoever runs the agent. */
  userApproves: boolean;
}

export type Verdict = { type: 'allow' } | { type: 'deny'; reason: string } | Question;

interface Question {
  type: 'ask';
  reason: string;
  /** Together, these would allow the call. There are none when no rule can. */
  grants: string[];
  /** Whether the mode `auto` would allow it. */
  auto: boolean;
}

/** In order: other users' state, deny rules, the mode, ask rules, allow rules, and then what needs no rule. */
export async function judge({ tool, preview }: PreToolUseContext, policy: Policy): Promise<Verdict> {
  const { root, project, mode, user, personalFiles } = policy;
  const mayDeny = policy.deny.length > 0 || user !== undefined || personalFiles.some(({ closed }) => closed);
  if (mode === 'allow' && !mayDeny) return { type: 'allow' };
  const found = await actionsOf(preview.access ?? [], root, project);
  // Another tool's command may run anywhere, such as on another machine.
  const actions = SHELL_TOOLS.has(tool.name)
    ? found
    : found.map((action) => (action.kind === 'command' ? { ...action, readOnly: new Set<never>() } : action));
  const trespass = user !== undefined && (await privacyDenial(actions, user, policy));
  if (trespass) return { type: 'deny', reason: trespass };
  const closed = personalFiles.length > 0 && (await closedFileDenial(actions, personalFiles, root));
  if (closed) return { type: 'deny', reason: closed };

  for (const rule of policy.deny) {
    const how = await restricts(rule, tool.name, actions, root);
    if (how) return { type: 'deny', reason: `The deny rule ${rule.text} ${how}.` };
  }
  const commands = actions.filter((action) => action.kind === 'command');
  // Confinement is what keeps one user's commands from another's state.
  const leaves = user !== undefined && commands.some(({ confinement }) => confinement === 'outside');
  if (mode === 'allow' && !leaves) return { type: 'allow' };
  const refusal = mode === 'plan' && planRefusal(tool, actions);
  if (refusal) return { type: 'deny', reason: refusal };
  const confined = commands.length > 0 && commands.every(({ confinement }) => confinement === 'confined');
  const secret = mode === 'auto' && confined && secretOutside(actions, project);
  if (secret) return { type: 'deny', reason: `${secret} may hold secrets, so a confined command can't read it.` };

  const asked = personalFiles.length > 0 ? await personalFileNeeds(actions, personalFiles, policy.allow, root) : [];
  for (const rule of policy.ask) {
    if (await restricts(rule, tool.name, actions, root))
      asked.push({ what: `falls under the ask rule ${rule.text}`, grant: rule.text });
  }
  if (policy.vouched && mode === 'ask' && asked.length === 0 && !leaves) return { type: 'allow' };
  const needs = [...asked, ...(await unmetNeeds(tool, actions, policy, mode === 'auto' && confined))];
  if (needs.length === 0) return { type: 'allow' };
  const beyond = policy.userApproves ? await needsBeyondProject(tool, actions, policy, confined) : [];
  if (beyond.length > 0)
    return { type: 'deny', reason: `${ask(tool.name, beyond).reason} A user can't approve that: it takes a rule.` };
  const mayOfferAuto = mode === 'ask' && asked.length === 0;
  const auto =
    mayOfferAuto &&
    (await unmetNeeds(tool, actions, { ...policy, mode: 'auto' }, SHELL_TOOLS.has(tool.name))).length === 0;
  return { ...ask(tool.name, needs), auto };
}

function isExternal({ effect }: Tool): boolean {
  return effect !== 'none' && effect !== 'internal';
}

function planRefusal(tool: Tool, actions: readonly Action[]): string | undefined {
  const refusal = 'Plan mode allows only reading. Describe what you would do instead.';
  if (actions.some((action) => action.kind === 'write' || (action.kind === 'url' && isExternal(tool)))) return refusal;
  const commands = actions.filter((action) => action.kind === 'command');
  if (commands.length === 0) return isExternal(tool) ? refusal : undefined;
  for (const command of commands) {
    const [other] = unmetCommands(command, []);
    if (!command.shell.plain) return `${refusal} This line has shell syntax that can't be checked.`;
    if (other)
      return `${refusal} ${describeCommand(other.words)} ${command.remarks.get(other) ?? 'is not known to only read the project'}.`;
  }
  return undefined;
}

/** Confinement hides the secret files in the project and in the usual places, but can't search the whole disk. */
function secretOutside(actions: readonly Action[], project: string): string | undefined {
  const paths = actions.flatMap((action) => (action.kind === 'read' && action.via && action.path) || []);
  return paths.find((path) => !isInside(project, path) && isSecretFile(path));
}

/** With `confined`, the operating system answers for what the commands do. */
async function unmetNeeds(tool: Tool, actions: readonly Action[], policy: Policy, confined: boolean): Promise<Need[]> {
  const { root, project, mode, allow, user } = policy;
  const needs: Need[] = [];
  const wholeTool = allow.some((rule) => namesTool(rule, tool.name));
  const isolated = mode === 'auto' && policy.isolatedTools.includes(tool.name);
  // Reads don't account for an external effect, so only the tool's name can allow it.
  if (isExternal(tool) && !wholeTool && !isolated && actions.every((action) => action.kind === 'read')) {
    needs.push({ what: 'may change things outside this conversation', grant: tool.name });
  }
  const patternsOf = (counts: (rule: Rule) => boolean): Pattern[] =>
    allow.filter(counts).flatMap((rule) => rule.pattern ?? []);
  const patterns = patternsOf((rule) => lendsTo(rule, tool.name));
  const allowance: Allowance = {
    root,
    project,
    patterns,
    wholeTool,
    user,
    network: patternsOf((rule) => rule.tool === 'network'),
    unconfined: patternsOf((rule) => rule.tool === 'unconfined'),
    mayEdit: mode === 'auto' ? async (path) => !(await controlsGit(project, path)) : undefined,
  };
  for (const action of actions) {
    if (confined && (action.kind === 'command' || ('via' in action && action.via))) continue;
    for (const need of await needsOf(action, allowance)) {
      needs.push(need);
      // What an offered rule would cover, such as the files in a folder, is not asked about again.
      const offered = need.grant && parseRule(need.grant).pattern;
      if (offered && 'glob' in offered) patterns.push(offered);
    }
  }
  return needs;
}

/** What `auto` would still ask of files, the shell and its network. Any of it could lead to what is kept for other users. */
async function needsBeyondProject(
  tool: Tool,
  actions: readonly Action[],
  policy: Policy,
  confined: boolean,
): Promise<Need[]> {
  const local = SHELL_TOOLS.has(tool.name)
    ? actions
    : actions.filter((action) => (action.kind === 'read' || action.kind === 'write') && !action.via);
  const needs = await unmetNeeds(tool, local, { ...policy, mode: 'auto' }, confined);
  return needs.filter(({ grant }) => grant !== tool.name);
}

/** Hooks and included settings may lie in the working tree. */
async function controlsGit(project: string, path: string): Promise<boolean> {
  const { controlPaths, repositoryAt } = await import('@terno/internal/process/git');
  const repository = await repositoryAt({ cwd: project, project });
  return repository !== undefined && controlPaths(repository).some((control) => isInside(control, path));
}

function ask(tool: string, needs: Need[]): Omit<Question, 'auto'> {
  const whats = [...new Set(needs.map((need) => need.what))];
  const more = whats.length > MAX_NEEDS_NAMED ? `; and ${whats.length - MAX_NEEDS_NAMED} more` : '';
  const grants = needs.flatMap((need) => need.grant ?? []);
  return {
    type: 'ask',
    reason: `${tool} needs approval: it ${whats.slice(0, MAX_NEEDS_NAMED).join('; ')}${more}.`,
    grants: grants.length === needs.length ? [...new Set(grants)] : [],
  };
}
