import { createOpenAICompatible } from '@ai-sdk/openai-compatible';
import { isStepCount, streamText, tool } from 'ai';
import { z } from 'zod';
import { INSTRUCTIONS, TOOL } from '../workloads.mjs';

const inputSchema = z.object({ text: z.string() });

export function connect(baseURL) {
  const model = createOpenAICompatible({ name: 'mock', baseURL, apiKey: 'mock', includeUsage: true })('mock');
  return async ({ task, lookup, onText }) => {
    const result = streamText({
      model,
      instructions: INSTRUCTIONS,
      prompt: task,
      tools: { [TOOL.name]: tool({ description: TOOL.description, inputSchema, execute: lookup }) },
      stopWhen: isStepCount(200),
      telemetry: { isEnabled: false },
    });
    for await (const text of result.textStream) onText(text);
    return result.text;
  };
}
