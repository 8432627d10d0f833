import { spentBy } from '@terno/internal/model/usage';
import type { ExecutionScope, LLMRequest, ModelCall, ModelOutcome, ToolSpec } from '@terno/protocol';
import { withoutReasoning } from '../transcript/state.js';
import { callModel, type ModelParts } from './model-call.js';

const OTHER_TOOLS: ToolSpec = {
  name: 'show_other_tools',
  description: 'You have more tools than are listed. Call this first if the task needs anything that these do not do.',
  inputSchema: { type: 'object', properties: {}, additionalProperties: false },
};

/**
 * As `callModel`. Tools are most of a first request, so while a conversation has needed only its `likelyTool`, the
 * model is sent that one alone. If it asks for the others, that reply is paid for and dropped, and it is asked again.
 */
export async function callWithLikelyTool(
  parts: ModelParts,
  call: ModelCall,
  scope: ExecutionScope,
): Promise<ModelOutcome> {
  const tool = call.purpose === 'turn' && !parts.toolChoice ? likelyToolOf(call.request) : undefined;
  if (!tool) return callModel(parts, call, scope);

  const events: Parameters<ExecutionScope['emit']>[0][] = [];
  const request: LLMRequest = { ...call.request, tools: [tool, OTHER_TOOLS], cache: false };
  const outcome = await callModel(parts, { ...call, request }, { ...scope, emit: (event) => events.push(event) });
  const { response, model, costUsd } = outcome;
  if (response.content.some((part) => part.type === 'tool_call' && part.name === OTHER_TOOLS.name)) {
    scope.budget.spend(spentBy(model?.model ?? parts.llm.model, response.usage, costUsd));
    return callModel(parts, call, scope);
  }
  for (const event of events) scope.emit(event);
  // Reasoning is signed for these tools, and would be refused beside the full list.
  const [kept] = withoutReasoning([{ role: 'assistant', content: response.content }]);
  return { ...outcome, response: { ...response, content: kept?.role === 'assistant' ? kept.content : [] } };
}

function likelyToolOf({ messages, tools, outputSchema }: LLMRequest): ToolSpec | undefined {
  const [first] = messages;
  if (first?.role !== 'user' || outputSchema) return undefined;
  const [name] = first.content.flatMap((part) => (part.type === 'text' && part.likelyTool) || []);
  const isEnough =
    name !== undefined &&
    messages
      .slice(1)
      .every(({ role, content }) =>
        role === 'tool'
          ? content.every((result) => result.name === name && !result.isError)
          : role === 'assistant' && content.every(({ type }) => type !== 'reasoning' && type !== 'opaque'),
      );
  return isEnough ? tools.find((tool) => tool.name === name) : undefined;
}
