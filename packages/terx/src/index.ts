export type { Approvals } from './approvals/approvals.js';
export { sqliteApprovals } from './approvals/sqlite-approvals.js';
export { type BatchOptions, type RowResult, runBatch } from './batch/batch.js';
export type { BrowserPage, CdpSession } from './browser/connection.js';
export { findBrowser } from './browser/launch.js';
export type { ApprovalDecision, ApprovalRequest, ApprovalSubject, ApprovalVerifier } from './contract/approval.js';
export type { SideEffect } from './contract/contract.js';
export type { PerformedStep, Reason, ReasonCode, ReplayReport, RunResult } from './contract/report.js';
export type { Condition } from './contract/steps.js';
export type { ActionOptions, BrowserActions, TargetOptions } from './record/actions.js';
export {
  type ColdRun,
  type DryRunReport,
  type ReplaySession,
  type RunOptions,
  sessionFor,
  type WorkflowOptions,
} from './run/session.js';
export { TerxWorkflow } from './run/workflow.js';
export { parseWorkflow, type SavedWorkflow } from './saved/format.js';
export type { InputValues } from './saved/inputs.js';
export { WorkflowLibrary } from './saved/library.js';
export { type Recording, type RecordOptions, recordWorkflow } from './saved/record.js';
export { dryRunWorkflow, runWorkflow, type SavedRunOptions } from './saved/run.js';
export type { AuditRecord, AuditVerdict } from './store/audit.js';
export { type CacheStats, type EntryFilter, ReplayCache, type ReplayCacheOptions } from './store/cache.js';
export type { AuditHead, AuditRow, CacheEntry, DigestKey, ReplayStore } from './store/store.js';
