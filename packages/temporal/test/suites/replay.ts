import { readdirSync, readFileSync } from 'node:fs';
import { Worker } from '@temporalio/worker';
import { expect, test } from 'vitest';
import { bundle } from '../support/cluster.js';

const folder = new URL('../fixtures/', import.meta.url);
const recorded = readdirSync(folder)
  .flatMap((file) => readFileSync(new URL(file, folder), 'utf8').trim().split('\n'))
  .map((line) => JSON.parse(line));

async function failuresOf(histories, { code }) {
  const failures = [];
  for await (const { workflowId, error } of Worker.runReplayHistories({ workflowBundle: { code } }, histories))
    failures.push([workflowId, error?.message]);
  return failures;
}

// If this fails, the change would break runs in flight. Put it behind Temporal's patched(); don't record again.
test('the histories of earlier releases replay', async () => {
  expect(recorded.length).toBeGreaterThanOrEqual(4);
  expect(await failuresOf(structuredClone(recorded), await bundle())).toEqual(
    recorded.map(({ workflowId }) => [workflowId, undefined]),
  );
});

test('a workflow that takes another step does not', async () => {
  const changed = { code: (await bundle()).code.replace('"beforeRun"', '"otherStep"') };
  expect(await failuresOf(structuredClone(recorded.slice(0, 1)), changed)).toEqual([
    ['whole', expect.stringMatching(/nondetermin/i)],
  ]);
});
