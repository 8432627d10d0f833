import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';

export async function startHub(listener: RequestListener) {
  const requests: string[] = [];
  const server = createServer((request, response) => {
    requests.push([request.method, request.url, request.headers.range].filter(Boolean).join(' '));
    listener(request, response);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    requests,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
    },
  };
}

/** Whether the real model is out of reach. Being offline skips a suite, even under CI; any other failure is thrown. */
export async function isOffline(model: string, firstUse: Promise<unknown>): Promise<boolean> {
  try {
    await firstUse;
    return false;
  } catch (error) {
    if (!['connection', 'model_not_found'].includes((error as { code: string }).code)) throw error;
    console.warn(`Skipped: ${model} could not be downloaded. ${(error as Error).message}`);
    return true;
  }
}
