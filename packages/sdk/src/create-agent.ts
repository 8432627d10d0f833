import { messageOf } from '@terno/internal/text';
import type { LLMClient, NoticeLevel, Plugin } from '@terno/protocol';
import { loadConfig } from './config/load-config.js';
import { type FallbackModel, fallbackModels } from './config/model-values.js';
import type { Assembly } from './features/feature.js';
import { detectorFor } from './masking.js';
import { createFallback, createModel, type Model } from './model.js';
import { checkOptionNames } from './option-names.js';
import type { CreateAgentOptions } from './options.js';
import { priceTable } from './prices.js';
import { TernoAgent } from './terno-agent.js';

/** An agent with everything assembled. What is not given comes from the environment, `.env` and the settings files. */
export async function createAgent<Context = unknown>(
  options: CreateAgentOptions<Context> = {},
): Promise<TernoAgent<Context>> {
  checkOptionNames(options);
  const notice = (message: string, level: NoticeLevel = 'info'): void => {
    if (options.onNotice) options.onNotice(message, level);
    else options.onEvent?.({ type: 'notice', agent: 'main', depth: 0, message, level });
  };
  const { sandbox: _feature, fallback: given, ...settings } = options;
  const named = given && [given].flat().filter((each): each is string | FallbackModel => !isClient(each));
  const config = options.config ?? (await loadConfig({ ...settings, fallback: named, onNotice: notice }));
  // The search for the project's secrets runs beside the rest of the start.
  void config.fileSecrets();

  const closers: (() => unknown)[] = [];
  const release = async (): Promise<void> => {
    for (const close of closers.splice(0).reverse()) {
      try {
        await close();
      } catch (error) {
        notice(`Something did not close cleanly: ${messageOf(error)}`, 'warning');
      }
    }
  };

  try {
    const llm: Model = options.llm ?? (await createModel(config, { onProgress: options.onProgress }));
    if (!options.llm) closers.push(() => llm.close?.());
    const fallback: LLMClient[] = [];
    for (const each of [given ?? config.settings.fallback ?? []].flat()) {
      if (isClient(each)) fallback.push(each);
      else
        for (const entry of fallbackModels(each, config.workdir)) {
          const model = await createFallback(config, entry, options);
          closers.push(() => model.close?.());
          fallback.push(model);
        }
    }
    const assembly: Assembly = {
      config,
      options,
      llm,
      secrets: detectorFor(config, [options.permissions?.secrets].flat()),
      features: {},
      personalFiles: [],
      notice,
      onClose: (close) => void closers.push(close),
    };
    const plugins: Plugin[] = [...(options.plugins ?? [])];
    for (const { setup } of (await import('./features/all.js')).FEATURES)
      plugins.push(...((await setup?.(assembly)) ?? []));

    const searchesTools = assembly.features.mcp || options.tools || options.plugins;
    const embedder = searchesTools && (await (await import('./features/embedding.js')).sharedEmbedder(assembly));

    const {
      maxIterations = config.settings.maxIterations,
      maxTokens = config.settings.maxTokens,
      maxCostUsd = config.settings.maxCostUsd,
      prices = config.settings.prices,
      priceTable: table = priceTable(config, (message) => notice(message, 'warning')),
      toolChoice = config.settings.toolChoice,
      idleTimeoutMs = config.settings.idleTimeoutMs,
      maxSubagentDepth = options.coding === false ? 0 : undefined,
    } = options;
    // The configured model has taken these. Your own client has not, so there the agent refuses them.
    const taken = options.llm ? {} : { temperature: undefined, topP: undefined };
    return new TernoAgent<Context>(
      {
        ...options,
        ...taken,
        llm,
        embedder,
        plugins,
        maxIterations,
        maxTokens,
        maxCostUsd,
        fallback,
        prices,
        priceTable: table,
        toolChoice,
        idleTimeoutMs,
        maxSubagentDepth,
      },
      assembly,
      release,
    );
  } catch (error) {
    await release();
    throw error;
  }
}

function isClient(fallback: unknown): fallback is LLMClient {
  return typeof (fallback as Partial<LLMClient> | null)?.stream === 'function';
}
