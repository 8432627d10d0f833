import { routines } from '@terno/routines';
import { startWorker } from '@terno/temporal';
import { describe, expect, test } from 'vitest';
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
});
