// A worker for a support agent. Start as many as you need: node --import tsx examples/service/worker.ts
// Reads ANTHROPIC_API_KEY, and optionally ANTHROPIC_BASE_URL, TEMPORAL_ADDRESS and DATABASE_URL.
import { Agent, defineTool } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { tracing } from '@terno/otel';
import { saveConversations } from '@terno/store';
import { postgresStore } from '@terno/store/postgres';
import { startWorker } from '@terno/temporal';
import { z } from 'zod';

const { ANTHROPIC_BASE_URL, TEMPORAL_ADDRESS, DATABASE_URL } = process.env;

const refund = defineTool({
  name: 'refund',
  description: 'Refunds an order.',
  input: z.object({ order: z.string() }),
  // A real one would pass the key to its payment service, and could then be marked `idempotent`.
  execute({ order }, { idempotencyKey }) {
    console.log(`Refunding order ${order} (${idempotencyKey})`);
    return `Order ${order} is refunded.`;
  },
});

const store = DATABASE_URL ? postgresStore({ url: DATABASE_URL }) : undefined;
const agent = new Agent({
  llm: anthropic({ baseURL: ANTHROPIC_BASE_URL }),
  instructions: 'You are the support agent of a shop.',
  tools: [refund],
  hooks: {
    preToolUse: ({ call }) =>
      call.name === 'refund' ? { decision: 'pause', reason: 'Refunds need a person.' } : undefined,
  },
  plugins: [tracing({ name: 'support' }), ...(store ? [saveConversations({ store })] : [])],
});

const worker = await startWorker({ agent, taskQueue: 'support', connection: { address: TEMPORAL_ADDRESS } });
console.log('Working. Stop with Ctrl-C or SIGTERM.');
await worker.stopped;
await agent.close();
await store?.close();
