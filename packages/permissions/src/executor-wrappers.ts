import type { ExecutionScope, Executor } from '@terno/protocol';
import type { Masker } from './masker.js';
import { namesTool, type Rule, takesPattern } from './rules/rule.js';

/** Masks what no `postToolUse` hook sees: progress, the error of a call that never ran, and a paused call's preview. */
export function withMasking(next: Executor, masker: Masker): Executor {
  const masked = (scope: ExecutionScope): ExecutionScope => ({
    ...scope,
    emit: (event) => scope.emit(event.type === 'tool_progress' ? { ...event, text: masker.text(event.text) } : event),
    notice: (message, level) => scope.notice(masker.text(message), level),
  });
  return {
    ...next,
    callTool: (call, scope) => next.callTool(call, masked(scope)),
    async reviewCall(call, approval, scope) {
      const review = await next.reviewCall(call, approval, masked(scope));
      if (review.decision === 'reject') {
        return { ...review, result: { ...review.result, content: masker.data(review.result.content) } };
      }
      if (review.decision === 'allow' || !review.request.preview) return review;
      return { ...review, request: { ...review.request, preview: masker.data(review.request.preview) } };
    },
  };
}

/** Warns once of each rule that names no tool: a misspelt one would restrict nothing. */
export function withRuleCheck(next: Executor, restricting: readonly Rule[]): Executor {
  // The coding tools' names are spelled right, whether or not this agent has them.
  const unchecked = restricting.filter((rule) => !takesPattern(rule.tool));
  return {
    ...next,
    async describe(instructions, scope) {
      const description = await next.describe(instructions, scope);
      const tools = Object.keys(description.traits);
      for (const rule of scope.depth === 0 ? unchecked.splice(0) : []) {
        if (tools.some((tool) => namesTool(rule, tool))) continue;
        const names = tools.slice(0, 30).join(', ') + (tools.length > 30 ? ', and more' : '');
        scope.notice(
          `The permission rule ${rule.text} names no tool, so it covers nothing. The tools are: ${names}.`,
          'warning',
        );
      }
      return description;
    },
  };
}
