import { createAgent } from 'terno';
import { z } from 'zod';

const invoice = z.object({ supplier: z.string(), total: z.number(), due: z.iso.date() });

await using agent = await createAgent({ coding: false });
const run = await agent.run('Read this invoice.', { attachments: process.argv.slice(2), output: invoice });
console.log(run.output ?? run.stopMessage);
