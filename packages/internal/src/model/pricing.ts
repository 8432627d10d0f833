import { type LLMClient, type Price, type PriceTable, TernoError, type Usage } from '@terno/protocol';
import { isObject } from '../is-object.js';
import { emptyUsage } from './usage.js';

const PRICE_FIELDS = ['input', 'output', 'cacheRead', 'cacheWrite'];

export interface PricingOptions {
  prices?: Readonly<Record<string, Price>>;
  priceTable?: PriceTable;
}

/** In US dollars: by the user's price, then the server's figure, then the table. */
export async function costOf(
  { prices = {}, priceTable }: PricingOptions,
  llm: LLMClient,
  { usage, costUsd }: { usage: Usage; costUsd?: number },
): Promise<number | undefined> {
  const price = Object.hasOwn(prices, llm.model) ? prices[llm.model] : undefined;
  if (!price) return costUsd ?? (await priceTable?.(llm, usage));
  const { input, output, cacheRead = input, cacheWrite = input } = price;
  const read = usage.inputTokens * input + usage.cacheReadTokens * cacheRead + usage.cacheWriteTokens * cacheWrite;
  return (read + usage.outputTokens * output) / 1e6;
}

/** A server that may give its own figure can be judged only by its first reply. */
export async function requirePrice(options: PricingOptions, llm: LLMClient): Promise<void> {
  if (llm.billing?.reportsCost) return;
  if ((await costOf(options, llm, { usage: emptyUsage() })) === undefined) throw noPriceError(llm, options);
}

export function noPriceError({ model }: LLMClient, { priceTable }: PricingOptions): TernoError {
  const example = `{ ${JSON.stringify(model)}: { "input": 3, "output": 15, "cacheRead": 0.3 } }`;
  const refresh = priceTable ? ', or fetch current prices with `terno prices update`' : '';
  return new TernoError(
    'configuration',
    `maxCostUsd (--max-cost) needs a price for ${model}, and none is known. Set \`prices\` to ${example}, in US dollars for a million tokens${refresh}.`,
  );
}

/** Why `prices` can't be used, if it can't. A misspelt field would otherwise count as free. */
export function pricesProblem(prices: unknown): string | undefined {
  const shape = 'as in { "my-model": { "input": 3, "output": 15 } }, in US dollars for a million tokens';
  if (!isObject(prices)) return `\`prices\` must map each model to its price, ${shape}.`;
  const isValid = (price: unknown): boolean =>
    isObject(price) &&
    price.input !== undefined &&
    price.output !== undefined &&
    Object.entries(price).every(
      ([field, value = 0]) => PRICE_FIELDS.includes(field) && Number.isFinite(value) && Number(value) >= 0,
    );
  const model = Object.keys(prices).find((name) => !isValid(prices[name]));
  return (
    model &&
    `The price of ${model} must have the numbers input and output, and may have cacheRead and cacheWrite, ${shape}.`
  );
}
