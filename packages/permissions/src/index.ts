export { type PermissionMode, type PermissionsOptions, type PermissionsPlugin, permissions } from './permissions.js';
