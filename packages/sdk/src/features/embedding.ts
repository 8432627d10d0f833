import { messageOf } from '@terno/internal/text';
import type { Embedder } from '@terno/protocol';
import { createEmbedder } from '../embedder.js';
import type { Assembly } from './feature.js';

const embedders = new WeakMap<Assembly, Promise<Embedder | undefined>>();

/** One embedder for all of an agent's features, closed with it. One that can't be set up costs a warning. */
export function sharedEmbedder(assembly: Assembly): Promise<Embedder | undefined> {
  const embedder = embedders.get(assembly) ?? choose(assembly);
  embedders.set(assembly, embedder);
  return embedder;
}

async function choose({ config, options, notice, onClose }: Assembly): Promise<Embedder | undefined> {
  if (options.embedder !== undefined) return options.embedder || undefined;
  try {
    const embedder = await createEmbedder(config, options);
    onClose(() => embedder?.close?.());
    return embedder;
  } catch (error) {
    notice(`Search is by keywords only. ${messageOf(error)}`, 'warning');
    return undefined;
  }
}
