import { Agent, defineTool } from '@terno/core';
import { openaiCompatible } from '@terno/llm-openai';
import { z } from 'zod';
import { INSTRUCTIONS, TOOL } from '../workloads.mjs';

const input = z.object({ text: z.string() });

export function connect(baseURL) {
  const llm = openaiCompatible({ baseURL, apiKey: 'mock', model: 'mock', contextWindow: 1_000_000 });
  return async ({ task, lookup, onText }) => {
    const agent = new Agent({
      llm,
      instructions: INSTRUCTIONS,
      tools: [defineTool({ ...TOOL, input, execute: lookup })],
      onEvent(event) {
        if (event.type === 'text_delta') onText(event.text);
      },
    });
    const { answer } = await agent.run(task);
    await agent.close();
    return answer;
  };
}
