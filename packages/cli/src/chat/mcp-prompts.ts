import { abortable } from '@terno/internal/abort';
import type { McpPrompt } from '@terno/mcp';
import { type RunResult, TernoError } from '@terno/protocol';
import type { ChatSession } from './chat-session.js';
import type { Invocation } from './slash-commands.js';

/** Starts the servers, if no turn has yet. */
export async function promptsOf({ agent }: ChatSession, signal: AbortSignal): Promise<McpPrompt[]> {
  if (!agent.features.mcp) return [];
  await abortable(agent.executor(), signal);
  return abortable(agent.features.mcp.prompts(), signal);
}

export function usageOf(prompt: McpPrompt): string {
  const names = prompt.arguments.map(({ name, required }) => (required ? name : `[${name}]`));
  return [`/${prompt.name}`, ...names].join(' ');
}

/** Sends what the server writes as the next message. */
export async function runPrompt(prompt: McpPrompt, { typed, session, context }: Invocation): Promise<RunResult> {
  const { signal } = context;
  return session.send(await prompt.get(valuesIn(typed, prompt), { signal }), signal);
}

/** `name=value` sets an argument. Other words fill the rest in order, and the last takes all that is left. */
function valuesIn(typed: string, prompt: McpPrompt): Record<string, string> {
  const names = prompt.arguments.map(({ name }) => name);
  const values = new Map<string, string>();
  const words: string[] = [];
  const unquoted = (word: string): string => word.replace(/^(["'])(.*)\1$/s, '$2');
  for (const [word, name = '', value = ''] of typed.matchAll(
    /(?:([^\s="']+)=)?("[^"]*"(?!\S)|'[^']*'(?!\S)|\S+)\s*/g,
  )) {
    if (names.includes(name)) values.set(name, unquoted(value));
    else words.push(word);
  }
  const open = names.filter((name) => !values.has(name));
  if (open.length === 0 && words.length > 0)
    throw new TernoError('invalid_input', `That is more than it takes. Use: ${usageOf(prompt)}`);
  for (const [at, name] of open.slice(0, words.length).entries()) {
    const taken = words.slice(at, at === open.length - 1 ? undefined : at + 1);
    const text = taken.join('').trim();
    values.set(name, taken.length === 1 ? unquoted(text) : text);
  }
  return Object.fromEntries(values);
}
