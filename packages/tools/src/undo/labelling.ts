import type { Executor, ToolCallPart } from '@terno/protocol';
import type { Journal } from './journal.js';

/** Notes in each turn's record which calls the main agent made, so that the turn can be found in the transcript. */
export function withTurnLabels(next: Executor, journal: Journal): Executor {
  const calls = new Map<string, ToolCallPart[]>();
  return {
    ...next,
    reviewCall(call, approval, scope) {
      calls.get(scope.runId)?.push(call);
      return next.reviewCall(call, approval, scope);
    },
    async run(request, host) {
      const { state, runId, depth } = request;
      if (depth > 0) return next.run(request, host);
      const made: ToolCallPart[] = [];
      calls.set(runId, made);
      try {
        return await next.run(request, host);
      } finally {
        calls.delete(runId);
        // Without its label a turn can still be undone, and rewinding says that it can't place it.
        if (made.length > 0)
          await journal.label({ conversationId: state.id, runId, depth }, made).catch(() => undefined);
      }
    },
  };
}
