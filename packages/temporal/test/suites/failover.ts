import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { lacksTemporal } from '../../../../test/support/temporal.js';
import { type Cluster, call, collect, firstOf, report, script, sharedCluster, spawn } from '../support/cluster.js';

describe.skipIf(lacksTemporal())('two worker processes, of which one is killed', { timeout: 180_000 }, () => {
  const options = { taskQueue: 'failover', lostAfterMs: 10_000, pinnedWaitMs: 8000, shutdownGraceMs: 0 };
  const patience = { timeout: 150_000, interval: 200 };
  let cluster: Cluster;
  let agent: Awaited<ReturnType<Cluster['agent']>>;
  let runs: Record<string, Awaited<ReturnType<typeof agent.start>>>;
  let victim: number;
  let survivor: number;
  let modelEvents: ReturnType<typeof collect>;

  // With eager dispatch off, any call that isn't pinned may go to either worker.
  const addWorker = () => cluster.addWorker(options, { maxEagerActivityReservationsPerWorkflowTask: 0 });
  const noted = (what, id) => vi.waitUntil(() => cluster.notes(what, id)[0], patience);
  const nextWait = (run) => vi.waitUntil(async () => (await run.waiting())[0], patience);

  // One kill catches each run at another point, so the wait for a lost heartbeat is spent once and can be generous.
  beforeAll(async () => {
    cluster = await sharedCluster();
    agent = await cluster.agent(options.taskQueue);
    victim = await addWorker();
    const disk = { ...call('disk'), times: 4 };
    const refund = call('refund');
    runs = {
      model: await agent.start(script(call('pay'), { hang: 'thinking', text: 'Paid' })),
      tool: await agent.start(script(call('pay', { hang: 'paying' }), report)),
      idempotent: await agent.start(script(call('look', { hang: 'looking' }), report)),
      approval: await agent.start(script(call('pay'), spawn(script(refund, report)), refund, report)),
      pinned: await agent.start(
        script(call('disk'), refund, disk, spawn(script(disk, report)), refund, { ...disk, times: 2 }, report),
      ),
    };
    await Promise.all([noted('pay', 'paying'), noted('look', 'looking'), firstOf(runs.approval, 'approval_request')]);
    await new Promise((resolve, reject) => {
      modelEvents = collect(runs.model.events(), ({ text }) => text === 'Half a thou' && resolve(undefined));
      modelEvents.catch(reject);
    });
    const { id } = await nextWait(runs.pinned);

    survivor = await addWorker();
    await runs.pinned.approve(id, { decision: 'deny' });
    await nextWait(runs.pinned);
    await cluster.kill(victim);
  }, 400_000);
  afterAll(() => cluster?.killAll());

  test.concurrent('during a model call: the call is made again, and the payment before it is not', async () => {
    expect(await runs.model.result()).toMatchObject({ answer: 'Paid', stopReason: 'done', iterations: 2 });
    expect(cluster.notes('pay', runs.model.id)).toHaveLength(1);
    expect((await modelEvents).slice(-5)).toMatchObject([
      { type: 'text_delta', text: 'Half a thou', attempt: 1 },
      { type: 'retry', attempt: 1, error: { code: 'worker_lost' } },
      { type: 'text_delta', text: 'Paid', attempt: 2 },
      { type: 'turn_end' },
      { type: 'run_end' },
    ]);
  });

  test.concurrent('during a tool: it is not run again, and the model hears that its outcome is unknown', async () => {
    expect((await runs.tool.result()).answer).toMatch(/outcome unknown/);
    expect(cluster.notes('pay', runs.tool.id)).toMatchObject([{ pid: victim }]);
  });

  test.concurrent('during an idempotent tool: the other worker runs it, with the same key', async () => {
    expect((await runs.idempotent.result()).answer).toBe('ok');
    const [first, ...later] = cluster.notes('look', runs.idempotent.id);
    expect([first.pid, later]).toEqual([victim, [{ ...first, pid: survivor }]]);
  });

  test.concurrent('pinned calls stay on one worker, and the model is told when it is gone', async () => {
    const run = runs.pinned;
    const pids = [run.id, `${run.id}/1`].flatMap((each) => cluster.notes('disk', each)).map(({ pid }) => pid);
    expect(pids).toEqual(Array(9).fill(victim));

    await run.approve((await nextWait(run)).id, { decision: 'deny' });
    const results = (await collect(run.events())).filter(({ type }) => type === 'tool_result').slice(-2);
    expect(results.map(({ result }) => result.content[0].text)).toEqual([
      expect.stringMatching(/^Not run: the machine/),
      'ok',
    ]);
    expect(cluster.notes('disk', run.id).slice(5)).toMatchObject([{ pid: survivor }]);
  });

  test('the other gets SIGTERM during an idempotent tool: it exits cleanly, and a new worker runs the tool', async () => {
    const run = await agent.start(script(call('look', { hang: 'SIGTERM' }), report));
    const first = await noted('look', run.id);
    expect(await cluster.kill(survivor, 'SIGTERM')).toBe(0);
    const pid = await addWorker();
    expect((await run.result()).answer).toBe('ok');
    expect(cluster.notes('look', run.id)).toEqual([first, { ...first, pid }]);
  });

  test('during a wait for approval: the run outlives its workers, and one of 50 callers decides', async () => {
    const run = runs.approval;
    const race = async () => {
      const { id } = await nextWait(run);
      const callers = Array.from({ length: 50 }, () => agent.get(run.id).approve(id, { decision: 'allow' }));
      return (await Promise.allSettled(callers)).map(({ reason }) => reason?.code ?? 'accepted').sort();
    };
    const oneWinner = ['accepted', ...Array(49).fill('conflict')];
    // In the subagent, then in the main run.
    expect([await race(), await race()]).toEqual([oneWinner, oneWinner]);

    expect(await run.result()).toMatchObject({ answer: 'ok', stopReason: 'done' });
    const counts = [
      ['pay', run.id],
      ['refund', run.id],
      ['refund', `${run.id}/1`],
    ].map((key) => cluster.notes(...key).length);
    expect(counts).toEqual([1, 1, 1]);
  });
});
