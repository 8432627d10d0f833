import { type PermissionsOptions, permissions } from '@terno/permissions';
import type { Feature } from './feature.js';

/** The rules add to those in settings files. `interactive` defaults to whether the agent has `approve`. */
export type PermissionOptions = Omit<PermissionsOptions, 'workdir'>;

export const permissionsFeature: Feature = async ({ config, options, features }) => {
  const given = options.permissions ?? {};
  features.permissions = permissions({
    interactive: options.approve !== undefined,
    hint: (rules) =>
      `To allow it, give createAgent ${rules.length > 0 ? `\`permissions: { allow: ${JSON.stringify(rules)} }\`, ` : ''}\`permissions: { mode: 'allow' }\` or an \`approve\` callback.`,
    ...given,
    workdir: config.workdir,
    allow: [...config.permissions.allow, ...(given.allow ?? [])],
    ask: [...config.permissions.ask, ...(given.ask ?? [])],
    deny: [...config.permissions.deny, ...(given.deny ?? [])],
    secrets: [...config.secrets(), ...(given.secrets ?? [])],
  });
  return [features.permissions];
};
