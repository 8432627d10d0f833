import type { Context } from '@temporalio/activity';
import { throwIfAborted } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import { type ExecutionScope, type Executor, type RunLimits, TernoError } from '@terno/protocol';
import {
  ACTIVITY_PREFIX,
  type Activities,
  type Caller,
  type DocumentName,
  type Ending,
  type InputOf,
  type OutputOf,
  type Snapshot,
  type WorkerSettings,
} from '../contract.js';
import { readDocument, readPage } from '../queries.js';
import { runInScope } from './activity-scope.js';
import { fitResult, fitReview } from './fit.js';
import { type Interview, interviews } from './prompter.js';
import { Requests } from './requests.js';

type Effects = {
  [Name in keyof Activities]: (
    input: InputOf<Name>,
    scope: ExecutionScope,
    context: Context,
  ) => Promise<OutputOf<Name>>;
};

export interface WorkerParts {
  executor: Executor;
  settings: WorkerSettings;
  ownQueue: string;
  currentContext(): Context;
}

export function createActivities(parts: WorkerParts): object {
  const activities = Object.entries(effectsOf(parts)).map(([name, effect]) => {
    const activity = (input: { at?: number }, caller: Caller): Promise<unknown> => {
      const context = parts.currentContext();
      return runInScope<unknown>(context, caller, input.at ?? 0, (scope) => effect(input as never, scope, context));
    };
    return [ACTIVITY_PREFIX + name, activity];
  });
  return Object.fromEntries(activities);
}

function effectsOf({ executor, settings, ownQueue }: WorkerParts): Effects {
  const requests = new Requests();

  return {
    async describe({ instructions }, scope) {
      const agent = await executor.describe(instructions, scope);
      const pinnedTools = settings.pinnedTools.filter((name) => Object.hasOwn(agent.traits, name));
      return {
        agent: {
          ...withFiniteWindow(agent),
          limits: finite(agent.limits),
          fallback: agent.fallback?.map(withFiniteWindow),
        },
        settings: { ...settings, pinnedTools },
      };
    },
    locate: async () => ownQueue,
    readPage: ({ execution, document, offset }, { signal }, { client }) =>
      readPage(client, execution, document, offset, signal),
    async beforeRun({ input, fresh }, scope, context) {
      const messages = fresh ? [] : (await read<Snapshot>(context, { name: 'snapshot' })).state.messages;
      return executor.beforeRun({ input, attachments: [], messages }, scope).catch(hookFailed('beforeRun'));
    },
    async callModel({ at: _at, ...call }, scope, context) {
      const request = await requests.resolve(executionOf(context), call.request, (document) => read(context, document));
      return withFiniteWindow(await executor.callModel({ ...call, request }, scope).catch(hookFailed('beforeStep')));
    },
    reviewCall: async ({ call, approval }, scope, context) =>
      fitReview(await executor.reviewCall(call, approval, withState(scope, context))),
    async callTool({ call, reviewed, maxBytes, repeatable, mayAsk, answers }, scope, context) {
      const interview: Interview = { mayAsk, answers: [...answers] };
      const result = await interviews.run(interview, () =>
        executor.callTool(call, { ...withState(scope, context), ...reviewed }),
      );
      // Cut short by a shutdown, it can be finished by another worker.
      if (repeatable && result.isError) throwIfAborted(scope.signal);
      return interview.question ? { question: interview.question } : { result: fitResult(result, maxBytes) };
    },
    async nextStep({ call, soFar, reviewed, maxBytes }, scope) {
      const step = await executor.nextStep(call, soFar, { ...scope, ...reviewed });
      return 'result' in step ? { result: fitResult(step.result, maxBytes) } : step;
    },
    reviewResult: async ({ call, result, maxBytes }, scope) =>
      fitResult(await executor.reviewResult(call, result, scope), maxBytes),
    async beforeFinish(answer, scope, context) {
      const { messages } = (await read<Snapshot>(context, { name: 'snapshot' })).state;
      const objection = await executor.beforeFinish({ ...answer, messages }, scope).catch(hookFailed('beforeFinish'));
      return { objection };
    },
    async finish(input, scope, context) {
      requests.forget(executionOf(context));
      const { state } = await read<Snapshot>(context, { name: 'snapshot' });
      const ended = input.ended === 'ending' ? await read<Ending>(context, { name: 'ending' }) : input.ended;
      const repeated = context.info.attempt > 1;
      await executor.checkpoint(state, scope).catch((error: unknown) => {
        // The attempt that was lost had saved it.
        if (repeated && error instanceof TernoError && error.code === 'conflict')
          state.revision = (state.revision ?? 0) + 1;
        else scope.notice(`The conversation was not saved: ${messageOf(error)}`, 'warning');
      });
      if (repeated)
        scope.notice('A worker was lost as the run ended, so its afterRun hooks may not have run.', 'warning');
      else if (ended)
        await executor.afterRun(
          { ...ended, result: { ...ended.result, state, trace: state.messages, approvals: [] } },
          scope,
        );
      return { revision: state.revision };
    },
  };
}

/** Any other error would make Temporal try the activity again. */
function hookFailed(hook: string): (cause: unknown) => never {
  return (cause) => {
    throw cause instanceof TernoError
      ? cause
      : new TernoError('hook_failed', `A ${hook} hook failed: ${messageOf(cause)}`, { cause });
  };
}

/** A local activity holds up its workflow, which then can't answer a query. */
function withState(scope: ExecutionScope, context: Context): ExecutionScope {
  if (context.info.isLocal) return scope;
  return { ...scope, readState: async () => (await read<Snapshot>(context, { name: 'snapshot' })).state };
}

function executionOf({ info }: Context): string {
  return info.workflowExecution?.runId ?? '';
}

function read<Value>({ client, info, cancellationSignal }: Context, document: DocumentName): Promise<Value> {
  return readDocument(client, { workflowId: '', ...info.workflowExecution }, document, cancellationSignal);
}

/** JSON has no Infinity. */
function finite(limits: RunLimits): RunLimits {
  const clamped = Object.entries(limits).map(([name, value]) => [
    name,
    value && Math.min(value, Number.MAX_SAFE_INTEGER),
  ]);
  return Object.fromEntries(clamped);
}

function withFiniteWindow<Holder extends { contextWindow: number }>(holder: Holder): Holder {
  return { ...holder, contextWindow: Math.min(holder.contextWindow, Number.MAX_SAFE_INTEGER) };
}
