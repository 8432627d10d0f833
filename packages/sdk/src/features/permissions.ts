import { addressOf } from '@terno/internal/users/identity';
import { type PermissionsOptions, permissions } from '@terno/permissions';
import { type Plugin, type RunScope, TernoError } from '@terno/protocol';
import { confinementProblem } from '@terno/tools';
import { privateFolder } from '../config/project.js';
import type { Assembly, Feature } from './feature.js';
import { cannotConfine, PERMISSION_COMMANDS } from './permission-commands.js';
import { SavedGrants } from './saved-grants.js';

/** The rules add to those in settings files. `interactive` defaults to whether the agent has `approve`. */
export type PermissionsFeatureOptions = Omit<
  PermissionsOptions,
  | 'workdir'
  | 'project'
  | 'ruleSets'
  | 'personalFiles'
  | 'detector'
  | 'canConfine'
  | 'isolatedTools'
  | 'savedGrants'
  | 'userApproves'
>;

export const permissionsFeature: Feature = { name: 'permissions', setup, commands: PERMISSION_COMMANDS };

export const autoFeature: Feature = {
  name: 'auto',
  async check({ project }) {
    const problem = await confinementProblem(project.root);
    if (problem) return [{ status: 'warning', message: cannotConfine(problem) }];
    return [{ status: 'ok', message: 'Commands can be confined to the project.' }];
  },
};

async function setup({ config, options, secrets, features, personalFiles, notice }: Assembly): Promise<Plugin[]> {
  const given = options.permissions ?? {};
  // A string would be spread into rules of one letter each, and a misspelt `deny` would deny nothing.
  const lists = ['allow', 'ask', 'deny', 'secrets', 'privateFolders'] as const;
  const known: readonly string[] = [...lists, 'mode', 'interactive', 'hint'];
  if (typeof given !== 'object' || Object.keys(given).some((name) => !known.includes(name))) {
    throw new TernoError('configuration', `\`permissions\` must be an object with some of: ${known.join(', ')}.`);
  }
  const notList = lists.find((name) => given[name] !== undefined && !Array.isArray(given[name]));
  if (notList) throw new TernoError('configuration', `\`permissions.${notList}\` must be a list. Put it in [ ].`);
  const grants = new SavedGrants(config);
  features.grants = grants;
  let probed: Promise<string | undefined> | undefined;
  const problem = (): Promise<string | undefined> => (probed ??= confinementProblem(config.project.root));
  const hindrance = given.mode === 'auto' && (await problem());
  if (hindrance) notice(cannotConfine(hindrance), 'warning');
  const attended = new Set<string>();
  features.attended = attended;
  const isAttended = (scope: RunScope): boolean => attended.has(addressOf(scope).conversationId);
  const own = (['conversations', 'undo', 'attachments'] as const).map((name) => privateFolder(config, name));
  features.permissions = permissions({
    // Whoever marks a tool as needing approval expects the run to pause.
    interactive: (call) => options.approve !== undefined || isAttended(call) || Boolean(call.tool.needsApproval),
    userApproves: (scope) => options.approve === undefined && isAttended(scope),
    hint: (rules) =>
      `To allow it, give createAgent ${rules.length > 0 ? `\`permissions: { allow: ${JSON.stringify(rules)} }\`, ` : ''}\`permissions: { mode: 'allow' }\` or an \`approve\` callback.`,
    ...given,
    privateFolders: [...own, ...(given.privateFolders ?? [])],
    workdir: config.workdir,
    project: config.project.root,
    ruleSets: config.ruleSets,
    personalFiles,
    detector: secrets,
    savedGrants: async (user) => (await grants.read(user)).rules,
    canConfine: async () => (await problem()) === undefined,
    get isolatedTools() {
      return features.sandbox && features.sandbox.isolation !== 'none' ? ['run_python'] : [];
    },
  });
  return [features.permissions];
}
