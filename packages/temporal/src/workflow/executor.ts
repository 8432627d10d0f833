import { requestTokens } from '@terno/internal/model/tokens';
import { emptyUsage, spentBy } from '@terno/internal/model/usage';
import type { AgentDescription, ExecutionScope, Executor, TernoError, UserMessage } from '@terno/protocol';
import type { RunContext } from './context.js';
import { runSubagent } from './subagent.js';
import { callTool, nextStep, reviewCall, reviewResult } from './tools.js';

/** The loop's effects, as activities and child workflows. `onEnd` gets the user's words when the `afterRun` hooks are due. */
export function workflowExecutor(context: RunContext, onEnd: (input: UserMessage) => void): Executor {
  const { dispatcher, documents, journal, snapshot } = context;
  // The loop describes the agent before anything else, and with the scope that lasts for the run.
  let runScope: ExecutionScope;
  let described: AgentDescription;
  return {
    run: (request) => runSubagent(context, request, runScope),
    async describe(instructions, scope) {
      runScope = scope;
      // Not cancellable: the loop needs the description to end an aborted run in good order.
      const steady = { ...scope, signal: new AbortController().signal };
      const { agent, settings } = await dispatcher.call('describe', { instructions }, steady, 'local');
      dispatcher.settings = settings;
      context.traits = agent.traits;
      described = agent;
      return agent;
    },
    beforeRun: ({ input, messages }, scope) =>
      dispatcher.call('beforeRun', { input, fresh: messages.length === 0 }, scope, { repeat: true }),
    // The loop retries a model call whose worker was lost, so that followers get their `retry` event.
    async callModel(call, scope) {
      const request = documents.refer(call, snapshot.state.epoch);
      try {
        return await dispatcher.call('callModel', { ...call, request, at: journal.entries.length }, scope, {
          repeat: false,
        });
      } catch (error) {
        // No count comes back from an activity that was cancelled or lost.
        if (['aborted', 'worker_lost'].includes((error as TernoError).code)) {
          const { model } = described.fallback?.[call.fallback ?? -1] ?? described.prefix;
          scope.budget.spend(
            spentBy(model, { ...emptyUsage(), inputTokens: requestTokens(call.request), estimated: true }),
          );
        }
        throw error;
      }
    },
    reviewCall: (call, _approval, scope) => reviewCall(context, call, scope),
    callTool: (call, scope) => callTool(context, call, scope),
    nextStep: (call, soFar, scope) => nextStep(context, call, soFar, scope),
    reviewResult: (call, result, scope) => reviewResult(context, call, result, scope),
    beforeFinish: async ({ answer, output }, scope) =>
      (await dispatcher.call('beforeFinish', { answer, output }, scope, { repeat: true })).objection,
    // The history is the checkpoint.
    checkpoint: async () => {},
    afterRun: async ({ input }) => onEnd(input),
  };
}
