import assert from 'node:assert/strict';
import { Agent, defineTool } from 'terno';
import { scriptedModel } from 'terno/testing';
import { z } from 'zod';

const refunded: number[] = [];
const refund = defineTool({
  name: 'refund',
  description: 'Refunds up to 100 dollars.',
  input: z.object({ dollars: z.number().max(100) }),
  execute: ({ dollars }) => `Refund number ${refunded.push(dollars)} is made.`,
});
const llm = scriptedModel([
  { calls: [{ name: 'refund', input: { dollars: 500 } }] },
  { calls: [{ name: 'refund', input: { dollars: 100 } }] },
  'I could refund only 100 dollars.',
]);

await using agent = new Agent({ llm, tools: [refund] });
await agent.run('Refund 500 dollars.');
assert.deepEqual(refunded, [100]);
llm.assertDone();
console.log('The refund of 500 never reached the tool.');
