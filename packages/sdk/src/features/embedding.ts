import { messageOf } from '@terno/internal/text';
import type { Embedder } from '@terno/protocol';
import { createEmbedder } from '../embedder.js';
import { maskedEmbedder } from '../masking.js';
import type { Assembly } from './feature.js';

const embedders = new WeakMap<Assembly, Promise<Embedder | undefined>>();

/** One embedder for all of an agent's features, closed with it. One that can't be set up costs a warning. */
export function sharedEmbedder(assembly: Assembly): Promise<Embedder | undefined> {
  const embedder = embedders.get(assembly) ?? choose(assembly);
  embedders.set(assembly, embedder);
  return embedder;
}

async function choose({ config, options, secrets, notice, onClose }: Assembly): Promise<Embedder | undefined> {
  if (options.embedder !== undefined) return options.embedder ? maskedEmbedder(options.embedder, secrets) : undefined;
  try {
    const embedder = await createEmbedder(config, { ...options, secrets });
    onClose(() => embedder?.close?.());
    return embedder;
  } catch (error) {
    notice(`Search is by keywords only. ${messageOf(error)}`, 'warning');
    return undefined;
  }
}
