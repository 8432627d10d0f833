import { resolve } from 'node:path';
import { realTarget } from '@terno/internal/files/real-path';
import { secretDetector } from '@terno/internal/secrets/detector';
import { MASK, maskText } from '@terno/internal/secrets/mask';
import { isPrivateState } from '@terno/internal/state/private-state';
import { checkUser } from '@terno/internal/users/identity';
import {
  type GateDecision,
  type Plugin,
  type PreToolUseContext,
  type RunScope,
  type SecretDetector,
  TernoError,
  type ToolCallPart,
} from '@terno/protocol';
import { type BoundaryRules, boundaryRules } from './boundary.js';
import { judge, type Policy } from './judge.js';
import type { PersonalFiles } from './personal-files.js';
import { withRuleCheck } from './rule-check.js';
import { matchesHost } from './rules/host-pattern.js';
import { namesTool, parseRule, type Rule } from './rules/rule.js';
import { writesOf } from './writes.js';

const MODES = ['ask', 'allow', 'plan', 'auto'] as const;

/**
 * `ask` follows the rules; `auto` also allows edits in the project, and commands that are confined; `allow` approves all
 * that no deny rule covers; `plan` allows only reading.
 */
export type PermissionMode = (typeof MODES)[number];

export interface PermissionsOptions {
  /** Where relative paths in rules start. Reading inside it needs no rule. */
  workdir: string;
  /** The folder at or above `workdir` that counts as inside. Default: `workdir`. */
  project?: string;
  /** More rules, whose relative paths start at another folder. Those `translatedFrom` a file may name tools that aren't here. */
  ruleSets?: readonly ({ folder: string; translatedFrom?: string } & Pick<
    PermissionsOptions,
    'allow' | 'ask' | 'deny'
  >)[];
  /** Folders that no user's call may touch, besides the private ones in `.terno`. */
  privateFolders?: readonly string[];
  /** Files that the model must not read unasked, nor find by a search. */
  personalFiles?: readonly PersonalFiles[];
  allow?: readonly string[];
  /** Win over `allow`. */
  ask?: readonly string[];
  /** Win over everything. */
  deny?: readonly string[];
  /** Default: `ask`. */
  mode?: PermissionMode;
  /** Whether commands can be confined here. If so, a question that `auto` would have spared has `details.auto`. */
  canConfine?(): boolean | Promise<boolean>;
  /** Tools that run in an isolated sandbox, which `auto` allows. */
  isolatedTools?: readonly string[];
  /** Gives the rules that were granted earlier to a user, or to nobody in particular. Asked at each call. */
  savedGrants?(user: string | undefined): readonly string[] | Promise<readonly string[]>;
  /** Whether someone can answer. If not, a call that needs approval is denied. Default: false. */
  interactive?: boolean | ((call: PreToolUseContext) => boolean);
  /** Whether it is a service's user who answers. They can't approve what reaches past the project or the confinement. */
  userApproves?(scope: RunScope): boolean;
  /** The sentence that ends such a denial, given the rules that would have allowed the call (there may be none). */
  hint?: string | ((rules: readonly string[]) => string);
  /** Values to mask, besides what has a key's shape. Missing ones, and those under six characters, are passed over. */
  secrets?: readonly (string | undefined)[];
  /** Finds what to mask, in place of `secrets` and the shapes. */
  detector?: SecretDetector;
}

export interface PermissionsPlugin extends Plugin {
  /** Applies from the next call on. */
  mode: PermissionMode;
  /**
   * Adds an allow rule for as long as this object lives: for `user` alone, or with none for the runs that have no user.
   * Granting the very text of an ask rule lifts that rule.
   */
  grant(rule: string, options?: { user?: string }): void;
  /** For an earlier gate: spares this very call the prompt in the mode `ask`. Deny and ask rules still hold. */
  vouch(call: ToolCallPart): void;
  /** What the rules say of a user's confined command, which has been allowed to reach `hosts` too. */
  boundary(command: { user?: string; hosts: readonly string[] }): Promise<BoundaryRules>;
  /** What a command line would write if it ran now: the real paths that it names for that, and whether it only reads. */
  writesOf(command: string): Promise<{ named: string[]; onlyReads: boolean }>;
}

