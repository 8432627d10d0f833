import { createAgent, defineTool } from 'terno';
import { z } from 'zod';

const stock = defineTool({
  name: 'stock',
  description: 'How many of an item the shop has.',
  input: z.object({ item: z.enum(['hat', 'scarf']) }),
  effect: 'none', // It changes nothing, so it needs no permission.
  execute: ({ item }) => ({ hat: 12, scarf: 0 })[item],
});

await using agent = await createAgent({ coding: false, tools: [stock] });
const chat = agent.conversation();
console.log((await chat.run('Do we have any hats?')).answer);
console.log((await chat.run('And scarves?')).answer);
