import type { Usage, UsageByModel } from './llm.js';

/** Open: packages and later releases add codes. */
export type ErrorCode =
  | 'aborted'
  | 'authentication'
  | 'closed'
  | 'configuration'
  | 'conflict'
  | 'connection'
  | 'context_overflow'
  | 'forbidden'
  | 'invalid_input'
  | 'invalid_output'
  | 'invalid_request'
  | 'missing_dependency'
  | 'model_not_found'
  | 'not_found'
  | 'provider_error'
  | 'quota_exceeded'
  | 'rate_limited'
  | 'sandbox_unavailable'
  | 'storage'
  | 'stream_interrupted'
  | 'stream_stalled'
  | 'timeout'
  | 'unsupported_version'
  | (string & {});

export interface TernoErrorOptions {
  /** Whether the same request may succeed when sent again. Default: false. */
  retryable?: boolean;
  /** How long the other side asked us to wait first. */
  retryAfterMs?: number;
  /** With `context_overflow`: the model's window in tokens, where it is known. */
  contextWindow?: number;
  cause?: unknown;
}

const brand = Symbol.for('terno.error');

/** The one error family. Its message says what to do next and holds no secret. */
export class TernoError extends Error {
  override readonly name: string = 'TernoError';
  readonly code: ErrorCode;
  readonly retryable: boolean;
  readonly retryAfterMs?: number;
  declare contextWindow?: number;
  /** On an error that ends a run, these three say what the run had spent. */
  declare usage?: Usage;
  declare usageByModel?: UsageByModel;
  declare costUsd?: number;

  constructor(code: ErrorCode, message: string, options: TernoErrorOptions = {}) {
    super(message, options.cause === undefined ? undefined : { cause: options.cause });
    this.code = code;
    this.retryable = options.retryable ?? false;
    this.retryAfterMs = options.retryAfterMs;
    if (options.contextWindow !== undefined) this.contextWindow = options.contextWindow;
    Object.defineProperty(this, brand, { value: true });
  }

  /** Branded, so that `instanceof` holds when two copies of this package are installed. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    // biome-ignore-start lint/complexity/noThisInStatic: `this` is the subclass on the right of `instanceof`
    if (this.prototype !== TernoError.prototype) return Function.prototype[Symbol.hasInstance].call(this, value);
    // biome-ignore-end lint/complexity/noThisInStatic: see above
    return typeof value === 'object' && value !== null && brand in value;
  }
}
