import { type Endpoint, providerError, type StreamDecoder, usageOf } from '@terno/llm-kit';
import type { AssistantPart, FinishReason, JsonObject, LLMEvent, LLMResponse } from '@terno/protocol';
import type OpenAI from 'openai';
import { CallCollector, type CallDelta } from './calls.js';
import { ReasoningCollector } from './reasoning.js';

/** Mistral's form of content. */
interface ContentPiece {
  type?: string;
  text?: string;
  thinking?: string | ContentPiece[];
}

interface Delta {
  content?: string | ContentPiece[] | null;
  refusal?: string | null;
  reasoning_content?: string | null;
  reasoning?: string | null;
  reasoning_details?: JsonObject[] | null;
  tool_calls?: CallDelta[] | null;
}

type WireUsage = Partial<OpenAI.CompletionUsage> & {
  prompt_cache_hit_tokens?: number;
  cached_tokens?: number;
  reasoning_tokens?: number;
  /** OpenRouter's, in US dollars. With your own key for the provider behind it, that is only its fee. */
  cost?: unknown;
  is_byok?: boolean;
  cost_details?: { upstream_inference_cost?: number | null } | null;
};

interface Chunk {
  choices?:
    | { delta?: Delta | null; message?: Delta; finish_reason?: string | null; error?: unknown; usage?: WireUsage }[]
    | null;
  usage?: WireUsage | null;
  x_groq?: { usage?: WireUsage };
}

const finishReasons: Record<string, FinishReason> = {
  eos: 'stop',
  eos_token: 'stop',
  end_turn: 'stop',
  stop_sequence: 'stop',
  function_call: 'stop',
  tool_calls: 'stop',
  tool_use: 'stop',
  max_tokens: 'length',
  model_length: 'length',
  model_context_window_exceeded: 'length',
  content_filter: 'refusal',
  recitation: 'refusal',
  safety: 'refusal',
  sensitive: 'refusal',
};
const windowReasons = new Set<string | undefined>(['model_length', 'model_context_window_exceeded']);
const failureReasons = new Set(['error', 'network_error', 'insufficient_system_resource', 'abort']);

export class ChunkDecoder implements StreamDecoder<Chunk> {
  readonly #endpoint: Endpoint;
  readonly #reasoning = new ReasoningCollector();
  readonly #calls = new CallCollector();
  #text = '';
  #refused = false;
  #sawDelta = false;
  #reason: string | undefined;
  #usage: WireUsage | undefined;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  get argumentLength(): number {
    return this.#calls.argumentLength;
  }

  read(chunk: Chunk, events: LLMEvent[]): void {
    const choice = chunk.choices?.[0];
    this.#usage = chunk.usage ?? chunk.x_groq?.usage ?? choice?.usage ?? this.#usage;
    if (!choice) return;
    // `message` is the whole reply: the only form from a server that doesn't stream, and a repeat from any other.
    const delta = choice.delta ?? (this.#sawDelta ? undefined : choice.message);
    if (delta) this.#readDelta(delta, events);
    const reason = choice.finish_reason;
    if (choice.error || (reason && failureReasons.has(reason))) {
      throw providerError({ body: choice.error ?? `the reply ended with "${reason}"` }, this.#endpoint);
    }
    if (reason && this.#reason !== 'length') this.#reason = reason;
  }

  response(sawDone: boolean): LLMResponse | undefined {
    const raw = this.#reason;
    const usage = this.#usage;
    const reason = raw === undefined ? 'stop' : (finishReasons[raw.toLowerCase()] ?? raw.toLowerCase());
    const calls = this.#calls.parts(reason === 'length');
    // A gateway may put `[DONE]` after a reply that broke off, so that line needs a second sign that it is whole.
    const looksWhole = usage !== undefined || (calls.length > 0 && calls.every((call) => !call.invalid));
    if (raw === undefined && !(sawDone && looksWhole)) return undefined;

    const text: AssistantPart[] = this.#text ? [{ type: 'text', text: this.#text }] : [];
    const finishReason = reason === 'stop' && calls.length > 0 ? 'tool_calls' : reason;
    return {
      content: [...this.#reasoning.parts(), ...text, ...calls],
      finishReason: this.#refused ? 'refusal' : finishReason,
      rawFinishReason: raw,
      ...(windowReasons.has(raw) && { filledWindow: true }),
      ...costOf(usage),
      usage: usageOf({
        input: usage?.prompt_tokens,
        cacheRead:
          usage?.prompt_tokens_details?.cached_tokens ?? usage?.prompt_cache_hit_tokens ?? usage?.cached_tokens,
        cacheWrite: usage?.prompt_tokens_details?.cache_write_tokens,
        output: usage?.completion_tokens,
        reasoning: usage?.completion_tokens_details?.reasoning_tokens ?? usage?.reasoning_tokens,
        total: usage?.total_tokens,
      }),
    };
  }

  #readDelta(delta: Delta, events: LLMEvent[]): void {
    this.#sawDelta = true;
    // Some servers send the same reasoning under both names.
    if (delta.reasoning_content) this.#reasoning.addText('reasoning_content', delta.reasoning_content, events);
    else if (typeof delta.reasoning === 'string') this.#reasoning.addText('reasoning', delta.reasoning, events);
    if (delta.reasoning_details) for (const detail of delta.reasoning_details) this.#reasoning.addDetail(detail);

    if (typeof delta.content === 'string') this.#addText(delta.content, events);
    else if (delta.content) for (const piece of delta.content) this.#readPiece(piece, events);
    if (delta.refusal) {
      this.#refused = true;
      this.#addText(delta.refusal, events);
    }
    if (delta.tool_calls) for (const call of delta.tool_calls) this.#calls.add(call);
  }

  #readPiece({ type, text, thinking }: ContentPiece, events: LLMEvent[]): void {
    if (type === 'text') this.#addText(text, events);
    if (!thinking) return;
    const thought = typeof thinking === 'string' ? thinking : thinking.map((inner) => inner.text ?? '').join('');
    this.#reasoning.addText('content', thought, events);
  }

  #addText(text: string | undefined, events: LLMEvent[]): void {
    if (!text) return;
    this.#text += text;
    events.push({ type: 'text_delta', text });
  }
}

function costOf(usage: WireUsage | undefined): { costUsd?: number } {
  if (typeof usage?.cost !== 'number' || usage.cost < 0) return {};
  return { costUsd: usage.cost + ((usage.is_byok && usage.cost_details?.upstream_inference_cost) || 0) };
}
