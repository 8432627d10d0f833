import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '@terno/protocol';
import Database from 'better-sqlite3';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentIn, call, git } from './project.js';

const allow = { permissions: { mode: 'allow' as const } };
const inputs = { name: { type: 'string' } };
const NOTE = [
  call('write_file', { path: 'notes/ann.txt', content: 'Hello, ann' }),
  'Written.',
  call('save_routine', {
    name: 'note',
    description: 'Writes a note.',
    inputs,
    example: { name: 'ann' },
    code: `await tools.write_file({ path: 'notes/' + input.name + '.txt', content: 'Hello, ' + input.name });`,
  }),
  'Saved.',
];

async function learned(dir, steps, options = {}) {
  const made = await agentIn(dir, steps, { ...allow, ...options });
  const session = await made.agent.session();
  await session.submit('Do the job.');
  const { result } = await session.submit('/learn');
  expect(textOf(result.trace.at(-2).content[0])).toContain('Verified');
  return { ...made, session };
}

test('a job that was learned runs with no request, and can be undone', async () => {
  const dir = scratch();
  const { agent, llm } = await learned(dir, NOTE);
  const { status, state } = await agent.runRoutine('note', { name: 'bo' });
  expect([status, readFileSync(join(dir, 'notes/bo.txt'), 'utf8'), llm.requests.length]).toEqual([
    'done',
    'Hello, bo',
    4,
  ]);
  expect((await agent.undo(state.id)).removed).toEqual([join(dir, 'notes/bo.txt')]);
});

test("the last conversation is the chat, and not a routine's later run", async () => {
  const { agent, session } = await learned(scratch(), NOTE);
  await agent.runRoutine('note', { name: 'bo' });
  expect((await agent.reopen()).state.id).toBe(session.conversation.state.id);
});

test('/learn with no job says so', async () => {
  const { agent } = await agentIn(scratch(), []);
  await expect((await agent.session()).submit('/learn')).rejects.toThrow('no job to learn');
});

test('a routine that git tracks runs only once it is trusted', async () => {
  const dir = scratch();
  await learned(dir, NOTE);
  git(dir, 'init');
  git(dir, 'add', '.terno/routines');
  const run = async (trust) => (await agentIn(dir, [], { ...allow, trust })).agent.runRoutine('note', { name: 'bo' });
  await expect(run(false)).rejects.toMatchObject({ code: 'untrusted' });
  expect((await run(true)).status).toBe('done');
});

test('a routine with paths runs only in the folder where it was taught', async () => {
  const dir = scratch();
  const [docs, site] = [join(dir, 'docs'), join(dir, 'site')];
  git(dir, 'init');
  for (const each of [docs, site]) mkdirSync(each);
  // A folder that is given as `workdir` is a project of its own.
  const from = (cwd) => ({ ...allow, workdir: undefined, cwd });
  await learned(dir, NOTE, from(docs));
  const run = async (cwd) => (await agentIn(dir, [], from(cwd))).agent.runRoutine('note', { name: 'bo' });
  for (const other of [dir, site]) {
    expect((await run(other)).reason).toEqual({ code: 'unavailable', message: expect.stringContaining(docs) });
    expect(existsSync(join(other, 'notes'))).toBe(false);
  }
  expect((await run(docs)).status).toBe('done');
});

test('a routine needs trust where git cannot say whether it is tracked', async () => {
  const dir = scratch();
  await learned(dir, NOTE);
  git(dir, 'init');
  writeFileSync(join(dir, '.git/index'), 'damaged');
  const { agent } = await agentIn(dir, [], { ...allow, trust: false });
  await expect(agent.runRoutine('note', { name: 'bo' })).rejects.toMatchObject({ code: 'untrusted' });
});

test('the three tools take under 1,600 characters of the prompt', async () => {
  const { agent, llm } = await agentIn(scratch(), ['Hi.']);
  await agent.run('Hello');
  const tools = llm.requests[0].tools.filter(({ name }) => /^(run_script|save_routine|run_routine)$/.test(name));
  expect(tools).toHaveLength(3);
  expect(JSON.stringify(tools).length).toBeLessThan(1600);
});

