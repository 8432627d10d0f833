export { type MemoryPluginOptions, memory } from './agent/memory-plugin.js';
export type {
  FileEvidence,
  Memory,
  MemoryHit,
  MemoryInput,
  MemorySearchOptions,
  MemoryStore,
  MemoryType,
  OpenMemoryOptions,
} from './memory-store.js';
export { openMemory } from './open-memory.js';
export { withPersonalMemories } from './personal.js';
