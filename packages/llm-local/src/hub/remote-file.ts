import { throwIfAborted } from '@terno/internal/abort';
import { proxiedFetch } from '@terno/internal/network/proxy';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { SharedOptions } from '../options.js';

const MAX_REDIRECTS = 5;

export interface RemoteFile {
  /** Changes with the content. For weights it is their SHA-256. */
  version?: string;
  size?: number;
  /** The body from byte `start`, or from 0 where the server can't resume. */
  open(start: number): Promise<{ start: number; body: AsyncIterable<Uint8Array> }>;
}

/** Asks the hub about one file of a repository's main branch. */
export async function findRemoteFile(
  repository: string,
  file: string,
  options: SharedOptions,
  signal: AbortSignal,
): Promise<RemoteFile> {
  const hub = (options.hubUrl ?? (process.env.HF_ENDPOINT || 'https://huggingface.co')).replace(/\/+$/, '');
  if (!/^https?:\/\//.test(hub) || !URL.canParse(hub)) {
    throw new TernoError('configuration', 'Set `hubUrl` (or HF_ENDPOINT) to an http or https address.');
  }
  const token = options.hubToken ?? process.env.HF_TOKEN;
  const headers = { 'accept-encoding': 'identity', ...(token ? { authorization: `Bearer ${token}` } : {}) };
  let url = new URL(`${hub}/${repository}/resolve/main/${file}`);

  const request = async (init: RequestInit): Promise<Response> => {
    const response = await proxiedFetch(url, { headers, signal, ...init }).catch((cause: Error) => {
      throwIfAborted(signal);
      const reason = messageOf(cause.cause ?? cause);
      throw new TernoError('connection', `Can't reach ${url.host} for ${repository} (${reason}). Check the network.`, {
        cause,
      });
    });
    if (response.status < 400) return response;
    await response.body?.cancel();
    throw refusal(response.status, `${file} of ${repository}`);
  };

  // The hub's own answer has the checksum; the storage that it redirects to does not.
  let head = await request({ method: 'HEAD', redirect: 'manual' });
  for (let hops = 0; hops < MAX_REDIRECTS && !head.ok && !head.headers.has('x-linked-etag'); hops++) {
    const next = new URL(head.headers.get('location') ?? '', url);
    if (next.origin !== url.origin) break;
    url = next;
    head = await request({ method: 'HEAD', redirect: 'manual' });
  }
  const own = (name: string): string | null => (head.ok ? head.headers.get(name) : null);
  return {
    version: /[0-9a-f]{32,64}/.exec(head.headers.get('x-linked-etag') ?? own('etag') ?? '')?.[0],
    size: Number(head.headers.get('x-linked-size') ?? own('content-length')) || undefined,
    async open(start) {
      const response = await request(start > 0 ? { headers: { ...headers, range: `bytes=${start}-` } } : {});
      if (!response.body) throw refusal(response.status, `${file} of ${repository}`);
      return { start: response.status === 206 ? start : 0, body: response.body };
    },
  };
}

function refusal(status: number, what: string): TernoError {
  return [401, 403, 404].includes(status)
    ? new TernoError(
        'model_not_found',
        `The model hub doesn't serve ${what} (HTTP ${status}). Check the name; a gated model needs HF_TOKEN.`,
      )
    : new TernoError('provider_error', `The model hub answered HTTP ${status} for ${what}. Try again later.`, {
        retryable: status === 429 || status >= 500,
      });
}
