export { postgresApprovals } from './store/postgres-approvals.js';
export { postgresReplayStore } from './store/postgres-store.js';
