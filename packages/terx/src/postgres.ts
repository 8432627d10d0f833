export { postgresApprovals } from './approvals/postgres-approvals.js';
export { postgresReplayStore } from './store/postgres-store.js';
