// Search latency by store size, beside a bare FTS5 query on the same text. Usage: [--sizes 1000,10000,100000]
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { openMemory } from '@terno/memory';
import type { Embedder } from '@terno/protocol';
import Database from 'better-sqlite3';

const VOCABULARY = 20_000;
const DIMENSIONS = 384;
const { sizes = '1000,10000,100000' } = parseArgs({ options: { sizes: { type: 'string' } }, strict: false }).values;

let seed = 1;
function random(): number {
  seed = (seed * 48_271) % 2_147_483_647;
  return seed / 2_147_483_647;
}

/** Zipf's law, without the ten commonest words, which would be stop words. */
function sentence(length: number): string {
  const word = (): string => {
    const rank = Math.floor(10 * (VOCABULARY / 10) ** random());
    return `w${String(rank).replace(/\d/g, (digit) => 'bcfghjkmpq'.charAt(Number(digit)))}`;
  };
  return Array.from({ length }, word).join(' ');
}

/** Random vectors cost the same to search as real ones, and leave the model's time out. */
const embedder: Embedder = {
  id: 'random',
  embed: async (texts) => texts.map(() => new Float32Array(DIMENSIONS).map(() => random() - 0.5)),
};

async function measure(
  queries: string[],
  search: (query: string) => unknown,
): Promise<{ median: number; text: string }> {
  // The first search makes the vectors, and the next few warm the compiler.
  for (const query of queries.slice(0, 10)) await search(query);
  const times: number[] = [];
  const before = process.cpuUsage();
  for (const query of queries.slice(10)) {
    const start = performance.now();
    await search(query);
    times.push(performance.now() - start);
  }
  const { user, system } = process.cpuUsage(before);
  const processorMs = (user + system) / 1000 / times.length;
  times.sort((a, b) => a - b);
  const [median = 0, slow = 0] = [0.5, 0.95].map((share) => times[Math.floor(share * times.length)]);
  return { median, text: `${median.toFixed(1)} ms (p95 ${slow.toFixed(1)}, mean CPU ${processorMs.toFixed(1)})` };
}

for (const size of String(sizes).split(',').map(Number)) {
  const dir = mkdtempSync(join(tmpdir(), 'terno-bench-'));
  const bare = new Database(':memory:').exec('CREATE VIRTUAL TABLE t USING fts5(text)');
  const insert = bare.prepare('INSERT INTO t VALUES (?)');
  bare.transaction(() => {
    for (let number = 0; number < size; number++) {
      const [description, body] = [sentence(6), sentence(24)];
      const metadata = `metadata:\n  type: project\n  learned_at: ${new Date(number * 1000).toISOString()}`;
      writeFileSync(
        join(dir, `m${number}.md`),
        `---\nname: m${number}\ndescription: ${description}\n${metadata}\n---\n${body}`,
      );
      insert.run(`${description} ${body}`);
    }
  })();
  const queries = Array.from({ length: 110 }, () => sentence(5));
  const select = bare.prepare('SELECT rowid FROM t WHERE t MATCH ? ORDER BY rank LIMIT 10');
  const peer = await measure(queries, (query) => select.all(query.replaceAll(' ', ' OR ')));
  bare.close();
  console.log(`${size.toLocaleString('en')} memories; bare FTS5 ${peer.text}`);

  for (const [label, options] of [
    ['keywords', { dir }],
    ['hybrid', { dir, embedder }],
  ] as const) {
    const start = performance.now();
    const store = await openMemory(options);
    const opening = `${label === 'hybrid' ? 'reopened' : 'indexed'} in ${((performance.now() - start) / 1000).toFixed(2)} s`;
    const { median, text } = await measure(queries, (query) => store.search(query, { k: 10 }));
    console.log(`  ${label.padEnd(8)} ${text}; ${(median / peer.median).toFixed(1)}x bare; ${opening}`);
    await store.close();
  }
  rmSync(dir, { recursive: true });
}
