import type { Executor, RunIdentity } from '@terno/protocol';
import type { Transcript } from './job-cost.js';

const MAX_REMOTE = 32;

/** The conversations under way, which are the evidence for a routine. */
export class Transcripts {
  readonly #local = new Map<string, Transcript>();
  /** A durable run's worker has no state, only the requests that it has sent. */
  readonly #remote = new Map<string, Transcript>();

  of({ conversationId }: RunIdentity): Transcript {
    return this.#local.get(conversationId) ?? this.#remote.get(conversationId) ?? { messages: [] };
  }

  watch(next: Executor): Executor {
    return {
      ...next,
      run: async (request, host) => {
        const { state } = request;
        this.#local.set(state.id, {
          state,
          get messages() {
            return state.messages;
          },
          get prefix() {
            return state.prefix;
          },
        });
        return next.run(request, host).finally(() => this.#local.delete(state.id));
      },
      callModel: (call, scope) => {
        const { conversationId: id } = scope;
        if (call.purpose === 'turn' && !this.#local.has(id)) {
          this.#remote.delete(id);
          this.#remote.set(id, { messages: call.request.messages, prefix: call.request });
          if (this.#remote.size > MAX_REMOTE) this.#remote.delete(this.#remote.keys().next().value ?? '');
        }
        return next.callModel(call, scope);
      },
    };
  }
}
