import { isJson } from '@terno/internal/text';
import { parseToolCall } from '@terno/llm-kit';
import type { JsonValue, ToolCallPart } from '@terno/protocol';

export interface CallDelta {
  index?: number | null;
  id?: string | null;
  function?: { name?: string | null; arguments?: JsonValue } | null;
  /** Gemini's thought signature, which must go back with the call. */
  extra_content?: JsonValue;
}

interface Call {
  index: CallDelta['index'];
  id: string;
  name: string;
  argumentText: string;
  /** Whether the text so far ends in a brace. Looking at the text itself would copy it at every piece. */
  mayBeWhole: boolean;
  /** Whether the name came again after the arguments, which may announce a second call of the same tool. */
  namedAgain: boolean;
  extra?: JsonValue;
}

/**
 * Sorts pieces into calls. Servers differ: they give every call index 0 or none, send empty or changing ids on
 * later pieces, repeat the name on each, or send the arguments once more at the end.
 */
export class CallCollector {
  argumentLength = 0;
  readonly #calls: Call[] = [];

  add(delta: CallDelta): void {
    const id = delta.id || '';
    const name = delta.function?.name || '';
    const given = delta.function?.arguments ?? '';
    const piece = typeof given === 'string' ? given : JSON.stringify(given);
    let call = this.#continued(delta.index, id, name);

    if (call?.mayBeWhole) {
      call.namedAgain ||= name !== '';
      if (piece.trimStart().startsWith('{') && isJson(call.argumentText)) {
        const restated = call.argumentText === piece || call.argumentText === '{}';
        if (restated && (!call.namedAgain || (id !== '' && id === call.id))) call.argumentText = '';
        else if (call.namedAgain) call = this.#open(delta.index, id, call.name);
      }
    }
    if (!call && !id && !name && !piece) return;
    call ??= this.#open(delta.index, id, name);
    call.id ||= id;
    call.name ||= name;
    call.extra ??= delta.extra_content;
    call.argumentText += piece;
    this.argumentLength += piece.length;
    const trimmed = piece.trimEnd();
    if (trimmed) {
      call.mayBeWhole = trimmed.endsWith('}');
      call.namedAgain = false;
    }
  }

  /** Each part has an id of its own. `truncated` says that the reply ended inside the last call. */
  parts(truncated: boolean): ToolCallPart[] {
    const taken = new Set(['']);
    return this.#calls.map((call) => {
      const id = taken.has(call.id) ? crypto.randomUUID().replaceAll('-', '').slice(0, 9) : call.id;
      taken.add(id);
      const part = parseToolCall({ ...call, id, truncated: truncated && call === this.#calls.at(-1) });
      return call.extra ? { ...part, providerData: { extra_content: call.extra } } : part;
    });
  }

  /** The call that this piece goes on with, or undefined when it starts one. */
  #continued(index: CallDelta['index'], id: string, name: string): Call | undefined {
    const sameIndex = (call: Call): boolean => typeof index !== 'number' || call.index === index;
    const byId = id ? this.#calls.findLast((call) => call.id === id && (!name || sameIndex(call))) : undefined;
    const call = byId ?? this.#calls.findLast(sameIndex) ?? (id || name ? undefined : this.#calls.at(-1));
    if (!call || !name || !call.name) return call;
    return name !== call.name || (id && call.id && id !== call.id) ? undefined : call;
  }

  #open(index: CallDelta['index'], id: string, name: string): Call {
    const call = { index, id, name, argumentText: '', mayBeWhole: false, namedAgain: false };
    this.#calls.push(call);
    return call;
  }
}
