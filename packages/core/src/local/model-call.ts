import { costOf, noPriceError, requirePrice } from '@terno/internal/model/pricing';
import { spentBy } from '@terno/internal/model/usage';
import {
  type ExecutionScope,
  type LLMClient,
  type LLMRequest,
  type LLMResponse,
  type ModelCall,
  type ModelOutcome,
  type Price,
  type PriceTable,
  type RunLimits,
  TernoError,
  type ToolChoice,
} from '@terno/protocol';
import { Meter } from './meter.js';
import { readReply } from './model.js';

export interface ModelParts {
  prices?: Readonly<Record<string, Price>>;
  priceTable?: PriceTable;
  llm: LLMClient;
  fallback: readonly LLMClient[];
  toolChoice?: ToolChoice;
  limits: RunLimits;
}

/** One attempt, priced. The loop counts a reply; what a failed attempt spent is counted here. */
export async function callModel(parts: ModelParts, call: ModelCall, scope: ExecutionScope): Promise<ModelOutcome> {
  const llm = call.fallback === undefined ? parts.llm : (parts.fallback[call.fallback] ?? parts.llm);
  const capped = (parts.limits.maxCostUsd ?? Number.POSITIVE_INFINITY) < Number.POSITIVE_INFINITY;
  // Of the fallbacks too, so that a missing price doesn't first show during an outage.
  if (capped) for (const each of [parts.llm, ...parts.fallback]) await requirePrice(parts, each);
  const request = completeRequest(parts, call, scope);
  const meter = new Meter();
  let response: LLMResponse;
  try {
    response = await readReply(llm, { ...call, request }, scope, meter);
  } catch (error) {
    const { code } = error as TernoError;
    const spent = meter.spent(request, code === 'aborted' || code === 'stream_stalled');
    if (spent) scope.budget.spend(spentBy(llm.model, spent.usage, await costOf(parts, llm, spent)));
    if (code === 'context_overflow') (error as TernoError).contextWindow ??= llm.limits.contextWindow;
    throw error;
  }
  const costUsd = await costOf(parts, llm, response);
  if (capped && costUsd === undefined) {
    scope.budget.spend(spentBy(llm.model, response.usage));
    throw noPriceError(llm, parts);
  }
  if (ignores(response, request.toolChoice)) scope.notice(`${llm.model} did not keep to toolChoice.`, 'warning');
  const { provider, model, limits } = llm;
  return { response, contextWindow: limits.contextWindow, model: { provider, model }, costUsd };
}

function completeRequest(
  { toolChoice }: ModelParts,
  { request, purpose }: ModelCall,
  scope: ExecutionScope,
): LLMRequest {
  if (purpose === 'summary') return { ...request, cache: false };
  const cached = { cache: { key: scope.conversationId }, ...request };
  // A call that was forced at every step would leave the model no way to finish.
  if (!toolChoice || scope.depth > 0 || (toolChoice !== 'none' && scope.iterations > 0)) return cached;
  if (typeof toolChoice === 'object' && !request.tools.some(({ name }) => name === toolChoice.name)) {
    const names = request.tools.map(({ name }) => name).join(', ');
    throw new TernoError(
      'configuration',
      `toolChoice names ${toolChoice.name}, which is not among the tools: ${names}.`,
    );
  }
  return request.tools.length > 0 ? { toolChoice, ...cached } : cached;
}

function ignores({ content }: LLMResponse, choice: ToolChoice = 'auto'): boolean {
  if (choice === 'auto') return false;
  const called = content.some(
    (part) => part.type === 'tool_call' && (typeof choice === 'string' || part.name === choice.name),
  );
  return called === (choice === 'none');
}
