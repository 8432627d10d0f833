import { type Approval, createAgent, defineTool } from 'terno';
import { z } from 'zod';

const refund = defineTool({
  name: 'refund',
  description: 'Refunds an order.',
  input: z.object({ order: z.int() }),
  needsApproval: true,
  execute: ({ order }) => `Order ${order} is refunded.`,
});
await using agent = await createAgent({ coding: false, tools: [refund] });

const [id] = process.argv.slice(2);
if (id === undefined) {
  const run = await agent.run('Refund order 7.');
  for (const { call } of run.approvals) console.log(`Waiting: ${call.name} ${JSON.stringify(call.input)}`);
  console.log(run.stopReason === 'paused' ? `To approve, run this again with ${run.state.id}` : run.answer);
} else {
  const chat = await agent.reopen({ id });
  const approvals: Record<string, Approval> = {};
  for (const request of chat.approvals) approvals[request.id] = { decision: 'allow' };
  console.log((await chat.resume({ approvals })).answer);
}
