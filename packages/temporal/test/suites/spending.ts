import { Agent, defineTool } from '@terno/core';
import { TernoError } from '@terno/protocol';
import { startWorker } from '@terno/temporal';
import { scriptedModel } from '@terno/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import { lacksTemporal } from '../../../../test/support/temporal.js';
import { call, sharedCluster, spawn } from '../support/cluster.js';

const look = defineTool({ name: 'look', description: 'Looks.', input: z.object({}), execute: () => 'Seen.' });
const usage = { inputTokens: 1_000_000 };
const prices = { scripted: { input: 1, output: 0 }, spare: { input: 2, output: 0 } };
const failure = (code: string) => ({ error: new TernoError(code, 'No.') });

async function start(taskQueue: string, options, task = 'Go.') {
  const cluster = await sharedCluster();
  const agent = new Agent({ tools: [look], prices, ...options });
  const temporal = { workflowBundle: { codePath: cluster.codePath } };
  const worker = await startWorker({ agent, taskQueue, connection: cluster.connection, temporal });
  onTestFinished(() => worker.close());
  return (await cluster.agent(taskQueue)).start(task);
}

const model = (steps, options = {}) => scriptedModel(steps, { contextWindow: 1e9, ...options });

describe.skipIf(lacksTemporal())('spending', { timeout: 180_000 }, () => {
  test('a fallback takes over, and each model is priced', async () => {
    const llm = model([{ ...call('look'), usage }, failure('quota_exceeded')]);
    const spare = model(
      [
        { ...call('look'), usage },
        { text: 'Done.', usage },
      ],
      { model: 'spare' },
    );
    expect(await (await start('fallback', { llm, fallback: [spare] })).result()).toMatchObject({
      answer: 'Done.',
      costUsd: 5,
      usageByModel: { scripted: { costUsd: 1 }, spare: { costUsd: 4 } },
    });
  });

  test("maxCostUsd holds for a subagent's workflow too", async () => {
    const llm = model([{ ...spawn('Look.'), usage }], { fallback: { ...call('look'), usage } });
    expect(await (await start('cap', { llm, maxCostUsd: 2.5 })).result()).toMatchObject({
      stopReason: 'limit',
      costUsd: 3,
    });
  });

  test('the error of a run carries what it spent, the attempt that broke off included', async () => {
    const llm = model([
      { ...call('look'), usage },
      { text: 'Half', ...failure('authentication') },
    ]);
    const error = await (await start('thrown', { llm })).result().catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'authentication', usage: { estimated: true } });
    expect(error.costUsd).toBeGreaterThan(1);
  });

  test('a request that is aborted is counted', async () => {
    const llm = model([() => new Promise(() => {})]);
    const run = await start('aborted', { llm }, 'tern '.repeat(40_000));
    await expect.poll(() => llm.requests.length, { timeout: 60_000 }).toBe(1);
    await run.cancel();
    const { usage: spent } = await run.result();
    expect([spent.inputTokens > 50_000, spent.estimated]).toEqual([true, true]);
  });
});
