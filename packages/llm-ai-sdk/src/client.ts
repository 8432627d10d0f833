import { abortable, onAbort, throwIfAborted } from '@terno/internal/abort';
import {
  ContextWindow,
  checkProviderOptions,
  type Endpoint,
  finishReply,
  Negotiation,
  secretsAmong,
  wireJson,
} from '@terno/llm-kit';
import { type LLMClient, type LLMEvent, type LLMRequest, type ModelLimits, TernoError } from '@terno/protocol';
import { callError, streamError } from './errors.js';
import type { AiSdkModel, AiSdkOptions } from './options.js';
import { ReplyBuilder, type StreamPart } from './reply.js';
import { callOptions, features } from './request.js';

/** A language model of the AI SDK as a Terno model. The `ai` package is not needed. */
export function fromAiSdk(model: AiSdkModel, options: AiSdkOptions = {}): LLMClient {
  checkModel(model);
  checkProviderOptions(options);
  const { provider, modelId, specificationVersion } = model;
  const identity = { provider, model: modelId };
  const endpoint: Endpoint = {
    label: `The provider ${provider}`,
    model: modelId,
    keyVariable: "the provider's own variable",
    modelSetting: 'the name given to the provider',
    secrets: secretsAmong(undefined, options.headers),
  };
  const post = async (body: string, abortSignal: AbortSignal): Promise<ReadableStream<unknown>> => {
    try {
      return (await model.doStream({ ...JSON.parse(body), abortSignal } as never)).stream;
    } catch (error) {
      throw callError(error, endpoint);
    }
  };
  const negotiation = new Negotiation({ endpoint, post }, features);
  const window = new ContextWindow({ endpoint, stated: options.contextWindow });
  const warned = new Set<string>();

  async function* stream(request: LLMRequest, { signal }: { signal?: AbortSignal } = {}): AsyncGenerator<LLMEvent> {
    throwIfAborted(signal);
    const controller = new AbortController();
    const release = onAbort(signal, () => controller.abort());
    const watcher = window.watch(request);
    const send = negotiation.sender((refused) =>
      wireJson(callOptions({ ...identity, specificationVersion }, options, request, refused)),
    );
    let reader: ReadableStreamDefaultReader<unknown> | undefined;
    try {
      const notices: string[] = [];
      reader = (
        await abortable(
          send(controller.signal, (message) => notices.push(message)),
          signal,
        )
      ).getReader();
      const reply = new ReplyBuilder(endpoint);
      for (;;) {
        const { done, value } = await abortable(reader.read(), signal);
        if (done) break;
        const part = value as StreamPart;
        for (const message of [...notices.splice(0), ...warningsIn(part)]) {
          if (!warned.has(message)) yield { type: 'notice', message };
          warned.add(message);
        }
        yield reply.read(part);
      }
      yield* finishReply({ request, watcher }, reply.response(), controller.signal);
    } catch (error) {
      throwIfAborted(signal);
      const failure = streamError(error, endpoint);
      watcher.noteFailure(failure);
      throw failure;
    } finally {
      release();
      reader?.cancel().catch(() => {});
      controller.abort();
    }
  }

  return {
    ...identity,
    get limits(): ModelLimits {
      return { ...window.limits(128_000), maxOutputTokens: options.maxOutputTokens };
    },
    billing: { reportsCost: /^(gateway|openrouter)/.test(provider), longCache: options.promptCache === '1h' },
    stream,
  };
}

function warningsIn({ warnings = [] }: StreamPart): string[] {
  return warnings.map(
    ({ feature, setting, details, message }) =>
      `The model's provider warns: ${[feature ?? setting, details ?? message].filter(Boolean).join(': ') || 'a setting was left out'}`,
  );
}

function checkModel(model: AiSdkModel): void {
  if (typeof model?.doStream !== 'function')
    throw new TernoError(
      'configuration',
      "fromAiSdk needs a language model, such as google('gemini-2.5-pro'), and not a provider or a model's name.",
    );
  if (!['v2', 'v3', 'v4'].includes(model.specificationVersion))
    throw new TernoError(
      'unsupported_version',
      `This model follows version ${model.specificationVersion} of the AI SDK's specification; v2 to v4 are supported. Use a provider for AI SDK 5, 6 or 7.`,
    );
}
