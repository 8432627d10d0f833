import type { LLMRequest, Message, ToolSpec } from '@terno/protocol';

const toolName = /^[A-Za-z0-9_-]{1,64}$/;

/** Why a real provider would refuse this request, or undefined when it would not. */
export function findRequestProblem(request: LLMRequest): string | undefined {
  if (hasHalfCharacter(request)) return 'a string holds half of a character (a lone surrogate)';
  return findToolProblem(request.tools) ?? findHistoryProblem(request.messages);
}

export function hasHalfCharacter(value: unknown): boolean {
  if (typeof value === 'string') return /\p{Surrogate}/u.test(value);
  return typeof value === 'object' && value !== null && Object.values(value).some(hasHalfCharacter);
}

export function findToolProblem(tools: readonly ToolSpec[]): string | undefined {
  const names = new Set<string>();
  for (const { name, inputSchema } of tools) {
    if (!toolName.test(name)) return `the tool name ${JSON.stringify(name)} does not match ${toolName.source}`;
    if (names.has(name)) return `two tools are named ${name}`;
    if (inputSchema.type !== 'object') return `the input schema of the tool ${name} must have type "object"`;
    names.add(name);
  }
  return undefined;
}

function findHistoryProblem(messages: readonly Message[]): string | undefined {
  if (messages.length === 0) return 'there are no messages';
  let unanswered: string[] = [];
  for (const [index, message] of messages.entries()) {
    const problem = findEmptyBlock(message) ?? findPairingProblem(message, unanswered);
    if (problem) return `message ${index} ${problem}`;
    unanswered = message.content.flatMap((part) => (part.type === 'tool_call' ? [part.id] : []));
    if (new Set(unanswered).size < unanswered.length) return `message ${index} has two calls with one id`;
  }
  return unanswered.length > 0 ? `the call ${unanswered[0]} has no result` : undefined;
}

function findEmptyBlock(message: Message): string | undefined {
  if (message.content.length === 0) return 'is empty';
  for (const part of message.content) {
    if (part.type === 'text' && part.text === '') return 'has an empty text block';
    if (part.type !== 'tool_result') continue;
    if (part.content.length === 0 || part.content.some((inner) => inner.type === 'text' && inner.text === '')) {
      return `has an empty block in the result of ${part.callId}`;
    }
  }
  return undefined;
}

function findPairingProblem(message: Message, unanswered: readonly string[]): string | undefined {
  const open = new Set(unanswered);
  for (const { callId } of message.role === 'tool' ? message.content : []) {
    if (!open.delete(callId)) return `has a result for ${callId}, which is not an open call of the message before`;
  }
  const [missing] = open;
  return missing === undefined ? undefined : `has no result for the call ${missing}`;
}
