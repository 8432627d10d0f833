import type { ServerResponse } from 'node:http';
import { setImmediate } from 'node:timers/promises';
import type { JsonObject } from '@terno/protocol';
import type { MockFault, MockReply } from './types.js';
import type { Failure, Frames } from './wire-format.js';

const eventStream = { 'content-type': 'text/event-stream' };
const json = { 'content-type': 'application/json' };

export function sendJson(outgoing: ServerResponse, status: number, body: JsonObject): void {
  outgoing.writeHead(status, json).end(JSON.stringify(body));
}

export function sendFailure(outgoing: ServerResponse, { status, body }: Failure, retryAfterMs?: number): void {
  if (retryAfterMs !== undefined) {
    outgoing.setHeader('retry-after', Math.ceil(retryAfterMs / 1000)).setHeader('retry-after-ms', retryAfterMs);
  }
  sendJson(outgoing, status, body);
}

export function sendFrames(
  outgoing: ServerResponse,
  frames: Frames,
  fault: MockFault | undefined,
  errorFrame: string,
): void {
  outgoing.writeHead(200, eventStream);
  outgoing.write(frames.content.join(''), () => {
    if (fault === 'cut_socket') outgoing.destroy();
  });
  if (fault === 'error_event') outgoing.end(errorFrame);
  else if (fault === 'early_end') outgoing.end();
  else if (fault === undefined) outgoing.end(frames.ending.join(''));
}

export async function sendRaw(
  outgoing: ServerResponse,
  { status = 200, headers, body }: NonNullable<MockReply['raw']>,
): Promise<void> {
  outgoing.writeHead(status, { ...(status === 200 ? eventStream : json), ...headers });
  for (const piece of typeof body === 'string' ? [body] : body) {
    outgoing.write(piece);
    await setImmediate();
  }
  outgoing.end();
}
