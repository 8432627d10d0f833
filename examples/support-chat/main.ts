// After `pnpm build`, with a model's key set: node --import tsx examples/support-chat/main.ts
// Its login is a stand-in, so it listens on loopback only.
import { serve } from '@hono/node-server';
import { supportChat } from './app.js';

const { fetch } = await supportChat();
serve({ fetch, hostname: '127.0.0.1', port: Number(process.env.PORT ?? 3000) }, ({ port }) =>
  console.log(`Open http://127.0.0.1:${port}`),
);
