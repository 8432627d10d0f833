import { throwIfAborted } from '@terno/internal/abort';
import { proxiedFetch } from '@terno/internal/network/proxy';
import { headOf, messageOf } from '@terno/internal/text';
import { defineTool, type Plugin, TernoError } from '@terno/protocol';
import { z } from 'zod';
import { htmlToText } from './readable.js';

const TIMEOUT_MS = 20_000;
const MAX_BYTES = 5 * 2 ** 20;
const MAX_TEXT_LENGTH = 500;

export type WebSearchOptions =
  { backend: 'searxng'; baseURL: string } | { backend: 'brave'; apiKey: string; baseURL?: string };

const text = z.string().catch('');
const resultsSchema = z.array(z.object({ url: text, title: text, content: text, description: text }));
const searxngSchema = z
  .object({ results: resultsSchema, unresponsive_engines: z.array(z.array(text)).catch([]) })
  .transform(({ results, unresponsive_engines }) => ({
    results,
    failures: unresponsive_engines.map((engineAndReason) => engineAndReason.join(': ')),
  }));
const braveSchema = z
  .object({ type: z.literal('search'), web: z.object({ results: resultsSchema }).nullish() })
  .transform((reply) => ({ results: reply.web?.results ?? [], failures: [] }));

/** Gives the model `web_search`, through your SearXNG server or Brave's API. */
export function webSearch(options: WebSearchOptions): Plugin {
  const backend = backendOf(options);
  const tool = defineTool({
    name: 'web_search',
    description: 'Search the web. Gives titles, addresses and snippets; read a page with web_fetch.',
    input: z.object({ query: z.string().trim().min(1).max(400), count: z.int().min(1).max(20).optional() }),
    // The query leaves the machine, so a gate may ask first.
    effect: 'external',
    concurrent: true,
    idempotent: true,
    preview: ({ query }) => ({ display: { type: 'text', text: query }, note: `sends this to ${backend.url.host}` }),
    async execute({ query, count = 8 }, { signal }) {
      const results = (await search(backend, query, count, signal)).filter(({ url }) =>
        /^https?:\/\/\S{1,2000}$/.test(url),
      );
      const line = async (value: string): Promise<string> =>
        headOf((backend.html ? await htmlToText(headOf(value, 5000)) : value).replace(/\s+/g, ' '), MAX_TEXT_LENGTH);
      const entries = results
        .slice(0, count)
        .map(async ({ title, url, content, description }, index) =>
          `${index + 1}. ${await line(title)}\n${url}\n${await line(content || description)}`.trim(),
        );
      return (await Promise.all(entries)).join('\n\n') || 'No results. Try other words.';
    },
  });
  return { name: 'web-search', setup: () => ({ tools: [tool] }) };
}

interface Backend {
  url: URL;
  headers: Record<string, string>;
  parameters(count: number): Record<string, string>;
  schema: typeof searxngSchema | typeof braveSchema;
  /** Whether titles and snippets hold markup. */
  html: boolean;
  /** What to do about a refusal or a strange reply. */
  advice: string;
}

function backendOf(options: WebSearchOptions): Backend {
  if (options?.backend === 'searxng') {
    const url = endpoint(options.baseURL?.replace(/\/search\/?$/, ''), 'search');
    const login = `${decodeURIComponent(url.username)}:${decodeURIComponent(url.password)}`;
    url.username = '';
    url.password = '';
    return {
      url,
      headers: login === ':' ? {} : { authorization: `Basic ${Buffer.from(login).toString('base64')}` },
      parameters: () => ({ format: 'json' }),
      schema: searxngSchema,
      html: false,
      advice: 'Check the address, and that `json` is under search.formats in its settings.yml.',
    };
  }
  if (options?.backend !== 'brave' || !/^[!-~]+$/.test(options.apiKey ?? '')) {
    throw new TernoError(
      'configuration',
      "webSearch needs { backend: 'searxng', baseURL } or { backend: 'brave', apiKey }.",
    );
  }
  return {
    url: endpoint(options.baseURL ?? 'https://api.search.brave.com', 'res/v1/web/search'),
    headers: { 'x-subscription-token': options.apiKey },
    parameters: (count) => ({ count: String(count) }),
    schema: braveSchema,
    html: true,
    advice: 'Check the Brave API key and its plan, and that the query has at most 75 words.',
  };
}

function endpoint(base: string, path: string): URL {
  if (!/^https?:\/\//.test(base) || !URL.canParse(base)) {
    throw new TernoError('configuration', "The search server's address must begin with http:// or https://.");
  }
  const url = new URL(base);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/${path}`;
  return url;
}

async function search(
  backend: Backend,
  query: string,
  count: number,
  signal: AbortSignal,
): Promise<z.infer<typeof resultsSchema>> {
  const url = new URL(backend.url);
  for (const [name, value] of Object.entries({ q: query, ...backend.parameters(count) }))
    url.searchParams.set(name, value);
  try {
    const response = await proxiedFetch(url, {
      headers: { accept: 'application/json', ...backend.headers },
      // Following one would hand the key to another host.
      redirect: 'manual',
      signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    const body = await boundedText(response);
    if (response.status === 429)
      throw new TernoError('rate_limited', `${url.host} is limiting searches. Wait, then search less often.`, {
        retryable: true,
      });
    const parsed = response.ok && body.startsWith('{') ? backend.schema.safeParse(JSON.parse(body)) : undefined;
    if (!parsed?.success) {
      throw new TernoError(
        'provider_error',
        `${url.host} gave no search results (HTTP ${response.status}). ${backend.advice}`,
      );
    }
    const { results, failures } = parsed.data;
    if (results.length > 0 || failures.length === 0) return results;
    // SearXNG answers 200 even when every engine behind it has blocked it.
    throw new TernoError(
      'provider_error',
      `${url.host} found nothing, and some of its engines failed (${headOf(failures.join('; '), MAX_TEXT_LENGTH)}). There may be results: try again later.`,
    );
  } catch (cause) {
    throwIfAborted(signal);
    if (cause instanceof TernoError) throw cause;
    throw new TernoError(
      'connection',
      `Can't search with ${url.host}: ${messageOf((cause as Error).cause ?? cause)}. Check that it is up.`,
      { cause },
    );
  }
}

async function boundedText(response: Response): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error('its reply is over 5 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString().trim();
}
