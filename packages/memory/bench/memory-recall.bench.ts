// Evidence recall@10 on LoCoMo (Maharana et al., CC BY-NC 4.0): one memory a turn, one store a conversation.
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { localEmbedder } from '@terno/llm-local';
import { type MemoryInput, openMemory } from '@terno/memory';
import type { Embedder } from '@terno/protocol';

interface Turn {
  speaker: string;
  dia_id: string;
  text: string;
  blip_caption?: string;
}

interface Sample {
  conversation: Record<string, Turn[] | string>;
  qa: { question: string; evidence: string[]; category: number }[];
}

const { data } = parseArgs({ options: { data: { type: 'string' } }, strict: false }).values;
const folder = join(String(data), 'locomo');
if (!existsSync(folder)) {
  console.log('Skipped: give --data FOLDER, with the LoCoMo JSON file in FOLDER/locomo.');
  process.exit(0);
}
const files = (await readdir(folder)).filter((file) => file.endsWith('.json'));
const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
const samples = texts.flatMap((text) => JSON.parse(text) as Sample[]);

/** With `related` off, each turn has a source of its own, so that none is lifted by its neighbours. */
function memoriesOf({ conversation }: Sample, related: boolean): MemoryInput[] {
  return Object.entries(conversation).flatMap(([session, turns]) =>
    Array.isArray(turns)
      ? turns.map((turn) => ({
          name: turn.dia_id,
          type: 'user' as const,
          description: String(conversation[`${session}_date_time`]),
          body: `${turn.speaker}: ${turn.text} ${turn.blip_caption ?? ''}`,
          source: related ? undefined : turn.dia_id,
        }))
      : [],
  );
}

/** Each question's share of evidence among the first ten hits. */
async function recalls(dir: string, sample: Sample, embedder?: Embedder): Promise<number[]> {
  const store = await openMemory({ dir, embedder, onNotice: fail });
  const shares: number[] = [];
  for (const { question, evidence, category } of sample.qa) {
    const wanted = [...new Set(evidence.join(' ').match(/D\d+:\d+/g))];
    if (category > 4 || wanted.length === 0) continue;
    const found = (await store.search(question, { k: 10 })).map(({ name }) => name);
    shares.push(wanted.filter((name) => found.includes(name)).length / wanted.length);
  }
  await store.close();
  return shares;
}

function fail(warning: string): never {
  console.error(warning);
  process.exit(1);
}

const model = localEmbedder();
const vectors = new Map<string, Float32Array>();
const embedder: Embedder = {
  id: model.id,
  async embed(texts) {
    const unseen = texts.filter((text) => !vectors.has(text));
    for (const [index, vector] of (await model.embed(unseen)).entries()) vectors.set(unseen[index] as string, vector);
    return texts.map((text) => vectors.get(text) as Float32Array);
  },
};
await embedder.embed(['Load the model.']);

const percent = (shares: number[]): string => ((100 * shares.reduce((a, b) => a + b, 0)) / shares.length).toFixed(1);
for (const related of [true, false]) {
  const keywords: number[] = [];
  const hybrid: number[] = [];
  for (const sample of samples) {
    const dir = await mkdtemp(join(tmpdir(), 'terno-bench-'));
    const writer = await openMemory({ dir });
    for (const memory of memoriesOf(sample, related)) await writer.save(memory);
    await writer.close();
    keywords.push(...(await recalls(dir, sample)));
    hybrid.push(...(await recalls(dir, sample, embedder)));
    await rm(dir, { recursive: true });
  }
  console.log(`Evidence recall@10, ${keywords.length} questions, ${related ? 'saved in order' : 'order unknown'}`);
  console.log(`  keywords ${percent(keywords)}`);
  console.log(`  hybrid   ${percent(hybrid)}`);
}
await model.close();
