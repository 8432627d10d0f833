import { type Endpoint, providerError, type StreamDecoder, usageOf } from '@terno/llm-kit';
import type { FinishReason, JsonObject, LLMEvent, LLMResponse } from '@terno/protocol';
import type OpenAI from 'openai';
import { isRefusal, partsOf, type StreamedItem, textOfItem } from './items.js';

type Ending = Partial<Pick<OpenAI.Responses.Response, 'status' | 'error' | 'incomplete_details' | 'usage'>> & {
  output?: JsonObject[] | null;
};

/** The members that are read, over all types of event. */
interface WireEvent {
  type: string;
  output_index?: number;
  summary_index?: number;
  delta?: string;
  arguments?: string;
  item?: JsonObject;
  response?: Ending;
}

const incompleteReasons: Record<string, FinishReason> = { max_output_tokens: 'length', content_filter: 'refusal' };

export class ResponseDecoder implements StreamDecoder<WireEvent> {
  ended = false;
  argumentLength = 0;
  readonly #endpoint: Endpoint;
  /** By `output_index`, since some gateways give an item a new id in each event. */
  readonly #items = new Map<number, StreamedItem>();
  #lastIndex = 0;
  #ending: Ending = {};

  constructor(endpoint: Endpoint) {
    this.#endpoint = endpoint;
  }

  read(event: WireEvent, events: LLMEvent[]): void {
    const index = event.output_index ?? this.#lastIndex;
    const text = event.delta;
    switch (event.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        if (!text) break;
        this.#itemAt(index, 'message').streamed += text;
        events.push({ type: 'text_delta', text });
        break;
      case 'response.function_call_arguments.delta':
        this.#itemAt(index, 'function_call').streamed += text ?? '';
        this.argumentLength += text?.length ?? 0;
        break;
      case 'response.function_call_arguments.done':
        if (event.arguments) this.#itemAt(index, 'function_call').streamed = event.arguments;
        break;
      case 'response.reasoning_summary_part.added':
        if (event.summary_index) this.#addReasoning(index, '\n\n', events);
        break;
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
      case 'response.reasoning.delta':
        if (text) this.#addReasoning(index, text, events);
        break;
      case 'response.output_item.added':
        this.#lastIndex = event.output_index ?? this.#items.size;
        if (event.item) this.#items.set(this.#lastIndex, { item: event.item, streamed: '', done: false });
        break;
      case 'response.output_item.done':
        if (event.item) this.#complete(index, event.item, events);
        break;
      case 'response.completed':
      case 'response.incomplete':
      case 'response.failed':
        this.#end(
          {
            ...event.response,
            status: event.response?.status ?? (event.type.slice('response.'.length) as Ending['status']),
          },
          events,
        );
    }
  }

  response(): LLMResponse | undefined {
    if (!this.ended) return undefined;
    const { status, incomplete_details, usage } = this.#ending;
    const items = [...this.#items].sort(([a], [b]) => a - b).map(([, item]) => item);
    const cutBy = status === 'incomplete' ? (incomplete_details?.reason ?? 'max_output_tokens') : undefined;
    const content = partsOf(items, cutBy !== undefined);
    let finishReason: FinishReason = content.some((part) => part.type === 'tool_call') ? 'tool_calls' : 'stop';
    if (items.some(({ item }) => isRefusal(item))) finishReason = 'refusal';
    return {
      content,
      finishReason: cutBy ? (incompleteReasons[cutBy] ?? cutBy) : finishReason,
      rawFinishReason: cutBy ?? status,
      usage: usageOf({
        input: usage?.input_tokens,
        cacheRead: usage?.input_tokens_details?.cached_tokens,
        cacheWrite: usage?.input_tokens_details?.cache_write_tokens,
        output: usage?.output_tokens,
        reasoning: usage?.output_tokens_details?.reasoning_tokens,
        total: usage?.total_tokens,
      }),
    };
  }

  #itemAt(index: number, type: JsonObject[string]): StreamedItem {
    let entry = this.#items.get(index);
    if (!entry) {
      entry = { item: { type }, streamed: '', done: false };
      this.#items.set(index, entry);
    }
    return entry;
  }

  #addReasoning(index: number, text: string, events: LLMEvent[]): void {
    this.#itemAt(index, 'reasoning').streamed += text;
    events.push({ type: 'reasoning_delta', text });
  }

  #complete(index: number, item: JsonObject, events: LLMEvent[]): void {
    const entry = Object.assign(this.#itemAt(index, item.type), { item, done: true });
    if (item.type !== 'message' || entry.streamed) return;
    entry.streamed = textOfItem(item);
    if (entry.streamed) events.push({ type: 'text_delta', text: entry.streamed });
  }

  #end(ending: Ending, events: LLMEvent[]): void {
    if (ending.status === 'failed' || ending.status === 'cancelled' || ending.error) {
      throw providerError({ body: { error: ending.error } }, this.#endpoint);
    }
    // Some gateways give an item in full only here. Others number their items differently here.
    const output = ending.output ?? [];
    if ([...this.#items].every(([index, { item }]) => output[index]?.type === item.type)) {
      for (const [index, item] of output.entries())
        if (!this.#items.get(index)?.done) this.#complete(index, item, events);
    }
    this.#ending = ending;
    this.ended = true;
  }
}
