import { basename, resolve } from 'node:path';
import { headOf } from '@terno/internal/text';
import { defineTool, type SecretDetector, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { hashFile, pathWithin } from '../files/evidence.js';
import { slugOf } from '../files/file-name.js';
import { type FileEvidence, MEMORY_TYPES, type Memory, type MemoryInput, type MemoryStore } from '../memory-store.js';
import { shareIn, wordsOf } from '../words.js';
import { JunkFilter } from './junk-filter.js';
import { memoryBlock } from './memory-block.js';
import type { Turn } from './turn.js';

const MAX_CHANGES = 12;
const MAX_LISTED = 100;
const EMBEDDER_WAIT_MS = 3000;

const name = z.string().min(1).max(200).describe('Short and kebab-case, such as prod-database-host');

const saveInput = z.object({
  name,
  type: z.enum(MEMORY_TYPES),
  description: z.string().min(1).max(500).describe('One line, in the words that someone would search for'),
  body: z.string().min(1).max(4000),
  personal: z.boolean().optional().describe("For user and feedback: whether it holds in all of the user's projects"),
  files: z.array(z.string()).max(10).optional().describe('Files that the fact was read from: a change makes it stale'),
});

export interface Extraction {
  store: MemoryStore;
  turn: Turn;
  secrets: SecretDetector;
  /** Counted by the tools. */
  changes: number;
}

/** The four tools, for the extraction of one turn. */
export function extractorTools(extraction: Extraction): Tool[] {
  const { store, turn } = extraction;
  let filter: JunkFilter | undefined;
  const requireRoom = (): void => {
    if (extraction.changes >= MAX_CHANGES)
      throw new TernoError('invalid_input', 'That is enough changes for one turn. Stop now.');
  };
  return [
    defineTool({
      name: 'list_memories',
      description: 'List the saved memories, by name, type and description. Give a query to see the closest ones.',
      input: z.object({ query: z.string().optional() }),
      effect: 'internal',
      async execute({ query }, { signal }) {
        const search = (text: string): Promise<Memory[]> =>
          store.search(text, { k: MAX_LISTED / 2, embedderWaitMs: EMBEDDER_WAIT_MS, signal });
        const all = await (query ? search(query) : store.list());
        if (all.length <= MAX_LISTED) return all.map(lineFor).join('\n') || 'There are none.';
        const closest = await search(turn.userText);
        return [`Of ${all.length} memories, these are closest to this turn:`, ...closest.map(lineFor)].join('\n');
      },
    }),
    defineTool({
      name: 'read_memory',
      description: 'Read one memory.',
      input: z.object({ name }),
      effect: 'internal',
      execute: async (input) => memoryBlock(await existing(store, input.name), 8000),
    }),
    defineTool({
      name: 'save_memory',
      description: 'Create a memory, or replace the one that has this name.',
      input: saveInput,
      effect: 'internal',
      async execute({ files: named, ...input }, { signal }) {
        requireRoom();
        const similar = await store.search(`${input.name} ${input.description} ${input.body}`, {
          k: 8,
          embedderWaitMs: EMBEDDER_WAIT_MS,
          signal,
        });
        const previous =
          (await store.get(input.name)) ??
          similar.find(
            (other) => slugOf(other.name) === slugOf(input.name) && /^[\w -]+$/.test(other.name + input.name),
          );
        const isOfPerson = input.type === 'user' || input.type === 'feedback';
        const personal = isOfPerson && (input.personal ?? previous?.personal ?? input.type === 'user');
        const memory = { ...input, personal, name: previous?.name ?? input.name, source: turn.source };
        filter ??= new JunkFilter(turn, extraction.secrets);
        const objection = filter.objection(memory, previous ? [] : similar);
        if (objection) return { content: `Not saved. ${objection}`, isError: true };
        const files = await evidenceFor(memory, named, extraction);
        const widens = input.personal && personal && !previous?.personal;
        if (previous && !widens && addsNothing(previous, memory, files, turn)) return 'Already saved.';
        await store.save({ ...memory, files });
        extraction.changes++;
        return previous ? 'Updated.' : 'Saved.';
      },
    }),
    defineTool({
      name: 'delete_memory',
      description: 'Remove a memory that this turn showed to be wrong, or that the user asked you to forget.',
      input: z.object({ name }),
      effect: 'internal',
      async execute(input) {
        requireRoom();
        if (await store.forget((await existing(store, input.name)).name)) extraction.changes++;
        return 'Removed.';
      },
    }),
  ];
}

async function existing(store: MemoryStore, name: string): Promise<Memory> {
  const memory = await store.get(name);
  if (memory) return memory;
  throw new TernoError('invalid_input', `No memory is named "${name}". Call list_memories for the names.`);
}

function lineFor({ name, type, description, changedFiles }: Memory): string {
  return `- ${name} (${type}${changedFiles.length > 0 ? ', stale' : ''}): ${headOf(description, 200)}`;
}

/** Saving a recalled memory again must not renew its date, nor clear a stale flag when no file was read. */
function addsNothing(previous: Memory, memory: MemoryInput, files: FileEvidence[], turn: Turn): boolean {
  const checked = files.some(({ sha256 }) => !previous.files.some((old) => old.sha256 === sha256));
  if (checked) return false;
  if (previous.body === memory.body.trim()) return previous.type === memory.type;
  const wasRecalled = turn.recalled.includes(previous.body);
  const onlyAsked = /^[^.!\n。]*[?？]\s*$/.test(turn.userText) && turn.outside === '';
  return wasRecalled && onlyAsked && shareIn(wordsOf(previous.body), new Set(wordsOf(memory.body))) === 1;
}

/** The files that the extractor named or, when it named none, those that the memory mentions or echoes. */
async function evidenceFor(
  memory: MemoryInput,
  named: string[] | undefined,
  { store, turn }: Extraction,
): Promise<FileEvidence[]> {
  if (!named?.length) {
    if (memory.type === 'user' || memory.type === 'feedback') return [];
    const told = new Set(wordsOf(turn.userText));
    const learned = wordsOf(memory.body).filter((word) => !told.has(word));
    const text = `${memory.description} ${memory.body}`;
    return turn.files.filter(
      ({ path, output }) => text.includes(basename(path)) || shareIn(learned, new Set(wordsOf(output))) >= 0.5,
    );
  }
  const found = await Promise.all(
    named.map(async (given): Promise<FileEvidence[]> => {
      const path = resolve(store.workdir, given);
      const used = turn.files.find((file) => resolve(store.workdir, file.path) === path);
      if (used) return [used];
      // A file that a shell command read. With no tool output and no word from the user, nobody has looked at it.
      const seen = turn.usedTools || turn.userText.includes(basename(path));
      const sha256 = seen && pathWithin(store.workdir, path) ? await hashFile(path) : undefined;
      return sha256 ? [{ path, sha256 }] : [];
    }),
  );
  return found.flat();
}
