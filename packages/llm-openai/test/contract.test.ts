import { openai, openaiCompatible } from '@terno/llm-openai';
import { llmContract } from '@terno/testing/llm-contract';
import OpenAI from 'openai';
import { describe, test } from 'vitest';

describe.each([
  ['openai', openai],
  ['openaiCompatible', openaiCompatible],
  ['openai with an injected client', ({ model, ...connection }) => openai({ model, client: new OpenAI(connection) })],
])('%s', (_name, connect) => {
  for (const { name, run } of llmContract(connect)) test(name, run);
});
