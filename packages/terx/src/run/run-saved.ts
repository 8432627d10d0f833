import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { assertBrowserPage, type BrowserPage } from '../browser/connection.js';
import { Driver } from '../browser/driver.js';
import { Execution } from '../perform/execution.js';
import { appendAudit } from '../store/audit.js';
import { OPEN, type ReplayCache } from '../store/cache.js';
import type { CacheEntry } from '../store/store.js';
import type { ApprovalVerifier } from '../workflow/approval.js';
import { type Contract, parseContract } from '../workflow/contract.js';
import { checkInputs, type InputValues } from '../workflow/inputs.js';
import { Redactor } from '../workflow/redaction.js';
import type { RunResult } from '../workflow/report.js';
import { parseWorkflow, type SavedWorkflow } from '../workflow/saved.js';
import { Run } from './run.js';
import type { DryRunReport, RunOptions } from './session.js';

/** A file has no age: its checks on the page decide whether it still holds. */
const FOREVER_SECONDS = 1e9;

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
    return { report: { ...report, entryId: undefined }, outputs, tabId: run.tabId };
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
  const { cache, page, approvalVerifier, tabId, timeoutMs, uploadDir } = options;
  if (typeof cache?.[OPEN] !== 'function') throw new TernoError('invalid_input', '"cache" must be a ReplayCache.');
  assertBrowserPage(page);
  const { name: task, sideEffect, precondition, postcondition, revision: workflowVersion } = workflow;
  // The mode keeps the run from looking in the cache: its steps come from the file.
  const fixed = {
    task,
    scopeId: `workflow:${task}`,
    sideEffect,
    precondition,
    postcondition,
    workflowVersion,
    timeoutMs,
    ttlSeconds: FOREVER_SECONDS,
    mode: 'record',
  } as const;
  let contract: Contract = parseContract(fixed);
  try {
    contract = { ...parseContract({ ...fixed, variables: checkInputs(workflow, options.variables ?? {}) }), uploadDir };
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
  const run = await Run.open({ cache, page, contract, approvalVerifier, tabId });
  run.entry = await entryOf(workflow, cache);
  return run;
}

/** The workflow as a run sees a recording. It is never stored. */
async function entryOf(workflow: SavedWorkflow, cache: ReplayCache): Promise<CacheEntry> {
  const [{ digest, keyId }] = (await cache[OPEN]()).digesters;
  const { name, revision, sideEffect, steps, lastActionProves } = workflow;
  const id = digest('workflow', workflow);
  const [createdAt, expiresAt] = [0, FOREVER_SECONDS * 1000].map((ms) => new Date(Date.now() + ms).toISOString()) as [
    string,
    string,
  ];
  const identity = {
    id,
    keyId,
    task: name,
    scopeHash: id,
    origin: '*',
    policyFingerprint: id,
    workflowVersion: revision,
  };
  return { ...identity, sideEffect, steps, lastActionProves, pins: {}, createdAt, expiresAt, hits: 0 };
}
