import { afterAll, beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import { lacksTemporal } from '../../../test/support/temporal.js';
import { call, collect, firstOf, report, script, spawn, startCluster } from './support/cluster.js';

describe.skipIf(lacksTemporal())('two worker processes, of which one dies', { timeout: 180_000 }, () => {
  const options = { taskQueue: 'failover', lostAfterMs: 5000, pinnedWaitMs: 5000, shutdownGraceMs: 0 };
  let cluster: Awaited<ReturnType<typeof startCluster>>;
  let agent: Awaited<ReturnType<typeof cluster.agent>>;
  beforeAll(async () => {
    cluster = await startCluster();
    agent = await cluster.agent(options.taskQueue);
  }, 300_000);
  beforeEach(
    () => Promise.all(Array.from({ length: 2 - cluster.pids().length }, () => cluster.addWorker(options))),
    300_000,
  );
  afterAll(() => cluster?.stop());

  const noted = (what, id) => vi.waitUntil(() => cluster.notes(what, id)[0], { timeout: 100_000 });

  test('during a model call: the call is made again, and the payment before it is not', async () => {
    const run = await agent.start(script(call('pay'), { hang: 'thinking', text: 'Paid' }));
    const events = [];
    for await (const event of run.events()) {
      events.push(event);
      if (event.text === 'Half a thou') await cluster.kill((await noted('model', 'thinking')).pid);
    }
    expect(await run.result()).toMatchObject({ answer: 'Paid', stopReason: 'done', iterations: 2 });
    expect(cluster.notes('pay', run.id)).toHaveLength(1);
    expect(events.slice(-5)).toMatchObject([
      { type: 'text_delta', text: 'Half a thou', attempt: 1 },
      { type: 'retry', attempt: 1, error: { code: 'worker_lost' } },
      { type: 'text_delta', text: 'Paid', attempt: 2 },
      { type: 'turn_end' },
      { type: 'run_end' },
    ]);
  });

  test('during a tool: it is not run again, and the model hears that its outcome is unknown', async () => {
    const run = await agent.start(script(call('pay', { hang: 'paying' }), report));
    await cluster.kill((await noted('pay', run.id)).pid);
    expect((await run.result()).answer).toMatch(/outcome unknown/);
    expect(cluster.notes('pay', run.id)).toHaveLength(1);
  });

  test.each(['SIGKILL', 'SIGTERM'])(
    'during an idempotent tool (%s): the other worker runs it, with the same key',
    async (signal) => {
      const run = await agent.start(script(call('look', { hang: signal }), report));
      const first = await noted('look', run.id);
      expect(await cluster.kill(first.pid, signal)).toBe(signal === 'SIGTERM' ? 0 : null);
      expect((await run.result()).answer).toBe('ok');
      expect(cluster.notes('look', run.id)).toEqual([first, { ...first, pid: cluster.pids()[0] }]);
    },
  );

  test('during a wait for approval: both die, a new one takes over, and one of 50 callers decides', async () => {
    const run = await agent.start(script(call('pay'), spawn(script(call('refund'), report)), call('refund'), report));
    const inSubagent = await firstOf(run, 'approval_request');
    await Promise.all(cluster.pids().map((pid) => cluster.kill(pid)));
    await cluster.addWorker(options);

    const race = async (id) => {
      const callers = Array.from({ length: 50 }, () => agent.get(run.id).approve(id, { decision: 'allow' }));
      return (await Promise.allSettled(callers)).map(({ reason }) => reason?.code ?? 'accepted').sort();
    };
    const oneWinner = ['accepted', ...Array(49).fill('conflict')];
    expect(await race(inSubagent.id)).toEqual(oneWinner);
    const inMain = await vi.waitUntil(async () => (await run.waiting())[0], { timeout: 100_000, interval: 200 });
    expect(await race(inMain.id)).toEqual(oneWinner);

    expect(await run.result()).toMatchObject({ answer: 'ok', stopReason: 'done' });
    const counts = [
      ['pay', run.id],
      ['refund', run.id],
      ['refund', `${run.id}/1`],
    ].map((key) => cluster.notes(...key).length);
    expect(counts).toEqual([1, 1, 1]);
  });

  test('pinned calls stay on one worker, and the model is told when it is gone', async () => {
    const disk = { ...call('disk'), times: 4 };
    const run = await agent.start(
      script(disk, spawn(script(disk, report)), call('refund'), call('disk'), call('disk'), report),
    );
    const { id } = await firstOf(run, 'approval_request');
    const pids = [run.id, `${run.id}/1`].flatMap((each) => cluster.notes('disk', each)).map(({ pid }) => pid);
    expect(pids).toEqual(Array(8).fill(pids[0]));

    await cluster.kill(pids[0]);
    await run.approve(id, { decision: 'deny' });
    const results = (await collect(run.events())).filter(({ type }) => type === 'tool_result').slice(-2);
    expect(results.map(({ result }) => result.content[0].text)).toEqual([
      expect.stringMatching(/^Not run: the machine/),
      'ok',
    ]);
    expect(cluster.notes('disk', run.id).slice(4)).toMatchObject([{ pid: cluster.pids()[0] }]);
  });
});
