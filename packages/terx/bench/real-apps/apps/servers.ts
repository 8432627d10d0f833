import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout } from 'node:timers/promises';
import { freePort } from '../../../../../test/support/database-server.js';

export async function serve(listener: RequestListener) {
  const server = createServer(listener);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      server.closeAllConnections();
      server.close();
    },
  };
}

/** Starts a program on a free port, and waits until it answers at `path`. */
export async function serveProgram(
  program: string,
  args: (port: number) => string[],
  path: string,
  options: SpawnOptions = {},
) {
  const port = await freePort();
  const child = spawn(program, args(port), { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  let errors = '';
  child.stderr.on('data', (text) => {
    errors = (errors + text).slice(-2000);
  });
  const stop = () => child.kill();
  process.once('exit', stop);
  const url = `http://127.0.0.1:${port}`;
  const answers = () =>
    fetch(url + path).then(
      ({ ok }) => ok,
      () => false,
    );
  for (const deadline = Date.now() + 90_000; !(await answers()); await setTimeout(200)) {
    if (child.exitCode === null && Date.now() < deadline) continue;
    stop();
    throw new Error(`${program} did not start: ${errors}`);
  }
  return {
    url,
    async close() {
      process.off('exit', stop);
      if (stop()) await once(child, 'exit');
    },
  };
}
