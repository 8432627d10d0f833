import {
  type Executor,
  type Hooks,
  type JsonObject,
  type PreToolUseContext,
  type RunScope,
  type ToolCallPart,
  textOf,
} from '@terno/protocol';
import { claudeInput, namesOf, withChanges } from '../../config/claude-tools.js';
import type { Outcome } from './outcome.js';
import { type Firing, textsOf } from './runner.js';

const MAX_WAITING_NOTES = 1000;

export interface ToolHookOptions {
  workdir: string;
  /** Whether someone can be asked. */
  interactive: boolean | ((call: PreToolUseContext) => boolean);
  /** Spares this call the usual prompt. */
  vouch(call: ToolCallPart): void;
}

/** The hooks before and after a tool's call. */
export function toolHooks(
  fire: (firing: Firing) => Promise<Outcome[]>,
  { workdir, interactive, vouch }: ToolHookOptions,
): Pick<Hooks, 'preToolUse' | 'postToolUse'> & { wrapExecutor(next: Executor): Executor } {
  const reviewed = new WeakMap<ToolCallPart, Outcome[]>();
  /** Context from before a call, which the model gets with its result. */
  const notes = new Map<string, string>();
  const subagents = new Set<string>();

  const about = (call: ToolCallPart): { names: string[]; fields: JsonObject } => {
    const delegates = subagents.has(call.name);
    const names = delegates ? [...namesOf('spawn_agent'), call.name] : namesOf(call.name);
    const task = delegates && { subagent_type: call.name, prompt: call.input.task ?? '' };
    const tool_input = { ...claudeInput(call, workdir), ...task };
    return { names, fields: { tool_name: names[0] ?? call.name, tool_input, tool_use_id: call.id } };
  };
  const before = (call: ToolCallPart, scope: RunScope): Promise<Outcome[]> =>
    fire({ event: 'PreToolUse', scope, ...about(call) });

  return {
    // The hooks run ahead of the gates, since they may change the arguments and may take longer than a gate has.
    wrapExecutor: (next) => ({
      ...next,
      async describe(instructions, scope) {
        const description = await next.describe(instructions, scope);
        for (const name of Object.keys(description.subagents ?? {})) subagents.add(name);
        return description;
      },
      async reviewCall(call, approval, scope) {
        if (call.invalid || approval?.decision === 'deny') return next.reviewCall(call, approval, scope);
        const outcomes = await before(call, scope);
        let edited = call;
        for (const { input } of outcomes) if (input) edited = { ...call, input: withChanges(edited, input) };
        reviewed.set(edited, outcomes);
        const review = await next.reviewCall(edited, approval, scope);
        if (edited === call || review.decision === 'reject') return review;
        if (review.decision === 'allow') return { ...review, input: review.input ?? edited.input };
        // A decision counts only while the request has the transcript's call. Its preview shows what would run.
        return { ...review, request: { ...review.request, call } };
      },
    }),
    async preToolUse(context) {
      const { call, runId } = context;
      const known = reviewed.get(call);
      const outcomes = known ?? (await before(call, context));
      const objection = textsOf(outcomes, 'block') || textsOf(outcomes, 'stop');
      if (objection) return { decision: 'deny', reason: objection };
      if (!known && outcomes.some(({ input }) => input))
        return { decision: 'deny', reason: 'A hook would change arguments that were already edited.' };
      if (notes.size > MAX_WAITING_NOTES) notes.clear();
      notes.set(`${runId}/${call.id}`, textsOf(outcomes, 'context'));
      const reason = textsOf(outcomes, 'ask');
      if (reason && !(typeof interactive === 'function' ? interactive(context) : interactive))
        return { decision: 'deny', reason: `${reason} No one is here to approve it.` };
      if (reason) return { decision: 'pause', reason, details: { eachTime: true } };
      if (outcomes.some(({ allow }) => allow)) vouch(call);
      return undefined;
    },
    async postToolUse(context) {
      const { call, result, runId } = context;
      const note = notes.get(`${runId}/${call.id}`);
      notes.delete(`${runId}/${call.id}`);
      const { names, fields } = about(call);
      const output = textOf(result);
      const filePath = Object(fields.tool_input).file_path ?? null;
      const tool_response = { success: true, stdout: output, stderr: '', interrupted: false, filePath };
      const outcomes = await fire({
        event: result.isError ? 'PostToolUseFailure' : 'PostToolUse',
        scope: context,
        names,
        fields: { ...fields, ...(result.isError ? { error: output } : { tool_response }) },
      });
      const text = [note, textsOf(outcomes, 'block'), textsOf(outcomes, 'context')].filter(Boolean).join('\n');
      if (!text) return undefined;
      return {
        ...result,
        content: [...result.content, { type: 'text', source: 'hook', text: `[From the user's hook]\n${text}` }],
      };
    },
  };
}
