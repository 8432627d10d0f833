import { Agent, OpenAIChatCompletionsModel, Runner, setTracingDisabled, tool } from '@openai/agents';
import OpenAI from 'openai';
import { z } from 'zod';
import { INSTRUCTIONS, TOOL } from '../workloads.mjs';

const parameters = z.object({ text: z.string() });

export function connect(baseURL) {
  setTracingDisabled(true);
  const model = new OpenAIChatCompletionsModel(new OpenAI({ baseURL, apiKey: 'mock' }), 'mock');
  const runner = new Runner({ tracingDisabled: true });
  return async ({ task, lookup, onText }) => {
    const tools = [tool({ ...TOOL, parameters, execute: lookup })];
    const agent = new Agent({ name: 'agent', instructions: INSTRUCTIONS, model, tools });
    const result = await runner.run(agent, task, { stream: true, maxTurns: 200 });
    for await (const { type, data } of result) {
      if (type === 'raw_model_stream_event' && data.type === 'output_text_delta') onText(data.delta);
    }
    await result.completed;
    return result.finalOutput;
  };
}
