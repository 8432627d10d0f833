import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type Plugin, TernoError } from '@terno/protocol';
import { createModel, localFolders, type Model } from '../model.js';
import type { CommandReply, Invocation } from '../session/command.js';
import type { Assembly, Feature } from './feature.js';

const LISTED_MODELS = 40;

/** The configured provider's other models. */
export interface Models {
  /** The names that its server lists, if it has a list. */
  list(options?: { signal?: AbortSignal }): Promise<string[]>;
  /** Throws `model_not_found` if there is no such model. The caller closes it. */
  open(name: string, options?: { signal?: AbortSignal }): Promise<Model>;
}

export const modelFeature: Feature = {
  name: 'provider',
  setup,
  check: async (config, signal) => (await import('../provider-check.js')).checkProvider(config, signal),
  commands: [
    { name: 'model', argumentHint: '[name]', description: 'list the models, or change to another', run: model },
  ],
};

async function setup({ config, options, features }: Assembly): Promise<Plugin[]> {
  if (options.llm) return [];
  const { settings } = config;
  features.models = {
    list: async ({ signal } = {}) => (await import('../model-list.js')).listModels(settings, signal),
    async open(name, { signal } = {}) {
      const llm = await createModel(config, { model: name, onProgress: options.onProgress });
      if (settings.provider !== 'local')
        await (await import('../model-list.js')).checkModelExists(settings, llm, signal);
      else if (!(await import('@terno/llm-local')).hasModel({ model: name, ...localFolders(config) }))
        throw new TernoError(
          'model_not_found',
          `${name} is neither a GGUF file nor a downloaded model. To download one from the hub, start with --provider local --model NAME.`,
        );
      return llm;
    },
  };
  return [];
}

async function model({ args, session, signal }: Invocation): Promise<CommandReply> {
  if (args !== '') await session.useModel(args, { signal });
  const current = `Model: ${session.llm.model} (${session.llm.provider})`;
  if (args !== '') return { show: current };
  try {
    const others = ((await session.agent.features.models?.list({ signal })) ?? []).filter(
      (name) => name !== session.llm.model,
    );
    if (others.length === 0) return { show: current };
    const lines = others.slice(0, LISTED_MODELS).map((name) => `  ${name}`);
    if (others.length > LISTED_MODELS) lines.push(`  and ${others.length - LISTED_MODELS} more`);
    return { show: [current, 'Change with /model NAME:', lines.join('\n')] };
  } catch (error) {
    throwIfAborted(signal);
    return { show: [current, messageOf(error)] };
  }
}
