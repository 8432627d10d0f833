import type { Plugin } from '@terno/protocol';
import type { DiscoveryOptions, SkillCatalog } from '@terno/skills';
import type { Config } from '../config/load-config.js';
import type { Assembly, Feature } from './feature.js';

/** `paths` come after those of `TERNO_SKILL_PATHS`. */
export type SkillsFeatureOptions = Pick<DiscoveryOptions, 'paths' | 'builtIn'>;

/** For each agent that has skills. They are looked for anew, so that one written during a chat is a command at once. */
const finders = new WeakMap<object, () => Promise<SkillCatalog>>();

export const skillsFeature: Feature = {
  name: 'skills',
  setup,
  async findCommands({ agent }) {
    const catalog = await finders.get(agent.features)?.();
    return catalog ? (await import('../extensions/find-commands.js')).skillCommands(catalog.skills) : [];
  },
};

async function setup({ config, options, features }: Assembly): Promise<Plugin[]> {
  if (options.skills === false || (!options.skills && !config.settings.skillsEnabled)) return [];
  const { skills } = await import('@terno/skills');
  const given = options.skills;
  finders.set(features, () => listSkills(config, given));
  return [skills(await discoveryOptions(config, given))];
}

/** The skills that an agent with this configuration has when skills are on, and what was skipped or overridden. */
export async function listSkills(config: Config, options?: SkillsFeatureOptions): Promise<SkillCatalog> {
  const { discoverSkills } = await import('@terno/skills');
  return discoverSkills(await discoveryOptions(config, options));
}

async function discoveryOptions(
  config: Config,
  { paths = [], builtIn }: SkillsFeatureOptions = {},
): Promise<DiscoveryOptions> {
  return {
    workdir: config.workdir,
    homeDir: (await config.variables()).HOME,
    ternoHome: config.home,
    paths: [...(config.settings.skillPaths ?? []), ...paths],
    builtIn,
  };
}
