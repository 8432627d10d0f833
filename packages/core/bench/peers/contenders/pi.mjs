import { Agent } from '@earendil-works/pi-agent-core';
import { createModels, createProvider } from '@earendil-works/pi-ai';
import { openAICompletionsApi } from '@earendil-works/pi-ai/api/openai-completions.lazy';
import { obj, str } from '@earendil-works/pi-schema';
import { INSTRUCTIONS, TOOL } from '../workloads.mjs';

const parameters = obj({ text: str() });

export function connect(baseUrl) {
  const model = {
    id: 'mock',
    name: 'mock',
    api: 'openai-completions',
    provider: 'mock',
    baseUrl,
    reasoning: false,
    input: ['text'],
    cost: { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 },
    contextWindow: 1_000_000,
    maxTokens: 100_000,
  };
  const auth = { apiKey: { name: 'mock', resolve: async () => ({ auth: { apiKey: 'mock' } }) } };
  const models = createModels();
  models.setProvider(createProvider({ id: 'mock', baseUrl, auth, models: [model], api: openAICompletionsApi() }));
  const streamFn = models.streamSimple.bind(models);

  return async ({ task, lookup, onText }) => {
    const execute = async (_id, input) => ({ content: [{ type: 'text', text: lookup(input) }], details: {} });
    const tools = [{ ...TOOL, label: TOOL.name, parameters, execute }];
    const agent = new Agent({ initialState: { systemPrompt: INSTRUCTIONS, model, tools }, streamFn });
    agent.subscribe(({ type, assistantMessageEvent: event }) => {
      if (type === 'message_update' && event.type === 'text_delta') onText(event.delta);
    });
    await agent.prompt(task);
    const { content, errorMessage } = agent.state.messages.at(-1);
    if (errorMessage) throw new Error(errorMessage);
    return content[0].text;
  };
}
