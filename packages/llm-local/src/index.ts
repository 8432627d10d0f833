export { type LocalEmbedder, type LocalEmbedderOptions, localEmbedder } from './embedder.js';
export { hasModel, type LocalModel, type LocalOptions, local } from './local.js';
export type { ModelProgress } from './options.js';
export { hasRuntime, installRuntime, type RuntimeName } from './runtime.js';
