import Anthropic from '@anthropic-ai/sdk';
import { anthropic } from '@terno/llm-anthropic';
import { llmContract } from '@terno/testing/llm-contract';
import { describe, test } from 'vitest';

describe('anthropic', () => {
  for (const { name, run } of llmContract(anthropic)) test(name, run);
});

describe('anthropic with an injected client', () => {
  const cases = llmContract(({ model, ...connection }) => anthropic({ model, client: new Anthropic(connection) }));
  for (const { name, run } of cases) test(name, run);
});
