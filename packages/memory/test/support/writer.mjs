// Usage: node writer.mjs DIR PREFIX COUNT. Prints each name once its save has resolved.
import { writeSync } from 'node:fs';
import { openMemory } from '../../dist/index.js';

const [dir, prefix, count] = process.argv.slice(2);
const store = await openMemory({ dir });
for (let number = 0; number < Number(count); number++) {
  const name = `${prefix}-${number}`;
  await store.save({ name, type: 'project', description: 'written by a child', body: `${'filler '.repeat(200)}end` });
  writeSync(1, `${name}\n`);
  await store.save({ name: `${prefix}-0`, type: 'project', description: 'written by a child', body: `${number} end` });
}
await store.close();
