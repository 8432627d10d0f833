import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Agent } from '@terno/core';
import { deepResearch, type KnowledgeBase, knowledge, openKnowledge } from '@terno/knowledge';
import { createKnowledgeServer } from '@terno/knowledge/server';
import { type Embedder, type JsonObject, textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { analyst } from './support/analyst.js';
import { sqliteProject, useFolders } from './support/shop.js';

const project = sqliteProject(useFolders()());
const saved = new Map<string, string>();
let kb: KnowledgeBase;
beforeAll(async () => {
  await deepResearch({ ...project, llm: analyst() });
  kb = await openKnowledge({ ...project, keyFile: `${project.dir}.key` });
});
afterAll(() => kb.close());

/** What the model reads after making one call. */
async function call(name: string, input: JsonObject) {
  const llm = scriptedModel([{ calls: [{ name, input }] }, 'Done.']);
  const saveFile = async (file: string, data: Uint8Array) => {
    saved.set(file, Buffer.from(data).toString());
    return `results/${file}`;
  };
  await using agent = new Agent({ llm, plugins: [knowledge({ kb, saveFile })] });
  await agent.run('Go.');
  return llm.requests[1]?.messages
    .flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : []))
    .join();
}

it.each([
  ['Dusseldorf', 'Düsseldorf'],
  ['who is in San Fransisco?', 'San Francisco'],
  ['sales in Lisbno', 'Lisbon'],
])('finds the column of the misspelt value in %s', async (question, value) => {
  expect((await kb.search(question)).find(({ table }) => table === 'customers')?.values).toMatchObject([
    { column: 'city', value },
  ]);
});

it.each(["don't", 'a/b', '"', 'AND', '', '*', 'x'.repeat(100_000)])(
  'searches for odd text, case %#',
  async (question) => {
    expect(await kb.search(question)).toBeInstanceOf(Array);
  },
);

it('searches by meaning with an embedder, embeds once, and does without one that is down', async () => {
  const embedded: string[] = [];
  const embedder: Embedder = {
    id: 'two-topics',
    async embed(texts) {
      embedded.push(...texts);
      return texts.map((text) => (/^users|colleague/.test(text) ? Float32Array.of(1, 0) : Float32Array.of(0, 1)));
    },
  };
  for (const _ of [1, 2]) {
    await using hybrid = await openKnowledge({ ...project, embedder });
    expect((await hybrid.search('colleagues', { k: 1 })).map(({ table }) => table)).toEqual(['users']);
  }
  expect(embedded).toHaveLength(6 + 2);

  const notices: string[] = [];
  const down = { id: 'other', embed: () => Promise.reject(new Error('down')) };
  await using keywords = await openKnowledge({
    ...project,
    embedder: down,
    onNotice: (notice) => notices.push(notice),
  });
  expect([(await keywords.search('team'))[0]?.table, notices]).toEqual([
    'users',
    [expect.stringContaining('keywords alone')],
  ]);
});

it('gives an agent the tables, values, joins, traps and examples for a question', async () => {
  const text = await call('search_knowledge', { question: 'cancelled orders of customers in Lisbn' });
  for (const part of [
    'Stored value: city = "Lisbon"',
    'orders.customer_id = customers.id',
    'Soft delete',
    '"C": cancelled',
    '(agreed)',
  ]) {
    expect(text).toContain(part);
  }
  expect(await call('search_knowledge', { question: '' })).toContain('There are 6 tables');
  expect(await call('describe_table', { table: 'ORDERS' })).toContain('- status: VARCHAR(1); 3 distinct');
  expect(await call('describe_table', { table: 'custmers' })).toContain('Did you mean customers?');
});

it('runs SQL, says what it left out, and saves the whole result as a file', async () => {
  expect(await call('run_sql', { sql: 'SELECT id, email, deleted_at FROM customers', max_rows: 1 })).toMatch(
    /^id,email,deleted_at\n1,\[pii:\w{10}\],NULL\n\(showing 1; the result was cut at 1; personal data: email\)$/,
  );
  expect(await call('run_sql', { sql: 'DROP TABLE users' })).toContain('read-only');
  expect(await call('run_sql', { sql: `SELECT a.id, 'a,"b"' AS t FROM orders a, orders b`, save_as: 'all' })).toContain(
    'Saved 8100 rows as results/all.csv',
  );
  expect(saved.get('all.csv')).toMatch(/^id,t\n1,"a,""b"""\n/);
  await call('run_sql', { sql: 'SELECT 1', save_as: '../up' });
  expect([...saved.keys()]).toEqual(['all.csv']);
});

it('serves the same tools over MCP', async () => {
  const [near, far] = InMemoryTransport.createLinkedPair();
  const client = new Client({ name: 'test', version: '1' });
  await Promise.all([createKnowledgeServer({ kb }).connect(far), client.connect(near)]);
  expect((await client.listTools()).tools.map(({ name }) => name)).toEqual([
    'search_knowledge',
    'describe_table',
    'run_sql',
  ]);
  const run = (sql: unknown) => client.callTool({ name: 'run_sql', arguments: { sql } });
  expect(await run('SELECT count(*) AS n FROM users')).toMatchObject({
    isError: false,
    content: [{ text: 'n\n8\n(1 row)' }],
  });
  expect([(await run('DELETE FROM users')).isError, (await run(5)).isError]).toEqual([true, true]);
  await client.close();
});
