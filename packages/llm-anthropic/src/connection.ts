import type Anthropic from '@anthropic-ai/sdk';
import type { ClientOptions } from '@anthropic-ai/sdk';
import { quickRequire } from '@terno/internal/modules/quick-require';
import {
  cleanKey,
  type Endpoint,
  environmentVariable,
  headersWithKey,
  missingKeyError,
  type Server,
  secretsAmong,
  transportOptions,
} from '@terno/llm-kit';
import type { AnthropicOptions } from './options.js';

const keyVariable = 'ANTHROPIC_API_KEY';
const lookupTimeoutMs = 5000;

/** The only file that touches the SDK, which it loads on the first request. */
export class Connection {
  readonly endpoint: Endpoint;
  /** Set for a server that is not Anthropic's own. */
  readonly server: Server | undefined;
  readonly #options: AnthropicOptions;
  readonly #apiKey: string | undefined;
  readonly #baseURL: string | undefined;
  #ownClient: Promise<Anthropic> | undefined;

  constructor(options: AnthropicOptions, model: string) {
    this.#options = options;
    const ambientKey = environmentVariable(keyVariable) ?? environmentVariable('ANTHROPIC_AUTH_TOKEN');
    this.#apiKey = options.client ? undefined : cleanKey(options.apiKey ?? ambientKey, keyVariable);
    // The SDK adds the version itself.
    this.#baseURL = options.baseURL?.replace(/\/v1\/?$/, '');
    const key = options.client && 'apiKey' in options.client ? options.client.apiKey : this.#apiKey;
    const label = this.#baseURL ? `Anthropic's API at ${new URL(this.#baseURL).host}` : 'Anthropic';
    const { effort, extraBody, headers } = options;
    this.endpoint = { label, model, keyVariable, secrets: secretsAmong(key, headers), options: { effort, extraBody } };
    const address = options.client ? undefined : (this.#baseURL ?? environmentVariable('ANTHROPIC_BASE_URL'));
    if (address && !address.startsWith('https://api.anthropic.com'))
      this.server = {
        baseURL: `${address.replace(/\/+$/, '')}/v1`,
        headers: headersWithKey(this.#apiKey, options.headers),
      };
  }

  async post(body: string, signal: AbortSignal): Promise<Response> {
    const { client, headers } = this.#options;
    // A client for a cloud platform rewrites the body, so it needs an object.
    if (client) return client.messages.create(JSON.parse(body), { signal, headers, maxRetries: 0 }).asResponse();
    const own = await this.#load();
    return own.post('/v1/messages', { body, signal, headers: { 'content-type': 'application/json' } }).asResponse();
  }

  async describeModel(signal: AbortSignal): Promise<Partial<Anthropic.ModelInfo> | undefined> {
    const { client, headers } = this.#options;
    const { models } = client ?? (await this.#load());
    return models?.retrieve(this.endpoint.model, null, { signal, headers, maxRetries: 0, timeout: lookupTimeoutMs });
  }

  #load(): Promise<Anthropic> {
    const apiKey = this.#apiKey;
    if (!apiKey) throw missingKeyError('Anthropic', keyVariable);
    this.#ownClient ??= createClient({
      apiKey,
      baseURL: this.#baseURL,
      defaultHeaders: this.#options.headers,
      maxRetries: 0,
      ...transportOptions(),
    });
    return this.#ownClient;
  }
}

async function createClient(options: ClientOptions): Promise<Anthropic> {
  type Sdk = typeof import('@anthropic-ai/sdk/client');
  const sdk =
    quickRequire<Sdk>('@anthropic-ai/sdk/client', import.meta.url) ?? (await import('@anthropic-ai/sdk/client'));
  return new sdk.Anthropic(options);
}
