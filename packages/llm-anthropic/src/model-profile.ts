import { abortable } from '@terno/internal/abort';
import type { Connection } from './connection.js';
import type { AnthropicOptions } from './options.js';

const assumed = { contextWindow: 200_000, maxOutputTokens: 32_000 };
const maxLookups = 2;

/** What the model can take. It starts as a safe guess, which the models endpoint corrects. */
export class ModelProfile {
  limits: { contextWindow: number; maxOutputTokens: number };
  enforcesSchemas = true;
  /** Whether the window came from the models endpoint. */
  isLearned = false;
  readonly #options: AnthropicOptions;
  #lookup: Promise<void> | undefined;
  #lookups = 0;

  constructor(options: AnthropicOptions) {
    this.#options = options;
    this.limits = this.#limitsFor(assumed);
  }

  /** Rejects only on abort: a proxy may lack the endpoint, and the request that follows reports a bad key or model. */
  async learn(connection: Connection, signal: AbortSignal): Promise<void> {
    if (this.#options.contextWindow !== undefined) return;
    this.#lookup ??= connection.describeModel(signal).then(
      (info) => {
        this.enforcesSchemas = info?.capabilities?.structured_outputs?.supported !== false;
        this.isLearned = tokenCount(info?.max_input_tokens) !== undefined;
        this.limits = this.#limitsFor({
          contextWindow: tokenCount(info?.max_input_tokens) ?? assumed.contextWindow,
          maxOutputTokens: tokenCount(info?.max_tokens) ?? assumed.maxOutputTokens,
        });
      },
      (error: { status?: number }) => {
        const passing = error.status === undefined || error.status === 429 || error.status >= 500;
        if (passing && ++this.#lookups < maxLookups) this.#lookup = undefined;
      },
    );
    await abortable(this.#lookup, signal);
  }

  #limitsFor(model: ModelProfile['limits']): ModelProfile['limits'] {
    const contextWindow = this.#options.contextWindow ?? model.contextWindow;
    const usual = Math.min(model.maxOutputTokens, 64_000, Math.ceil(contextWindow / 4));
    return { contextWindow, maxOutputTokens: this.#options.maxOutputTokens ?? usual };
  }
}

function tokenCount(value: unknown): number | undefined {
  return typeof value === 'number' && value >= 1 ? Math.floor(value) : undefined;
}
