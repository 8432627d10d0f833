import type { AssistantMessage, ContentPart, LLMRequest, ToolSpec } from '@terno/protocol';
import type { ChatHistoryItem } from 'node-llama-cpp';
import { signatureOf } from './signature.js';

/** The convention that Qwen and Hermes models are trained on. SmolLM2 1.7B did no better with its own, a list of calls. */
export const CALL_OPEN = '<tool_call>';

/** Each is shown only where its tool is offered. */
const EXAMPLES = [
  {
    task: 'Copy a.png to b.png.',
    tool: 'bash',
    input: { command: 'cp a.png b.png' },
    result: '[exit code 0]',
    answer: 'I copied a.png to b.png.',
  },
  {
    task: 'Save "buy stamps" as errands.md.',
    tool: 'write_file',
    input: { path: 'errands.md', content: 'buy stamps\n' },
    result: 'Created errands.md.',
    answer: 'I created errands.md.',
  },
  {
    task: 'Run make -v. What does it say?',
    tool: 'bash',
    input: { command: 'make -v' },
    result: 'GNU Make 4.3\n[exit code 0]',
    answer: 'It says GNU Make 4.3.',
  },
];

/** JSON with a space after each colon and comma, as models write it and the grammar asks for. */
export function spacedJson(value: unknown): string {
  return JSON.stringify(value, null, 1).replace(/,\n */g, ', ').replace(/\n */g, '');
}

/** A request as plain turns, which any chat template can render. It ends with the model's turn, empty. */
export function turnsOf(request: LLMRequest, trainedOnTools: boolean): ChatHistoryItem[] {
  const system = [request.system, toolInstructions(request.tools, trainedOnTools), outputInstructions(request)]
    .filter(Boolean)
    .join('\n\n');
  const turns: ChatHistoryItem[] = system ? [{ type: 'system', text: system }] : [];
  if (!trainedOnTools && request.tools.length > 0) turns.push(...lesson(request.tools));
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

function toolInstructions(tools: readonly ToolSpec[], trainedOnTools: boolean): string {
  if (tools.length === 0) return '';
  const lines = tools.map(trainedOnTools ? definitionOf : signatureOf);
  return [
    `# Tools\n\nYou can call these tools:\n<tools>\n${lines.join('\n')}\n</tools>`,
    `To call one, write:\n${CALL_OPEN}\n{"name": <tool name>, "arguments": <JSON object>}\n</tool_call>`,
  ].join('\n\n');
}

function definitionOf({ name, description, inputSchema: { $schema, ...parameters } }: ToolSpec): string {
  return spacedJson({ name, description, parameters });
}

function outputInstructions({ outputSchema }: LLMRequest): string {
  return outputSchema ? `Give your final answer as JSON of this schema: ${spacedJson(outputSchema)}` : '';
}

/** A model whose template has no tools picks the convention up from worked examples, and favours the tools in them. */
function lesson(tools: readonly ToolSpec[]): ChatHistoryItem[] {
  const offered = EXAMPLES.filter(({ tool }) => tools.some(({ name }) => name === tool));
  return [
    ...offered.flatMap(({ task, tool, input, result, answer }) => [
      user(task),
      model(callText(tool, input)),
      user(resultText(result, false)),
      model(answer),
    ]),
    ...(offered.length > 0 ? [user('Who painted the Mona Lisa?'), model('Leonardo da Vinci painted it.')] : []),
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
