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
  | 'effect_missing'
  | 'expired'
  | 'form_changed'
  | 'incomplete_contract'
  | 'missing_variable'
  | 'not_recorded'
  | 'origin_mismatch'
  | 'postcondition_already_met'
  | 'postcondition_failed'
  | 'precondition_failed'
  | 'premise_changed'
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
  | 'unrecorded_read'
  | 'unrecorded_script'
  | 'value_mismatch'
  | (string & {});

export interface Reason {
  code: ReasonCode;
  message: string;
  /** The step at which a replay stopped, counted from 1. */
  step?: number;
}

export interface PerformedStep {
  action: Step['action'];
  /** With variables by name, never by value. */
  description: string;
  /** In a replay: its place in the workflow, counted from 1. */
  step?: number;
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
  /** The page that shows where the run stopped, when `reportDir` is given. */
  reportPath?: string;
}

export interface Download {
  path: string;
  /** The name that the site gave the file. */
  name: string;
}

export type Outputs = Record<string, string | Download>;

export interface RunResult {
  report: ReplayReport;
  /** By name: the text of each `read`, and the file of each download. */
  outputs: Outputs;
}

/** Ends a run with a reason for its report. */
export class Stop extends TernoError {
  step?: number;

  at(step: number, count: number): Stop {
    return Object.assign(new Stop(this.code, `Step ${step} of ${count}: ${this.message}`), { step });
  }
}
