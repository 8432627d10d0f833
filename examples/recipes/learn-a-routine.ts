import { readFile, writeFile } from 'node:fs/promises';
import { createAgent } from 'terno';

await writeFile('rate.txt', '120\n');
await writeFile('book', '#!/bin/sh\necho "$1 at $2" >> bookings.txt\n', { mode: 0o755 });

await using agent = await createAgent({
  permissions: { allow: ['bash(./book *)'] },
  // Saving a routine needs approval. In a real program, show the request to a person.
  approve: ({ call }) => ({ decision: call.name === 'save_routine' ? 'allow' : 'deny' }),
});
const session = await agent.session();
await session.submit('Book Acme: read the rate from rate.txt, then run ./book CLIENT RATE.');
await session.submit('/learn Name it "book", with the input "client".');
await session.close();

// From here on, no model is called.
await writeFile('rate.txt', '135\n');
const { status, reason } = await agent.runRoutine('book', { client: 'Bolt Works' });
console.log(reason?.message ?? status);
console.log(await readFile('bookings.txt', 'utf8'));