/** A gate that judges each tool call by rules, and a mask for secrets. */
export function permissions(options: PermissionsOptions): PermissionsPlugin {
  if (typeof options?.workdir !== 'string' || options.workdir === '') {
    throw new TernoError('configuration', 'permissions needs `workdir`, the folder to work in, such as process.cwd().');
  }
  const { hint = defaultHint } = options;
  const workdir = resolve(options.workdir);
  const rulesIn = (list: 'allow' | 'ask' | 'deny', sets = options.ruleSets ?? []): Rule[] => [
    ...sets.flatMap((set) => listIn(set[list], list).map((text) => parseRule(text, resolve(set.folder)))),
    ...listIn(options[list], list).map((text) => parseRule(text)),
  ];
  const rules = { allow: rulesIn('allow'), ask: rulesIn('ask'), deny: rulesIn('deny') };
  const ownSets = options.ruleSets?.filter((set) => set.translatedFrom === undefined);
  const secrets = options.detector ?? secretDetector(listIn(options.secrets, 'secrets'));
  const vouched = new WeakSet<ToolCallPart>();
  let mode = checkedMode(options.mode ?? 'ask');
  const granted = new Map<string | undefined, Rule[]>();
  const rulesFor = async (user: string | undefined): Promise<typeof rules> => {
    const saved = ((await options.savedGrants?.(user)) ?? []).map((text) => parseRule(text, options.project));
    const own = granted.get(user) ?? [];
    const ask = rules.ask.filter((asking) => ![...saved, ...own].some(({ text }) => text === asking.text));
    return { allow: [...rules.allow, ...saved, ...own], ask, deny: rules.deny };
  };
  const privateFolders = (): Promise<string[]> =>
    Promise.all((options.privateFolders ?? []).map((each) => realTarget(resolve(workdir, each))));

  const preToolUse = async (context: PreToolUseContext): Promise<GateDecision> => {
    const root = await realTarget(workdir);
    const policy: Policy = {
      privateFolders: context.user === undefined ? [] : await privateFolders(),
      ...(await rulesFor(context.user)),
      personalFiles: options.personalFiles ?? [],
      isolatedTools: options.isolatedTools ?? [],
      vouched: vouched.has(context.call),
      userApproves: options.userApproves?.(context) ?? false,
      user: context.user,
      mode,
      root,
      project: options.project && options.project !== workdir ? await realTarget(resolve(options.project)) : root,
    };
    const verdict = await judge(context, policy);
    if (verdict.type === 'deny') return { decision: 'deny', reason: verdict.reason };
    if (usesMask(context)) {
      const advice = 'Refer to it by its variable or file, change the lines around it with edit_file, or ask the user.';
      return {
        decision: 'deny',
        reason: `${MASK} stands for a secret that you can't see, and would be sent as those words. ${advice}`,
      };
    }
    if (verdict.type === 'allow') return { decision: 'allow' };

    const { reason } = verdict;
    const interactive = typeof options.interactive === 'function' ? options.interactive(context) : options.interactive;
    const auto = interactive && verdict.auto && (await options.canConfine?.());
    const grants = verdict.grants.some((rule) => maskText(rule, secrets) !== rule) ? [] : verdict.grants;
    if (interactive) return { decision: 'pause', reason, details: { grants, ...(auto && { auto }) } };
    // An allow rule can't lift an ask rule, so none is suggested for one.
    const useful = policy.ask.some((rule) => grants.includes(rule.text)) ? [] : grants;
    return {
      decision: 'deny',
      reason: `${reason} No one is here to approve it. ${typeof hint === 'string' ? hint : hint(useful)}`,
    };
  };

  return {
    name: 'permissions',
    get mode(): PermissionMode {
      return mode;
    },
    set mode(next: PermissionMode) {
      mode = checkedMode(next);
    },
    vouch: (call) => void vouched.add(call),
    grant(text, { user } = {}) {
      checkUser(user);
      granted.set(user, [...(granted.get(user) ?? []), parseRule(text)]);
    },
    async boundary({ user, hosts }) {
      const { allow, ask, deny } = await rulesFor(user);
      const named = hosts.map((host) => parseRule(`network(${host})`));
      // An ask rule on a host has been answered by the time that a command names it.
      const asking = ask.filter(
        ({ pattern }) =>
          pattern?.kind !== 'url' || !hosts.some((host) => matchesHost(pattern.host, new URL(`https://${host}`))),
      );
      const byRules = await boundaryRules([...allow, ...named], [...asking, ...deny], await realTarget(workdir));
      if (user === undefined) return byRules;
      const others = await privateFolders();
      return {
        ...byRules,
        hides: (path) => byRules.hides(path) || others.includes(path) || isPrivateState(path, user),
      };
    },
    async writesOf(command) {
      const root = await realTarget(workdir);
      return writesOf(command, root, options.project ? await realTarget(resolve(options.project)) : root);
    },
    setup: () => ({
      hooks: { preToolUse },
      secrets,
      hides: (name) => rules.deny.some((rule) => namesTool(rule, name)),
      wrapExecutor: (next) => withRuleCheck(next, [...rulesIn('deny', ownSets), ...rulesIn('ask', ownSets)]),
    }),
  };
}

/** Whether a call would put a mask where a secret belongs. The file tools put the secret back, as their diff shows. */
function usesMask({ tool, call, preview: { display } }: PreToolUseContext): boolean {
  if (tool.effect !== 'external' || !JSON.stringify(call?.input ?? {}).includes(MASK)) return false;
  if (display?.type !== 'diff') return true;
  const masksIn = (lines: RegExp): number => (display.diff.match(lines) ?? []).join().split(MASK).length;
  return masksIn(/^\+.*/gm) > masksIn(/^-.*/gm);
}

function defaultHint(rules: readonly string[]): string {
  const narrow = rules.length > 0 ? `allow: ${JSON.stringify(rules)} or ` : '';
  return `To permit it, set the permissions option ${narrow}mode: "allow"; to be asked, set interactive: true.`;
}

function checkedMode(mode: PermissionMode): PermissionMode {
  if (MODES.includes(mode)) return mode;
  throw new TernoError('configuration', `There is no permission mode "${mode}". Choose from: ${MODES.join(', ')}.`);
}

function listIn<Item>(list: readonly Item[] | undefined, name: string): readonly Item[] {
  if (list === undefined || Array.isArray(list)) return list ?? [];
  throw new TernoError('configuration', `The permissions option \`${name}\` must be a list of strings. Put it in [ ].`);
}
