// Runs the programs in examples/recipes in this process, against the mock provider with scripted replies.
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { format } from 'node:util';
import { textOf } from '@terno/protocol';
import { startMockProvider } from '@terno/testing';
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { root } from '../scripts/build/packages.mjs';

// The first recipe to run also loads the SDK from source.
vi.setConfig({ testTimeout: 300_000 });

const recipes = join(root, 'examples/recipes');
const { argv } = process;
const startedIn = process.cwd();
let folder: string;
let runs = 0;

beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'terno-recipe-'));
  mkdirSync(join(folder, 'project'));
  process.chdir(join(folder, 'project'));
  for (const name of Object.keys(process.env)) if (/^(TERNO|ANTHROPIC|OPENAI)_/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', join(folder, 'home'));
  vi.stubEnv('TERNO_MEMORY_EXTRACT', 'false');
  vi.stubEnv('TERNO_SANDBOX', 'none');
});

afterEach(() => {
  process.argv = argv;
  process.chdir(startedIn);
  vi.unstubAllEnvs();
  vi.restoreAllMocks();
  rmSync(folder, { recursive: true });
});

async function useModel(steps, options = {}) {
  const mock = await startMockProvider(steps, options);
  onTestFinished(() => mock.close());
  vi.stubEnv('TERNO_LLM_BASE_URL', mock.baseURL);
  vi.stubEnv('TERNO_LLM_MODEL', 'scripted');
  return mock;
}

/** Runs a recipe from its start, and gives its exports and what it printed. */
async function run(name: string, ...args: string[]) {
  const lines: string[] = [];
  vi.spyOn(console, 'log').mockImplementation((...values) => void lines.push(format(...values)));
  process.argv = ['node', name, ...args];
  const exports = await import(/* @vite-ignore */ `${join(recipes, name)}.ts?run=${runs++}`);
  return { lines, exports };
}

function write(path: string, text: string) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

const call = (name: string, input: object) => ({ calls: [{ name, input }] });
const lastResult = ({ messages }) =>
  messages
    .findLast(({ role }) => role === 'tool')
    .content.map(textOf)
    .join();

test('the docs show every recipe, and each program there is the file that it links to', () => {
  const pages = ['getting-started', 'recipes'].map((name) => readFileSync(join(root, `docs/${name}.md`), 'utf8'));
  const sections = pages.flatMap((page) => page.split(/^## /m)).filter((section) => section.includes('```ts\n'));
  const shown = sections.map((section) => {
    const [, path] = /\]\(\.\.\/(examples\/[^)]+\.ts)\)/.exec(section);
    const blocks = [...section.matchAll(/^```ts\n(.*?)^```$/gms)].map(([, code]) => code);
    expect(blocks, path).toEqual([readFileSync(join(root, path), 'utf8')]);
    return path;
  });
  expect(shown).toEqual(expect.arrayContaining(readdirSync(recipes).map((name) => `examples/recipes/${name}`)));
});

test('the first agent calls its tool in both turns', async () => {
  await useModel([call('stock', { item: 'hat' }), lastResult, call('stock', { item: 'scarf' }), lastResult]);
  expect((await run('first-agent')).lines).toEqual(['12', '0']);
});

test('a learned routine books another client at the new rate, with no request', async () => {
  const code = `const rate = (await tools.bash({ command: 'cat rate.txt' })).output.trim();
await tools.bash({ command: sh\`./book \${input.client} \${rate}\` });`;
  const inputs = { inputs: { client: { type: 'string' } }, example: { client: 'Acme' } };
  const mock = await useModel([
    call('bash', { command: 'cat rate.txt' }),
    call('bash', { command: './book Acme 120' }),
    'Booked.',
    call('save_routine', { name: 'book', description: 'Books a client.', code, ...inputs }),
    'Saved.',
  ]);
  expect((await run('learn-a-routine')).lines).toEqual(['done', 'Acme at 120\nBolt Works at 135\n']);
  mock.assertDone();
});

