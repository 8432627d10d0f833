import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { headOf, messageOf } from '@terno/internal/text';
import { type Embedder, TernoError } from '@terno/protocol';
import { download, isHubName } from './hub/download.js';
import { checkCount, type SharedOptions } from './options.js';
import { loadEmbedderRuntime } from './runtime.js';
import { WorkQueue } from './work-queue.js';

const DEFAULT_MODEL = 'Xenova/all-MiniLM-L6-v2';
const WEIGHTS = 'onnx/model_quantized.onnx';
/** The length that the default model was tuned for. A longer text is embedded in windows, which are averaged. */
const WINDOW_TOKENS = 256;
const MAX_TOKENS = 8 * (WINDOW_TOKENS - 2);
const MAX_CHARACTERS = 8 * MAX_TOKENS;

export interface LocalEmbedderOptions extends SharedOptions {
  /** A hub repository, or a folder, with a mean-pooled ONNX model. Default: `Xenova/all-MiniLM-L6-v2`. */
  model?: string;
}

export interface LocalEmbedder extends Embedder, AsyncDisposable {
  close(): Promise<void>;
}

interface Encoder {
  embed(text: string): Promise<Float32Array>;
  release(): Promise<void>;
}

/** An embedder that runs in this process and gives unit vectors. Its model is downloaded and loaded on first use. */
export function localEmbedder(options: LocalEmbedderOptions = {}): LocalEmbedder {
  checkCount('threads', options.threads, 1);
  const model = options.model ?? DEFAULT_MODEL;
  const queue = new WorkQueue('embedder');
  let encoder: Encoder | undefined;
  const close = (): Promise<void> => queue.close(async () => encoder?.release());
  return {
    id: `local:${model}:q8`,
    async embed(texts, { signal } = {}) {
      const vectors: Float32Array[] = [];
      // One text a run: quantised models scale a batch as a whole, so its texts would change each other's vectors.
      for (const text of texts) {
        const vector = await queue.run(async (stop) => {
          encoder ??= await openEncoder(model, options, stop);
          return encoder.embed(text);
        }, signal);
        vectors.push(vector);
      }
      return vectors;
    },
    close,
    [Symbol.asyncDispose]: close,
  };
}

async function openEncoder(model: string, options: SharedOptions, signal: AbortSignal): Promise<Encoder> {
  const { InferenceSession, Tensor } = await loadEmbedderRuntime(options);
  const { Tokenizer } = await import('@huggingface/tokenizers');
  const inFolder = existsSync(model);
  if (!inFolder && !isHubName(model)) {
    throw new TernoError('model_not_found', `${model} is neither a folder nor a hub name such as ${DEFAULT_MODEL}.`);
  }
  const locate = async (file: string): Promise<string> =>
    inFolder ? join(model, file) : download(model, file, { options, signal });
  const readJson = async (file: string): Promise<object> => JSON.parse(await readFile(await locate(file), 'utf8'));
  try {
    const tokenizer = new Tokenizer(await readJson('tokenizer.json'), await readJson('tokenizer_config.json'));
    const session = await InferenceSession.create(await locate(WEIGHTS), {
      intraOpNumThreads: options.threads ?? 0,
      logSeverityLevel: 4,
      // Idle threads would otherwise spin, which is ruinous on a busy machine.
      extra: { session: { intra_op: { allow_spinning: '0' } } },
    });
    const statesOf = async (ids: number[]): Promise<Float32Array> => {
      const row = (values: number[]): InstanceType<typeof Tensor> =>
        new Tensor('int64', BigInt64Array.from(values, BigInt), [1, ids.length]);
      const inputs = {
        input_ids: row(ids),
        attention_mask: row(ids.map(() => 1)),
        token_type_ids: row(ids.map(() => 0)),
      };
      const { last_hidden_state: states } = await session.run(inputs);
      if (states?.data instanceof Float32Array) return states.data;
      throw new TernoError('configuration', `${model} is not a sentence encoder. Use one such as ${DEFAULT_MODEL}.`);
    };
    return {
      embed: (text) => meanDirection(windowsOf(tokenizer.encode(headOf(text, MAX_CHARACTERS)).ids), statesOf),
      release: () => session.release(),
    };
  } catch (cause) {
    throwIfAborted(signal);
    if (cause instanceof TernoError) throw cause;
    throw new TernoError(
      'configuration',
      `Can't load the embedding model ${model}: ${messageOf(cause)}. It needs tokenizer.json, tokenizer_config.json and ${WEIGHTS}.`,
      { cause },
    );
  }
}

/** Each window keeps the opening and closing marker tokens. */
function windowsOf(ids: number[]): number[][] {
  const words = ids.slice(1, -1).slice(0, MAX_TOKENS);
  const size = WINDOW_TOKENS - 2;
  return Array.from({ length: Math.ceil(words.length / size) || 1 }, (_, index) => [
    ...ids.slice(0, 1),
    ...words.slice(index * size, (index + 1) * size),
    ...ids.slice(-1),
  ]);
}

async function meanDirection(
  windows: number[][],
  statesOf: (ids: number[]) => Promise<Float32Array>,
): Promise<Float32Array> {
  let sum = new Float32Array(0);
  for (const ids of windows) {
    const states = await statesOf(ids);
    const width = states.length / ids.length;
    if (sum.length === 0) sum = new Float32Array(width);
    for (let at = 0; at < states.length; at++) sum[at % width] = (sum[at % width] ?? 0) + (states[at] ?? 0);
  }
  const length = Math.hypot(...sum) || 1;
  return sum.map((value) => value / length);
}
