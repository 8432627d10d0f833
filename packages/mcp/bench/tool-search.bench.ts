// Starts real MCP servers, and asks `search_tools` for each labelled request: word for word, and as a model put it.
// `--misses` lists those of the tuning set.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Agent } from '@terno/core';
import { anthropic } from '@terno/llm-anthropic';
import { localEmbedder } from '@terno/llm-local';
import { mcp } from '@terno/mcp';
import { type Embedder, type Plugin, textOf } from '@terno/protocol';
import { scriptedModel, startMockProvider } from '@terno/testing';
import { installServers } from './tool-search/servers.js';

const WINDOW = 200_000;

interface Labelled {
  query: string;
  tools: string[];
}

function linesOf(file: string): string[] {
  const lines = readFileSync(new URL(`tool-search/${file}`, import.meta.url), 'utf8').split('\n');
  return lines.filter((line) => line !== '' && !line.startsWith('#'));
}

function requestsIn(file: string): Labelled[] {
  return linesOf(file).map((line) => {
    const [query = '', label = ''] = line.split(' | ');
    const [server = '', ...tools] = label.split(' ');
    return { query, tools: tools.map((tool) => `mcp__${server}__${tool}`) };
  });
}

/** The position of the first right tool among those that each search loads or names, or Infinity. */
async function ranksOf(plugin: Plugin, requests: readonly Labelled[], embedder?: Embedder): Promise<number[]> {
  const calls = requests.map(({ query }) => ({ name: 'search_tools', input: { query } }));
  await using agent = new Agent({
    llm: scriptedModel([{ calls }], { contextWindow: WINDOW }),
    plugins: [plugin],
    embedder,
    maxIterations: 1,
  });
  const results = (await agent.run('Search')).trace.flatMap((message) =>
    message.role === 'tool' ? message.content : [],
  );
  return results.map((result, at) => {
    const loaded = result.content.flatMap((part) => (part.type === 'text' && part.tools) || []).map(({ name }) => name);
    const named = /^Further matches.*: (.*)/m.exec(textOf(result))?.[1]?.split(', ') ?? [];
    const rank = [...loaded, ...named].findIndex((name) => requests[at]?.tools.includes(name));
    return rank < 0 ? Number.POSITIVE_INFINITY : rank;
  });
}

async function firstRequestBytes(plugin: Plugin, toolsOnDemand?: boolean): Promise<number> {
  await using mock = await startMockProvider(['Hello'], { contextWindow: 10 * WINDOW });
  const llm = anthropic({ apiKey: 'none', baseURL: mock.baseURL, contextWindow: 10 * WINDOW });
  await using agent = new Agent({ llm, plugins: [plugin], toolsOnDemand });
  await agent.run('Hello');
  return Buffer.byteLength(JSON.stringify(mock.requests[0]?.body));
}

const home = mkdtempSync(join(tmpdir(), 'terno-tool-search-'));
const servers = mcp({ servers: installServers(home), startupTimeoutMs: 300_000 });
const context = { signal: new AbortController().signal, notice: console.error };
const { close, ...given } = await servers.setup(context as never);
try {
  const plugin: Plugin = { name: 'servers', setup: () => given };
  const names = new Set(given.tools?.map(({ name }) => name));
  const [tuning, heldOut] = [requestsIn('tuning.txt'), requestsIn('held-out.txt')];
  const queries = linesOf('held-out-queries.txt').map((query, at) => ({ query, tools: heldOut[at]?.tools ?? [] }));
  const sets = { tuning, 'held out': heldOut, "held out, a model's queries": queries };
  const missing = [...tuning, ...heldOut].flatMap(({ tools }) => tools).filter((name) => !names.has(name));
  if (missing.length > 0) throw new Error(`No server offers ${[...new Set(missing)].join(', ')}.`);

  const [all, onDemand] = [await firstRequestBytes(plugin, false), await firstRequestBytes(plugin)];
  console.log(`${names.size} tools of ${servers.status().length} servers`);
  console.log(
    `First request: ${(onDemand / 1000).toFixed(1)} KB, against ${Math.round(all / 1000)} KB with all declared`,
  );

  await using local = process.argv.includes('--no-embedder') ? undefined : localEmbedder({ threads: 1 });
  const table: Record<string, object> = {};
  for (const embedder of local ? [undefined, local] : [undefined]) {
    const ranks = await ranksOf(plugin, Object.values(sets).flat(), embedder);
    if (process.argv.includes('--misses'))
      for (const { query } of tuning.filter((_, at) => (ranks[at] ?? 0) >= 5)) console.log(`Missed: ${query}`);
    for (const [name, { length }] of Object.entries(sets)) {
      const own = ranks.splice(0, length);
      const within = (count: number): string =>
        `${((100 * own.filter((rank) => rank < count).length) / own.length).toFixed(1)}%`;
      const row = { requests: own.length, first: within(1), 'first 5': within(5), 'first 15': within(15) };
      table[`${name}, ${embedder ? 'with an embedder' : 'by keywords'}`] = row;
    }
  }
  console.table(table);
} finally {
  await close?.();
  rmSync(home, { recursive: true, force: true });
}
