import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { freePort, serve as startServer } from '../../../../../test/support/database-server.js';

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

/** Starts a program on a free port, and waits until it answers at `path`. Closing removes its `folder`. */
export async function serveProgram(given: {
  program: string;
  args(port: number): string[];
  folder: string;
  path: string;
  env?: NodeJS.ProcessEnv;
}) {
  const port = await freePort();
  const url = `http://127.0.0.1:${port}`;
  const { program, folder, env } = given;
  const ping = () => fetch(url + given.path);
  return {
    url,
    close: await startServer({
      program,
      args: given.args(port),
      options: { env },
      folder,
      stopSignal: 'SIGTERM',
      ping,
    }),
  };
}
