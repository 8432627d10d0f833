import { throwIfAborted } from '@terno/internal/abort';
import { isObject } from '@terno/internal/is-object';
import { nearestName } from '@terno/internal/messages/nearest-name';
import { proxiedFetch } from '@terno/internal/network/proxy';
import { messageOf } from '@terno/internal/text';
import { type LLMClient, TernoError } from '@terno/protocol';
import type { Settings } from './config/settings.js';
import { VENDOR_URLS } from './model.js';

const TIMEOUT_MS = 10_000;

export type ModelServer = Pick<Settings, 'provider' | 'baseURL' | 'apiKey' | 'headers'>;

/** The names that the server lists. None if it has no such list. Throws `authentication` or `connection`. */
export async function listModels(server: ModelServer, signal?: AbortSignal): Promise<string[]> {
  // Anthropic's list comes in pages of 20 otherwise.
  const body = await lookUp(server, server.provider === 'anthropic' ? '?limit=1000' : '', signal);
  const entries = isObject(body) ? body.data : body;
  if (!Array.isArray(entries)) return [];
  return entries.flatMap((entry) => (isObject(entry) && typeof entry.id === 'string' ? [entry.id] : []));
}

/** Throws `model_not_found` unless the server has this client's model. */
export async function checkModelExists(server: ModelServer, llm: LLMClient, signal?: AbortSignal): Promise<void> {
  const { model } = llm;
  // A key may be allowed to use models and not to list them.
  const names = await listModels(server, signal).catch((error: TernoError) => {
    if (error.code !== 'authentication') throw error;
    return [] as string[];
  });
  if (names.includes(model) || names.includes(`${model}:latest`)) return;
  // An alias is not listed, but is described.
  const described = await lookUp(server, `/${encodeURIComponent(model)}`, signal).catch(() => throwIfAborted(signal));
  if (isObject(described) && typeof described.id === 'string') return;
  // With no list to go by, or for a variant such as `name:fast`, only a request can tell.
  if (names.length === 0 || names.includes(model.replace(/:[^:]*$/, ''))) return tryModel(llm, signal);
  const near = nearestName(model, names) ?? names.find((name) => name.includes(model));
  throw new TernoError(
    'model_not_found',
    `The server has no model ${model}. ${near ? `Did you mean ${near}?` : 'See their names with /model.'}`,
  );
}

async function tryModel(llm: LLMClient, signal: AbortSignal | undefined): Promise<void> {
  const messages = [{ role: 'user' as const, content: [{ type: 'text' as const, text: 'Say OK.' }] }];
  const request = { system: '', messages, tools: [], maxOutputTokens: 16, cache: false as const };
  for await (const event of llm.stream(request, { signal })) if (event.type === 'finish') return;
}

/** Undefined for what the server doesn't have. */
async function lookUp(server: ModelServer, suffix: string, signal: AbortSignal | undefined): Promise<unknown> {
  const { provider, apiKey } = server;
  if (provider === 'local') return undefined;
  const given = server.baseURL ?? (provider === 'openai-compatible' ? '' : VENDOR_URLS[provider]);
  const base = given.replace(/\/+$/, '');
  const url = new URL(`${provider === 'anthropic' ? `${base.replace(/\/v1$/, '')}/v1` : base}/models${suffix}`);
  const limit = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]);
  let response: Response;
  try {
    const headers = new Headers(server.headers);
    if (apiKey && !headers.has('authorization')) headers.set('authorization', `Bearer ${apiKey}`);
    if (provider === 'anthropic') headers.set('anthropic-version', '2026-10-21');
    if (provider === 'anthropic' && apiKey && !headers.has('x-api-key')) headers.set('x-api-key', apiKey);
    // A redirect could take the key to another server.
    response = await proxiedFetch(url.href, {
      headers: Object.fromEntries(headers),
      signal: limit,
      redirect: 'manual',
    });
  } catch (error) {
    throwIfAborted(signal);
    const { cause } = error as Error;
    // With no cause it is a header that can't be sent, and the message would quote it.
    const reason = limit.aborted
      ? 'it did not answer'
      : cause
        ? messageOf(cause) || 'no connection'
        : 'a header is not valid';
    throw new TernoError('connection', `Can't get the list of models from ${url.host}: ${reason}.`);
  }
  const body: unknown = await response.json().catch(() => throwIfAborted(signal));
  if (response.status === 401 || response.status === 403)
    throw new TernoError('authentication', `${url.host} refused ${apiKey ? 'the key' : 'a request with no key'}.`);
  return response.ok ? body : undefined;
}
