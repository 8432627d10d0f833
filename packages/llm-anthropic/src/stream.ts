import type Anthropic from '@anthropic-ai/sdk';
import { emptyUsage } from '@terno/internal/model/usage';
import { type Endpoint, interruptedError, parseToolCall, type StreamDecoder } from '@terno/llm-kit';
import type { AssistantPart, FinishReason, JsonObject, LLMEvent, LLMResponse, Usage } from '@terno/protocol';

type WireEvent = Anthropic.RawMessageStreamEvent;

interface Block {
  start: Anthropic.ContentBlock;
  /** The text, the thinking or the argument JSON, by the block's type. */
  body: string;
  signature: string;
}

const finishReasons: Record<string, FinishReason> = {
  end_turn: 'stop',
  stop_sequence: 'stop',
  tool_use: 'tool_calls',
  max_tokens: 'length',
  model_context_window_exceeded: 'length',
  pause_turn: 'continue',
};

/** Stop reasons after which no call may run, with what the model is told. */
const voidedCalls: Record<string, string> = {
  refusal: 'The provider stopped this reply, so the call was not run.',
  schema_enforcement_failed:
    'The provider could not hold this reply to its schema, so the call was not run. Send it again.',
};

export class MessageDecoder implements StreamDecoder<WireEvent> {
  ended = false;
  argumentLength = 0;
  readonly #endpoint: Endpoint;
  readonly #blocks = new Map<number, Block>();
  #usage = emptyUsage();
  #messageId: string | undefined;
  #stopReason: string | undefined;

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  read(event: WireEvent, events: LLMEvent[]): void {
    switch (event.type) {
      case 'content_block_delta':
        this.#extend(event.index, event.delta, events);
        break;
      case 'content_block_start':
        this.#open(event.index, event.content_block, events);
        break;
      case 'message_start':
        this.#start(event.message, events);
        break;
      case 'message_delta': {
        this.#stopReason = event.delta.stop_reason ?? this.#stopReason;
        this.#usage = updatedUsage(this.#usage, event.usage);
        const message = event.delta.stop_details?.explanation;
        if (message) events.push({ type: 'notice', message });
        break;
      }
      case 'message_stop':
        this.ended = true;
    }
  }

  response(): LLMResponse | undefined {
    const raw = this.#stopReason;
    if (!this.ended || raw === undefined) return undefined;
    const reason = finishReasons[raw] ?? raw;
    const blocks = [...this.#blocks.values()];
    const content = blocks.flatMap((block) => partsOf(block, reason === 'length' && block === blocks.at(-1)));
    const calls = content.filter((part) => part.type === 'tool_call');
    const invalid = voidedCalls[raw];
    if (invalid) for (const call of calls) Object.assign(call, { input: {}, invalid });
    const awaitsResults = calls.length > 0 && (reason === 'stop' || raw === 'schema_enforcement_failed');
    return {
      content,
      finishReason: awaitsResults ? 'tool_calls' : reason,
      rawFinishReason: raw,
      usage: this.#usage,
      ...(raw === 'model_context_window_exceeded' && { filledWindow: true }),
    };
  }

  /** A gateway that retries may splice a second message onto a broken first. Only the second counts. */
  #start(message: Anthropic.Message, events: LLMEvent[]): void {
    if (message.id !== undefined && message.id === this.#messageId) return;
    if ([...this.#blocks.values()].some((block) => block.start.type === 'text' && block.body)) {
      // That text has been shown, and only a retry takes it back.
      throw interruptedError(this.#endpoint, 'a second message began inside the first');
    }
    this.#blocks.clear();
    this.#messageId = message.id;
    this.#stopReason = message.stop_reason ?? undefined;
    this.#usage = updatedUsage(emptyUsage(), message.usage);
    if (message.usage?.input_tokens) events.push({ type: 'usage', usage: this.#usage });
    for (const [index, block] of (message.content ?? []).entries()) this.#open(index, block, events);
  }

  #open(index: number, start: Anthropic.ContentBlock, events: LLMEvent[]): void {
    this.#blocks.set(index, { start, body: '', signature: (start.type === 'thinking' && start.signature) || '' });
    if (start.type === 'text') this.#extend(index, { type: 'text_delta', text: start.text }, events);
    if (start.type === 'thinking') this.#extend(index, { type: 'thinking_delta', thinking: start.thinking }, events);
  }

  #extend(index: number, delta: Anthropic.RawContentBlockDelta, events: LLMEvent[]): void {
    const block = this.#blocks.get(index);
    if (!block) throw interruptedError(this.#endpoint, 'a piece came for a block that never began');
    if (delta.type === 'text_delta' && delta.text) {
      block.body += delta.text;
      events.push({ type: 'text_delta', text: delta.text });
    } else if (delta.type === 'input_json_delta') {
      block.body += delta.partial_json ?? '';
      this.argumentLength += delta.partial_json?.length ?? 0;
    } else if (delta.type === 'thinking_delta' && delta.thinking) {
      block.body += delta.thinking;
      events.push({ type: 'reasoning_delta', text: delta.thinking });
    } else if (delta.type === 'signature_delta') {
      block.signature += delta.signature ?? '';
    }
  }
}

function partsOf({ start, body, signature }: Block, truncated: boolean): AssistantPart[] {
  switch (start.type) {
    case 'text':
      return body ? [{ type: 'text', text: body }] : [];
    case 'thinking':
      return [{ type: 'reasoning', text: body, ...(signature && { providerData: { signature } }) }];
    case 'redacted_thinking':
      return [{ type: 'reasoning', text: '', providerData: { ...start } }];
    case 'tool_use': {
      const { id, name, input, caller } = start;
      const whole = Object.keys(input ?? {}).length > 0 ? JSON.stringify(input) : '';
      const call = parseToolCall({ id, name, argumentText: body || whole, truncated });
      return [caller && caller.type !== 'direct' ? { ...call, providerData: { caller: { ...caller } } } : call];
    }
    default: {
      const block: JsonObject = Object.fromEntries(Object.entries(start));
      if (body) block.input = parseToolCall({ id: '', name: '', argumentText: body }).input;
      return [{ type: 'opaque', providerData: block }];
    }
  }
}

/** Counts are cumulative, and a later event leaves out those that did not change. */
function updatedUsage(known: Usage, latest: Partial<Anthropic.MessageDeltaUsage> | undefined): Usage {
  return {
    inputTokens: latest?.input_tokens ?? known.inputTokens,
    cacheReadTokens: latest?.cache_read_input_tokens ?? known.cacheReadTokens,
    cacheWriteTokens: latest?.cache_creation_input_tokens ?? known.cacheWriteTokens,
    outputTokens: latest?.output_tokens ?? known.outputTokens,
    reasoningTokens: latest?.output_tokens_details?.thinking_tokens ?? known.reasoningTokens,
  };
}
