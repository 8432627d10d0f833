import type { JsonObject, LLMEvent, ReasoningPart } from '@terno/protocol';

/** A reasoning part's `providerData`. Each server wants its reasoning back in the field that it came in. */
export interface KeptReasoning extends JsonObject {
  field?: 'reasoning_content' | 'reasoning' | 'content';
  /** OpenRouter's blocks, which hold the signatures of the provider behind it. */
  details?: JsonObject[];
}

export class ReasoningCollector {
  #text = '';
  readonly #kept: KeptReasoning = {};

  addText(field: KeptReasoning['field'], text: string, events: LLMEvent[]): void {
    if (!text) return;
    this.#kept.field ??= field;
    this.#text += text;
    events.push({ type: 'reasoning_delta', text });
  }

  /** Text and summaries come in pieces, and go back whole. */
  addDetail(detail: JsonObject): void {
    this.#kept.details ??= [];
    const last = this.#kept.details.at(-1);
    const key = detail.type === 'reasoning.summary' ? 'summary' : 'text';
    if (
      !last ||
      last.type !== detail.type ||
      last.index !== detail.index ||
      last.signature ||
      detail.type === 'reasoning.encrypted'
    ) {
      this.#kept.details.push(detail);
      return;
    }
    const whole = `${last[key] ?? ''}${detail[key] ?? ''}`;
    for (const [name, value] of Object.entries(detail)) last[name] ||= value;
    last[key] = whole;
  }

  parts(): ReasoningPart[] {
    return this.#text || this.#kept.details ? [{ type: 'reasoning', text: this.#text, providerData: this.#kept }] : [];
  }
}
