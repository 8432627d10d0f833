import { isObject } from '@terno/internal/is-object';
import { type ContentPart, TernoError } from '@terno/protocol';
import { z } from 'zod';
import type { Result } from './connection/session.js';
import { toolNameOf } from './tools/names.js';
import { replyOf } from './tools/result.js';
import type { ToolSource } from './tools/server-tools.js';

const MAX_PROMPT_CHARACTERS = 400_000;

/** A message that a server writes for the user to send, as a chat's command does. */
export interface McpPrompt {
  /** `mcp__server__prompt`, formed as the name of a tool is. */
  name: string;
  /** The server's own text, as are the arguments. */
  description: string;
  arguments: { name: string; description: string; required: boolean }[];
  /** Has the server write it. The parts are the input for a run. */
  get(values?: Record<string, string>, options?: { signal?: AbortSignal }): Promise<ContentPart[]>;
}

const text = z.string().catch('');
const listingSchema = z.object({
  name: z.string().min(1),
  title: text,
  description: text,
  arguments: z.array(z.object({ name: z.string(), description: text, required: z.boolean().catch(false) })).catch([]),
});

export function serverPrompts(listed: readonly unknown[], source: ToolSource): McpPrompt[] {
  return listed.flatMap((raw): McpPrompt[] => {
    const listing = listingSchema.safeParse(raw).data;
    if (!listing) return [];
    const prompt: McpPrompt = {
      name: toolNameOf(source.prefix, listing.name),
      description: listing.description || listing.title,
      arguments: listing.arguments,
      async get(values = {}, { signal } = {}) {
        checkValues(prompt, values);
        const params = { name: listing.name, arguments: values };
        const parts = await partsOf(await source.request('prompts/get', params, { signal, asker: source.asker({}) }));
        if (parts.length === 0) throw source.failure(new TernoError('invalid_output', 'Its prompt is empty.'));
        return parts;
      },
    };
    return [prompt];
  });
}

function checkValues({ name, arguments: known }: McpPrompt, values: Record<string, string>): void {
  const names = known.map((argument) => argument.name);
  const unknown = Object.keys(values).find((key) => !names.includes(key));
  if (unknown !== undefined)
    throw new TernoError('invalid_input', `${name} takes no ${unknown}. It takes: ${names.join(', ') || 'nothing'}.`);
  const missing = known.filter((argument) => argument.required && !Object.hasOwn(values, argument.name));
  if (missing.length > 0)
    throw new TernoError('invalid_input', `${name} needs: ${missing.map((argument) => argument.name).join(', ')}.`);
}

/** It all becomes one message from the user, so the turns of an example dialogue are labelled. */
async function partsOf(result: Result): Promise<ContentPart[]> {
  const messages = [result.messages].flat().filter(isObject);
  if (messages.length === 0) return [];
  const isDialogue = messages.some(({ role }) => role === 'assistant');
  const blocks = messages.flatMap(({ role, content }) =>
    isDialogue ? [role === 'assistant' ? 'Assistant:' : 'User:', content ?? ''] : [content ?? ''],
  );
  const { content } = await replyOf({ content: blocks }, MAX_PROMPT_CHARACTERS);
  return typeof content === 'string' ? [] : content;
}
