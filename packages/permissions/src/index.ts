export type { BoundaryRules } from './boundary.js';
export { type PermissionMode, type PermissionsOptions, type PermissionsPlugin, permissions } from './permissions.js';
export type { PersonalFiles } from './personal-files.js';
export { ruleProblem } from './rules/rule.js';
