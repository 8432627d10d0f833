import type { JsonObject, LLMRequest } from '@terno/protocol';
import type { Reply, Step } from '../script.js';

/**
 * The first four are HTTP errors. The others come after HTTP 200 and the reply's whole content, in place of its
 * ending: an error event, a destroyed socket, a body that ends cleanly, and silence.
 */
export type MockFault =
  'rate_limit' | 'overloaded' | 'quota' | 'context_overflow' | 'error_event' | 'cut_socket' | 'early_end' | 'stall';

export interface MockReply extends Reply {
  fault?: MockFault;
  /** With an HTTP fault, sent as `Retry-After` and `Retry-After-Ms`. */
  retryAfterMs?: number;
  /** Answers with exactly this, such as a recorded stream. A list is sent one network write an entry. */
  raw?: { status?: number; headers?: Record<string, string>; body: string | readonly (string | Uint8Array)[] };
}

export type MockStep = Step<MockReply>;

export interface MockProviderOptions {
  /** The only key that is accepted. Default: any, or none. */
  apiKey?: string;
  /** The only models that exist. Default: any. */
  models?: readonly string[];
  /** A longer request, at four characters a token, is an overflow and uses no step. Default: 200,000. */
  contextWindow?: number;
  /** Answers every request after the last step. */
  fallback?: MockStep;
}

export interface MockRequest {
  format: 'anthropic' | 'responses' | 'chat' | 'embeddings';
  headers: Record<string, string | string[] | undefined>;
  /** As it came over the wire. */
  body: JsonObject;
  /** The same in Terno's terms. Absent for embeddings, and when the body could not be read. */
  request?: LLMRequest;
  /** Why the request got a 400 as malformed. */
  problem?: string;
}

export interface MockProvider extends AsyncDisposable {
  /** Serves as the base URL for all three formats. OpenAI's two also answer under `/v1`. */
  readonly baseURL: string;
  /** Every request for a reply or for embeddings, refused ones too. */
  readonly requests: readonly MockRequest[];
  /** Throws if a request was malformed, a step threw, a step is unused, or the script ran out. */
  assertDone(): void;
  close(): Promise<void>;
}
