// A shop's support chat: one agent for every customer, behind chatHandler. main.ts serves it.
import { fileURLToPath } from 'node:url';
import { defineTool, type ToolContext } from '@terno/core';
import { type CreateAgentOptions, createAgent } from '@terno/sdk';
import { chatHandler } from '@terno/sdk/http';
import { build } from 'esbuild';
import { z } from 'zod';

export interface Order {
  id: number;
  customer: string;
  item: string;
  price: number;
  refunded: boolean;
}

export interface SupportChat extends AsyncDisposable {
  fetch(request: Request): Promise<Response>;
  orders: Order[];
}

const here = (name: string): string => fileURLToPath(new URL(name, import.meta.url));

const PAGE = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Support</title><link rel="stylesheet" href="/page.css"><main id="root"></main><script src="/page.js"></script></html>`;

/** A stand-in for your login, which takes the browser at its word. Check a signed session here. */
function customerOf(request: Request): string | undefined {
  return /(?:^|; )customer=(\w+)/.exec(request.headers.get('cookie') ?? '')?.[1];
}

export async function supportChat(options: CreateAgentOptions = {}): Promise<SupportChat> {
  const orders: Order[] = [
    { id: 7, customer: 'ada', item: 'Wool scarf', price: 35, refunded: false },
    { id: 8, customer: 'ada', item: 'Straw hat', price: 20, refunded: false },
    { id: 9, customer: 'bob', item: 'Rain coat', price: 90, refunded: false },
  ];
  // The model never says whose orders it wants: the tools know who is signed in.
  const ordersOf = ({ user }: ToolContext): Order[] => orders.filter(({ customer }) => customer === user);

  const agent = await createAgent({
    coding: false,
    sandbox: false,
    skills: false,
    mcp: false,
    instructions:
      "You answer a clothes shop's customers, briefly and in plain text. Look an order up before you refund it.",
    tools: [
      defineTool({
        name: 'list_orders',
        description: "Lists this customer's orders.",
        input: z.object({}),
        effect: 'none',
        execute: (_input, context) => ordersOf(context),
      }),
      defineTool({
        name: 'refund',
        description: 'Refunds an order in full. The customer is asked to confirm.',
        input: z.object({ order: z.int() }),
        needsApproval: true,
        execute({ order: id }, context) {
          const order = ordersOf(context).find((each) => each.id === id && !each.refunded);
          if (!order) throw new Error(`This customer has no order ${id} that can be refunded.`);
          order.refunded = true;
          return `Refunded $${order.price}.`;
        },
      }),
    ],
    ...options,
  });

  const chat = chatHandler(agent, {
    identify(request) {
      const user = customerOf(request);
      return user ? { user } : undefined;
    },
    onError: (error) => console.error(error),
  });
  const { outputFiles } = await build({
    entryPoints: [here('page.tsx'), here('page.css')],
    bundle: true,
    minify: true,
    jsx: 'automatic',
    outdir: '.',
    write: false,
  });

  return {
    orders,
    async fetch(request) {
      const { pathname } = new URL(request.url);
      if (pathname.startsWith('/api/chat')) return chat(request);
      if (pathname === '/') return new Response(PAGE, { headers: { 'content-type': 'text/html' } });
      const file = outputFiles.find(({ path }) => path.endsWith(pathname.slice(1)));
      const type = pathname.endsWith('.css') ? 'text/css' : 'text/javascript';
      return new Response(file?.text, { status: file ? 200 : 404, headers: { 'content-type': type } });
    },
    [Symbol.asyncDispose]: () => agent.close(),
  };
}
