import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { deepResearch, openKnowledge, type ResearchReport } from '@terno/knowledge';
import { type LLMRequest, type Question, TernoError } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { expect, it, onTestFinished } from 'vitest';
import { analyst, answer } from './support/analyst.js';
import { everythingIn, PERSONAL, runSqlite, sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();
const statuses = (report: ResearchReport) => Object.fromEntries(report.tasks.map(({ task, status }) => [task, status]));
const detailOf = (report: ResearchReport, name: string) => report.tasks.find(({ task }) => task === name)?.detail;

it('works with no model, and says what it skipped', async () => {
  const project = sqliteProject(folder());
  const before = readFileSync(project.databaseUrl);
  const seen: string[] = [];
  const report = await deepResearch({
    ...project,
    onProgress: (step) => seen.push('done' in step ? `${step.task} ${step.done}/${step.total}` : step.phase),
  });
  expect(report.ok).toBe(true);
  expect(statuses(report)).toMatchObject({
    profiles: 'done',
    joins: 'done',
    files: 'done',
    descriptions: 'skipped',
    examples: 'skipped',
  });
  expect(seen).toEqual(expect.arrayContaining(['context', 'crawl', 'annotation', 'validation', 'profiles 4/4']));
  expect(readFileSync(join(project.dir, 'index.md'), 'utf8')).toContain('descriptions: skipped, it needs a model');
  expect(readFileSync(project.databaseUrl).equals(before)).toBe(true);

  await using kb = await openKnowledge(project);
  const traps = (await kb.tables()).flatMap((table) => table.traps.map(({ text }) => text)).join('\n');
  expect(traps).toMatch(
    /Soft delete: deleted_at marks 3 of 30.*Units: total_cents.*Fan-out: a join to order items.*Stale/s,
  );
});

it('stores only what passed its checks, and shows the model no personal value', async () => {
  const project = sqliteProject(folder());
  const llm = analyst();
  const report = await deepResearch({ ...project, llm });
  expect(report).toMatchObject({
    ok: true,
    counts: { examples: 2 },
    usage: { inputTokens: 1000 * llm.requests.length },
  });
  expect(JSON.stringify(llm.requests) + everythingIn(project.dir)).not.toMatch(PERSONAL);

  await using kb = await openKnowledge(project);
  const orders = await kb.describe('orders');
  expect(orders.description).toEqual({ text: 'First wording of orders.', byUser: false });
  expect(orders.columns[3]?.description?.text).toBe('First wording of the status.\n\n- "C": cancelled');
  expect(orders.traps.map(({ text }) => text).filter((text) => !text.includes(':'))).toEqual([
    'Cancelled orders keep their total.',
  ]);
  expect(
    (await kb.background('cancelled orders by team')).examples.map(({ sql, status }) => [status, sql]).sort(),
  ).toEqual([
    ['agreed', "SELECT count(*) FROM orders WHERE status = 'C'"],
    ['executed', 'SELECT DISTINCT team FROM users'],
    // A view's definition is a query in use.
    ['logged', expect.stringContaining('AS cents FROM customers c JOIN orders o')],
  ]);
  expect((await kb.query('SELECT email, reach FROM customers')).masked).toEqual(['email', 'reach']);
});

it('redoes only what changed', async () => {
  const project = sqliteProject(folder());
  await deepResearch({ ...project, llm: analyst() });
  const llm = analyst('Second wording');
  expect(statuses(await deepResearch({ ...project, llm }))).toMatchObject({
    profiles: 'unchanged',
    joins: 'unchanged',
    descriptions: 'unchanged',
    examples: 'unchanged',
  });
  runSqlite(project.databaseUrl, `UPDATE "order items" SET order_id = 3 WHERE "select" = 1`);
  expect(detailOf(await deepResearch({ ...project, llm }), 'profiles')).toBe('1 table profiled, 5 unchanged');
  expect(llm.requests).toEqual([]);

  runSqlite(project.databaseUrl, 'ALTER TABLE users RENAME team TO squad; DROP VIEW revenue');
  const report = await deepResearch({ ...project, llm });
  expect(detailOf(report, 'descriptions')).toBe('1 table described, 4 unchanged');
  expect(report.warnings.join()).toMatch(/"Which teams are there\?" no longer runs.*revenue is not in the database/);
  await using kb = await openKnowledge(project);
  expect((await kb.tables()).map(({ description }) => description?.text.split(' ')[0])).toEqual([
    'First',
    'First',
    'First',
    'First',
    'Second',
  ]);
});

it('goes on after an interruption from where it stopped', async () => {
  const project = { ...sqliteProject(folder()), concurrency: 1 };
  const stop = new AbortController();
  const onProgress = (step: object & { task: string }) =>
    step.task === 'descriptions' && 'done' in step && stop.abort();
  await expect(
    deepResearch({ ...project, llm: analyst(undefined, { contextWindow: 4000 }), signal: stop.signal, onProgress }),
  ).rejects.toMatchObject({ code: 'aborted' });
  const report = await deepResearch({ ...project, llm: analyst() });
  expect([statuses(report).profiles, detailOf(report, 'descriptions'), detailOf(report, 'claims')]).toEqual([
    'unchanged',
    '5 tables described, 1 unchanged',
    '1 of 3 claims held',
  ]);
});

it('stays within its token budget', async () => {
  const report = await deepResearch({
    ...sqliteProject(folder()),
    llm: analyst(undefined, { contextWindow: 4000 }),
    maxTokens: 4000,
  });
  expect(report).toMatchObject({ ok: true });
  expect(report.usage.inputTokens + report.usage.outputTokens).toSatisfy((spent: number) => spent > 0 && spent <= 4000);
  expect(detailOf(report, 'descriptions')).toMatch(/of 6 tables described\. The budget of 4000 tokens is spent/);
});

it('retries a passing fault and a bad answer', async () => {
  const busy = new TernoError('rate_limited', 'Busy.', { retryable: true, retryAfterMs: 1 });
  const llm = scriptedModel([{ error: busy }, 'Sorry, what?'], {
    fallback: (request) => `\`\`\`json\n${answer(request)}\n\`\`\``,
  });
  expect((await deepResearch({ ...sqliteProject(folder()), llm })).ok).toBe(true);
});

it.each([
  ['refuses the key', { error: new TernoError('authentication', 'Bad key.') }, 1],
  ['talks nonsense', '{"tables": 5}', 4],
  ['never answers', () => new Promise<never>(() => {}), 6],
])('finishes the rest when the model %s', async (_, fallback, calls) => {
  const llm = scriptedModel([], { fallback });
  const report = await deepResearch({ ...sqliteProject(folder()), llm, idleTimeoutMs: calls === 6 ? 20 : undefined });
  expect([report.ok, llm.requests.length]).toEqual([false, calls]);
  expect(statuses(report)).toMatchObject({ joins: 'done', descriptions: 'failed', examples: 'failed', files: 'done' });
});

it('asks a person once, and keeps their answers, edits, rejections and choices', async () => {
  const project = sqliteProject(folder());
  const asked: string[] = [];
  const ask = async ({ question, options }: Question) => {
    asked.push(question);
    if (options.length === 0)
      return { selected: [], text: question.startsWith('Describe') ? 'One sale.' : 'We sell hats.' };
    if (question.includes('disagree'))
      return {
        selected: options.filter(({ description }) => description?.includes('total_cents')).map(({ label }) => label),
      };
    return {
      selected: [{ Review: 'Review', 'orders:': 'Edit', 'users:': 'Reject' }[question.split(' ')[0] ?? ''] ?? 'Keep'],
    };
  };
  await deepResearch({ ...project, llm: analyst(), prompter: { ask } });
  runSqlite(
    project.databaseUrl,
    'ALTER TABLE orders ADD extra; ALTER TABLE users ADD extra; ALTER TABLE customers ADD extra',
  );
  await deepResearch({ ...project, llm: analyst('Second wording') });
  asked.length = 0;
  await deepResearch({ ...project, llm: analyst(), prompter: { ask } });
  expect(asked).toEqual([]);

  await using kb = await openKnowledge(project);
  const descriptions = await Promise.all(
    ['orders', 'users', 'customers'].map(async (name) => (await kb.describe(name)).description?.text),
  );
  expect(descriptions).toEqual(['One sale.', undefined, 'First wording of customers.']);
  expect(await kb.background('revenue and churn')).toMatchObject({
    brief: expect.stringContaining('A shop that sells hats.'),
    glossary: ['churn: customers who were deleted'],
    examples: [
      { status: 'confirmed', sql: 'SELECT sum(total_cents) FROM orders' },
      { status: 'logged', question: 'The view revenue' },
      { status: 'logged', question: 'The view contacts' },
    ],
  });
  expect((await kb.search('churn'))[0]?.table).toBe('customers');
});

it('distils documents and pages, and reports one that is missing', async () => {
  const server = createServer((_, response) =>
    response.end('<!doctype html><script>hidden()</script><p>We ship on Fridays.'),
  ).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const workdir = folder();
  writeFileSync(join(workdir, 'about.md'), 'We sell hats. Write to zq1@example.org.');
  const project = { ...sqliteProject(workdir, 'CREATE TABLE t (a)'), workdir };
  const llm = analyst();
  await deepResearch({
    ...project,
    llm,
    documents: ['about.md', `http://127.0.0.1:${(server.address() as AddressInfo).port}/`],
  });
  expect(llm.requests[0]?.messages[0]?.content).toMatchObject([
    { text: 'Material:\nWe sell hats. Write to [masked].\n\nWe ship on Fridays.' },
  ]);
  const report = await deepResearch({ ...project, llm, documents: ['gone.md'] });
  expect([report.ok, detailOf(report, 'brief and glossary')]).toEqual([
    false,
    expect.stringContaining("Can't read the document gone.md"),
  ]);
});

it('makes sense of untidy answers at the first try', async () => {
  const untidy = {
    tables: [
      {
        table: '`main.Orders`',
        description: 'One sale.',
        traps: [{ text: 'Never checked.' }],
        columns: [
          { name: '"quantity"', description: '-1 means unknown.', codes: null },
          { name: 'orders.total_cents', description: '>0 when paid.' },
          { name: 'id', description: null },
          { name: 'invented', description: 'Not there.' },
        ],
      },
    ],
    questions: [{ kind: 'aggregation', question: 'How many orders?' }, { question: 'What share is large?' }],
  };
  let style = 0;
  const fallback = (request: LLMRequest) => {
    const [wanted] = Object.keys(request.outputSchema?.properties ?? {});
    if (wanted === 'tables')
      return `<think>Like {"tables": []}, or {so.</think>Here {it} is:\n\`\`\`json\n${JSON.stringify({ tables: untidy.tables })}\n\`\`\`\nAsk for {more}.`;
    if (wanted === 'questions') return JSON.stringify(untidy.questions);
    const queries = [
      { number: '1', sql: `\`\`\`sql\nSELECT count(${['*', 'id', '1'][style++]}) FROM orders\n\`\`\`` },
      { number: 2, sql: `SELECT 0.00${style} FROM orders` },
      { number: 3, sql: null },
    ];
    return JSON.stringify({ queries });
  };
  const project = sqliteProject(
    folder(),
    'CREATE TABLE orders (id, quantity, total_cents); INSERT INTO orders VALUES (1, 2, 3)',
  );
  const llm = scriptedModel([], { fallback });
  const report = await deepResearch({ ...project, llm });
  expect([report.ok, llm.requests.length, detailOf(report, 'examples')]).toEqual([true, 5, '1 of 2 questions passed']);
  await using kb = await openKnowledge(project);
  const orders = await kb.describe('orders');
  expect([orders, ...orders.columns].map(({ description }) => description?.text)).toEqual([
    'One sale.',
    undefined,
    '-1 means unknown.',
    '>0 when paid.',
  ]);
  expect((await kb.background('how many orders')).examples).toMatchObject([{ status: 'agreed' }]);
});

it('keeps the examples that passed when one round of queries fails, and tries again next time', async () => {
  const project = sqliteProject(folder());
  const llm = scriptedModel([], {
    fallback: (request) => (request.system.includes('subqueries in place') ? 'No idea.' : answer(request)),
  });
  expect(await deepResearch({ ...project, llm })).toMatchObject({ ok: false, counts: { examples: 2 } });
  expect(statuses(await deepResearch({ ...project, llm: analyst() })).examples).toBe('done');
});

it('infers joins to tables whose names end in __c or a number', async () => {
  const tables = { Account: '', Invoice__c: ', Account__c', tier1: '', tier2: '', t3: ', tier2_id', t4: ', t3_id' };
  const script = Object.entries(tables).map(
    ([name, more]) =>
      `CREATE TABLE ${name} (Id PRIMARY KEY${more}); INSERT INTO ${name} VALUES (1${more && ', 2'}), (2${more && ', 2'});`,
  );
  const project = sqliteProject(folder(), script.join(''));
  await deepResearch(project);
  await using kb = await openKnowledge(project);
  expect((await kb.relationships()).map(({ from, to }) => `${from.columns} ${to.table}`).sort()).toEqual([
    'Account__c Account',
    't3_id t3',
    'tier2_id tier2',
  ]);
});
