import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { type LLMRequest, textOf } from '@terno/protocol';
import { startMockProvider } from '@terno/testing';
import { describe, expect, it } from 'vitest';
import { runTerno, scratch } from '../../../test/support/cli.js';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { publicData } from '../../../test/support/services.js';
import { answer } from '../../knowledge/test/support/analyst.js';
import { everythingIn, sqliteProject } from '../../knowledge/test/support/shop.js';
import { foundIn, plantStaff } from '../../knowledge/test/support/staff.js';

const TOP = `SELECT e.firstname || ' ' || e.lastname AS seller, sum(s.amount) AS sold
FROM employee e JOIN sales s ON s.employee_id = e.id
WHERE s.day >= '2024-01-01' AND s.day < '2025-01-01' AND e.department IN ('Sales', 'Repairs') AND s.amount > 0
GROUP BY e.id ORDER BY sold DESC LIMIT 5`;

const envFor = (baseURL: string, databaseUrl = 'shop.db') => ({
  TERNO_DATABASE_URL: databaseUrl,
  TERNO_LLM_PROVIDER: 'anthropic',
  TERNO_LLM_API_KEY: 'test-key',
  TERNO_LLM_BASE_URL: baseURL,
});
const call = (name: string, input: object) => ({ name, input: { ...input } });
const results = (request: LLMRequest) =>
  request.messages.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : []));
const firstToken = (request: LLMRequest) => /\[pii:\w+\]/.exec(results(request).join())?.[0];

function firm(seed?: number) {
  const cwd = scratch();
  const staff = plantStaff('sqlite', seed);
  sqliteProject(cwd, staff.sql);
  const names = staff.people.map(({ firstname, lastname }) => `${firstname} ${lastname}`).reverse();
  return { cwd, names, ...staff };
}

it('shows the whole query, the whole table and real names', async () => {
  const { cwd, names } = firm();
  await using mock = await startMockProvider([
    { calls: [call('run_sql', { sql: TOP })] },
    (request) => `${firstToken(request)} sold most.`,
  ]);
  const { stdout, stderr } = await runTerno(['ask', 'Top five salespeople'], { cwd, env: envFor(mock.baseURL) });
  expect(stdout).toBe(`${names[0]} sold most.\n`);
  for (const line of TOP.split('\n')) expect(stderr).toContain(line);
  const rows = names.slice(0, 5).map((name, at) => `${name} │ +${(24 - at) * 10.25}`);
  expect(stderr).toMatch(new RegExp(`seller +│ +sold\\n.*\\n +${rows.join('\\n +')}\\n +\\(5 rows\\)`));
  expect(JSON.stringify(mock.requests[0]?.body)).toContain('"text":"You are a data analyst');
});

it('shows the whole of a query that failed', async () => {
  const { cwd } = firm();
  await using mock = await startMockProvider([{ calls: [call('run_sql', { sql: `${TOP} nonsense` })] }, 'No.']);
  const { stderr } = await runTerno(['ask', 'Go'], { cwd, env: envFor(mock.baseURL) });
  expect(stderr).toMatch(/LIMIT 5 nonsense\n.*syntax error/);
});

it('reveals and binds a token of an earlier process', async () => {
  const { cwd, people } = firm();
  await using mock = await startMockProvider([
    { calls: [call('run_sql', { sql: 'SELECT lastname FROM employee WHERE id = 3' })] },
    'Found.',
    (request) => `It was ${firstToken(request)}.`,
    (request) => ({
      calls: [call('run_sql', { sql: 'SELECT id FROM employee WHERE lastname = $1', params: [firstToken(request)] })],
    }),
    (request) => `${results(request).at(-1)}`,
  ]);
  const options = { cwd, env: envFor(mock.baseURL) };
  await runTerno(['ask', 'Find her'], options);
  const said = await runTerno(['ask', '--continue', '--json', 'Who?'], options);
  expect(JSON.parse(said.stdout).answer).toBe(`It was ${people[2]?.lastname}.`);
  expect((await runTerno(['ask', '--continue', 'Her id?'], options)).stdout).toBe('id\n3\n(1 row)\n');
});

