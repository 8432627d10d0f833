export { type DiscoveryOptions, discoverSkills, type SkillCatalog, type SkillDiagnostic } from './discover.js';
export { skills } from './plugin.js';
export type { Skill } from './skill-file.js';
