import { TernoError } from '@terno/protocol';
import type { Step } from './steps.js';

/** Open: later releases add codes. docs/terx.md explains each. */
export type ReasonCode =
  | 'aborted'
  | 'ambiguous_target'
  | 'ambiguous_variable'
  | 'approval_denied'
  | 'approval_required'
  | 'approval_verifier_missing'
  | 'browser_error'
  | 'expired'
  | 'incomplete_contract'
  | 'missing_variable'
  | 'not_recorded'
  | 'origin_mismatch'
  | 'postcondition_already_met'
  | 'postcondition_failed'
  | 'precondition_failed'
  | 'read_only_violation'
  | 'route_mismatch'
  | 'target_covered'
  | 'target_disabled'
  | 'target_hidden'
  | 'target_moving'
  | 'target_not_found'
  | 'unexpected_dialog'
  | 'unnamed_text'
  | 'unrecorded_input'
  | 'unrecorded_script'
  | 'value_mismatch'
  | (string & {});

export interface Reason {
  code: ReasonCode;
  message: string;
}

export interface PerformedStep {
  action: Step['action'];
  /** With variables by name, never by value. */
  description: string;
}

export interface ReplayReport {
  /** `miss` ran cold; `refused` performed no step; `failed` performed those in `steps`. */
  status: 'miss' | 'hit' | 'refused' | 'failed';
  /** Why the run stopped, or why a cold run was not stored. */
  reasons: Reason[];
  /** Whether a cold run was stored. */
  recorded: boolean;
  /** The steps that reached the page, in order. That includes one whose read-back then failed. */
  steps: PerformedStep[];
  entryId?: string;
  durationMs: number;
}

export interface RunResult {
  report: ReplayReport;
  /** The values of the `read` steps, by name. */
  outputs: Record<string, string>;
}

/** Ends a run with a reason for its report. */
export class Stop extends TernoError {}
