import { createAnthropic } from '@ai-sdk/anthropic';
import { createAnthropic as createForVersion2 } from '@ai-sdk/anthropic-v2';
import { createAnthropic as createForVersion4 } from '@ai-sdk/anthropic-v4';
import { createOpenAI } from '@ai-sdk/openai';
import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { fromAiSdk } from '@terno/llm-ai-sdk';
import { llmContract } from '@terno/testing/llm-contract';
import { describe, test } from 'vitest';

describe.each([
  ['Anthropic, v2', createForVersion2],
  ['Anthropic, v3', createAnthropic],
  ['Anthropic, v4', createForVersion4],
  ['OpenAI, v3', createOpenAI, { openai: { forceReasoning: true } }],
  ['a compatible server, v3', (target) => createOpenAICompatible({ ...target, name: 'mock', includeUsage: true })],
])('%s', (_name, create, providerOptions) => {
  const connect = ({ baseURL, apiKey, model }) =>
    fromAiSdk(create({ baseURL: `${baseURL}/v1`, apiKey })(model), { providerOptions });
  for (const { name, run } of llmContract(connect)) test(name, run);
});
