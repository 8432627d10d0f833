// Records what suites/replay.ts replays. Add a file when the workflow gains a path; never replace one, since it stands for runs in flight.
// From the repository's root, after a build: TSX_TSCONFIG_PATH=tsconfig.base.json node --import tsx THIS_FILE NAME
import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { z } from 'zod';
import { call, firstOf, historiesOf, report, script, spawn, startCluster } from './cluster.js';

const require = createRequire(import.meta.resolve('@temporalio/client'));
const { historyToJSON } = require('@temporalio/common/lib/proto-utils');
const cluster = await startCluster();
try {
  const options = { taskQueue: 'recorded', workerId: 'one', lostAfterMs: 8000 };
  const pid = await cluster.addWorker(options);
  const agent = await cluster.agent(options.taskQueue);
  const both = { calls: [...call('look').calls, ...call('look').calls] };
  const steps = [
    both,
    call('disk'),
    call('ask'),
    spawn(script(call('refund'), report)),
    call('pay', { hang: 'pay' }),
    { text: 'Not JSON' },
    { text: '{"total":3}' },
  ];
  const whole = await agent.start(script(...steps), { id: 'whole', output: z.object({ total: z.number() }) });
  const cancelled = await agent.start(script({ hang: 'model', ...call('refund') }), { id: 'cancelled' });
  await firstOf(cancelled, 'text_delta');
  for await (const event of whole.events()) {
    if (event.type === 'question') await whole.answer(event.id, { selected: [], text: 'tea' });
    if (event.type === 'approval_request') await whole.approve(event.id, { decision: 'allow' });
    if (event.type === 'tool_progress' && cluster.notes('pay', 'whole').length > 0) break;
  }
  await cluster.kill(pid);
  await cluster.addWorker(options);
  await firstOf(cancelled, 'approval_request');
  await cancelled.cancel();
  await Promise.all([whole.result(), cancelled.result()]);
  await (await agent.start(script({ fail: 'authentication' }), { id: 'failed', after: 'cancelled' }))
    .result()
    .catch(() => {});

  const lines = [];
  for (const workflowId of ['whole', 'whole/1', 'cancelled', 'failed']) {
    for (const { history } of await historiesOf(cluster.client, workflowId)) {
      // Stack traces hold the machine's paths, and replay doesn't read them.
      const portable = JSON.parse(historyToJSON(history), (key, value) => (key === 'stackTrace' ? undefined : value));
      lines.push(`${JSON.stringify({ workflowId, history: portable })}\n`);
    }
  }
  writeFileSync(new URL(`../fixtures/${process.argv[2]}.jsonl`, import.meta.url), lines.join(''), { flag: 'wx' });
} finally {
  await cluster.stop();
}
