export { type PermissionMode, type Permissions, type PermissionsOptions, permissions } from './permissions.js';
