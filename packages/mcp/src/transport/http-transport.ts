import { proxiedFetch } from '@terno/internal/network/proxy';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { RemoteEndpoint } from '../config/resolve-server.js';
import { STREAM_ENDED } from './failures.js';
import { MAX_MESSAGE_BYTES, messageTooLarge } from './limits.js';
import { type FetchLike, SSEClientTransport, StreamableHTTPClientTransport, type Transport } from './sdk.js';

/** Sends a request with credentials, and again with fresh ones if they are refused. */
export type Authorize = (send: (accessToken?: string) => Promise<Response>) => Promise<Response>;

/** The entry's headers and tokens go only to its own origin: the SDK follows no redirect out of it. */
export function httpTransport(
  type: 'http' | 'sse',
  endpoint: RemoteEndpoint,
  hooks: { authorize: Authorize; onFault(error: TernoError): void },
): Transport {
  const fetch: FetchLike = async (url, init) => {
    const response = await hooks.authorize((accessToken) => {
      const headers = new Headers(init?.headers);
      for (const [name, value] of endpoint.headers) headers.set(name, value);
      if (accessToken) headers.set('authorization', `Bearer ${accessToken}`);
      return reach(url, { ...init, headers });
    });
    return bounded(response, hooks.onFault);
  };
  return type === 'sse' ? new SSEClientTransport(endpoint.url, { fetch }) : new HttpTransport(endpoint.url, { fetch });
}

/** From 2026-07-28 a request has a stream of its own, which can't be resumed. The SDK would wait on after its end. */
class HttpTransport extends StreamableHTTPClientTransport {
  override send(...[message, options]: Parameters<StreamableHTTPClientTransport['send']>): Promise<void> {
    if (!options?.requestSignal || !('id' in message)) return super.send(message, options);
    // After the real answer, this one is dropped.
    const onRequestStreamEnd = (): void => this.onmessage?.({ jsonrpc: '2.0', id: message.id, error: STREAM_ENDED });
    return super.send(message, { onRequestStreamEnd, ...options });
  }
}

/** `fetch`, through any proxy and with the cause in place of "fetch failed". `retryable` is set only if the request never left. */
export async function reach(url: string | URL, init?: RequestInit): Promise<Response> {
  try {
    return await proxiedFetch(url, init);
  } catch (error) {
    if (init?.signal?.aborted) throw error;
    const cause = ((error as Error).cause ?? error) as NodeJS.ErrnoException;
    throw new TernoError(
      'connection',
      `Can't reach ${new URL(url).origin}: ${messageOf(cause).trim() || cause.code}. Check the address, and that it is up.`,
      { cause, retryable: cause.code === 'ECONNREFUSED' },
    );
  }
}

function bounded(response: Response, onFault: (error: TernoError) => void): Response {
  if (!response.body || (response.status >= 300 && response.status < 400)) return response;
  const eventStream = response.headers.get('content-type')?.includes('text/event-stream');
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, controller) {
      // An event stream may last all day, so there it is each line that counts.
      bytes = (eventStream && chunk.includes(0x0a) ? 0 : bytes) + chunk.length;
      if (bytes <= MAX_MESSAGE_BYTES) return controller.enqueue(chunk);
      onFault(messageTooLarge());
      controller.error(messageTooLarge());
    },
  });
  return new Response(response.body.pipeThrough(counter), response);
}
