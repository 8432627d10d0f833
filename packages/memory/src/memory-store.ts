import type { Embedder } from '@terno/protocol';

export const MEMORY_TYPES = ['user', 'feedback', 'project', 'reference', 'insight'] as const;

export type MemoryType = (typeof MEMORY_TYPES)[number];

/** A file that a memory rests on, as it was when the memory was learned. */
export interface FileEvidence {
  path: string;
  sha256: string;
}

export interface MemoryInput {
  /** Any text of up to 200 characters. Saving a name again replaces that memory. */
  name: string;
  type: MemoryType;
  /** One line that says what the memory is about. */
  description: string;
  body: string;
  /** Where it was learned, such as a conversation's id. */
  source?: string;
  /** The files that it rests on. A path is hashed now. */
  files?: readonly (string | FileEvidence)[];
  /** Whether it follows the person to every project, in a store that keeps such. Default: as the one that it replaces. */
  personal?: boolean;
}

export interface Memory {
  name: string;
  type: MemoryType;
  description: string;
  body: string;
  /** The memory's own Markdown file. In a database, its table and name. */
  path: string;
  /** ISO 8601. For a file that doesn't say, when it was last modified. */
  learnedAt: string;
  source?: string;
  files: FileEvidence[];
  /** Those of `files` that have changed or gone since. A memory with any is stale. */
  changedFiles: string[];
  /** Set if it follows the person to every project. */
  personal?: boolean;
}

export interface MemoryHit extends Memory {
  /** Orders the hits of one search, from 0 to 1. */
  score: number;
  /** How well it matches, from 0 to 1, whatever else was found: the figure to put a floor on. */
  relevance: number;
}

export interface MemorySearchOptions {
  /** Default: 5. */
  k?: number;
  type?: MemoryType;
  /** How long to wait for the embedder before making do with keywords. Default: for as long as it makes progress. */
  embedderWaitMs?: number;
  signal?: AbortSignal;
}

export interface OpenMemoryOptions {
  /** Created by the first save. */
  dir: string;
  /** Makes search hybrid. While it fails, keywords still work. The store doesn't close it. */
  embedder?: Embedder;
  /** What relative `files` start from. Default: the project that holds `dir` as `.terno/memory`, else the current folder. */
  workdir?: string;
  /** Told, once each, of what the store worked around: an unreadable file, a failing embedder, a rebuilt index. */
  onNotice?(message: string): void;
}

export interface MemoryStore extends AsyncDisposable {
  readonly dir: string;
  readonly workdir: string;
  /** Once this resolves, the memory is on disk. The version that it replaces can be restored. */
  save(memory: MemoryInput): Promise<Memory>;
  get(name: string): Promise<Memory | undefined>;
  /** By name. */
  list(options?: { type?: MemoryType }): Promise<Memory[]>;
  /** Best first. The query is plain text in any script. */
  search(query: string, options?: MemorySearchOptions): Promise<MemoryHit[]>;
  /** Moves a memory to the trash, or with `permanently` erases it and its old versions. False if there was nothing. */
  forget(name: string, options?: { permanently?: boolean }): Promise<boolean>;
  /** Brings back the version that was last forgotten or replaced, if there is one. */
  restore(name: string): Promise<Memory | undefined>;
  /** That user's memories, which are apart from these and from every other user's. They close with this store. */
  forUser(user: string | undefined): MemoryStore;
  close(): Promise<void>;
}
