import { isObject } from '@terno/internal/is-object';
import type {
  AssistantMessage,
  ContentPart,
  JsonObject,
  Message,
  ModelIdentity,
  ToolCallPart,
  ToolResultPart,
} from '@terno/protocol';

/** Stands in for content that is blank, which providers refuse. */
export const BLANK_CONTENT = '(empty)';

export function isBlank(text: string): boolean {
  return !/\S/.test(text);
}

/** The parts without blank text. Never empty. */
export function visibleParts(parts: readonly ContentPart[]): ContentPart[] {
  const visible = parts.filter((part) => part.type !== 'text' || !isBlank(part.text));
  return visible.length > 0 ? visible : [{ type: 'text', text: BLANK_CONTENT }];
}

/** For where no flag can mark a failed call, so that the text has to say so. */
export function resultParts({ content, isError }: ToolResultPart): ContentPart[] {
  const parts = visibleParts(content);
  const [first] = parts;
  if (!isError) return parts;
  if (first?.type !== 'text') return [{ type: 'text', text: 'Error:' }, ...parts];
  return /^error\b/i.test(first.text) ? parts : parts.with(0, { type: 'text', text: `Error: ${first.text}` });
}

/** JSON with U+FFFD for each half of a character, since providers refuse a lone surrogate. */
export function wireJson(value: unknown): string {
  const json = JSON.stringify(value);
  if (!json.includes('\\ud')) return json;
  return json.replace(/\\\\|\\ud[89a-f][0-9a-f]{2}/g, (sequence) => (sequence.length === 2 ? sequence : '\ufffd'));
}

/** Serialises a list to JSON without its brackets. `amend` may change one source's JSON, for this request only. */
export type ListWriter<Source> = (
  sources: readonly Source[],
  amend?: (json: string, index: number) => string,
) => string;

/**
 * Messages and tools never change, so each is converted and serialised once,
 * and a step costs the same however long the transcript is. One source may become any number of entries.
 */
export function cachedWriter<Source extends object>(
  convert: (source: Source) => readonly unknown[],
): ListWriter<Source> {
  const cache = new WeakMap<Source, string>();
  return (sources, amend) => {
    const entries: string[] = [];
    for (let index = 0; index < sources.length; index++) {
      const source = sources[index] as Source;
      let json = cache.get(source);
      if (json === undefined) {
        json = wireJson(convert(source)).slice(1, -1);
        cache.set(source, json);
      }
      if (json) entries.push(amend ? amend(json, index) : json);
    }
    return entries.join(',');
  };
}

/**
 * A request body from its small fields and its lists, as `ListWriter`s gave them. An empty list is left out. The user's
 * `extra` fields win: an object is merged into ours, and null removes a field.
 */
export function requestBody(fields: { model: string }, lists: Record<string, string>, extra: JsonObject = {}): string {
  const merged: Record<string, unknown> = { ...fields };
  for (const [name, value] of Object.entries(extra)) {
    const ours = merged[name];
    merged[name] = isObject(ours) && isObject(value) ? { ...ours, ...value } : (value ?? undefined);
  }
  let body = wireJson(merged).slice(0, -1);
  for (const [name, entries] of Object.entries(lists)) if (entries) body += `,"${name}":[${entries}]`;
  return `${body}}`;
}

export function isFrom(message: AssistantMessage, { provider, model }: ModelIdentity): boolean {
  return message.origin?.provider === provider && message.origin.model === model;
}

const portableId = /^[A-Za-z0-9_-]{1,40}$/;

/**
 * Renames call ids that a provider would refuse: another model's odd ones, and repeats (some servers start at
 * `call_0` every turn). A new id depends only on what precedes it, so a prefix always comes out the same.
 * With `form`, every id is held to that, the model's own too.
 */
export function withPortableCallIds(
  messages: readonly Message[],
  identity: ModelIdentity,
  form?: RegExp,
): readonly Message[] {
  const taken = new Set<string>();
  let renamed: Map<string, string> | undefined;
  return messages.map((message) => {
    if (message.role === 'tool' && renamed) {
      return {
        ...message,
        content: message.content.map((part) => ({ ...part, callId: renamed?.get(part.callId) ?? part.callId })),
      };
    }
    renamed = undefined;
    if (message.role !== 'assistant') return message;
    for (const part of message.content) {
      if (part.type !== 'tool_call') continue;
      let { id } = part;
      if (form ? !form.test(id) : !isFrom(message, identity) && !portableId.test(id)) id = shortHash(id);
      while (taken.has(id)) id = shortHash(`${id} ${taken.size}`);
      taken.add(id);
      if (id !== part.id) renamed = (renamed ?? new Map()).set(part.id, id);
    }
    if (!renamed) return message;
    const content = message.content.map((part) =>
      part.type === 'tool_call' ? { ...part, id: renamed?.get(part.id) ?? part.id } : part,
    );
    return { ...message, content };
  });
}

/** Nine letters and digits, the narrowest form that any provider (Mistral) asks for. */
export function shortHash(text: string): string {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  return `id${(hash >>> 0).toString(36).padStart(7, '0')}`;
}

/** A model may make up a name that its provider then refuses in the history. */
export function portableCallName({ name }: Pick<ToolCallPart, 'name'>): string {
  return name.replace(/[^A-Za-z0-9_-]/g, '_').slice(0, 64) || 'unnamed';
}
