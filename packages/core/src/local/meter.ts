import { CHARACTERS_PER_TOKEN, requestTokens } from '@terno/internal/model/tokens';
import { emptyUsage } from '@terno/internal/model/usage';
import type { LLMEvent, LLMRequest, Usage } from '@terno/protocol';

/** Follows one attempt, to say what it spent if it never finishes. */
export class Meter {
  #reported: Extract<LLMEvent, { type: 'usage' }> | undefined;
  #began = false;
  #text = 0;
  #reasoning = 0;
  #arguments = 0;

  count(event: LLMEvent): void {
    if (event.type === 'text_delta') this.#text += event.text.length;
    else if (event.type === 'reasoning_delta') this.#reasoning += event.text.length;
    else if (event.type === 'heartbeat') this.#arguments = event.argumentLength ?? this.#arguments;
    else if (event.type === 'usage') this.#reported = event;
    else return;
    this.#began = true;
  }

  /** Of the reply so far: its text, reasoning and arguments. */
  get characters(): number {
    return this.#text + this.#reasoning + this.#arguments;
  }

  /** Undefined for a request that was turned down. One that we `gaveUp` on is taken to have been read. */
  spent(request: LLMRequest, gaveUp: boolean): { usage: Usage; costUsd?: number } | undefined {
    if (this.#reported?.final) return this.#reported;
    if (!this.#began && !gaveUp) return undefined;
    const known = this.#reported?.usage ?? { ...emptyUsage(), inputTokens: requestTokens(request) };
    const tokens = (characters: number): number => Math.ceil(characters / CHARACTERS_PER_TOKEN);
    return {
      usage: {
        ...known,
        outputTokens: Math.max(known.outputTokens, tokens(this.characters)),
        reasoningTokens: Math.max(known.reasoningTokens, tokens(this.#reasoning)),
        estimated: true,
      },
    };
  }
}
