import { get as getHttp, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { get as getHttps } from 'node:https';
import type { LookupFunction } from 'node:net';
import { pipeline, type Readable, type Transform } from 'node:stream';
import { promisify } from 'node:util';
import { createBrotliDecompress, createUnzip } from 'node:zlib';
import { abortable, throwIfAborted } from '@terno/internal/abort';
import { proxyDispatcher, proxyFailure, proxyFor } from '@terno/internal/network/proxy';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { publicLookup } from './address-guard.js';

const MAX_BYTES = 10 * 2 ** 20;
const MAX_REDIRECTS = 10;
const TIMEOUT_MS = 30_000;

const HEADERS = {
  accept: 'text/markdown, text/html;q=0.9, */*;q=0.8',
  'accept-encoding': 'gzip, br',
  'user-agent': 'Mozilla/5.0 (compatible; Terno)',
};
const DECOMPRESSORS = new Map<string | undefined, () => Transform>([
  ['gzip', createUnzip],
  ['deflate', createUnzip],
  ['br', createBrotliDecompress],
]);

export interface Download {
  url: URL;
  status: number;
  contentType: string;
  body: Buffer;
  truncated: boolean;
}

/** Follows redirects within a site. One that leaves it is handed back, since the gates judged only this site. */
export async function download(
  start: URL,
  options: { allowPrivateNetwork: boolean; signal: AbortSignal },
): Promise<Download | { movedTo: URL }> {
  const deadline = AbortSignal.timeout(TIMEOUT_MS);
  const signal = AbortSignal.any([options.signal, deadline]);
  try {
    let url = start;
    for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
      const lookup = options.allowPrivateNetwork ? undefined : publicLookup(url);
      const response = await request(url, lookup, signal);
      const { status, headers } = response;
      if (status < 300 || status >= 400 || !headers.location) {
        return { url, status, contentType: headers['content-type'] ?? '', ...(await bodyOf(response)) };
      }
      response.body.on('error', () => undefined).destroy();
      const next = new URL(headers.location, url);
      const upgrade = next.protocol === 'https:' && next.host === url.host;
      if (next.origin !== url.origin && !upgrade) return { movedTo: next };
      url = next;
    }
    throw new Error(`it redirects more than ${MAX_REDIRECTS} times`);
  } catch (cause) {
    throwIfAborted(options.signal);
    if (cause instanceof TernoError) throw cause;
    const reason = deadline.aborted ? `it took over ${TIMEOUT_MS / 1000} s` : messageOf(cause) || 'no connection';
    throw new TernoError('connection', `Can't fetch from ${start.host}: ${reason}. Check the URL, or try later.`, {
      cause,
    });
  }
}

interface Reply {
  status: number;
  headers: IncomingHttpHeaders;
  body: Readable;
}

async function request(url: URL, lookup: LookupFunction | undefined, signal: AbortSignal): Promise<Reply> {
  const proxy = proxyFor(url);
  if (proxy) {
    // The proxy makes the connection, so the name is checked before it is handed over.
    if (lookup) await abortable(promisify(lookup)(url.hostname.replace(/^\[|\]$/g, ''), { all: true }), signal);
    const path = url.pathname + url.search;
    const { statusCode, headers, body } = await (await proxyDispatcher())
      .request({ origin: url.origin, path, method: 'GET', headers: HEADERS, signal })
      .catch((error: unknown) => Promise.reject(proxyFailure(proxy, error)));
    return { status: statusCode, headers, body };
  }
  const body = await new Promise<IncomingMessage>((resolve, reject) => {
    const get = url.protocol === 'https:' ? getHttps : getHttp;
    // A pooled socket would skip the lookup.
    get(url, { headers: HEADERS, agent: false, lookup, signal }, resolve).on('error', reject);
  });
  return { status: body.statusCode ?? 0, headers: body.headers, body };
}

async function bodyOf({ headers, body }: Reply): Promise<{ body: Buffer; truncated: boolean }> {
  const decompress = DECOMPRESSORS.get(headers['content-encoding']?.toLowerCase());
  // The pipeline's errors surface in the loop below.
  const stream: Readable = decompress ? pipeline(body, decompress(), () => undefined) : body;
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > MAX_BYTES) break;
  }
  return { body: Buffer.concat(chunks), truncated: size > MAX_BYTES };
}
