import type { Executor } from '@terno/protocol';
import { namesTool, type Rule, takesPattern } from './rules/rule.js';

/** Warns once of each rule that names no tool: a misspelt one would restrict nothing. */
export function withRuleCheck(next: Executor, restricting: readonly Rule[]): Executor {
  // The coding tools' names are spelled right, whether or not this agent has them.
  const distinct = new Map(restricting.map((rule) => [rule.text, rule]));
  const unchecked = [...distinct.values()].filter((rule) => !takesPattern(rule.tool));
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
