import { costOf, noPriceError, type PricingOptions, requirePrice } from '@terno/internal/model/pricing';
import { type LLMClient, TernoError } from '@terno/protocol';

/** Holds work that runs with no agent, such as research, to `maxCostUsd`. Requests under way may pass it. */
export async function cappedModel(
  llm: LLMClient,
  pricing: PricingOptions,
  maxCostUsd: number | undefined,
): Promise<LLMClient> {
  if (maxCostUsd === undefined) return llm;
  await requirePrice(pricing, llm);
  let spent = 0;
  const stream: LLMClient['stream'] = async function* (request, options) {
    if (spent >= maxCostUsd)
      throw new TernoError(
        'budget_exhausted',
        `The budget of $${maxCostUsd} is spent. Run again to go on, or raise maxCostUsd.`,
      );
    for await (const event of llm.stream(request, options)) {
      if (event.type === 'finish') {
        const cost = await costOf(pricing, llm, event.response);
        if (cost === undefined) throw noPriceError(llm, pricing);
        spent += cost;
      }
      yield event;
    }
  };
  return new Proxy(llm, { get: (target, name) => (name === 'stream' ? stream : Reflect.get(target, name)) });
}
