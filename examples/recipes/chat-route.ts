import { createAgent, defineTool } from 'terno';
import { chatHandler } from 'terno/http';
import { z } from 'zod';

// Stand-ins for your login and your database.
const sessions = new Map([['Bearer ada-token', 'ada']]);
const orders = [{ customer: 'ada', item: 'Wool scarf' }];

const listOrders = defineTool({
  name: 'list_orders',
  description: "Lists this customer's orders.",
  input: z.object({}),
  effect: 'none',
  execute: (_input, { user }) => orders.filter(({ customer }) => customer === user),
});

export const agent = await createAgent({ coding: false, sandbox: false, tools: [listOrders] });
export const handle = chatHandler(agent, {
  identify(request) {
    const user = sessions.get(request.headers.get('authorization') ?? '');
    return user ? { user } : undefined;
  },
});
