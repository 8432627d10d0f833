import type { ConversationState, ExecutionScope, Executor, RunIdentity, ToolCallPart } from '@terno/protocol';
import { SAVE_TOOL } from '../names.js';
import type { Transcript } from './job-cost.js';

/** The conversations under way, which are the evidence for a routine. */
export class Transcripts {
  readonly #states = new Map<string, ConversationState>();

  of({ conversationId }: RunIdentity): Transcript {
    const state = this.#states.get(conversationId);
    return { state, messages: state?.messages ?? [], prefix: state?.prefix };
  }

  watch(next: Executor): Executor {
    return {
      ...next,
      run: (request, host) => this.#during(request.state.id, request.state, () => next.run(request, host)),
      reviewCall: (call, approval, scope) => this.#forSaving(call, scope, () => next.reviewCall(call, approval, scope)),
      callTool: (call, scope) => this.#forSaving(call, scope, () => next.callTool(call, scope)),
    };
  }

  /** A durable run's worker has no state, and asks for it. */
  #forSaving<Value>(call: ToolCallPart, scope: ExecutionScope, work: () => Promise<Value>): Promise<Value> {
    if (call.name !== SAVE_TOOL || !scope.readState) return work();
    return scope.readState().then((state) => this.#during(scope.conversationId, state, work));
  }

  #during<Value>(id: string, state: ConversationState, work: () => Promise<Value>): Promise<Value> {
    this.#states.set(id, state);
    return work().finally(() => this.#states.delete(id));
  }
}
