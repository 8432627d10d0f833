import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RoutineLibrary, routines } from '@terno/routines';
import { startWorker } from '@terno/temporal';
import { describe, expect, onTestFinished, test } from 'vitest';
import { lacksTemporal } from '../../../../test/support/temporal.js';
import { testAgent } from '../support/agent.js';
import { call, firstOf, report, script, sharedCluster } from '../support/cluster.js';

describe.skipIf(lacksTemporal())('a script', { timeout: 180_000 }, () => {
  test('waits for an approval, and goes on in another worker without repeating a call', async () => {
    const cluster = await sharedCluster();
    const made = [];
    const work = async () => {
      const witness = { note: (what) => what !== 'afterRun' && made.push(what), first: () => false };
      const agent = testAgent(witness, { plugins: [routines({ workdir: '.' })] });
      const temporal = { workflowBundle: { codePath: cluster.codePath }, maxCachedWorkflows: 0 };
      const worker = await startWorker({ agent, taskQueue: 'scripts', connection: cluster.connection, temporal });
      return { [Symbol.asyncDispose]: () => worker.close().then(() => agent.close()) };
    };
    const code = 'return [await tools.pay({ n: Math.random() }), await tools.refund({}), await tools.look({})].join()';
    const run = await (await cluster.agent('scripts')).start(script(call('run_script', { code }), report));
    let waiting: Awaited<ReturnType<typeof firstOf>>;
    {
      await using _first = await work();
      waiting = await firstOf(run, 'approval_request');
    }
    await using _second = await work();
    await run.approve(waiting.id, { decision: 'allow' });
    expect((await run.result()).answer).toBe('ok,ok,ok');
    expect(made).toEqual(['pay', 'refund', 'look']);
  });

  test('is saved as a routine by a worker that has seen none of the conversation', async () => {
    const cluster = await sharedCluster();
    const dir = mkdtempSync(join(tmpdir(), 'durable-routines-'));
    onTestFinished(() => rmSync(dir, { recursive: true, force: true }));
    const library = new RoutineLibrary({ dir });
    const work = async () => {
      const plugins = [routines({ workdir: dir, library })];
      const agent = testAgent({ note() {}, first: () => false }, { plugins });
      const temporal = { workflowBundle: { codePath: cluster.codePath }, maxCachedWorkflows: 0 };
      const worker = await startWorker({ agent, taskQueue: 'saving', connection: cluster.connection, temporal });
      return { [Symbol.asyncDispose]: () => worker.close().then(() => agent.close()) };
    };
    const code = 'await tools.pay({}); await tools.refund({});';
    const save = call('save_routine', { name: 'job', description: 'A job.', inputs: {}, example: {}, code });
    // One reply asks for both, so the second worker sends no request before it saves.
    const both = { calls: [...call('refund', {}).calls, ...save.calls] };
    const run = await (await cluster.agent('saving')).start(script(call('pay', {}), call('refund', {}), both, report));
    const approveNext = async (seen) => {
      for await (const event of run.events())
        if (event.type === 'approval_request' && !seen.includes(event.id)) return event.id;
    };
    let second: string;
    {
      await using _first = await work();
      const first = await approveNext([]);
      await run.approve(first, { decision: 'allow' });
      second = await approveNext([first]);
    }
    await using _second = await work();
    await run.approve(second, { decision: 'deny' });
    await run.result();
    expect((await library.load('job')).bounds.map(({ tool }) => tool)).toEqual(['pay', 'refund']);
  });
});
