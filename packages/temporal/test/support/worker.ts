// A worker process, on the built packages.
import { appendFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startWorker } from '@terno/temporal';
import { testAgent } from './agent.js';
import { quietRuntime } from './runtime.js';

const { folder, ...options } = JSON.parse(process.argv[2]);
quietRuntime();
process.on('disconnect', () => process.exit(1));

const agent = testAgent({
  note: (what, details) =>
    appendFileSync(join(folder, 'notes'), `${JSON.stringify({ what, pid: process.pid, ...details })}\n`),
  first(key) {
    try {
      writeFileSync(join(folder, key), '', { flag: 'wx' });
      return true;
    } catch {
      return false;
    }
  },
});
const worker = await startWorker({ agent, pinnedTools: ['disk'], ...options });
process.send('ready');
await worker.stopped;
process.exit(0);
