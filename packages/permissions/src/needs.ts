import { stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { isPrivateState } from '@terno/internal/private-state';
import { isInside, shortPath } from '@terno/internal/real-path';
import { isSecretFile } from '@terno/internal/secret-files';
import type { Action, FileAction } from './actions.js';
import { describeCommand } from './restrictions.js';
import { fitsCommand, namesArguments } from './rules/command-pattern.js';
import { matchesHost } from './rules/host-pattern.js';
import { pathMatcher, WILDCARDS } from './rules/path-pattern.js';
import { MAX_RULE_LENGTH, type Pattern } from './rules/rule.js';
import type { Invocation, ShellAnalysis } from './shell/analyse.js';
import { spell, UNKNOWN } from './shell/words.js';
import { isHarmlessWrapper } from './shell/wrappers.js';

/** Writing here changes what git or Terno itself will run. */
const CONTROL_FOLDER = /(^|\/)\.(git|terno)(\/|$)/i;
/** Programs whose second word says what they do, and those second words that don't. */
const HAS_SUBCOMMANDS = /^(git|npm|pnpm|yarn|bun|cargo|go|make|mvn|gradle|dotnet|uv|poetry)$/;
const OPEN_ENDED = /^(run|run-script|exec|dlx|x|config|tool|submodule|bisect|rebase|workspaces?)$/;
/** With any arguments, these neither change a file nor show its content. */
const INNOCUOUS = /^(ls|echo|pwd|which)$/;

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
  /** Whether a rule names the tool alone. */
  wholeTool: boolean;
  user: string | undefined;
}

export async function needsOf(action: Action, allowance: Allowance): Promise<Need[]> {
  if (action.kind === 'read' || action.kind === 'write') return fileNeeds(action, allowance);
  if (allowance.wholeTool) return [];
  if (action.kind === 'command') return commandNeeds(action.shell, allowance.patterns);
  if (action.kind !== 'url') return [{ what: 'touches something that rules cannot describe' }];
  const { url } = action;
  if (allowance.patterns.some((pattern) => pattern.kind === 'url' && matchesHost(pattern.host, url))) return [];
  return [{ what: `fetches from ${url.host}`, grant: /^[^*]+$/.test(url.host) ? `web_fetch(${url.host})` : undefined }];
}

async function fileNeeds(
  { kind, path, via, guessed }: FileAction,
  { root, project, patterns, wholeTool, user }: Allowance,
): Promise<Need[]> {
  if (guessed || (wholeTool && via)) return [];
  const verb = kind === 'read' ? 'reads' : 'writes';
  if (path === undefined) return [{ what: `${verb} a file whose name is only known when it runs` }];

  const name = shortPath(root, path);
  const inside = isInside(project, path);
  const isGuarded = (text: string): boolean =>
    isSecretFile(text) || isPrivateState(text, user) || (kind === 'write' && CONTROL_FOLDER.test(text));
  const guarded = isGuarded(shortPath(project, path));
  const free = kind === 'read' ? inside || wholeTool || via === 'argument' : inside && wholeTool;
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

function commandNeeds(shell: ShellAnalysis, patterns: readonly Pattern[]): Need[] {
  if (!shell.plain) return [{ what: 'uses shell syntax that rules cannot vouch for' }];
  const allowed = patterns.flatMap((pattern) => (pattern.kind === 'command' ? [pattern.words] : []));

  const unmet = (invocation: Invocation): Invocation[] => {
    const { words, inner } = invocation;
    const fitting = words[0]?.includes(UNKNOWN) ? [] : allowed.filter((pattern) => fitsCommand(pattern, words));
    if (!inner) return fitting.length > 0 ? [] : [invocation];
    // `sudo apt *` vouches for what is run; `find *` and `xargs *` don't.
    if (fitting.some(namesArguments)) return [];
    const passes = inner.exact && (fitting.length > 0 || isHarmlessWrapper(words[0] ?? ''));
    return passes ? inner.invocations.flatMap(unmet) : [invocation];
  };
  return shell.invocations.flatMap(unmet).map((invocation) => {
    if (invocation.words[0]?.includes(UNKNOWN))
      return { what: 'runs something that is unreadable or only known when it runs' };
    return { what: `runs ${describeCommand(invocation.words)}`, grant: commandGrant(invocation) };
  });
}

/** Any arguments where the program or its subcommand bounds what they can do; otherwise just these. */
function commandGrant({ words, inner }: Invocation): string | undefined {
  const [program = '', subcommand = '', script = ''] = words;
  const isName = (word: string): boolean => /^[a-z][\w:-]*$/.test(word);
  if (INNOCUOUS.test(program)) return `bash(${program} *)`;
  if (HAS_SUBCOMMANDS.test(program) && isName(subcommand)) {
    if (!OPEN_ENDED.test(subcommand)) return `bash(${program} ${subcommand} *)`;
    if (/npm$|^yarn$/.test(program) && subcommand === 'run' && isName(script))
      return `bash(${program} run ${script} *)`;
  }
  const exact = `bash(${spell(words)})`;
  const spellable = words.every((word) => !/\p{Cc}|\w\(/u.test(word)) && exact.length <= MAX_RULE_LENGTH;
  return spellable && !(inner && words.length === 1) ? exact : undefined;
}
