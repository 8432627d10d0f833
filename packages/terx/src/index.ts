export type { BrowserPage, CdpSession } from './browser/connection.js';
export { findBrowser } from './browser/launch.js';
export type { ActionOptions, BrowserActions, TargetOptions } from './record/actions.js';
export { type BatchOptions, type RowResult, runBatch } from './run/batch.js';
export { type Recording, type RecordOptions, recordWorkflow } from './run/record-saved.js';
export { dryRunWorkflow, runWorkflow, type SavedRunOptions } from './run/run-saved.js';
export {
  type ColdRun,
  type DryRunReport,
  type ReplaySession,
  type RunOptions,
  sessionFor,
  type WorkflowOptions,
} from './run/session.js';
export { TerxWorkflow } from './run/terx-workflow.js';
export type { Approvals } from './store/approvals.js';
export type { AuditRecord, AuditVerdict } from './store/audit.js';
export { type CacheStats, type EntryFilter, ReplayCache, type ReplayCacheOptions } from './store/cache.js';
export { WorkflowLibrary } from './store/library.js';
export { sqliteApprovals } from './store/sqlite-approvals.js';
export type { AuditHead, AuditRow, CacheEntry, DigestKey, ReplayStore } from './store/store.js';
export type { ApprovalDecision, ApprovalRequest, ApprovalSubject, ApprovalVerifier } from './workflow/approval.js';
export type { SideEffect } from './workflow/contract.js';
export type { InputValues } from './workflow/inputs.js';
export type {
  Download,
  Outputs,
  PerformedStep,
  Reason,
  ReasonCode,
  ReplayReport,
  RunResult,
} from './workflow/report.js';
export { parseWorkflow, type SavedWorkflow } from './workflow/saved.js';
export type { Condition } from './workflow/steps.js';
