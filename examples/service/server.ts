// An HTTP service in front of the workers: node --import tsx examples/service/server.ts
// It keeps no state, so any copy serves any run. It has no login, so it listens on loopback only.
//
//   POST /runs                      { "task": "Refund order 7" }      gives { "id": ... }
//   GET  /runs/ID/events                                              server-sent events, from the run's start
//   POST /runs/ID/approvals/WAITING { "decision": "allow" }
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { type Approval, TernoError } from '@terno/core';
import { connect, type DurableRun } from '@terno/temporal';

const MAX_BODY_BYTES = 100_000;
const STATUS: Record<string, number> = { invalid_input: 400, not_found: 404, conflict: 409 };

const agent = await connect({ taskQueue: 'support', connection: { address: process.env.TEMPORAL_ADDRESS } });

async function route(request: IncomingMessage, response: ServerResponse): Promise<void> {
  const [, runs, id, part, waiting] = (request.url ?? '').split('/').map(decodeURIComponent);
  const post = request.method === 'POST';
  if (runs === 'runs' && post && !id) {
    const { task } = await bodyOf<{ task: string }>(request);
    send(response, 201, { id: (await agent.start(task)).id });
  } else if (runs === 'runs' && !post && id && part === 'events') {
    await stream(agent.get(id), response);
  } else if (runs === 'runs' && post && id && part === 'approvals' && waiting) {
    await agent.get(id).approve(waiting, await bodyOf<Approval>(request));
    send(response, 200, {});
  } else throw new TernoError('not_found', 'There is no such route.');
}

/** A reader who leaves stops only the stream. */
async function stream(run: DurableRun, response: ServerResponse): Promise<void> {
  const left = new AbortController();
  response.on('close', () => left.abort());
  for await (const event of run.events({ signal: left.signal })) {
    if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
    response.write(`data: ${JSON.stringify(event)}\n\n`);
  }
  response.end();
}

/** `start` and `approve` check the values. */
async function bodyOf<Body>(request: IncomingMessage): Promise<Body> {
  const { 'content-length': length, 'content-type': type } = request.headers;
  const body =
    Number(length) <= MAX_BODY_BYTES &&
    type?.startsWith('application/json') &&
    (await json(request).catch(() => undefined));
  if (!body) throw new TernoError('invalid_input', 'Send up to 100 kB of application/json.');
  return body as Body;
}

function send(response: ServerResponse, status: number, body: object): void {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
}

const server = createServer((request, response) => {
  route(request, response).catch(({ code, message }: TernoError) => {
    if (response.headersSent) response.end(`event: failure\ndata: ${JSON.stringify({ code, message })}\n\n`);
    else send(response, STATUS[code] ?? 500, { code, message });
  });
});
server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`Listening on http://127.0.0.1:${(server.address() as AddressInfo).port}`);
});
