import { addressOf } from '@terno/internal/users/identity';
import {
  type Executor,
  type Plugin,
  type PluginContext,
  type PluginContribution,
  type RunScope,
  TernoError,
  type TextPart,
} from '@terno/protocol';
import type { HookSetting } from '../../config/code-settings.js';
import type { Outcome } from './outcome.js';
import { type Firing, fire as fireAll, type HookHost, textsOf } from './runner.js';
import { type ToolHookOptions, toolHooks } from './tool-hooks.js';

/** How often in a row hooks may send an answer back. */
const MAX_RETRIES = 8;
const MAX_CONVERSATIONS = 10_000;

interface Progress {
  /** Why the `SessionStart` hooks are due, if they are. */
  start?: string;
  retries: number;
  /** Why a hook ended the turn. */
  stopped?: string;
}

export type HookOptions = Omit<HookHost, 'signal'> & ToolHookOptions;

/** Runs the commands that settings name, at the points and with the input and output that Claude Code defines. */
export function commandHooks(hooks: readonly HookSetting[], options: HookOptions): Plugin {
  return { name: 'hooks', setup: (context) => contribution(hooks, options, context) };
}

function contribution(hooks: readonly HookSetting[], options: HookOptions, context: PluginContext): PluginContribution {
  const conversations = new Map<string, Progress>();
  const progressOf = (scope: Firing['scope'], start?: string): Progress => {
    const { conversationId } = addressOf(scope);
    const progress = conversations.get(conversationId) ?? { start, retries: 0 };
    conversations.set(conversationId, progress);
    if (conversations.size > MAX_CONVERSATIONS) conversations.delete(conversations.keys().next().value ?? '');
    return progress;
  };
  const fire = async (firing: Firing): Promise<Outcome[]> => {
    const outcomes = await fireAll(hooks, { ...options, signal: context.signal }, firing);
    progressOf(firing.scope).stopped ||= textsOf(outcomes, 'stop');
    return outcomes;
  };
  const throwIfStopped = (scope: RunScope): void => {
    const { stopped } = progressOf(scope);
    if (stopped) throw new TernoError('forbidden', `A hook stopped the turn. ${stopped}`);
  };
  const objection = async (firing: Firing, retries: number, answer: string): Promise<string | undefined> => {
    const fields = { stop_hook_active: retries > 0, last_assistant_message: answer };
    const outcomes = await fire({ ...firing, fields });
    const [stop, block] = [textsOf(outcomes, 'stop'), textsOf(outcomes, 'block')];
    if (stop) firing.scope.notice(stop, 'warning');
    if (stop || !block) return undefined;
    if (retries < MAX_RETRIES) return `A hook of the user's sent this back:\n${block}`;
    firing.scope.notice(`A ${firing.event} hook still objects after ${MAX_RETRIES} tries: ${block}`, 'warning');
    return undefined;
  };
  const withSubagentStop =
    (next: Executor): Executor['run'] =>
    async (request, host) => {
      let result = await next.run(request, host);
      if (request.subagent === undefined && request.instructions === undefined) return result;
      const { state, depth, subagent } = request;
      const scope = {
        conversationId: state.id,
        user: state.user,
        depth,
        subagent,
        signal: host.signal,
        notice: context.notice,
      };
      const firing: Firing = { event: 'SubagentStop', scope, names: [subagent ?? 'general-purpose'], fields: {} };
      for (let retries = 0; result.stopReason === 'done'; retries++) {
        const text = await objection(firing, retries, result.answer);
        if (!text) break;
        result = await next.run({ ...request, input: { role: 'user', content: [{ type: 'text', text }] } }, host);
      }
      return result;
    };

  const { wrapExecutor, ...aroundTools } = toolHooks(fire, options);
  return {
    hooks: {
      ...aroundTools,
      async beforeRun(scope) {
        const progress = progressOf(scope, scope.messages.length > 0 ? 'resume' : 'startup');
        const source = progress.start;
        Object.assign(progress, { retries: 0, stopped: undefined });
        const started = source ? await fire({ event: 'SessionStart', scope, names: [source], fields: { source } }) : [];
        if (textsOf(started, 'block')) scope.notice(textsOf(started, 'block'), 'warning');
        const prompt = scope.input.content.flatMap((part) => (part.type === 'text' && !part.source ? part.text : []));
        const submitted = await fire({ event: 'UserPromptSubmit', scope, fields: { prompt: prompt.join('\n') } });
        throwIfStopped(scope);
        const block = textsOf(submitted, 'block');
        if (block) throw new TernoError('forbidden', `A hook refused this message. ${block}`);
        progress.start = undefined;
        const text = textsOf([...started, ...submitted], 'context');
        return text
          ? [{ type: 'text', source: 'hook', text: `[From the user's hook]\n${text}` } satisfies TextPart]
          : [];
      },
      beforeStep: throwIfStopped,
      async beforeFinish(scope) {
        const reason = await objection({ event: 'Stop', scope, fields: {} }, progressOf(scope).retries++, scope.answer);
        return reason ? { decision: 'retry', reason } : undefined;
      },
    },
    wrapExecutor: (next) => ({ ...wrapExecutor(next), run: withSubagentStop(next) }),
    onEvent({ type, depth, conversationId = '' }) {
      const progress = type === 'compaction' && depth === 0 && conversations.get(conversationId);
      if (progress) progress.start = 'compact';
    },
    async close() {
      const conversationId = [...conversations.keys()].at(-1);
      if (conversationId === undefined) return;
      const scope = { conversationId, depth: 0, signal: new AbortController().signal, notice: context.notice };
      // Nothing outlives the agent, so even those marked `async` are waited for.
      const waited = hooks.map((hook) => ({ ...hook, async: false }));
      const firing: Firing = { event: 'SessionEnd', scope, names: ['other'], fields: { reason: 'other' } };
      await fireAll(waited, { ...options, signal: scope.signal }, firing);
    },
  };
}
