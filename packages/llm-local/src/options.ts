import { homedir } from 'node:os';
import { join } from 'node:path';
import { TernoError } from '@terno/protocol';

export interface ModelProgress {
  /** Open. */
  stage: 'download' | 'convert';
  model: string;
  file: string;
  doneBytes: number;
  /** Absent when the hub doesn't say. */
  totalBytes?: number;
}

export interface RuntimeOptions {
  /** A folder that `installRuntime` filled. It is tried when the runtime isn't installed beside this package. */
  runtimeDir?: string;
}

export interface SharedOptions extends RuntimeOptions {
  /** Where downloaded models are kept. Default: `~/.terno/models`. */
  cacheDir?: string;
  /** Default: `HF_ENDPOINT`, else Hugging Face. */
  hubUrl?: string;
  /** For gated models. Default: `HF_TOKEN`. */
  hubToken?: string;
  /** CPU threads. Default: for the model, the cores that are idle when it loads; for the embedder, its runtime's choice. */
  threads?: number;
  onProgress?(progress: ModelProgress): void;
}

export function cacheDirOf(options: SharedOptions): string {
  return options.cacheDir ?? join(homedir(), '.terno', 'models');
}

export function checkCount(name: string, value: number | undefined, minimum: number): void {
  if (value === undefined || (Number.isInteger(value) && value >= minimum)) return;
  throw new TernoError('configuration', `\`${name}\` must be a whole number of at least ${minimum}, not ${value}.`);
}
