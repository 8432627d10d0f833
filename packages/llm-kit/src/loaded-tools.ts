import type { ContentPart, LLMRequest, Message, ToolResultPart, ToolSpec } from '@terno/protocol';

/**
 * For a provider that can load tools in the middle of a conversation. In the messages that come back, a text part keeps
 * `tools` only for those to load at that point, and its text just names them. `loaded` has them all, in order.
 * Definitions stay as text if `enabled` is false, or if loading would change what an earlier message meant.
 */
export function withLoadedTools(
  { messages, tools }: Pick<LLMRequest, 'messages' | 'tools'>,
  enabled: boolean,
): { messages: readonly Message[]; loaded: ToolSpec[] } {
  const loaded: ToolSpec[] = [];
  if (!messages.some(loadsTools)) return { messages, loaded };
  const known = new Map(tools.map((tool) => [tool.name, tool]));
  const called = new Set<string>();
  const clashes = (tool: ToolSpec): boolean => {
    const earlier = known.get(tool.name);
    return earlier ? JSON.stringify(earlier) !== JSON.stringify(tool) : called.has(tool.name);
  };

  const load = (part: ContentPart, { isError, content }: ToolResultPart): ContentPart => {
    if (part.type !== 'text' || !part.tools) return part;
    const plain = !isError && content.every(({ type }) => type === 'text');
    if (!enabled || tools.length === 0 || !plain || part.tools.some(clashes)) return { type: 'text', text: part.text };
    const fresh = part.tools.filter((tool) => !known.has(tool.name) && known.set(tool.name, tool));
    loaded.push(...fresh);
    const text = `Loaded, to be called directly: ${part.tools.map(({ name }) => name).join(', ')}`;
    return { type: 'text', text, ...(fresh.length > 0 && { tools: fresh }) };
  };
  const converted = messages.map((message): Message => {
    if (message.role === 'assistant')
      for (const part of message.content) if (part.type === 'tool_call') called.add(part.name);
    if (message.role !== 'tool' || !loadsTools(message)) return message;
    const content = message.content.map((result) => ({
      ...result,
      content: result.content.map((part) => load(part, result)),
    }));
    return { ...message, content };
  });
  return { messages: converted, loaded };
}

/** The tools that a result loads. */
export function toolsIn({ content }: ToolResultPart): ToolSpec[] {
  return content.flatMap((part) => (part.type === 'text' && part.tools) || []);
}

function loadsTools({ role, content }: Message): boolean {
  return role === 'tool' && content.some((result) => result.content.some((part) => 'tools' in part));
}
