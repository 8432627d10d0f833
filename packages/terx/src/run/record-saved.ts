import { assertBrowserPage, type BrowserPage } from '../browser/connection.js';
import { Driver } from '../browser/driver.js';
import { Execution } from '../perform/execution.js';
import type { BrowserActions } from '../record/actions.js';
import { savedWorkflowOf, withStart, writeRecording } from '../record/assemble.js';
import { Recorder } from '../record/recorder.js';
import { Templater } from '../record/templater.js';
import { type Constants, parseContract, parseInput, type SideEffect } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import { type Reason, Stop } from '../workflow/report.js';
import { inputName, type SavedWorkflow, workflowName } from '../workflow/saved.js';
import type { Condition } from '../workflow/steps.js';
import { escapeTemplate, fill } from '../workflow/templates.js';
import { openStart } from './run-saved.js';

export interface RecordOptions {
  page: BrowserPage;
  name: string;
  /** Default: the name. */
  description?: string;
  /** Opened first, now and in every run. It may hold `{{variables}}`. Default: where the page is. */
  url?: string;
  /** The values of this one run. Each becomes an input, of its value's type. */
  variables?: Record<string, string | number | boolean>;
  /** The names of the variables that are secrets. */
  secrets?: string[];
  /** Default: `mutating`. It is not enforced while recording. */
  sideEffect?: SideEffect;
  /** Default: that the address has the path of the page where the recording starts. */
  precondition?: Condition;
  postcondition: Condition;
  /** Your word that these texts, or what these controls are set to, are the same whatever the variables are. `true` is all. */
  constants?: Constants;
  /** How long to wait for each target or condition. Default: 10 seconds. */
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** No workflow comes of a run that a replay could not repeat; `reasons` then says why. */
export interface Recording {
  workflow?: SavedWorkflow;
  reasons: Reason[];
}

/** Watches while `drive`, or a person, does the task once, and writes it as a workflow. Nothing is saved. */
export function recordWorkflow(
  options: RecordOptions,
  drive: (browser: BrowserActions) => unknown,
): Promise<Recording> {
  return recordWith(options, (recorder) => recorder.drive(drive));
}

/** `byHand` is for a person, who sees each choice and tick as they make it. */
export async function recordWith(
  options: RecordOptions & { byHand?: boolean },
  drive: (recorder: Recorder) => Promise<unknown>,
): Promise<Recording> {
  const { page, variables = {}, secrets = [], precondition, postcondition, sideEffect, timeoutMs, signal } = options;
  assertBrowserPage(page);
  const name = parseInput(workflowName, options.name, 'workflow name');
  const inputs = Object.fromEntries(
    Object.entries(variables).map(([key, value]) => [
      parseInput(inputName, key, `variable name ${JSON.stringify(key)}`),
      { type: typeof value as 'string', secret: secrets.includes(key) || undefined },
    ]),
  );
  const contract = parseContract({
    task: name,
    scopeId: 'none',
    variables,
    precondition,
    postcondition,
    sideEffect,
    timeoutMs,
    capture: 'page',
    constants: options.constants,
  });
  let driver: Driver | undefined;
  try {
    fill([options.url, precondition, postcondition], contract.variables);
    if (options.url) await openStart(options.url, page, contract, { signal });
    driver = await Driver.open(page, { timeoutMs: contract.timeoutMs });
    driver.signal = signal;
    const execution = new Execution(driver, contract);
    const recorder = new Recorder(execution, page, 'code');
    const templater = new Templater(contract.variables);
    const start = new URL(driver.start.url);
    const general = (text: string): string => templater.inUrl(text, 'certain');
    const url = options.url ?? (/^https?:$/.test(start.protocol) ? escapeTemplate(start.href) : undefined);
    const located = {
      url: url && general(url),
      precondition: precondition ?? { urlContains: general(start.pathname) },
    };
    await execution.requirePrecondition();
    contract.precondition = located.precondition;
    await recorder.start();
    await drive(recorder).finally(() => recorder.close());
    await execution.requireProof();

    const draft = {
      name,
      description: options.description ?? name,
      sideEffect: contract.sideEffect,
      inputs,
      ...located,
      postcondition,
    };
    const written = writeRecording(recorder, { startUrl: start.href, choicesReviewed: options.byHand });
    return savedWorkflowOf(draft, withStart(written, templater), new Redactor(contract.variables));
  } catch (error) {
    if (error instanceof Stop) return { reasons: [{ code: error.code, message: error.message }] };
    throw error;
  } finally {
    await driver?.close();
  }
}
