import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { lacksTemporal } from '../../../../test/support/temporal.js';
import { type Cluster, call, collect, script, sharedCluster, spawn } from '../support/cluster.js';

// Each value here fits a payload of 2 MiB, but not together with the others.
const bulk = 1_200_000;

describe.skipIf(lacksTemporal())("near Temporal's limits", { timeout: 180_000 }, () => {
  let cluster: Cluster;
  let agent: Awaited<ReturnType<typeof cluster.agent>>;
  beforeAll(async () => {
    cluster = await sharedCluster();
    agent = await cluster.agent('payloads');
    await cluster.addWorker({ taskQueue: 'payloads' });
  }, 400_000);
  afterAll(() => cluster?.killAll());

  test.concurrent('a long task gets a long answer, and its hooks run', async () => {
    const run = await agent.start(script({ bulk, padding: 'y'.repeat(bulk) }));
    expect((await run.result()).answer.length).toBeGreaterThan(bulk);
    expect(cluster.notes('afterRun', run.id)).toHaveLength(1);
  });

  test.concurrent('an answer that does not fit beside its parsed output is an error, and stays in the state', async () => {
    // Three bytes a letter, since a reply of that many letters would be cut off as a runaway.
    const run = await agent.start(script({ bulk: bulk / 3, letter: '語' }), {
      output: z.object({ words: z.string() }),
    });
    const error = { code: 'invalid_output', message: expect.stringContaining('state()') };
    await expect(run.result()).rejects.toMatchObject(error);
    await expect(collect(run.events())).rejects.toMatchObject(error);
    expect((await run.state()).messages.at(-1).content[0].text.length).toBeGreaterThan(bulk / 3);
  });

  test.concurrent('a reply that is too long is an error', async () => {
    const run = await agent.start(script({ bulk: 2 * bulk }));
    await expect(run.result()).rejects.toMatchObject({ code: 'invalid_output' });
  });

  test.concurrent('several long calls wait for approval at once', async () => {
    const refund = script({ ...call('refund'), bulk }, { text: 'Refused' });
    const run = await agent.start(script(spawn(refund, refund), { text: 'Done' }));
    await vi.waitUntil(async () => (await run.waiting()).length === 2, { timeout: 150_000, interval: 300 });
    for (const { id } of await run.waiting()) await run.approve(id, { decision: 'deny' });
    expect((await run.result()).answer).toBe('Done');
  });
});
