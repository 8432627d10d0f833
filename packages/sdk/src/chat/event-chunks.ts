import type { AgentEvent, Approval, RunResult } from '@terno/protocol';
import {
  type Chunk,
  inputChunk,
  openParts,
  outcomeOf,
  type Part,
  stateChunks,
  type ToolPart,
  toolPart,
  WAITING,
} from './ui-messages.js';

const FINISH_REASONS: Record<string, string> = {
  done: 'stop',
  paused: 'tool-calls',
  length: 'length',
  refused: 'content-filter',
};

/** Turns the events of one request's run into the AI SDK's UI stream. */
export class EventChunks {
  /** The calls that the client has, as it has them. */
  readonly #calls = new Map<string, ToolPart>();
  readonly #decisions = new Map<string, Approval>();
  #open: { type: 'text' | 'reasoning'; id: string } | undefined;
  #blocks = 0;
  #inStep = false;

  /** `earlier` is the message that a resumed run goes on with. */
  constructor(earlier: readonly Part[], approvals: Record<string, Approval>) {
    for (const part of earlier) {
      if (part.type !== 'dynamic-tool') continue;
      const decision = part.state === 'approval-requested' && approvals[part.approval.id];
      if (decision) this.#decisions.set(part.toolCallId, decision);
      this.#calls.set(part.toolCallId, decision ? { ...part, state: 'input-available' } : part);
    }
  }

  of(event: AgentEvent): Chunk[] {
    if (event.depth > 0) return event.type === 'tool_result' ? this.#subagentResult(event) : [];
    switch (event.type) {
      case 'iteration_start': {
        const ended = this.#endStep();
        this.#inStep = true;
        return [...ended, { type: 'start-step' }];
      }
      case 'text_delta':
        return this.#delta('text', event.text);
      case 'reasoning_delta':
        return this.#delta('reasoning', event.text);
      case 'retry':
        // The protocol can't take text back.
        return this.#endBlock({ providerMetadata: { terno: { discarded: true } } });
      case 'turn_end':
        return this.#endBlock();
      case 'tool_call':
        return this.#show(toolPart(event.call, { state: 'input-available' }));
      case 'tool_result':
        return this.#show(toolPart(event.call, outcomeOf(event.result)));
      case 'run_end':
        return this.#end(event.result);
      default:
        return [];
    }
  }

  failed(errorText: string): Chunk[] {
    return [...this.#closeCalls(), ...this.#endStep(), { type: 'error', errorText }];
  }

  #end({ stopReason, stopMessage, state, approvals }: RunResult<unknown>): Chunk[] {
    if (stopReason === 'aborted') return [...this.#closeCalls(), ...this.#endStep(), { type: 'abort' }];
    const waiting = stopReason === 'paused' ? openParts(state, approvals).flatMap((part) => this.#show(part)) : [];
    const isShort = stopReason !== 'done' && stopReason !== 'paused';
    return [
      ...waiting,
      ...this.#endStep(),
      { type: 'finish', finishReason: FINISH_REASONS[stopReason] ?? 'other', messageMetadata: { stopReason } },
      ...(isShort ? [{ type: 'error', errorText: stopMessage ?? `The answer stopped short (${stopReason}).` }] : []),
    ];
  }

  #delta(type: 'text' | 'reasoning', delta: string): Chunk[] {
    if (this.#open?.type === type) return [{ type: `${type}-delta`, id: this.#open.id, delta }];
    const ended = this.#endBlock();
    const id = `${type}-${++this.#blocks}`;
    this.#open = { type, id };
    return [...ended, { type: `${type}-start`, id }, { type: `${type}-delta`, id, delta }];
  }

  #show(part: ToolPart): Chunk[] {
    const { toolCallId } = part;
    const decision = this.#decisions.get(toolCallId);
    // Compaction may let the model use an id again.
    const isNew = !this.#calls.has(toolCallId) || part.state === 'input-available';
    this.#calls.set(toolCallId, part);
    this.#decisions.delete(toolCallId);
    if (decision?.decision === 'deny') return [{ type: 'tool-output-denied', toolCallId }];
    return [...(isNew ? [inputChunk(part)] : []), ...stateChunks(part)];
  }

  /** The part of a subagent's call has its request's id, which starts with the run's and the call's. */
  #subagentResult({ runId, call, result }: Extract<AgentEvent, { type: 'tool_result' }>): Chunk[] {
    const id = [...this.#decisions.keys()].find((each) => each.startsWith(`${runId}:${call.id}:`));
    return id === undefined ? [] : this.#show(toolPart({ ...call, id }, outcomeOf(result)));
  }

  #closeCalls(): Chunk[] {
    return [...this.#calls.values()]
      .filter(
        (part) =>
          part.state === 'input-available' || (part.state === 'output-available' && part.output === WAITING.output),
      )
      .flatMap((part) => this.#show({ ...part, state: 'output-error', errorText: 'Stopped before it finished.' }));
  }

  #endBlock(extra: object = {}): Chunk[] {
    const open = this.#open;
    this.#open = undefined;
    return open ? [{ type: `${open.type}-end`, id: open.id, ...extra }] : [];
  }

  /** A subagent that a tool started emits no events, so its decided calls are settled here. Left open, they would be sent again. */
  #endStep(): Chunk[] {
    const settled = [...this.#decisions.keys()].flatMap((id) =>
      this.#show({ ...(this.#calls.get(id) as ToolPart), state: 'output-available', output: 'Approved.' }),
    );
    const ended = [...settled, ...this.#endBlock(), ...(this.#inStep ? [{ type: 'finish-step' }] : [])];
    this.#inStep = false;
    return ended;
  }
}
