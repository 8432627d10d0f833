import type { ExecutionScope, Executor, UserMessage } from '@terno/protocol';
import type { RunContext } from './context.js';
import { runSubagent } from './subagent.js';
import { callTool, reviewCall, reviewResult } from './tools.js';

/** The loop's effects, as activities and child workflows. `onEnd` gets the user's words when the `afterRun` hooks are due. */
export function workflowExecutor(context: RunContext, onEnd: (input: UserMessage) => void): Executor {
  const { dispatcher, documents, journal, snapshot } = context;
  // The loop describes the agent before anything else, and with the scope that lasts for the run.
  let runScope: ExecutionScope;
  return {
    run: (request) => runSubagent(context, request, runScope),
    async describe(instructions, scope) {
      runScope = scope;
      // Not cancellable: the loop needs the description to end an aborted run in good order.
      const steady = { ...scope, signal: new AbortController().signal };
      const { agent, settings } = await dispatcher.call('describe', { instructions }, steady, 'local');
      dispatcher.settings = settings;
      context.traits = agent.traits;
      return agent;
    },
    beforeRun: ({ input, messages }, scope) =>
      dispatcher.call('beforeRun', { input, fresh: messages.length === 0 }, scope, { repeat: true }),
    // The loop retries a model call whose worker was lost, so that followers get their `retry` event.
    async callModel(call, scope) {
      const request = documents.refer(call, snapshot.state.epoch);
      return dispatcher.call('callModel', { ...call, request, at: journal.entries.length }, scope, { repeat: false });
    },
    reviewCall: (call, _approval, scope) => reviewCall(context, call, scope),
    callTool: (call, scope) => callTool(context, call, scope),
    reviewResult: (call, result, scope) => reviewResult(context, call, result, scope),
    // The history is the checkpoint.
    checkpoint: async () => {},
    afterRun: async ({ input }) => onEnd(input),
  };
}
