import { onAbort, sleep, throwIfAborted } from '@terno/internal/abort';
import { headOf } from '@terno/internal/text';
import {
  BLANK_CONTENT,
  checkProviderOptions,
  isBlank,
  providerError,
  requestError,
  wireJson,
  wrongServerError,
} from '@terno/llm-kit';
import { type Embedder, TernoError } from '@terno/protocol';
import { Connection } from './connection.js';
import type { OpenAIEmbedderOptions } from './options.js';

// A token is at least one byte, so limits counted in bytes hold for every script without a tokenizer.
const limits = { inputBytes: 8191, requestBytes: 300_000, requestInputs: 2048 };
const minInputLength = 128;
const maxRetries = 3;
const maxWaitMs = 60_000;
const requestTimeoutMs = 120_000;

/**
 * Embeddings from OpenAI or, with `baseURL`, from a compatible server. A text counts up to its first 8,191 bytes,
 * or fewer where the model's window is smaller. No agent loop stands above an embedder, so it retries by itself.
 */
export function openaiEmbedder(options: OpenAIEmbedderOptions = {}): Embedder {
  checkProviderOptions(options);
  const { model = 'text-embedding-3-small', dimensions, baseURL } = options;
  const isVendor = baseURL === undefined || /(^|\.)api\.openai\.com$/.test(new URL(baseURL).hostname);
  const connection = new Connection(options, model, isVendor ? 'vendor' : 'compatible');
  const endpoint = { ...connection.endpoint, modelSetting: "the embedder's model option" };

  async function request(input: string[], signal: AbortSignal | undefined): Promise<Float32Array[]> {
    const controller = new AbortController();
    const release = onAbort(signal, () => controller.abort());
    const timer = setTimeout(() => controller.abort(), requestTimeoutMs);
    try {
      const body = wireJson({ model, input, dimensions, encoding_format: isVendor ? 'base64' : 'float' });
      const text = await (await connection.post('/embeddings', body, controller.signal)).text();
      const reply = parseReply(text);
      if (reply?.error) throw providerError({ body: reply }, endpoint);
      const vectors = vectorsOf(reply, input.length);
      if (!vectors) throw wrongServerError(endpoint, text);
      return vectors;
    } catch (error) {
      throwIfAborted(signal);
      if (!controller.signal.aborted) throw requestError(error, endpoint);
      throw new TernoError('timeout', `${endpoint.label} sent no embeddings in two minutes. Try again.`, {
        retryable: true,
      });
    } finally {
      release();
      clearTimeout(timer);
    }
  }

  async function embedBatch(batch: string[], signal: AbortSignal | undefined): Promise<Float32Array[]> {
    for (let retries = 0; ; retries++) {
      try {
        return await request(batch, signal);
      } catch (error) {
        if (!(error instanceof TernoError)) throw error;
        if (error.code === 'context_overflow' || /batch size/i.test(error.message))
          return embedInSmaller(batch, error, signal);
        const waitMs = error.retryAfterMs ?? 500 * 2 ** retries;
        if (!error.retryable || retries === maxRetries || waitMs > maxWaitMs) throw error;
        await sleep(waitMs, signal);
      }
    }
  }

  /** Halves the batch, and at last the text, so that a text's vector doesn't depend on its neighbours. */
  async function embedInSmaller(
    batch: string[],
    error: TernoError,
    signal: AbortSignal | undefined,
  ): Promise<Float32Array[]> {
    if (batch.length > 1) {
      const middle = batch.length >> 1;
      return [
        ...(await embedBatch(batch.slice(0, middle), signal)),
        ...(await embedBatch(batch.slice(middle), signal)),
      ];
    }
    const [text = ''] = batch;
    if (text.length <= minInputLength) throw error;
    return embedBatch([headOf(text, text.length >> 1)], signal);
  }

  return {
    id: ['openai', model, dimensions].filter(Boolean).join(':'),
    async embed(texts, { signal } = {}) {
      throwIfAborted(signal);
      const vectors: Float32Array[] = [];
      for (const batch of batchesOf(texts)) vectors.push(...(await embedBatch(batch, signal)));
      return vectors;
    },
  };
}

function* batchesOf(texts: readonly string[]): Generator<string[]> {
  const encoder = new TextEncoder();
  const room = new Uint8Array(limits.inputBytes);
  let batch: string[] = [];
  let bytes = 0;
  for (const given of texts) {
    const text = isBlank(given) ? BLANK_CONTENT : given;
    const { read, written } = encoder.encodeInto(text, room);
    if (batch.length === limits.requestInputs || bytes + written > limits.requestBytes) {
      yield batch;
      batch = [];
      bytes = 0;
    }
    batch.push(text.slice(0, read));
    bytes += written;
  }
  if (batch.length > 0) yield batch;
}

interface Reply {
  error?: unknown;
  data?: { index?: number; embedding?: string | number[] }[];
}

function parseReply(text: string): Reply | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Undefined unless there is one vector for each input, and all are equally wide. */
function vectorsOf(reply: Reply | undefined, count: number): Float32Array[] | undefined {
  if (!Array.isArray(reply?.data) || reply.data.length !== count) return undefined;
  const vectors = reply.data
    .toSorted((a, b) => (a.index ?? 0) - (b.index ?? 0))
    .map(({ embedding = [] }) =>
      typeof embedding === 'string' ? decodeVector(embedding) : Float32Array.from(embedding),
    );
  const width = vectors[0]?.length;
  return vectors.every((vector) => width && vector.length === width && vector.every(Number.isFinite))
    ? vectors
    : undefined;
}

function decodeVector(base64: string): Float32Array {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Float32Array(bytes.buffer, 0, bytes.length >> 2);
}
