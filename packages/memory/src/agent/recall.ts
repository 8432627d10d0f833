import { type BeforeRunContext, defineTool, type Message, type TextPart, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { MEMORY_TYPES, type MemoryHit, type MemoryStore } from '../memory-store.js';
import {
  BACKGROUND_NOTE,
  memoryBlock,
  RECALL_SOURCE,
  SEARCH_TOOL,
  tokensOf,
  versionOf,
  versionsShown,
} from './memory-block.js';
import { ownWordsOf } from './turn.js';

/** The user is waiting: past this, recall makes do with keywords. */
const EMBEDDER_WAIT_MS = 3000;
const TOOL_EMBEDDER_WAIT_MS = 15_000;
const TOOL_TEXT_LENGTH = 40_000;
const SHORTEST_USEFUL_TEXT = 80;

export interface RecallSettings {
  topK: number;
  minRelevance: number;
  maxRecallTokens: number;
}

/** The memories that bear on the user's message and that the transcript doesn't have yet. */
export async function recall(
  store: MemoryStore,
  settings: RecallSettings,
  run: BeforeRunContext,
  messages: readonly Message[],
): Promise<TextPart[]> {
  const { topK, minRelevance, maxRecallTokens } = settings;
  const hits = await store.search(ownWordsOf(run.input), {
    k: topK * 3,
    embedderWaitMs: EMBEDDER_WAIT_MS,
    signal: run.signal,
  });
  const shown = versionsShown(messages);
  const relevant = hits.filter(({ relevance }) => relevance >= minRelevance).slice(0, topK);
  const unseen = relevant.filter((hit) => !shown.has(versionOf(hit)));
  const wrap = (blocks: string[]): string => ['<recalled>', BACKGROUND_NOTE, ...blocks, '</recalled>'].join('\n');
  const blocks: string[] = [];
  for (const [position, hit] of unseen.entries()) {
    const left = maxRecallTokens - tokensOf(wrap(blocks));
    // One long memory leaves room for those after it.
    const block = fit(hit, position < unseen.length - 1 ? left / 2 : left) ?? fit(hit, left);
    if (block) blocks.push(block);
  }
  return blocks.length > 0 ? [{ type: 'text', source: RECALL_SOURCE, text: wrap(blocks) }] : [];
}

export function searchMemoryTool(storeOf: (user: string | undefined) => MemoryStore, defaultCount: number): Tool {
  return defineTool({
    name: SEARCH_TOOL,
    description:
      'Search what was learned in earlier conversations: facts about the user and the project, their feedback, pointers to other systems, and earlier answers.',
    input: z.object({
      query: z.string().describe('What you want to know, in plain words'),
      k: z.int().min(1).max(20).optional().describe('How many memories to return'),
      type: z.enum(MEMORY_TYPES).optional(),
    }),
    effect: 'none',
    async execute({ query, k = defaultCount, type }, { signal, user }) {
      const hits = await storeOf(user).search(query, { k, type, signal, embedderWaitMs: TOOL_EMBEDDER_WAIT_MS });
      if (hits.length === 0) return 'No memory matches.';
      return [BACKGROUND_NOTE, ...hits.map((hit) => memoryBlock(hit, Math.floor(TOOL_TEXT_LENGTH / hits.length)))].join(
        '\n',
      );
    },
  });
}

function fit(hit: MemoryHit, tokens: number): string | undefined {
  for (let length = Math.floor(tokens * 4); length >= SHORTEST_USEFUL_TEXT; length = Math.floor(length * 0.8)) {
    const block = memoryBlock(hit, length);
    if (tokensOf(block) < tokens) return block;
  }
  return undefined;
}