test('a typed answer that does not fit is asked for again', async () => {
  write('invoice.txt', 'Acme Ltd. Total 99.50, due on 1 March 2027.');
  const reply = (due: string) => JSON.stringify({ supplier: 'Acme', total: 99.5, due });
  const mock = await useModel([reply('1 March'), reply('2027-03-01')]);
  const { lines } = await run('typed-answer', 'invoice.txt');
  expect(lines).toEqual(["{ supplier: 'Acme', total: 99.5, due: '2027-03-01' }"]);
  expect(JSON.stringify(mock.requests[0].body)).toContain('Total 99.50');
});

const TESTED_PROJECT = JSON.stringify({ scripts: { test: 'test -f src/fix.txt' } });

test('an answer is sent back until the tests pass', async () => {
  write('package.json', TESTED_PROJECT);
  await useModel(['Nothing to do.', call('write_file', { path: 'src/fix.txt', content: 'x' }), 'Fixed.']);
  expect((await run('fix-the-tests')).lines).toEqual(['Fixed.']);
  expect(existsSync('src/fix.txt')).toBe(true);
});

test('a fix that stops short is undone', async () => {
  write('package.json', TESTED_PROJECT);
  let written = false;
  const giveUp = () => {
    written = existsSync('src/half.txt');
    return { text: 'No.', finishReason: 'refusal' };
  };
  await useModel([call('write_file', { path: 'src/half.txt', content: 'x' }), giveUp]);
  await run('fix-the-tests');
  expect([written, existsSync('src/half.txt')]).toEqual([true, false]);
});

test('a paused refund is made when the program runs again', async () => {
  await useModel([call('refund', { order: 7 }), lastResult]);
  const { lines } = await run('approve-later');
  expect(lines[0]).toBe('Waiting: refund {"order":7}');
  expect((await run('approve-later', lines[1].split(' ').at(-1))).lines).toEqual(['Order 7 is refunded.']);
});

test('the chat route answers only a signed-in user', async () => {
  await useModel([call('list_orders', {}), 'One order.']);
  const { agent, handle } = (await run('chat-route')).exports;
  onTestFinished(() => agent.close());
  const message = { id: 'm1', role: 'user', parts: [{ type: 'text', text: 'My orders?' }] };
  const post = (authorization: string) =>
    handle(
      new Request('http://127.0.0.1/api/chat', {
        method: 'POST',
        headers: { authorization, 'content-type': 'application/json' },
        body: JSON.stringify({ id: 'c1', messages: [message] }),
      }),
    );
  expect((await post('Bearer other')).status).toBe(401);
  expect(await (await post('Bearer ada-token')).text()).toContain('Wool scarf');
});

test('a database answer shows the address that the model never saw', async () => {
  const Database = createRequire(join(root, 'examples/'))('better-sqlite3');
  new Database('shop.db')
    .exec(
      "CREATE TABLE customers (id INTEGER PRIMARY KEY, email TEXT); INSERT INTO customers VALUES (1, 'ada@shop.org')",
    )
    .close();
  const sql = 'SELECT email FROM customers';
  const mock = await useModel([call('run_sql', { sql }), (request) => /\[pii:\w+\]/.exec(lastResult(request))[0]]);
  expect((await run('ask-a-database', 'shop.db', 'Who buys here?')).lines).toEqual([sql, 'ada@shop.org']);
  expect(JSON.stringify(mock.requests)).not.toContain('ada@shop.org');
});

test('two prompts get a score each', async () => {
  const fallback = (request) => {
    if (!request.system.includes('from policy.txt')) return 'I do not know.';
    return request.messages.at(-1).role === 'tool' ? lastResult(request) : call('read_file', { path: 'policy.txt' });
  };
  await useModel([], { fallback });
  const { lines } = await run('compare-prompts');
  expect(lines).toEqual(['0 of 4: Answer briefly.', '4 of 4: Answer briefly, from policy.txt.']);
});

test('the test of a tool passes with no key', async () => {
  expect((await run('test-a-tool')).lines).toEqual(['The refund of 500 never reached the tool.']);
});
