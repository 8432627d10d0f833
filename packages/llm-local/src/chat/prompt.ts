import type { AssistantMessage, ContentPart, LLMRequest, ToolSpec } from '@terno/protocol';
import type { ChatHistoryItem } from 'node-llama-cpp';

/** The convention that Qwen, Hermes and SmolLM models are trained on. */
export const CALL_OPEN = '<tool_call>';

/** JSON with a space after each colon and comma, as models write it and the grammar asks for. */
export function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
}

/** A request as plain turns, which any chat template can render. It ends with the model's turn, empty. */
export function turnsOf(request: LLMRequest, trainedOnTools: boolean): ChatHistoryItem[] {
  const system = [request.system, toolInstructions(request.tools), outputInstructions(request)]
    .filter(Boolean)
    .join('\n\n');
  const turns: ChatHistoryItem[] = system ? [{ type: 'system', text: system }] : [];
  if (!trainedOnTools && request.tools.length > 0) turns.push(...lesson());
  for (const message of request.messages) {
    if (message.role === 'assistant') turns.push(model(replyText(message)));
    else if (message.role === 'user') turns.push(user(contentText(message.content)));
    else
      turns.push(
        user(message.content.map((result) => resultText(contentText(result.content), result.isError)).join('\n')),
      );
  }
  return [...turns, { type: 'model', response: [] }];
}

function toolInstructions(tools: readonly ToolSpec[]): string {
  if (tools.length === 0) return '';
  const lines = tools.map(({ name, description, inputSchema: { $schema, ...parameters } }) =>
    spacedJson({ name, description, parameters }),
  );
  return [
    `# Tools\n\nYou can call these tools:\n<tools>\n${lines.join('\n')}\n</tools>`,
    `To call one, write:\n${CALL_OPEN}\n{"name": <tool name>, "arguments": <JSON object>}\n</tool_call>`,
  ].join('\n\n');
}

function outputInstructions({ outputSchema }: LLMRequest): string {
  return outputSchema ? `Give your final answer as JSON of this schema: ${spacedJson(outputSchema)}` : '';
}

/** A model that was never trained on tools picks the convention up from a worked example. */
function lesson(): ChatHistoryItem[] {
  return [
    user('How warm is it in Lima?'),
    model(callText('get_weather', { city: 'Lima' })),
    user(resultText('Sunny, 24 degrees', false)),
    model('It is 24 degrees in Lima.'),
    user('What is 2 + 3?'),
    model('2 + 3 is 5.'),
    user('What is the title in draft.md?'),
    model(callText('read_file', { path: 'draft.md' })),
    user(resultText('Author: Ana\nTitle: Winter Gardens\nPages: 12', false)),
    model('The title is Winter Gardens.'),
  ];
}

function replyText(message: AssistantMessage): string {
  const pieces = message.content.map((part) => {
    if (part.type === 'tool_call') return callText(part.name, part.input);
    return part.type === 'text' ? part.text : '';
  });
  return pieces.filter(Boolean).join('\n');
}

function contentText(content: readonly ContentPart[]): string {
  return content
    .map((part) => (part.type === 'text' ? part.text : `[${part.type} left out: this model reads only text]`))
    .join('\n\n');
}

function callText(name: string, input: object): string {
  return `${CALL_OPEN}\n${spacedJson({ name, arguments: input })}\n</tool_call>`;
}

function resultText(text: string, isError: boolean): string {
  return `<tool_response>\n${isError ? 'Error: ' : ''}${text}\n</tool_response>`;
}

function user(text: string): ChatHistoryItem {
  return { type: 'user', text };
}

function model(text: string): ChatHistoryItem {
  return { type: 'model', response: [text] };
}
