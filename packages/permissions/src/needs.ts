import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { isInside, shortPath } from '@terno/internal/files/real-path';
import { isSecretFile } from '@terno/internal/secrets/secret-files';
import { isPrivateState } from '@terno/internal/state/private-state';
import type { Action, CommandAction, FileAction } from './actions.js';
import { commandPattern } from './grants.js';
import { describeCommand } from './restrictions.js';
import { fitsCommand, namesArguments } from './rules/command-pattern.js';
import { matchesHost } from './rules/host-pattern.js';
import { pathMatcher, WILDCARDS } from './rules/path-pattern.js';
import type { Pattern } from './rules/rule.js';
import type { Invocation } from './shell/analyse.js';
import { UNKNOWN } from './shell/words.js';
import { isHarmlessWrapper } from './shell/wrappers.js';

/** Writing here changes what git or Terno itself will run. */
const CONTROL_FOLDER = /(^|\/)\.(git|terno|claude)(\/|$)/i;

/** Something that no allow rule covers, and the narrow rule that would. */
export interface Need {
  /** Completes "The call ...". */
  what: string;
  grant?: string;
}

export interface Allowance {
  root: string;
  project: string;
  patterns: readonly Pattern[];
  /** Those of the rules `network` and `unconfined`. */
  network: readonly Pattern[];
  unconfined: readonly Pattern[];
  /** Whether a rule names the tool alone. */
  wholeTool: boolean;
  user: string | undefined;
  /** In `auto`: whether a file in the project may be written unasked. */
  mayEdit?(path: string): Promise<boolean>;
}

export async function needsOf(action: Action, allowance: Allowance): Promise<Need[]> {
  if (action.kind === 'read' || action.kind === 'write') return fileNeeds(action, allowance);
  if (allowance.wholeTool) return [];
  if (action.kind === 'command') return commandNeeds(action, allowance);
  if (action.kind !== 'url') return [{ what: 'touches something that rules cannot describe' }];
  const { url, host } = action;
  const patterns = host === undefined ? allowance.patterns : allowance.network;
  if (patterns.some((pattern) => pattern.kind === 'url' && matchesHost(pattern.host, url))) return [];
  if (host !== undefined) return [{ what: `connects to ${host}`, grant: `network(${host})` }];
  return [{ what: `fetches from ${url.host}`, grant: /^[^*]+$/.test(url.host) ? `web_fetch(${url.host})` : undefined }];
}

async function fileNeeds(
  { kind, path, via, guessed }: FileAction,
  { root, project, patterns, wholeTool, user, mayEdit }: Allowance,
): Promise<Need[]> {
  if (guessed || (wholeTool && via)) return [];
  const verb = kind === 'read' ? 'reads' : 'writes';
  if (path === undefined) return [{ what: `${verb} a file whose name is only known when it runs` }];

  const name = shortPath(root, path);
  const inside = isInside(project, path);
  const isGuarded = (text: string): boolean =>
    isSecretFile(text) || isPrivateState(text, user) || (kind === 'write' && CONTROL_FOLDER.test(text));
  const guarded = isGuarded(shortPath(project, path));
  const free =
    kind === 'read'
      ? inside || wholeTool || via === 'argument'
      : inside && (wholeTool || (!via && (await mayEdit?.(path))));
  if (free && !guarded) return [];
  for (const pattern of patterns) {
    if (pattern.kind !== kind) continue;
    // `**` is no decision about keys: a pattern covers a guarded file only by naming one.
    if (guarded && !isGuarded(pattern.glob.replaceAll('*', '').replace(/\.$/, ''))) continue;
    if ((await pathMatcher(pattern, root, false)).matches(path)) return [];
  }

  const holds = isSecretFile(name)
    ? 'may hold secrets'
    : isPrivateState(name, user) && "holds the agent's private state";
  const remark = holds ? `, which ${holds}` : inside ? '' : ', outside the working folder';
  const folder = (await stat(path).catch(() => undefined))?.isDirectory() ? path : dirname(path);
  const wholeFolder =
    !guarded && (inside || kind === 'read') && !isInside(folder, root) && !isInside(folder, homedir());
  const target = `${isInside(root, path) ? './' : ''}${wholeFolder ? `${shortPath(root, folder)}/**` : name}`;
  const spellable = !WILDCARDS.test(name) && !/[}\\]|\s$|\w\(/.test(name);
  return [{ what: `${verb} ${name}${remark}`, grant: spellable ? `${kind}_file(${target})` : undefined }];
}

/** The commands in a line that neither only read the project, nor fit one of the patterns. */
export function unmetCommands(
  { shell, readOnly }: Pick<CommandAction, 'shell' | 'readOnly'>,
  patterns: readonly Pattern[],
): Invocation[] {
  const allowed = patterns.flatMap((pattern) => (pattern.kind === 'command' ? [pattern.words] : []));
  // Behind `sudo` or `find -exec`, a command runs as another user or in another folder.
  const unmet = (invocation: Invocation, direct: boolean): Invocation[] => {
    const { words, inner } = invocation;
    if (direct && readOnly.has(invocation)) return [];
    const fitting = words[0]?.includes(UNKNOWN) ? [] : allowed.filter((pattern) => fitsCommand(pattern, words));
    if (!inner) return fitting.length > 0 ? [] : [invocation];
    // `sudo apt *` vouches for what is run; `find *` and `xargs *` don't.
    if (fitting.some(namesArguments)) return [];
    const harmless = isHarmlessWrapper(words[0] ?? '');
    const passes = inner.exact && (fitting.length > 0 || harmless);
    return passes ? inner.invocations.flatMap((each) => unmet(each, direct && harmless)) : [invocation];
  };
  return shell.invocations.flatMap((invocation) => unmet(invocation, true));
}

function commandNeeds(action: CommandAction, allowance: Allowance): Need[] {
  const { shell, remarks } = action;
  // In `auto` the model may have rewritten what an allowed command runs, so leaving takes a rule of its own.
  const outside = action.confinement === 'outside';
  const where = outside ? ' with no confinement' : '';
  if (!shell.plain)
    return [{ what: `uses shell syntax that rules cannot vouch for${outside ? `, and runs${where}` : ''}` }];
  return unmetCommands(action, outside ? allowance.unconfined : allowance.patterns).map((invocation) => {
    if (invocation.words[0]?.includes(UNKNOWN))
      return { what: `runs something${where} that is unreadable or only known when it runs` };
    const pattern = commandPattern(invocation, shell.hasInput);
    const remark = remarks.get(invocation);
    return {
      what: `runs ${describeCommand(invocation.words)}${where}${remark ? `, which ${remark}` : ''}`,
      grant: pattern && `${outside ? 'unconfined' : 'bash'}(${pattern})`,
    };
  });
}
