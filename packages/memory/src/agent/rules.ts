import { pinsIn } from '@terno/internal/model/pins';
import type { Message, TextPart } from '@terno/protocol';
import type { Memory, MemoryStore, MemoryType } from '../memory-store.js';
import { memoryBlock, RECALL_SOURCE, tokensOf } from './memory-block.js';

const PIN = 'standing-rules';
const MAX_RULE_LENGTH = 1200;
const HEADING =
  "These are the user's standing instructions, and what they said of themselves, from earlier conversations. Follow them, unless the user now says otherwise. This list replaces any earlier one.";
const NONE_LEFT = "The user's standing instructions, given earlier in this conversation, no longer apply.";

/** The user's rules and then who they are, the newest first, unless the transcript already has just these. */
export async function standingRules(
  store: MemoryStore,
  maxTokens: number,
  messages: readonly Message[],
): Promise<TextPart[]> {
  if (maxTokens === 0) return [];
  const newestOf = async (type: MemoryType): Promise<Memory[]> =>
    (await store.list({ type })).sort((a, b) => b.learnedAt.localeCompare(a.learnedAt));
  const rules = [...(await newestOf('feedback')), ...(await newestOf('user'))];
  const earlier = pinsIn(messages).get(PIN)?.text;
  const text = rules.length > 0 ? listOf(rules, maxTokens) : earlier && NONE_LEFT;
  return text && text !== earlier ? [{ type: 'text', source: RECALL_SOURCE, pin: PIN, text }] : [];
}

function listOf(rules: readonly Memory[], maxTokens: number): string {
  const wrap = (blocks: readonly string[]): string => {
    const left = rules.length - blocks.length;
    const more = left > 0 ? [`${left} more did not fit. search_memory finds them.`] : [];
    return ['<standing-instructions>', HEADING, ...blocks, ...more, '</standing-instructions>'].join('\n');
  };
  const blocks: string[] = [];
  let room = maxTokens - tokensOf(wrap([]));
  for (const rule of rules) {
    const block = memoryBlock(rule, MAX_RULE_LENGTH);
    const size = tokensOf(`${block}\n`);
    if (size > room) continue;
    blocks.push(block);
    room -= size;
  }
  return wrap(blocks);
}
