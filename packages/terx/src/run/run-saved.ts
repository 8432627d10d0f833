import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { assertBrowserPage, type BrowserPage } from '../browser/connection.js';
import { Driver } from '../browser/driver.js';
import { Execution } from '../perform/execution.js';
import { appendAudit } from '../store/audit.js';
import { OPEN, type ReplayCache } from '../store/cache.js';

import type { ApprovalVerifier } from '../workflow/approval.js';
import { type Contract, parseContract } from '../workflow/contract.js';
import { checkInputs, type InputValues } from '../workflow/inputs.js';
import { Redactor } from '../workflow/redaction.js';
import type { RunResult } from '../workflow/report.js';
import { parseWorkflow, type SavedWorkflow } from '../workflow/saved.js';
import { Run } from './run.js';
import type { DryRunReport, RunOptions } from './session.js';

export interface SavedRunOptions extends RunOptions {
  page: BrowserPage;
  /** For the audit log, and the keys of an approval's digests. */
  cache: ReplayCache;
  /** A value for each input, secrets included. */
  variables?: InputValues;
  /** Needed for a `destructive` workflow. */
  approvalVerifier?: ApprovalVerifier;
  /** How long to wait for each target or condition. Default: 10 seconds. */
  timeoutMs?: number;
  /** The only folder whose files may be uploaded. Default: any. */
  uploadDir?: string;
  /** Where downloads are put. Default: `.terx/downloads`. */
  downloadDir?: string;
  /** A run that stops leaves a page there, with its steps and a screenshot. */
  reportDir?: string;
}

/** Opens the workflow's `url`, and replays its steps with every guard. A refusal or a failure is a report. */
export async function runWorkflow(workflow: SavedWorkflow, options: SavedRunOptions): Promise<RunResult> {
  const { report, outputs } = await runInTab(workflow, options);
  return { report, outputs };
}

/** Opens the workflow's `url`, and checks what it can without acting. Its `approval` is what a token is issued for. */
export async function dryRunWorkflow(workflow: SavedWorkflow, options: SavedRunOptions): Promise<DryRunReport> {
  const run = await open(workflow, options);
  if (run instanceof Run) return run.dryRun(options).finally(() => run.close());
  return { ready: false, phase: 'replay', reasons: run.report.reasons, steps: [] };
}

/** Also says in which tab the run ended. */
export async function runInTab(
  workflow: SavedWorkflow,
  options: SavedRunOptions & { tabId?: string },
): Promise<RunResult & { tabId?: string }> {
  const run = await open(workflow, options);
  if (!(run instanceof Run)) return { ...run, tabId: options.tabId };
  try {
    const { report, outputs } = await run.replay(options);
    return { report, outputs, tabId: run.tabId };
  } finally {
    await run.close();
  }
}

/** Goes to the start of a workflow. That is no step of it, so a run that stops after this has still been refused. */
export async function openStart(
  url: string,
  page: BrowserPage,
  contract: Contract,
  { tabId, signal }: { tabId?: string; signal?: AbortSignal },
): Promise<void> {
  const driver = await Driver.open(page, { timeoutMs: contract.timeoutMs, tabId });
  try {
    driver.signal = signal;
    const before = driver.start.url;
    const execution = new Execution(driver, contract);
    // A run that stopped may have left a form half filled, and the page may ask before it lets that go.
    const leave = { type: 'beforeunload', message: '', accept: true } as const;
    await execution.perform({ action: 'navigate', url, dialogs: [leave, leave] });
    // A page that loads its data by script is not ready before that has come.
    await driver.settle();
    const after = (await driver.tab.location()).url;
    // Going to a hash of the same document loads nothing, and would leave the last run's outcome on the page.
    if (url.includes('#') && before.split('#')[0] === after.split('#')[0]) {
      let reloaded = false;
      driver.tab.channel.on('Page.frameNavigated', () => {
        reloaded = true;
      });
      await driver.tab.channel.send('Page.reload');
      await driver.poll(async () => reloaded || undefined);
    }
  } finally {
    await driver.close();
  }
}

/** A run that is ready to replay, or the refusal of one that could not get that far. */
async function open(given: SavedWorkflow, options: SavedRunOptions & { tabId?: string }): Promise<Run | RunResult> {
  const started = performance.now();
  const workflow = parseWorkflow(given);
  const { cache, page, approvalVerifier, tabId, timeoutMs, uploadDir, downloadDir, reportDir } = options;
  if (typeof cache?.[OPEN] !== 'function') throw new TernoError('invalid_input', '"cache" must be a ReplayCache.');
  assertBrowserPage(page);
  const { name: task, sideEffect, precondition, postcondition, revision: workflowVersion } = workflow;

  const fixed = {
    task,
    scopeId: `workflow:${task}`,
    sideEffect,
    precondition,
    postcondition,
    workflowVersion,
    timeoutMs,
    downloadDir,
    reportDir,
  };
  const secrets = Object.keys(workflow.inputs).filter((name) => workflow.inputs[name]?.secret);
  let contract: Contract = parseContract(fixed);
  try {
    contract = {
      ...parseContract({ ...fixed, variables: checkInputs(workflow, options.variables ?? {}) }),
      uploadDir,
      secrets,
    };
    if (workflow.url) await openStart(workflow.url, page, contract, options);
  } catch (error) {
    const code = error instanceof TernoError ? error.code : 'browser_error';
    const message = new Redactor(contract.variables).redact(messageOf(error));
    await appendAudit((await cache[OPEN]()).store, {
      type: 'run',
      outcome: 'refused',
      task,
      phase: 'replay',
      reasons: [code],
      count: 0,
    });
    const durationMs = Math.round(performance.now() - started);
    return {
      report: { status: 'refused', reasons: [{ code, message }], recorded: false, steps: [], durationMs },
      outputs: {},
    };
  }
  return Run.open({ cache, page, contract, workflow, approvalVerifier, tabId });
}
