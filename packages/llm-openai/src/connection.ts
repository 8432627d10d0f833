import {
  cleanKey,
  type Endpoint,
  environmentVariable,
  type HttpReply,
  headersWithKey,
  missingKeyError,
  providerError,
  type Server,
  secretsAmong,
  Transport,
  transportOptions,
} from '@terno/llm-kit';
import type OpenAI from 'openai';
import type { ConnectionOptions } from './options.js';
import { createClient } from './sdk-client.js';

/** Sends OpenAI's requests through its SDK, which it loads on the first one. A compatible server needs none of that. */
export class Connection {
  readonly endpoint: Endpoint;
  /** Set for a server that is not OpenAI's own. */
  readonly server: Server | undefined;
  readonly #options: ConnectionOptions;
  readonly #isVendor: boolean;
  readonly #apiKey: string | undefined;
  readonly #transport = new Transport();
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

  async post(path: string, body: string, signal: AbortSignal): Promise<HttpReply> {
    const { client, headers } = this.#options;
    // Azure's client routes by the model in the body, so it needs an object.
    if (client) return client.post(path, { body: JSON.parse(body), signal, headers, maxRetries: 0 }).asResponse();
    if (!this.#isVendor) return this.#postPlainly(path, body, signal);
    this.#ownClient ??= this.#createClient();
    const own = await this.#ownClient;
    return own.post(path, { body, signal, headers: { 'content-type': 'application/json' } }).asResponse();
  }

  async #postPlainly(path: string, body: string, signal: AbortSignal): Promise<HttpReply> {
    const { baseURL = '', headers: given } = this.#options;
    const usual = { accept: 'application/json', 'content-type': 'application/json', 'user-agent': 'terno' };
    const headers = { ...usual, ...headersWithKey(this.#apiKey, given) };
    const reply = await this.#transport.send(baseURL.replace(/\/$/, '') + path, {
      method: 'POST',
      headers,
      body,
      signal,
    });
    if (reply.status >= 200 && reply.status < 300) return reply;
    const text = await reply.text().catch(() => '');
    throw providerError({ status: reply.status, headers: reply.headers, body: jsonOrText(text) }, this.endpoint);
  }

  async #createClient(): Promise<OpenAI> {
    const { baseURL, headers: defaultHeaders } = this.#options;
    const apiKey = this.#apiKey;
    if (!apiKey) throw missingKeyError('OpenAI', this.endpoint.keyVariable);
    return createClient({ baseURL, apiKey, adminAPIKey: null, defaultHeaders, maxRetries: 0, ...transportOptions() });
  }
}

function jsonOrText(text: string): unknown {
  try {
    const value: unknown = JSON.parse(text);
    return typeof value === 'object' && value !== null ? value : text;
  } catch {
    return text;
  }
}
