import type { LLMRequest, Message } from '@terno/protocol';
import { shortHash } from './request.js';

export type PromptCache = '5m' | '1h' | false;

/** The `cache_control` of Anthropic's API and of gateways to it. Undefined when nothing is to be cached. */
export function cacheControl(setting: PromptCache, { cache }: LLMRequest): { type: string; ttl?: string } | undefined {
  if (!setting || cache === false) return undefined;
  return { type: 'ephemeral', ttl: setting === '1h' ? '1h' : undefined };
}

/**
 * For a `ListWriter` whose entries end with their list of content blocks. It marks the end of this request, and the
 * end of the one before, since the provider looks back only 20 blocks for what it has cached.
 */
export function breakpointMarker(
  messages: readonly Message[],
  control: object | undefined,
): ((json: string, index: number) => string) | undefined {
  if (!control) return undefined;
  const endBefore = (limit: number): number =>
    messages.findLastIndex(({ role }, index) => index < limit && role !== 'assistant');
  const end = endBefore(messages.length);
  const previous = endBefore(messages.findLastIndex(({ role }, index) => index < end && role === 'assistant'));
  const closing = '}]}';
  const marked = `,"cache_control":${JSON.stringify(control)}${closing}`;
  return (json, index) => (index === end || index === previous ? json.slice(0, -closing.length) + marked : json);
}

/** A key that sends a conversation's requests to one cache, and doesn't give its id away. */
export function cacheKey({ cache }: LLMRequest): string | undefined {
  return cache ? shortHash(cache.key) : undefined;
}
