import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Provider as Seller } from '@pydantic/genai-prices';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type LLMClient, type PriceTable, TernoError, type Usage } from '@terno/protocol';
import type { Config } from './config/load-config.js';

const FORMAT_VERSION = 1;
const MAX_BYTES = 20 * 2 ** 20;
const TIMEOUT_MS = 60_000;
/** Servers that nobody sells from. */
const OWN_SERVER = /^https?:\/\/(localhost|\[[^\]]*\]|[\d.]+)([:/]|$)/i;

type Library = typeof import('@pydantic/genai-prices');

const fileOf = ({ home }: Config): string => join(home, 'prices.json');

/** The table of the genai-prices project: the copy that `updatePrices` saved, and then the one that is installed. */
export function priceTable(config: Config, warn: (message: string) => void = () => {}): PriceTable {
  let loading: Promise<[Library, Seller[]]> | undefined;
  return async (llm, usage) => {
    if (llm.provider === 'local' || OWN_SERVER.test(llm.billing?.baseURL ?? '')) return undefined;
    loading ??= Promise.all([
      import('@pydantic/genai-prices'),
      readSaved(fileOf(config)).catch((error: unknown) => {
        warn(`${fileOf(config)} is not used: ${messageOf(error)}. Run: terno prices update`);
        return [];
      }),
    ]);
    const [library, saved] = await loading;
    try {
      const url = llm.billing?.baseURL;
      // The AI SDK's providers are named as in `google.generative-ai`.
      const seller = library.findProvider(url ? { providerApiUrl: url } : { providerId: llm.provider.split('.')[0] });
      const sellers = [saved.find(({ id }) => id === seller?.id), seller].filter((each) => each !== undefined);
      for (const provider of sellers) {
        const price = library.calcPrice(countsOf(llm, usage), llm.model, { provider });
        // The table lists some models with no price.
        if (price && Object.keys(price.model_price).length > 0) return price.total_price;
      }
    } catch (error) {
      warn(`The price table gives no price for ${llm.model}: ${messageOf(error)}`);
    }
    return undefined;
  };
}

function countsOf({ billing }: LLMClient, usage: Usage): Record<string, number> {
  return {
    input_tokens: usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens,
    cache_read_tokens: usage.cacheReadTokens,
    cache_write_tokens: usage.cacheWriteTokens,
    ...(billing?.longCache && { cache_write_1h_tokens: usage.cacheWriteTokens }),
    output_tokens: usage.outputTokens,
  };
}

async function readSaved(path: string): Promise<Seller[]> {
  const text = await readFile(path, 'utf8').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ENOENT') throw error;
  });
  if (text === undefined) return [];
  const { version, providers } = JSON.parse(text);
  if (version !== FORMAT_VERSION) throw new Error(`it has format ${version}, and this release reads ${FORMAT_VERSION}`);
  return checked(providers);
}

function checked(providers: unknown): Seller[] {
  const isSeller = (each: Partial<Seller> | null): boolean =>
    typeof each?.id === 'string' && Array.isArray(each.models);
  if (Array.isArray(providers) && providers.length > 0 && providers.every(isSeller)) return providers;
  throw new Error('it is not a table of genai-prices');
}

export interface UpdatePricesOptions {
  /** Default: the current table of the genai-prices project, on GitHub. */
  url?: string;
  signal?: AbortSignal;
}

/** Fetches current prices, for agents that are created afterwards. A failure leaves the saved ones as they were. */
export async function updatePrices(
  config: Config,
  options: UpdatePricesOptions = {},
): Promise<{ path: string; models: number }> {
  const { url = (await import('@pydantic/genai-prices')).REMOTE_DATA_JSON_URL, signal } = options;
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url))
    throw new TernoError('configuration', 'The address of the prices must start with http:// or https://.');
  let providers: Seller[];
  try {
    providers = checked(JSON.parse(await download(url, signal)));
  } catch (cause) {
    throwIfAborted(signal);
    const reason = cause instanceof SyntaxError ? 'it is not JSON' : messageOf((cause as Error).cause ?? cause);
    throw new TernoError(
      'connection',
      `Can't get prices from ${new URL(url).host}: ${reason}. Try later, or set \`prices\` yourself.`,
      { cause },
    );
  }
  const { writeAtomic } = await import('@terno/internal/files/atomic-write');
  await writeAtomic(fileOf(config), JSON.stringify({ version: FORMAT_VERSION, providers }));
  return { path: fileOf(config), models: providers.reduce((sum, { models }) => sum + models.length, 0) };
}

async function download(url: string, given: AbortSignal | undefined): Promise<string> {
  const { proxiedFetch } = await import('@terno/internal/network/proxy');
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(given ? [given] : [])]);
  const response = await proxiedFetch(url, { signal });
  if (!response.ok) throw new Error(`it answered HTTP ${response.status}`);
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new Error('it is larger than 20 MB');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks).toString();
}
