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
import type OpenAI from 'openai';
import type { ClientOptions } from 'openai';
import type { ConnectionOptions } from './options.js';
import { createClient } from './sdk-client.js';

/** Sends requests through the SDK, which it loads on the first one. */
export class Connection {
  readonly endpoint: Endpoint;
  /** Set for a server that is not OpenAI's own. */
  readonly server: Server | undefined;
  readonly #options: ConnectionOptions;
  readonly #isVendor: boolean;
  readonly #apiKey: string | undefined;
  #ownClient: Promise<OpenAI> | undefined;

  /** OpenAI's credentials in the environment are used only for the `vendor`. */
  constructor(options: ConnectionOptions & Endpoint['options'], model: string, audience: 'vendor' | 'compatible') {
    this.#options = options;
    this.#isVendor = audience === 'vendor';
    const { client, headers } = options;
    const keyVariable = this.#isVendor ? 'OPENAI_API_KEY' : 'TERNO_LLM_API_KEY';
    const ambientKey = this.#isVendor ? environmentVariable(keyVariable) : undefined;
    this.#apiKey = client ? undefined : cleanKey(options.apiKey ?? ambientKey, keyVariable);
    const baseURL = client?.baseURL ?? options.baseURL;
    const label = baseURL ? `The server at ${new URL(baseURL).host}` : 'OpenAI';
    const key = client && 'apiKey' in client ? client.apiKey : this.#apiKey;
    const { effort, extraBody } = options;
    this.endpoint = { label, model, keyVariable, secrets: secretsAmong(key, headers), options: { effort, extraBody } };
    const address = client ? undefined : (baseURL ?? environmentVariable('OPENAI_BASE_URL'));
    if (address && !address.startsWith('https://api.openai.com'))
      this.server = { baseURL: address, headers: headersWithKey(this.#apiKey, headers) };
  }

  async post(path: string, body: string, signal: AbortSignal): Promise<Response> {
    const { client, headers } = this.#options;
    // Azure's client routes by the model in the body, so it needs an object.
    if (client) return client.post(path, { body: JSON.parse(body), signal, headers, maxRetries: 0 }).asResponse();
    this.#ownClient ??= createClient(this.#clientOptions());
    const own = await this.#ownClient;
    return own.post(path, { body, signal, headers: { 'content-type': 'application/json' } }).asResponse();
  }

  #clientOptions(): ClientOptions {
    const { baseURL, headers } = this.#options;
    const apiKey = this.#apiKey;
    const common = { baseURL, adminAPIKey: null, maxRetries: 0, ...transportOptions() };
    if (this.#isVendor) {
      if (!apiKey) throw missingKeyError('OpenAI', this.endpoint.keyVariable);
      return { ...common, apiKey, defaultHeaders: headers };
    }
    // The SDK insists on a key, and adds headers from the environment that are meant for OpenAI. Null removes one.
    const ambient = environmentVariable('OPENAI_CUSTOM_HEADERS')?.match(/^[^:\n]+(?=:)/gm) ?? [];
    const defaultHeaders = {
      ...Object.fromEntries(ambient.map((name) => [name.trim().toLowerCase(), null])),
      authorization: apiKey ? `Bearer ${apiKey}` : null,
      ...Object.fromEntries(new Headers(headers)),
    };
    return { ...common, apiKey: 'unused', organization: null, project: null, defaultHeaders };
  }
}
