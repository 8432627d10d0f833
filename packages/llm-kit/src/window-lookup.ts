import { isObject } from '@terno/internal/is-object';
import { Transport } from './transport.js';

const LOOKUP_TIMEOUT_MS = 5000;

export interface Server {
  /** With or without its `/v1`. */
  baseURL: string;
  headers: Record<string, string>;
}

export interface ServedWindow {
  tokens: number;
  /** How to get a larger one. */
  advice?: string;
  /** Whether the server drops what doesn't fit, where others refuse it. */
  truncates?: boolean;
}

type Entry = Record<string, unknown>;

/** The window that a server has given the model. Local servers know it only while the model is loaded. */
export async function lookUpWindow(
  server: Server,
  model: string,
  signal: AbortSignal,
): Promise<ServedWindow | undefined> {
  const base = server.baseURL.replace(/\/+$/, '');
  const root = base.replace(/\/v1$/, '');
  const transport = new Transport();
  const list = async (url: string): Promise<Entry[]> => {
    const limit = AbortSignal.any([signal, AbortSignal.timeout(LOOKUP_TIMEOUT_MS)]);
    // A redirect could take the headers to another server.
    const response = await transport.send(url, { headers: server.headers, signal: limit, redirect: 'manual' });
    const body = await response
      .text()
      .then(JSON.parse)
      .catch(() => limit.throwIfAborted());
    const entries = Array.isArray(body) ? body : (body?.data ?? body?.models);
    return Array.isArray(entries) ? entries.filter(isObject) : [];
  };
  const names = [model, `${model}:latest`].map((name) => name.toLowerCase());
  const isModel = (entry: Entry): boolean => names.includes(String(entry.id ?? entry.name).toLowerCase());

  const listed = await list(`${base}/models`);
  // llama.cpp answers to any name.
  const entry = listed.find(isModel) ?? (listed.length === 1 && listed[0]?.meta ? listed[0] : {});
  const stated =
    windowOf(isObject(entry.meta) && entry.meta.n_ctx, { advice: 'Start llama-server with a larger --ctx-size.' }) ??
    windowOf(entry.max_model_len, { advice: 'Start the server with a larger --max-model-len.' }) ??
    windowOf(entry.context_length ?? entry.context_window ?? entry.max_context_length);
  if (stated) return stated;

  const [running, loaded] = await Promise.all([list(`${root}/api/ps`), list(`${root}/api/v0/models`)]);
  return (
    windowOf(running.find(isModel)?.context_length, {
      truncates: true,
      advice:
        "Start Ollama with OLLAMA_CONTEXT_LENGTH=32768 or more, or raise the context length in its app's settings.",
    }) ??
    windowOf(loaded.find(isModel)?.loaded_context_length, {
      truncates: true,
      advice: 'Load the model in LM Studio with a larger context length.',
    })
  );
}

function windowOf(tokens: unknown, rest: Omit<ServedWindow, 'tokens'> = {}): ServedWindow | undefined {
  return typeof tokens === 'number' && tokens >= 1 ? { tokens: Math.floor(tokens), ...rest } : undefined;
}
