import { realpath } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { isInside } from '@terno/internal/files/real-path';
import { messageOf } from '@terno/internal/text';
import type { MemoryPluginOptions, MemoryStore, OpenMemoryOptions } from '@terno/memory';
import { type Plugin, TernoError } from '@terno/protocol';
import { MEMORY_COMMAND } from '../commands/memory.js';
import type { Config } from '../config/load-config.js';
import { mayWrite } from '../config/project.js';
import type { Findings } from '../doctor.js';
import { createEmbedder } from '../embedder.js';
import { createModel } from '../model.js';
import { sharedEmbedder } from './embedding.js';
import type { Assembly, Feature } from './feature.js';
import { withoutUntrustedMemories } from './tracked-memories.js';

export interface MemoryFeatureOptions extends Partial<MemoryPluginOptions> {
  /** Default: `TERNO_MEMORY_HOME`, or `.terno/memory` in the project. */
  dir?: string;
  /** Another model of the configured provider, for the extractor. */
  model?: string;
}

/** Opens the memories that an agent with this configuration would use, the person's own among them. The caller closes the store. */
export async function openProjectMemory(
  config: Config,
  { personal = true, ...options }: Partial<Omit<OpenMemoryOptions, 'workdir'>> & { personal?: boolean } = {},
): Promise<MemoryStore> {
  const { workdir, settings } = config;
  const chosen = options.dir ?? settings.memoryHome;
  const dir = resolve(workdir, chosen ?? (await defaultFolder(config)));
  const { openMemory, withPersonalMemories } = await import('@terno/memory');
  const store = await openMemory({ ...options, dir, workdir });
  if (chosen !== undefined) return store;
  try {
    const trusted = await withoutUntrustedMemories(store, config);
    const own = join(config.home, 'memory');
    if (!personal || own === dir || !mayWrite(own)) return trusted;
    return withPersonalMemories(trusted, await openMemory({ ...options, dir: own, workdir }));
  } catch (error) {
    await store.close();
    throw error;
  }
}

export const memoryFeature: Feature = { name: 'memory', setup, check, commands: [MEMORY_COMMAND] };

async function setup(assembly: Assembly): Promise<Plugin[]> {
  const { config, options, features } = assembly;
  // Options given in code win over the environment.
  if (options.memory === false || !(options.memory || config.settings.memoryEnabled)) return [];
  const { dir, model, ...given } = options.memory ?? {};
  if (given.store && dir !== undefined)
    throw new TernoError('configuration', 'Give `memory` a `store` or a `dir`, not both.');
  const store = given.store ?? (await openFor(assembly, dir));
  if (!store) return [];
  features.memory = store;
  const llm = given.llm ?? (await extractorModel(assembly, model ?? config.settings.memoryModel));
  // The embedded model serves one request at a time, so the next answer would wait for the extractor.
  const wouldDelay = !llm && assembly.llm.provider === 'local';
  const { memory } = await import('@terno/memory');
  return [
    memory({
      ...given,
      store,
      llm,
      topK: given.topK ?? config.settings.memoryTopK,
      extract: given.extract ?? config.settings.memoryExtract ?? !wouldDelay,
    }),
  ];
}

async function openFor(assembly: Assembly, dir: string | undefined): Promise<MemoryStore | undefined> {
  const { config, options, notice, onClose } = assembly;
  const store = await openProjectMemory(config, {
    dir,
    // A service's memories are not those of whoever runs it.
    personal: options.coding !== false,
    embedder: await sharedEmbedder(assembly),
    onNotice: (message) => notice(message, 'warning'),
  }).catch((error: unknown) => void notice(`Memory is off. ${messageOf(error)}`, 'warning'));
  onClose(() => store?.close());
  return store;
}

async function check(config: Config): Promise<Findings> {
  if (!config.settings.memoryEnabled) return [{ status: 'off', message: 'Switched off.' }];
  const embedder = await createEmbedder(config);
  await embedder?.close?.();
  const search = embedder ? `keywords and meaning (${embedder.id})` : 'keywords';
  return [
    { status: 'ok', message: `${config.settings.memoryHome ?? (await defaultFolder(config))}, searched by ${search}` },
  ];
}

async function extractorModel(
  { config, options, onClose }: Assembly,
  model: string | undefined,
): Promise<MemoryPluginOptions['llm']> {
  if (model === undefined) return undefined;
  const llm = await createModel(config, { model, onProgress: options.onProgress });
  onClose(() => llm.close?.());
  return llm;
}

/** A cloned project could link the folder to the user's own notes, so a link that leads outside needs trust. */
async function defaultFolder({ project, trusts }: Config): Promise<string> {
  const path = join(project.stateDir, 'memory');
  const target = await realpath(path).catch(() => undefined);
  if (!target || isInside(await realpath(project.root), target)) return path;
  if (await trusts({ path, content: target, effects: [`read and write memories in ${target}`] })) return path;
  throw new TernoError('configuration', `${path} leads out of the project. Pass --trust, or set TERNO_MEMORY_HOME.`);
}
