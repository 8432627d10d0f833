import { type FinishReason, type JsonObject, type LLMRequest, TernoError, type Usage } from '@terno/protocol';

export interface ScriptedCall {
  name: string;
  /** A string is taken as the raw argument text, so it may be cut off or not JSON at all. Default: `{}`. */
  input?: JsonObject | string;
  /** Default: `call_1`, `call_2` and so on. */
  id?: string;
}

/** What a model says in one turn. */
export interface Reply {
  text?: string;
  reasoning?: string;
  calls?: readonly ScriptedCall[];
  /** Default: `tool_calls` when there are calls, else `stop`. */
  finishReason?: FinishReason;
  usage?: Partial<Usage>;
}

/** One turn: plain text, a reply, or a function that gives either from the request. */
export type Step<Turn> =
  string | Turn | ((request: LLMRequest, context: { signal: AbortSignal }) => string | Turn | Promise<string | Turn>);

export type CompleteReply<Turn> = Omit<Turn, 'calls' | 'finishReason'> & {
  calls: { id: string; name: string; argumentText: string }[];
  finishReason: FinishReason;
};

/** Hands out steps in order, and fills in what they leave unsaid. */
export class Script<Turn extends Reply> {
  readonly #steps: readonly Step<Turn>[];
  readonly #fallback: Step<Turn> | undefined;
  #taken = 0;
  #calls = 0;

  constructor(steps: readonly Step<Turn>[], fallback?: Step<Turn>) {
    this.#steps = [...steps];
    this.#fallback = fallback;
  }

  async next(request: LLMRequest, signal: AbortSignal): Promise<CompleteReply<Turn>> {
    const step = this.#steps[this.#taken++] ?? this.#fallback;
    if (step === undefined) {
      const last = JSON.stringify(request.messages.at(-1)).slice(0, 300);
      throw new TernoError(
        'script_exhausted',
        `${this.#overrun()} Add a step or a fallback. The last message: ${last}`,
      );
    }
    const given = typeof step === 'function' ? await step(request, { signal }) : step;
    const turn = typeof given === 'string' ? ({ text: given } as Turn) : given;
    const calls = (turn.calls ?? []).map(({ id, name, input = {} }) => ({
      id: id ?? `call_${++this.#calls}`,
      name,
      argumentText: typeof input === 'string' ? input : JSON.stringify(input),
    }));
    return { ...turn, calls, finishReason: turn.finishReason ?? (calls.length > 0 ? 'tool_calls' : 'stop') };
  }

  assertDone(): void {
    const total = this.#steps.length;
    if (this.#taken < total) {
      throw new TernoError('script_unfinished', `Only ${this.#taken} of the script's ${total} steps were used.`);
    }
    if (this.#taken > total && this.#fallback === undefined) throw new TernoError('script_exhausted', this.#overrun());
  }

  #overrun(): string {
    return `The script ran out: it has ${this.#steps.length} steps, and ${this.#taken} requests came.`;
  }
}

/** Text in word-sized pieces, as a model would stream it. */
export function piecesOf(text: string | undefined): string[] {
  return text?.match(/\s*\S+\s*|\s+/gu) ?? [];
}
