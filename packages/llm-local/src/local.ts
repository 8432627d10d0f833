import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type LLMClient, type LLMEvent, type LLMRequest, type ModelLimits, TernoError } from '@terno/protocol';
import { Engine } from './chat/engine.js';
import { MAX_OUTPUT_TOKENS, reply } from './chat/reply.js';
import { liveEvents } from './live-events.js';
import { isOnDisk, modelFile } from './model-file.js';
import { cacheDirOf, checkCount, type SharedOptions } from './options.js';
import { loadModelRuntime } from './runtime.js';
import { WorkQueue } from './work-queue.js';

/** Trained on tools, Apache-licensed, answers without a long reasoning phase, and fits a laptop with 8 GB. */
const DEFAULT_MODEL = 'unsloth/Qwen3-4B-Instruct-2507-GGUF/Qwen3-4B-Instruct-2507-Q4_K_M.gguf';
const FALLBACK_MODEL = 'HuggingFaceTB/SmolLM2-360M-Instruct';
const DEFAULT_CONTEXT_WINDOW = 16_384;
/** Smaller files arrive too quickly to be worth a notice. */
const NOTABLE_BYTES = 10_000_000;

export interface LocalOptions extends SharedOptions {
  /**
   * The path of a GGUF file, one on the hub (`owner/repository/file.gguf`), or a SmolLM2 repository.
   * Default: Qwen3 4B Instruct or, if that can't be downloaded, SmolLM2 360M. A model that you name is never replaced.
   */
  model?: string;
  /** In tokens, and at most what the model was trained for. Default: 16,384. */
  contextWindow?: number;
  /** For one reply. */
  maxOutputTokens?: number;
}

export interface LocalModel extends LLMClient, AsyncDisposable {
  /** Stops any request and frees the model's memory. */
  close(): Promise<void>;
}

/** Whether this model is on disk or, with none named, whether one of the two defaults is. */
export function hasModel(options: LocalOptions = {}): boolean {
  return (options.model ? [options.model] : [DEFAULT_MODEL, FALLBACK_MODEL]).some((name) => isOnDisk(name, options));
}

/** A model that runs in this process. It is downloaded and loaded on first use, and answers one request at a time. */
export function local(options: LocalOptions = {}): LocalModel {
  checkCount('contextWindow', options.contextWindow, 256);
  checkCount('maxOutputTokens', options.maxOutputTokens, 1);
  checkCount('threads', options.threads, 1);
  const { contextWindow = DEFAULT_CONTEXT_WINDOW, maxOutputTokens, threads } = options;
  const queue = new WorkQueue('local model');
  let model = options.model ?? DEFAULT_MODEL;
  let engine: Engine | undefined;

  const open = async (notice: (message: string) => void, signal: AbortSignal): Promise<Engine> => {
    // The runtime comes first, so that nothing is downloaded that couldn't be run.
    const runtime = await loadModelRuntime(options);
    const fetchModel = (name: string): Promise<string> =>
      modelFile(name, {
        options,
        signal,
        onStart(_file, size = 0) {
          if (size >= NOTABLE_BYTES)
            notice(`Downloading ${name} (${Math.round(size / 1e6)} MB) to ${cacheDirOf(options)}. This happens once.`);
        },
      });
    const path = await fetchModel(model).catch(async (error: unknown) => {
      throwIfAborted(signal);
      if (options.model !== undefined || model === FALLBACK_MODEL) throw error;
      notice(
        `${messageOf(error)} Falling back to ${FALLBACK_MODEL}, which is much weaker: it manages short questions and single tool calls.`,
      );
      const fallback = await fetchModel(FALLBACK_MODEL).catch(explainNoModel);
      model = FALLBACK_MODEL;
      return fallback;
    });
    return Engine.open(runtime, path, { contextWindow, threads, signal });
  };

  const answer = async (request: LLMRequest, emit: (event: LLMEvent) => void, signal: AbortSignal): Promise<void> => {
    try {
      engine ??= await open((message) => emit({ type: 'notice', message }), signal);
      emit({
        type: 'finish',
        response: await reply(
          engine,
          { maxOutputTokens, ...request },
          (text) => emit({ type: 'text_delta', text }),
          signal,
        ),
      });
    } catch (cause) {
      if (cause instanceof TernoError) throw cause;
      throw new TernoError('provider_error', `The local model ${model} failed: ${messageOf(cause)}`, { cause });
    }
  };

  const close = (): Promise<void> => queue.close(async () => engine?.close());
  return {
    provider: 'local',
    get model(): string {
      return model;
    },
    get limits(): ModelLimits {
      const window = engine?.contextWindow ?? contextWindow;
      return {
        contextWindow: window,
        maxOutputTokens: maxOutputTokens ?? Math.min(MAX_OUTPUT_TOKENS, Math.floor(window / 4)),
      };
    },
    stream: (request, { signal } = {}) =>
      liveEvents((emit, reader) => queue.run((stop) => answer(request, emit, stop), reader), signal),
    close,
    [Symbol.asyncDispose]: close,
  };
}

function explainNoModel(cause: unknown): never {
  if (!(cause instanceof TernoError) || cause.code === 'aborted') throw cause;
  throw new TernoError(
    cause.code,
    `No local model could be downloaded. ${cause.message} Or set the model to the path of a GGUF file, or set ANTHROPIC_API_KEY or OPENAI_API_KEY.`,
    { cause },
  );
}
