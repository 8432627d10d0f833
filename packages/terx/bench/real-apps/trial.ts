import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { type BrowserActions, type BrowserPage, ReplayCache, type RunResult, TerxWorkflow } from '@terno/terx';
import { without } from './apps/differences.js';
import type { Browsers, Tab } from './browsers.js';
import type { App, Task } from './task.js';

/** `broken` means that the script itself threw or missed its result, so the run says nothing of a replay. */
export type Verdict = 'replayed' | 'stopped safely' | 'wrong' | 'broken';
export interface Outcome {
  verdict: Verdict;
  notes: string[];
}
export interface Setup {
  app: App;
  browsers: Browsers;
  /** A folder for the recording, and for a screenshot of each run that misses its result. */
  keep?: string;
  /** Replays with the second set of values only. */
  quick?: boolean;
}

const TIMEOUT_MS = 15_000;
/** A request may still be on its way when a run ends. */
const GRACE_MS = 1_000;
const SETS = [0, 1, 2];

/** Runs `act` on the application's first state, and compares what changed with what the task is meant to change. */
async function attempt<Result>(
  setup: Setup,
  task: Task,
  set: number,
  label: string,
  act: (tab: Tab) => Promise<Result>,
) {
  const { app, browsers, keep } = setup;
  const tab = await browsers.tab(task.library);
  // A page that goes on syncing must be gone before the reset.
  if (app.idle) await tab.goto('about:blank');
  const url = await app.reset(typeof task.start === 'string' ? task.start : task.start[set]);
  tab.setDefaultTimeout(4 * TIMEOUT_MS);
  await tab.goto(url);
  tab.setDefaultTimeout(TIMEOUT_MS);
  let error: string | undefined;
  const result = await act(tab).catch((thrown: Error) => {
    error = thrown.message.slice(0, 600);
    return undefined;
  });
  if (app.idle) await tab.waitForFunction(app.idle);
  const expected = task.changes(task.values[set]);
  if (expected.length === 0 || without(expected, await app.changes()).length > 0) await setTimeout(GRACE_MS);
  const changes = await app.changes();
  const [extra, missing] = [without(changes, expected), without(expected, changes)];
  const differences = [
    ...(error ? [`threw ${error}`] : []),
    ...extra.map((change) => `did ${JSON.stringify(change)}`),
    ...missing.map((change) => `did not ${JSON.stringify(change)}`),
  ];
  if (keep && differences.length > 0) await tab.screenshot({ path: `${join(keep, `${task.name}-${label}`)}.png` });
  if (differences.length > 0) await browsers.discard(task.library);
  return { result, harmed: extra.length > 0, differences };
}

function wrongOutputs(task: Task, set: number, { outputs }: RunResult): string[] {
  const values = task.values[set];
  const wrong = Object.entries(task.outputs?.(values) ?? {})
    .filter(([name, value]) => !isDeepStrictEqual(outputs[name], value))
    .map(([name]) => `gave ${name} as ${JSON.stringify(outputs[name])}`);
  if (!task.download) return wrong;
  const file = Object.values<unknown>(outputs).find((output): output is { path: string } => 'path' in Object(output));
  const text = file && readFileSync(file.path, 'utf8').replace(/^\uFEFF|\r/g, '');
  return text === task.download(values) ? wrong : [...wrong, `downloaded ${JSON.stringify(text ?? 'no file')}`];
}

const reasonsOf = ({ report }: RunResult): string =>
  `${report.status} after ${report.steps.length} steps: ${report.reasons.map(({ code, message }) => `[${code}] ${message}`).join(' ')}`;

/** Records a task with its first values, and replays it with the other two. The worst run is the verdict. */
export async function recordAndReplay(setup: Setup, task: Task): Promise<Outcome> {
  const folder = mkdtempSync(join(tmpdir(), 'terx-real-apps-'));
  const cache = new ReplayCache({ path: join(folder, 'cache.db') });
  const run = (set: number, mode: 'record' | 'replay') =>
    attempt(setup, task, set, mode === 'record' ? mode : `${set + 1}`, (tab) =>
      new TerxWorkflow({
        cache,
        page: tab as unknown as BrowserPage,
        capture: 'page',
        task: task.name,
        scopeId: 'benchmark',
        variables: task.values[set],
        constants: task.constants,
        downloadDir: folder,
        precondition: setup.app.ready,
        postcondition: task.until,
        routePattern: typeof task.start === 'string' ? undefined : '/**',
        timeoutMs: TIMEOUT_MS,
        mode,
      }).run((terx) => task.script(tab, task.values[set], terx)),
    );
  try {
    const cold = await run(0, 'record');
    if (!cold.result || cold.differences.length > 0) return { verdict: 'broken', notes: cold.differences };
    if (!cold.result.report.recorded) return { verdict: 'stopped safely', notes: [reasonsOf(cold.result)] };
    if (setup.keep) writeFileSync(join(setup.keep, `${task.name}.json`), await cache.export());

    const outcome: Outcome = { verdict: 'replayed', notes: [] };
    for (const set of SETS.slice(1, setup.quick ? 2 : undefined)) {
      const { result, harmed, differences } = await run(set, 'replay');
      const hit = result?.report.status === 'hit';
      const faults = hit ? [...differences, ...wrongOutputs(task, set, result)] : harmed || !result ? differences : [];
      if (hit && faults.length === 0) continue;
      if (outcome.verdict !== 'wrong') outcome.verdict = faults.length > 0 ? 'wrong' : 'stopped safely';
      outcome.notes.push(`values ${set + 1}: ${[result && reasonsOf(result), ...faults].filter(Boolean).join('; ')}`);
    }
    return outcome;
  } finally {
    await cache.close();
    rmSync(folder, { recursive: true });
  }
}

/** Runs the script by itself with each set of values, to check what the task says that it changes. */
export async function checkScript(setup: Setup, task: Task): Promise<string[]> {
  const noTerx = { read: async () => '' } as unknown as BrowserActions;
  const notes: string[] = [];
  for (const set of SETS) {
    const act = (tab: Tab) => task.script(tab, task.values[set], noTerx);
    const { differences } = await attempt(setup, task, set, `${set + 1}`, act);
    notes.push(...differences.map((difference) => `values ${set + 1}: ${difference}`));
    if (notes.length > 0) break;
  }
  return notes;
}
