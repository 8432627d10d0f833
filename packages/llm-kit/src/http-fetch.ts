import type { Agent, IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';

const CONNECT_TIMEOUT_MS = 10_000;
/** Servers commonly close an idle connection after 5 s. */
const IDLE_CONNECTION_MS = 4000;

const agents = new Map<string, Agent>();

export interface HttpRequest extends Pick<RequestInit, 'method' | 'signal'> {
  /** With names in lower case. */
  headers: Record<string, string>;
  body?: string | null;
  redirect?: 'manual';
}

/** What adapters use of a stream's reader. */
export interface BodyReader {
  read(): Promise<{ value?: Uint8Array }>;
  cancel(): Promise<void>;
}

/** What adapters use of a `Response`. A real one would make Node load all of `fetch`, and its stream is slow to make. */
export interface HttpReply extends Pick<Response, 'status' | 'text'> {
  headers: Pick<Headers, 'get'>;
  body: { getReader(): BodyReader } | null;
}

export interface DirectReply extends HttpReply {
  body: { getReader(): BodyReader };
  rawHeaders: string[];
}

/**
 * `fetch` for a text body, on `node:http`. Node's own spends more CPU on compiling its parser than a short process spends
 * on all else. This follows no redirect, and fails as `fetch` does: with the signal's reason, or a `TypeError` with a cause.
 */
export function httpFetch(
  url: URL,
  { method, headers, body, signal }: HttpRequest,
  silenceMs: number,
): Promise<DirectReply> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const secure = url.protocol === 'https:';
    const http = secure ? process.getBuiltinModule('node:https') : process.getBuiltinModule('node:http');
    const agent =
      agents.get(url.protocol) ??
      new http.Agent({ keepAlive: true, maxFreeSockets: 1024, timeout: IDLE_CONNECTION_MS });
    agents.set(url.protocol, agent);
    const usual = { accept: '*/*', 'user-agent': 'node', ...(body && { 'content-type': 'text/plain;charset=UTF-8' }) };
    const request = http.request(url, { method, agent, headers: { ...usual, ...headers }, timeout: silenceMs });

    let incoming: IncomingMessage | undefined;
    const stop = (reason: unknown): void => void (incoming ?? request).destroy(reason as Error);
    const abort = (): void => stop(signal?.reason);
    const failure = (what: string, cause: unknown): unknown =>
      signal?.aborted ? signal.reason : new TypeError(what, { cause });
    signal?.addEventListener('abort', abort);
    request.on('close', () => signal?.removeEventListener('abort', abort));
    request.on('error', (error: NodeJS.ErrnoException) => {
      // llama.cpp closes a connection after a stream without saying so. Only the agent sends a prompt again.
      const wasClosed = request.reusedSocket && !incoming && error.code === 'ECONNRESET';
      if (wasClosed && request.method === 'GET') resolve(httpFetch(url, { method, headers, signal }, silenceMs));
      else reject(failure('fetch failed', error));
    });
    request.on('timeout', () => stop(new Error('the server fell silent')));
    request.on('socket', (socket) => {
      if (request.reusedSocket) return;
      const timer = setTimeout(
        () => stop(new Error(`no connection in ${CONNECT_TIMEOUT_MS / 1000} s`)),
        CONNECT_TIMEOUT_MS,
      );
      for (const event of [secure ? 'secureConnect' : 'connect', 'close'])
        socket.once(event, () => clearTimeout(timer));
    });
    request.on('response', (response) => {
      incoming = response;
      resolve(replyOf(response, (error) => failure('terminated', error)));
    });
    request.end(body ? Buffer.from(body) : undefined);
  });
}

function replyOf(incoming: IncomingMessage, failure: (cause: unknown) => unknown): DirectReply {
  const reader = readerOf(decompressed(incoming), failure);
  return {
    status: incoming.statusCode ?? 0,
    rawHeaders: incoming.rawHeaders,
    headers: { get: (name) => incoming.headers[name.toLowerCase()]?.toString() ?? null },
    body: { getReader: () => reader },
    text: () => process.getBuiltinModule('node:stream/consumers').text(webStream(reader)),
  };
}

/** We ask for no compression, but the user's headers may, and some gateways don't wait to be asked. */
function decompressed(incoming: IncomingMessage): Readable {
  const coding = incoming.headers['content-encoding']?.toLowerCase() ?? '';
  if (!/^((x-)?gzip|deflate|br)$/.test(coding)) return incoming;
  const zlib = process.getBuiltinModule('node:zlib');
  const decoder = coding === 'br' ? zlib.createBrotliDecompress() : zlib.createUnzip();
  return process.getBuiltinModule('node:stream').pipeline(incoming, decoder, () => {});
}

/** Unlike `Readable.toWeb`, it joins the chunks that came together, and gives those that came before a failure. */
function readerOf(source: Readable, failure: (cause: unknown) => unknown): BodyReader {
  const chunks: Buffer[] = [];
  let end: { error?: unknown } | undefined;
  let wake: (() => void) | undefined;
  source.on('data', (chunk: Buffer) => {
    if (chunks.push(chunk) >= 1024) source.pause();
    wake?.();
  });
  const finish = (error?: unknown): void => {
    end ??= { error };
    wake?.();
  };
  source.on('end', finish).on('error', finish);
  return {
    async read() {
      if (chunks.length === 0 && !end) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
        wake = undefined;
        // The parser hands over one chunk at a time, and promises run between them.
        await new Promise((resolve) => setImmediate(resolve));
      }
      if (chunks.length === 0 && end?.error) throw failure(end.error);
      source.resume();
      return { value: chunks.length > 1 ? Buffer.concat(chunks.splice(0)) : chunks.pop() };
    },
    async cancel() {
      source.destroy();
      finish();
    },
  };
}

export function webStream(reader: BodyReader): ReadableStream<Uint8Array> {
  return new ReadableStream(
    {
      async pull(controller) {
        const { value } = await reader.read();
        if (value) controller.enqueue(value);
        else controller.close();
      },
      cancel: () => reader.cancel(),
    },
    { highWaterMark: 0 },
  );
}