it.each([7, 8])('lets no planted value into a request, an event or any file but an export (seed %i)', async (seed) => {
  const { cwd, names, personal, secrets } = firm(seed);
  const tables = ['employee', 'accounts', 'tokens', 'sales'];
  const steps = (token?: string) => [
    [
      call('search_knowledge', { question: 'employee sales tokens' }),
      ...tables.flatMap((table) => [
        call('describe_table', { table }),
        call('run_sql', { sql: `SELECT * FROM ${table}` }),
      ]),
      call('run_sql', { sql: "SELECT json_extract('{}', lastname) FROM employee" }),
    ],
    [
      call('export_result', { sql: 'SELECT * FROM employee', file: 'staff.csv' }),
      call('export_result', { sql: TOP, file: 'top.xlsx' }),
      call('draw_chart', { sql: TOP, type: 'bar', file: 'top.svg' }),
      call('run_sql', { sql: 'SELECT *, $1 FROM employee WHERE firstname = $1', params: [token], save_as: 'one.csv' }),
    ],
    [
      call('read_file', { path: '.terno/exports/staff.csv' }),
      call('bash', { command: 'cat .terno/exports/top.svg' }),
      call('grep', { pattern: 'example' }),
      call('run_python', { code: "print(open('results/one.csv').read())" }),
      call('write_file', { path: 'note.txt', content: `${token}` }),
      call('bash', { command: `echo '${token}'` }),
      call('update_knowledge', { note: { table: 'employee', text: `${token} is the best.` } }),
    ],
  ];
  await using mock = await startMockProvider([], {
    fallback(request) {
      if (request.tools.length === 0) return answer(request) ?? '{}';
      if (!request.tools.some(({ name }) => name === 'run_sql')) return 'Nothing to save.';
      const calls = steps(firstToken(request))[request.messages.filter(({ role }) => role === 'tool').length];
      return calls ? { calls } : `It is ${firstToken(request)}.`;
    },
  });
  const options = { cwd, env: { ...envFor(mock.baseURL), TERNO_MEMORY_ENABLED: 'true', TERNO_SANDBOX: 'local' } };
  await runTerno(['deep_research'], options);
  const { code, stdout } = await runTerno(['ask', '--yes', '--events', 'Tell me all about the staff'], options);
  const events = stdout.trim().split('\n');
  expect([code, foundIn(events.pop(), personal).length]).toEqual([0, 1]);

  const exports = join(cwd, '.terno/exports');
  expect(foundIn(readFileSync(join(exports, 'staff.csv'), 'utf8'), [...personal, ...secrets])).toEqual(
    personal.slice(0, -1),
  );
  expect(readFileSync(join(exports, 'top.svg'), 'utf8')).toContain(names[0]);
  expect(readFileSync(join(cwd, 'note.txt'), 'utf8')).toMatch(/^\[pii:\w+\]/);
  for (const path of [exports, join(cwd, 'shop.db')]) rmSync(path, { recursive: true });
  const sent = JSON.stringify(mock.requests.map(({ body }) => body));
  expect(sent).toMatch(/24 rows; personal data.*Saved 1 rows.*for the user alone/);
  expect(foundIn([sent, events, everythingIn(join(cwd, '..'))], [...personal, ...secrets])).toEqual([]);
});

it("saves the last query's real rows where /export says", async () => {
  const { cwd, names } = firm();
  await using mock = await startMockProvider([{ calls: [call('run_sql', { sql: TOP, max_rows: 1 })] }, 'There.']);
  await runTerno(['chat'], { cwd, env: envFor(mock.baseURL), stdin: 'Top five\n/export "out/top five.csv"\n' });
  expect(foundIn(readFileSync(join(cwd, 'out/top five.csv'), 'utf8'), names)).toEqual(names.slice(0, 5));
});

it('changes the knowledge base only with approval', async () => {
  const { cwd } = firm();
  const lesson = {
    calls: [call('update_knowledge', { definition: { term: 'revenue', meaning: 'payments received' } })],
  };
  const search = { calls: [call('search_knowledge', { question: 'revenue from sales' })] };
  await using mock = await startMockProvider([
    lesson,
    'Denied.',
    lesson,
    search,
    (request) => `${results(request).at(-1)}`,
  ]);
  const options = { cwd, env: envFor(mock.baseURL) };
  await runTerno(['ask', 'Revenue means payments received'], options);
  expect(existsSync(join(cwd, '.terno/knowledge/context.md'))).toBe(false);
  const { stdout } = await runTerno(['ask', '--allow', 'update_knowledge', 'Revenue means payments received'], options);
  expect(stdout).toContain('revenue: payments received [from the user]');
});

const exercises = publicData('pgexercises');
describe.skipIf(!exercises || lacksPostgres())('pgexercises', () => {
  it('shows the person the same rows as psql, for every query', { timeout: 180_000 }, async ({ onTestFinished }) => {
    const server = await startPostgres();
    onTestFinished(() => server.stop());
    const url = await server.createDatabase(
      'club',
      gunzipSync(readFileSync(`${exercises}/pgexercises.pg.sql.gz`)).toString(),
    );
    const queries = readFileSync(`${exercises}/questions.jsonl`, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line).sql);
    await using mock = await startMockProvider([
      ...queries.map((sql) => ({ calls: [call('run_sql', { sql, max_rows: 1000 })] })),
      'Done.',
    ]);
    const env = { ...envFor(mock.baseURL, url), TERNO_MAX_ITERATIONS: '100' };
    const { stderr } = await runTerno(['ask', 'Run them'], { cwd: scratch(), env });
    const cellsOf = (lines: string[], separator: string) =>
      lines.map((line) => line.split(separator).map((cell) => cell.trim()));
    const shown = stderr
      .split('● run_sql')
      .slice(1)
      .map((block) => {
        const lines = block.trimEnd().split('\n');
        return cellsOf(lines.slice(lines.findIndex((line) => line.startsWith('  └')) + 2, -1), '│');
      });
    const script = queries.map((sql) => `${sql}\n;\n\\echo END`).join('\n');
    const printed = (await server.run('club', `\\pset null NULL\n${script}`)).split(/^END$/m).slice(0, -1);
    expect(shown).toHaveLength(62);
    expect(shown).toEqual(printed.map((text) => cellsOf(text.split('\n').filter(Boolean), '|')));
    expect(JSON.stringify(mock.requests.at(-1)?.body).replace(/"input":\{.*?"max_rows"/g, '')).not.toMatch(
      /Farrell|Worthington|555-555/,
    );
  });
});
