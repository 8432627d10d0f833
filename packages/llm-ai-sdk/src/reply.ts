import { type Endpoint, interruptedError, parseToolCall, providerError, usageOf } from '@terno/llm-kit';
import type { AssistantPart, FinishReason, JsonObject, LLMEvent, LLMResponse, Usage } from '@terno/protocol';
import { streamError } from './errors.js';

type Metadata = Record<string, JsonObject>;

/** Version 2 has flat counts. */
interface WireUsage {
  inputTokens?: number | { total?: number; cacheRead?: number; cacheWrite?: number };
  outputTokens?: number | { total?: number; reasoning?: number };
  totalTokens?: number;
  reasoningTokens?: number;
  cachedInputTokens?: number;
  /** As the server gave them. */
  raw?: { prompt_tokens_details?: { cache_write_tokens?: number } | null };
}

/** The members that are read, over all types of part and all versions. */
export interface StreamPart {
  type: string;
  id?: string;
  delta?: string;
  toolCallId?: string;
  toolName?: string;
  input?: string;
  providerExecuted?: boolean;
  providerMetadata?: Metadata;
  finishReason?: string | { unified: string; raw?: string };
  usage?: WireUsage;
  warnings?: { feature?: string; setting?: string; details?: string; message?: string }[];
  error?: unknown;
}

interface Block {
  type: 'text' | 'reasoning' | 'call';
  id: string;
  /** A call's tool. */
  name: string;
  /** The text, the reasoning or the arguments. */
  body: string;
  metadata?: Metadata;
}

const finishReasons: Record<string, FinishReason> = { 'tool-calls': 'stop', 'content-filter': 'refusal' };

/** Builds one reply from a model's stream parts. */
export class ReplyBuilder {
  readonly #endpoint: Endpoint;
  readonly #blocks: Block[] = [];
  readonly #called = new Set<Block>();
  #argumentLength = 0;
  #finish: StreamPart | undefined;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  read(part: StreamPart): LLMEvent {
    const { type, id = '', delta = '' } = part;
    if (type === 'error') throw streamError(part.error, this.#endpoint);
    if (type === 'finish') this.#finish = part;
    else if (type === 'tool-input-start' && !part.providerExecuted)
      this.#open('call', id, part).name = part.toolName ?? '';
    else if (type === 'tool-input-delta') {
      const call = this.#find('call', id);
      if (call) call.body += delta;
      this.#argumentLength += delta.length;
    } else if (type === 'tool-call' && !part.providerExecuted) {
      const started = this.#find('call', part.toolCallId ?? '');
      // Some providers give every call the same id, so a finished call is set apart from later ones.
      const call = started && !this.#called.has(started) ? started : this.#open('call', part.toolCallId ?? '', part);
      this.#called.add(Object.assign(call, { name: part.toolName, body: part.input ?? '' }));
      addMetadata(call, part);
    } else if (/^(text|reasoning)-(start|delta|end)$/.test(type)) {
      const kind = type.startsWith('text') ? 'text' : 'reasoning';
      const block = (!type.endsWith('start') && this.#find(kind, id)) || this.#open(kind, id, part);
      addMetadata(block, part);
      block.body += delta;
      if (delta) return { type: `${kind}_delta`, text: delta };
    }
    return { type: 'heartbeat', argumentLength: this.#argumentLength };
  }

  response(): LLMResponse {
    const { finishReason = 'unknown', usage, providerMetadata } = this.#finish ?? {};
    const { unified, raw } =
      typeof finishReason === 'string' ? { unified: finishReason, raw: undefined } : finishReason;
    if (unified === 'error') throw providerError({ body: `the reply ended with "${raw ?? unified}"` }, this.#endpoint);
    // Providers end a stream that broke off with a finish of their own, which has no reason.
    if (
      unified === 'interrupted' ||
      (raw === undefined && (unified === 'unknown' || (unified === 'other' && typeof finishReason !== 'string')))
    )
      throw interruptedError(this.#endpoint, 'the stream ended early');

    const reason =
      raw === 'pause_turn'
        ? 'continue'
        : (finishReasons[unified] ?? (unified === 'other' ? (raw ?? unified) : unified));
    const content = this.#blocks.flatMap((block) =>
      partsOf(block, reason === 'length' && block === this.#blocks.at(-1)),
    );
    const awaitsResults = reason === 'stop' && content.some(({ type }) => type === 'tool_call');
    const cost = Number(
      providerMetadata?.gateway?.cost ?? (providerMetadata?.openrouter?.usage as JsonObject | undefined)?.cost,
    );
    return {
      content,
      finishReason: awaitsResults ? 'tool_calls' : reason,
      rawFinishReason: raw ?? unified,
      usage: countsOf(usage ?? {}, providerMetadata),
      ...(cost >= 0 && { costUsd: cost }),
      ...(/^model_(length|context_window_exceeded)$/.test(raw ?? '') && { filledWindow: true }),
    };
  }

  #find(type: Block['type'], id: string): Block | undefined {
    return this.#blocks.findLast((block) => block.type === type && block.id === id);
  }

  #open(type: Block['type'], id: string, { providerMetadata }: StreamPart): Block {
    const block = { type, id, name: '', body: '', metadata: providerMetadata };
    this.#blocks.push(block);
    return block;
  }
}

function addMetadata(block: Block, { providerMetadata }: StreamPart): void {
  for (const [provider, fields] of Object.entries(providerMetadata ?? {}))
    block.metadata = { ...block.metadata, [provider]: { ...block.metadata?.[provider], ...fields } };
}

function partsOf({ type, id, name, body, metadata }: Block, truncated: boolean): AssistantPart[] {
  // Through JSON, as a saved conversation goes, since providers leave undefined members in it.
  const providerData: JsonObject | undefined = metadata && JSON.parse(JSON.stringify(metadata));
  const kept = providerData && { providerData };
  if (type === 'call') return [{ ...parseToolCall({ id, name, argumentText: body, truncated }), ...kept }];
  return body || (type === 'reasoning' && kept) ? [{ type, text: body, ...kept }] : [];
}

function countsOf(usage: WireUsage, metadata: Metadata = {}): Usage {
  const { inputTokens: input, outputTokens: output } = usage;
  if (typeof input === 'object' && typeof output === 'object') {
    const { total, cacheRead, cacheWrite = usage.raw?.prompt_tokens_details?.cache_write_tokens } = input;
    return usageOf({
      input: total,
      cacheRead,
      cacheWrite,
      output: output.total,
      reasoning: output.reasoning,
    });
  }
  // In version 2, Anthropic and Bedrock leave cached tokens out of the input, and give writes apart.
  const apart = metadata.anthropic ?? metadata.bedrock;
  const cacheWrite = Number(
    apart?.cacheCreationInputTokens ?? (apart?.usage as JsonObject | undefined)?.cacheWriteInputTokens ?? 0,
  );
  const cacheRead = usage.cachedInputTokens ?? 0;
  return usageOf({
    input: Number(input ?? 0) + (apart ? cacheRead + cacheWrite : 0),
    cacheRead,
    cacheWrite,
    output: Number(output ?? 0),
    reasoning:
      usage.reasoningTokens ??
      (apart?.usage as { output_tokens_details?: { thinking_tokens?: number } } | undefined)?.output_tokens_details
        ?.thinking_tokens,
    total: apart ? undefined : usage.totalTokens,
  });
}