describe('a saved question', () => {
  const sql = 'SELECT email, total FROM customer WHERE city = $1';
  const proposal = (code) => ({
    name: 'totals',
    description: 'Totals in a city.',
    inputs,
    example: { name: 'Oslo' },
    code,
  });
  const asked = [call('run_sql', { sql: sql.replace('$1', "'Oslo'") }), 'One customer.'];

  function shop() {
    const dir = scratch();
    const change = (script) => new Database(join(dir, 'shop.db')).exec(script).close();
    change(`CREATE TABLE customer (id INTEGER PRIMARY KEY, email TEXT, city TEXT, total REAL);
      INSERT INTO customer VALUES (1, 'kari@post.example', 'Oslo', 12.5), (2, 'luc@post.example', 'L''Aquila', 40)`);
    return { dir, change, options: { databaseUrl: join(dir, 'shop.db') } };
  }
  async function saved() {
    const { dir, change, options } = shop();
    const code = `return tools.run_sql({ sql: '${sql}', params: [input.name] });`;
    const { agent } = await learned(dir, [...asked, call('save_routine', proposal(code)), 'Saved.'], options);
    return { agent, change, run: () => agent.runRoutine('totals', { name: "L'Aquila" }) };
  }

  test('gives its table, with tokens for personal values', async () => {
    const { agent, run } = await saved();
    const { output } = await run();
    expect(output).toEqual({ columns: ['email', 'total'], rows: [[expect.stringMatching(/^\[pii:/), 40]] });
    expect(agent.reveal(output.rows[0][0])).toBe('luc@post.example');
  });

  test('stops when a column that it names has changed, and not for another', async () => {
    const { change, run } = await saved();
    change('ALTER TABLE customer ADD note TEXT');
    expect((await run()).status).toBe('done');
    change('ALTER TABLE customer DROP total; ALTER TABLE customer ADD total INTEGER');
    expect(await run()).toMatchObject({
      steps: [],
      reason: { code: 'changed', message: expect.stringContaining('customer.total') },
    });
  });

  test('is exported with its real values, until a column changes', async () => {
    const { dir, change, options } = shop();
    const code = `return tools.export_result({ sql: '${sql}', params: [input.name], file: input.name + '.csv' });`;
    const exported = [call('export_result', { sql, params: ['Oslo'], file: 'Oslo.csv' }), 'Exported.'];
    const { agent } = await learned(dir, [...exported, call('save_routine', proposal(code)), 'Saved.'], options);
    await agent.runRoutine('totals', { name: "L'Aquila" });
    expect(readFileSync(join(dir, ".terno/exports/L'Aquila.csv"), 'utf8')).toContain('luc@post.example,40');
    change('ALTER TABLE customer DROP total; ALTER TABLE customer ADD total INTEGER');
    expect((await agent.runRoutine('totals', { name: 'Oslo' })).reason.code).toBe('changed');
  });

  test('is refused if it writes tokens where the values were meant', async () => {
    const { dir, options } = shop();
    const code = (name) => `const { rows } = await tools.run_sql({ sql: '${sql}', params: [${name}] });
      await tools.write_file({ path: 'mail.txt', overwrite: true, content: 'To ' + rows[0][0] });`;
    const steps = [
      call('run_script', { code: code("'Oslo'") }),
      call('save_routine', proposal(code('input.name'))),
      'No.',
    ];
    const { agent, sent } = await agentIn(dir, steps, { ...allow, ...options });
    await agent.run('Write to whoever is in Oslo, and save it.');
    expect(sent()).toMatch(/Not saved.*token for a personal value.*export_result/);
  });

  test('is refused with its input written into the SQL', async () => {
    const { dir, options } = shop();
    const code = `return tools.run_sql({ sql: "${sql.replace('$1', `'" + input.name + "'`)}" });`;
    const { agent, sent } = await agentIn(dir, [asked[0], call('save_routine', proposal(code)), 'No.'], {
      ...allow,
      ...options,
    });
    await agent.run('Totals in Oslo, and save it.');
    expect(sent()).toContain('does not stay one value');
  });
});
