import type { ImagePart } from './messages.js';

export interface ExecutionOptions {
  timeoutMs?: number;
  env?: Record<string, string>;
  signal?: AbortSignal;
}

export interface ExecutionResult {
  stdout: string;
  stderr: string;
  exitCode: number;
  timedOut?: boolean;
  /** A stateful sandbox lost its variables and imports, during this call or since the last. */
  restarted?: boolean;
  images?: Omit<ImagePart, 'type'>[];
}

/** Runs Python. The optional members are abilities that the tools detect. */
export interface Sandbox {
  readonly isolation: 'container' | 'namespace' | 'none' | (string & {});
  runPython(code: string, options?: ExecutionOptions): Promise<ExecutionResult>;
  close?(): Promise<void>;
  /** For the model and the user, in a few sentences: what the code can reach, and its limits. */
  readonly description?: string;
  /** Whether variables, imports and files last from one call to the next. */
  readonly stateful?: boolean;
  /** A sandbox like this one that is this user's alone. It is the same object for as long as its files last. */
  forUser?(user: string): Sandbox;
  /** Runs a shell command inside. */
  exec?(command: string, options?: ExecutionOptions): Promise<ExecutionResult>;
  /** A relative path starts at the folder that the code runs in. */
  readFile?(path: string, options?: { signal?: AbortSignal }): Promise<Uint8Array>;
  writeFile?(path: string, data: Uint8Array, options?: { signal?: AbortSignal }): Promise<void>;
}

export interface SandboxContext {
  workdir: string;
  /** Whom it is for. It must share no variable or file with one that is made for anyone else. */
  user?: string;
  signal?: AbortSignal;
  onNotice?: (message: string) => void;
}

/** A sandbox module's default export. It throws a `TernoError` with code `sandbox_unavailable` when it can't start. */
export type SandboxFactory = (options: Record<string, string>, context: SandboxContext) => Sandbox | Promise<Sandbox>;
