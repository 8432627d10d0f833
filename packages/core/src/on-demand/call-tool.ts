import { nestsTooDeep } from '@terno/internal/formats/json-depth';
import { isObject } from '@terno/internal/is-object';
import {
  type AssistantPart,
  type JsonObject,
  type Message,
  TernoError,
  type Tool,
  type ToolCallPart,
} from '@terno/protocol';

/** Lets a model use a tool that its request doesn't declare. A good call never gets here: `unwrapCall` takes it first. */
export function callTool(name: string, searchName: string): Tool {
  return {
    name,
    description: `Call a tool that is not among your own, such as one that ${searchName} has shown.`,
    input: {
      type: 'object',
      properties: {
        name: { type: 'string', description: "The tool's whole name" },
        input: { type: 'object', description: 'Its arguments', additionalProperties: true },
      },
      required: ['name', 'input'],
      additionalProperties: false,
    },
    effect: 'none',
    concurrent: true,
    idempotent: true,
    execute() {
      throw new TernoError('invalid_input', `Not run: give ${name} the name of another tool.`);
    },
  };
}

/** The call that is meant, so that gates, hooks, events and the transcript all see the real tool. */
export function unwrapCall(part: AssistantPart, wrapper: string): AssistantPart {
  if (part.type !== 'tool_call' || part.name !== wrapper || part.invalid) return part;
  // Models know a call's input by the names that the wire formats give it.
  const key = ['input', 'arguments', 'args', 'parameters'].find((each) => each in part.input) ?? 'input';
  const { name, [key]: given, ...others } = part.input;
  const input = objectIn(given ?? {});
  if (typeof name !== 'string' || name === '' || !input || Object.keys(others).length > 0) return part;
  return { ...part, name, input, via: { name: wrapper, input: part.input } };
}

/** Some models write a nested object as JSON text. */
function objectIn(value: unknown): JsonObject | undefined {
  try {
    const parsed: unknown = typeof value === 'string' ? JSON.parse(value) : value;
    return isObject(parsed) && !nestsTooDeep(parsed) ? (parsed as JsonObject) : undefined;
  } catch {
    return undefined;
  }
}

/** Adapters cache by a message's identity, so each is converted once. */
const written = new WeakMap<Message, Message>();

/** The transcript with each call as the model wrote it, which is what caches and signatures are bound to. */
export function asWritten(messages: readonly Message[]): Message[] {
  let wrapped: ToolCallPart[] = [];
  return messages.map((message) => {
    if (message.role === 'user') return message;
    if (message.role === 'assistant') wrapped = message.content.filter(isWrapped);
    if (wrapped.length === 0) return message;
    const converted = written.get(message) ?? rewrap(message, wrapped);
    written.set(message, converted);
    return converted;
  });
}

function isWrapped(part: AssistantPart): part is ToolCallPart {
  return part.type === 'tool_call' && part.via !== undefined;
}

function rewrap(message: Exclude<Message, { role: 'user' }>, wrapped: readonly ToolCallPart[]): Message {
  if (message.role === 'tool') {
    const nameOf = (callId: string): string | undefined => wrapped.find(({ id }) => id === callId)?.via?.name;
    const content = message.content.map((result) => ({ ...result, name: nameOf(result.callId) ?? result.name }));
    return { ...message, content };
  }
  const content = message.content.map((part) => {
    if (!isWrapped(part)) return part;
    const { via, ...call } = part;
    return { ...call, ...via };
  });
  return { ...message, content };
}
