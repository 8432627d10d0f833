import { TernoError } from '@terno/protocol';
import { assertBrowserPage, type BrowserPage } from '../browser/connection.js';
import type { BrowserActions } from '../record/actions.js';
import { OPEN, type ReplayCache } from '../store/cache.js';
import type { ApprovalSubject, ApprovalVerifier } from '../workflow/approval.js';
import { type Contract, type ContractOptions, parseContract } from '../workflow/contract.js';
import type { PerformedStep, Reason, ReplayReport, RunResult } from '../workflow/report.js';
import { Run, type RunSetup } from './run.js';

export interface WorkflowOptions extends ContractOptions {
  cache: ReplayCache;
  page: BrowserPage;
  /** Needed for a `destructive` workflow, cold or warm. */
  approvalVerifier?: ApprovalVerifier;
}

export interface RunOptions {
  approvalToken?: string;
  /** Stops the run before its next input. The result is a report, with the reason `aborted`. */
  signal?: AbortSignal;
}

export interface DryRunReport {
  /** Whether everything that can be checked without acting is in order. An approval is not checked. */
  ready: boolean;
  /** What a run would do now. */
  phase: 'record' | 'replay';
  reasons: Reason[];
  /** The steps that a replay would perform. */
  steps: PerformedStep[];
  /** For a destructive workflow: what a token must be issued for. */
  approval?: ApprovalSubject;
}

export type ColdRun = (browser: BrowserActions) => unknown;

/** One run, with the choice between warm and cold left to the caller. Call `replay` or `record` once; either closes it. */
export interface ReplaySession extends AsyncDisposable {
  /** Whether a recording was found. Replaying it may still be refused. */
  readonly hit: boolean;
  /** Set once the run has ended. */
  readonly report: ReplayReport | undefined;
  replay(options?: RunOptions): Promise<RunResult>;
  record(cold: ColdRun, options?: RunOptions): Promise<RunResult>;
  dryRun(options?: Pick<RunOptions, 'signal'>): Promise<DryRunReport>;
  close(): Promise<void>;
}

export function parseWorkflowOptions(
  options: WorkflowOptions,
): Pick<WorkflowOptions, 'cache' | 'page' | 'approvalVerifier'> & { contract: Contract } {
  const { cache, page, approvalVerifier, ...rest } = options;
  if (typeof cache?.[OPEN] !== 'function') throw new TernoError('invalid_input', '"cache" must be a ReplayCache.');
  assertBrowserPage(page);
  return { cache, page, approvalVerifier, contract: parseContract(rest) };
}

/** Attaches to the page and looks the workflow up. */
export async function sessionFor(options: WorkflowOptions): Promise<ReplaySession> {
  return openSession(parseWorkflowOptions(options));
}

export async function openSession(setup: RunSetup): Promise<ReplaySession> {
  const run = await Run.open(setup);
  let report: ReplayReport | undefined;
  let open = true;

  const requireOpen = (): void => {
    if (!open) throw new TernoError('closed', 'This session has had its run. Call sessionFor again.');
  };
  const close = (): Promise<void> => {
    open = false;
    return run.close();
  };
  const once = async (work: () => Promise<RunResult>): Promise<RunResult> => {
    requireOpen();
    open = false;
    const result = await work().finally(close);
    report = result.report;
    return result;
  };
  return {
    hit: run.workflow !== undefined,
    get report() {
      return report;
    },
    replay: (given = {}) => once(() => run.replay(given)),
    record: (cold, given = {}) => once(() => run.record((recorder) => recorder.drive(cold), given, 'code')),
    async dryRun(given = {}) {
      requireOpen();
      return run.dryRun(given);
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}
