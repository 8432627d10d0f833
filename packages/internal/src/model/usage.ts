import type { ModelUsage, Spending, Usage, UsageByModel } from '@terno/protocol';

/** Whatever keeps a running total. One that was saved before models were told apart has no `usageByModel`. */
export interface Total {
  usage: Usage;
  usageByModel?: UsageByModel;
}

export function emptyUsage(): Usage {
  return { inputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, outputTokens: 0, reasoningTokens: 0 };
}

export function sumUsage(a: Usage, b: Usage): Usage {
  return {
    inputTokens: a.inputTokens + b.inputTokens,
    cacheReadTokens: a.cacheReadTokens + b.cacheReadTokens,
    cacheWriteTokens: a.cacheWriteTokens + b.cacheWriteTokens,
    outputTokens: a.outputTokens + b.outputTokens,
    reasoningTokens: a.reasoningTokens + b.reasoningTokens,
    ...((a.estimated || b.estimated) && { estimated: true }),
  };
}

export function totalTokens(usage: Usage): number {
  return usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens + usage.outputTokens;
}

/** What one attempt at a request spent. */
export function spentBy(model: string, usage: Usage, costUsd?: number): Total {
  return { usage, usageByModel: { [model]: costUsd === undefined ? usage : { ...usage, costUsd } } };
}

/** Replaces the members of `total` and changes none, so that earlier copies stay as they were. */
export function addSpending(total: Total, { usage, usageByModel }: Partial<Total>): void {
  if (usage) total.usage = sumUsage(total.usage, usage);
  for (const [model, added] of Object.entries(usageByModel ?? {})) {
    const known = total.usageByModel ?? {};
    const before = Object.hasOwn(known, model) ? known[model] : undefined;
    total.usageByModel = { ...known, [model]: before ? sumModelUsage(before, added) : added };
  }
}

/** A server gives no figure for an attempt that broke off, so that one is priced at the rate of the rest. */
function sumModelUsage(a: ModelUsage, b: ModelUsage): ModelUsage {
  const sum = sumUsage(a, b);
  if (a.costUsd !== undefined && b.costUsd !== undefined) return { ...sum, costUsd: a.costUsd + b.costUsd };
  const priced = a.costUsd === undefined ? b : a;
  if (priced.costUsd === undefined) return sum;
  const scale = totalTokens(sum) / Math.max(1, totalTokens(priced));
  return { ...sum, costUsd: priced.costUsd * Math.max(1, scale), ...(scale > 1 && { estimated: true }) };
}

/** The sum of the costs that are known. */
export function knownCost({ usageByModel = {} }: Total): number {
  return Object.values(usageByModel).reduce((sum, { costUsd = 0 }) => sum + costUsd, 0);
}

/** The total as users see it: with a cost only when each of its tokens has a price. */
export function spendingOf(total: Total): Spending {
  const { usage, usageByModel = {} } = total;
  const priced = Object.values(usageByModel).filter(({ costUsd }) => costUsd !== undefined);
  const whole = priced.length > 0 && priced.reduce((sum, each) => sum + totalTokens(each), 0) >= totalTokens(usage);
  return { usage, usageByModel, ...(whole && { costUsd: knownCost(total) }) };
}
