import { throwIfAborted } from '@terno/internal/abort';
import { costOf, noPriceError } from '@terno/internal/model/pricing';
import { messageOf } from '@terno/internal/text';
import { type LLMClient, type LLMRequest, type LLMResponse, TernoError } from '@terno/protocol';
import type { Config } from './config/load-config.js';
import type { Check, Findings } from './doctor.js';
import { createFallback, createModel, localFolders } from './model.js';
import { priceTable } from './prices.js';

/** Long enough for a local server to load its model. */
const TIMEOUT_MS = 120_000;
/** Terno's own instructions and tools, and a few files. */
const USEFUL_WINDOW = 16_000;
const MAX_OUTPUT_TOKENS = 2000;

const PROBE: LLMRequest = {
  system: '',
  messages: [
    { role: 'user', content: [{ type: 'text', text: 'Call the tool report with the number 7. Write nothing else.' }] },
  ],
  tools: [
    {
      name: 'report',
      description: 'Reports a number.',
      inputSchema: { type: 'object', properties: { number: { type: 'integer' } }, required: ['number'] },
    },
  ],
  cache: false,
};

/** Makes one small request of each model but the embedded one, which it would have to download. */
export const checkProvider: Check = async (config, signal) => {
  const check = async (llm: LLMClient): Promise<Findings> =>
    llm.provider === 'local' ? checkEmbedded(config, llm) : checkServer(config, llm, signal);
  const fallbacks = (config.settings.fallback ?? []).map(async (entry): Promise<Findings> => {
    const findings = await createFallback(config, entry).then(
      check,
      (error): Findings => [{ status: 'error', message: messageOf(error) }],
    );
    return findings.map((finding) => ({ ...finding, message: `Fallback: ${finding.message}` }));
  });
  return (await Promise.all([createModel(config).then(check), ...fallbacks])).flat();
};

async function checkEmbedded(config: Config, { model }: LLMClient): Promise<Findings> {
  const { hasRuntime } = await import('@terno/llm-local');
  const fix = 'Set ANTHROPIC_API_KEY or OPENAI_API_KEY, or pass --base-url and --model.';
  if (hasRuntime('model', localFolders(config)))
    return [{ status: 'warning', message: `Using the small embedded model, ${model}.`, fix }];
  const message = "No key is set, and the embedded model's runtime is not installed.";
  return [{ status: 'error', message, fix: `${fix} Or run \`terno chat\`, which offers to install it.` }];
}

async function checkServer(config: Config, llm: LLMClient, signal: AbortSignal | undefined): Promise<Findings> {
  const name = `${llm.provider}, model ${llm.model}`;
  let response: LLMResponse;
  let toolRefusal: string | undefined;
  try {
    response = await ask(llm, PROBE, signal).catch((error: TernoError) => {
      if (error.code !== 'invalid_request' && error.code !== 'provider_error') throw error;
      // If the same passes without the tool, that was the trouble.
      toolRefusal = error.message;
      return ask(llm, { ...PROBE, tools: [], maxOutputTokens: 16 }, signal);
    });
  } catch (error) {
    return [{ status: 'error', message: `${name}: ${messageOf(error)}` }];
  }
  return [
    toolFinding(name, response, toolRefusal),
    windowFinding(llm),
    ...(await priceFindings(config, llm, response)),
  ];
}

async function ask(llm: LLMClient, request: LLMRequest, given: AbortSignal | undefined): Promise<LLMResponse> {
  const signal = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(given ? [given] : [])]);
  const maxOutputTokens = Math.min(MAX_OUTPUT_TOKENS, llm.limits.maxOutputTokens ?? MAX_OUTPUT_TOKENS);
  try {
    for await (const event of llm.stream({ maxOutputTokens, ...request }, { signal }))
      if (event.type === 'finish') return event.response;
  } catch (error) {
    throwIfAborted(given);
    if (!signal.aborted) throw error;
  }
  throw new TernoError('timeout', `It gave no whole reply within ${TIMEOUT_MS / 1000} s. Check the server's load.`);
}

function toolFinding(
  name: string,
  { content, finishReason }: LLMResponse,
  refusal: string | undefined,
): Findings[number] {
  const fix =
    'Choose a model that calls tools, and turn tool calling on in the server (llama.cpp: --jinja; vLLM: --enable-auto-tool-choice).';
  if (refusal) return { status: 'error', message: `${name} answers, but refuses tool calls: ${refusal}`, fix };
  const called = content.some((part) => part.type === 'tool_call' && part.name === 'report' && !part.invalid);
  if (!called && finishReason === 'length') {
    const message = `${name} answers, but ran out of output tokens before a tool call, so tool calls are untested.`;
    return { status: 'warning', message, fix: 'If it reasons at length, try: terno doctor --effort low' };
  }
  return called
    ? { status: 'ok', message: `${name} answers, and tool calls work` }
    : { status: 'warning', message: `${name} answers, but made no tool call when asked for one.`, fix };
}

function windowFinding({ limits, provider }: LLMClient): Findings[number] {
  const { contextWindow, windowSource, windowAdvice } = limits;
  const origins = {
    server: 'as the server says',
    assumed: 'assumed, since the server does not say',
    given: 'as contextWindow says',
  };
  const message = `Context window: ${contextWindow.toLocaleString('en-US')} tokens, ${origins[windowSource ?? 'given']}`;
  if (contextWindow < USEFUL_WINDOW)
    return { status: 'warning', message: `${message}. That is too small for most tasks.`, fix: windowAdvice };
  if (windowSource === 'assumed' && provider === 'openai-compatible')
    return { status: 'warning', message, fix: 'Set contextWindow (TERNO_LLM_CONTEXT_WINDOW) to the real one.' };
  return { status: 'ok', message };
}

async function priceFindings(config: Config, llm: LLMClient, response: LLMResponse): Promise<Findings> {
  const { prices, maxCostUsd } = config.settings;
  const pricing = { prices, priceTable: priceTable(config) };
  if (maxCostUsd === undefined || (await costOf(pricing, llm, response)) !== undefined) return [];
  return [{ status: 'error', message: noPriceError(llm, pricing).message }];
}
