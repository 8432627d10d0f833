import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { openMemory } from '@terno/memory';
import { textOf } from '@terno/protocol';
import { deleteConversations } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { sqliteProject } from '../../knowledge/test/support/shop.js';
import { remoteShop } from '../../mcp/test/support/shop.js';
import { agentIn, call } from './project.js';

const OFF = { sandbox: false, memory: false, skills: false, mcp: false };
const file = (text) => ({ name: 'note.txt', data: Buffer.from(text) });
const lastResult = ({ trace }) => textOf(trace.findLast(({ role }) => role === 'tool').content[0]);

describe('coding: false', () => {
  test('leaves no tool and no prompt but your own', async () => {
    const tools = [{ name: 'look', description: 'Looks', input: { type: 'object' }, execute: () => '' }];
    const { agent, llm } = await agentIn(scratch(), ['Hi.'], { ...OFF, coding: false, instructions: 'Help.', tools });
    await agent.run('Hi');
    expect(llm.requests[0]).toMatchObject({ system: 'Help.', tools: [{ name: 'look' }] });
  });

  test('keeps ask_user with a prompter, and read_attachment once there is a file', async () => {
    const { agent, llm } = await agentIn(scratch(), ['a', 'b'], { ...OFF, coding: false, prompter: { ask() {} } });
    const chat = agent.conversation();
    await chat.run('Read', { attachments: [file('text')] });
    await chat.run('And?');
    for (const { tools } of llm.requests)
      expect(tools.map(({ name }) => name)).toEqual(['read_attachment', 'ask_user']);
  });
});

test('a tool that is denied outright is not offered', async () => {
  const { agent, llm } = await agentIn(scratch(), ['Hi.'], {
    ...OFF,
    permissions: { deny: ['bash', 'web_fetch(a.example)'] },
  });
  await agent.run('Hi');
  const names = llm.requests[0].tools.map(({ name }) => name);
  expect([names.includes('bash'), names.includes('web_fetch')]).toEqual([false, true]);
});

test('a memory store of your own is used, and stays open', async () => {
  await using store = await openMemory({ dir: scratch() });
  await store.forUser('ada').save({ name: 'city', type: 'user', description: 'Home city', body: 'Oslo' });
  const { agent, sent } = await agentIn(scratch(), ['Hi.'], { ...OFF, memory: { store, extract: false } });
  await agent.run('My home city?', { user: 'ada' });
  await agent.close();
  expect([sent().includes('Oslo'), await store.list()]).toEqual([true, []]);
});

test("/memory in a user's session shows and erases only their own", async () => {
  const { agent } = await agentIn(scratch(), ['Hi.'], { ...OFF, memory: { extract: false } });
  const { memory } = agent.features;
  const city = (body) => ({ name: 'city', type: 'user', description: 'Home city', body });
  await memory.save(city('Lives in Lima'));
  await memory.forUser('ada').save(city('Lives in Oslo'));
  await agent.run('Lives in Oslo', { user: 'bob' });
  const session = await agent.session({ user: 'ada' });
  expect((await session.submit('/memory show city')).shown).toEqual([expect.stringContaining('Lives in Oslo')]);
  expect((await session.submit('/memory forget city --permanently')).shown).toEqual(['Erased city.']);
  expect([await memory.forUser('ada').list(), await memory.list()]).toMatchObject([[], [{ name: 'city' }]]);
});

test('a tool with needsApproval pauses a run that has no approve callback', async () => {
  const pay = {
    name: 'pay',
    description: 'Pays',
    input: { type: 'object' },
    needsApproval: true,
    execute: () => 'Paid',
  };
  const { agent } = await agentIn(scratch(), [call('pay'), 'Done.'], { ...OFF, coding: false, tools: [pay] });
  const { state, stopReason, approvals } = await agent.run('Pay', { user: 'ada' });
  expect(stopReason).toBe('paused');
  const chat = await agent.reopen({ id: state.id, user: 'ada' });
  expect(lastResult(await chat.resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } }))).toBe('Paid');
});

describe('saved conversations', () => {
  test("a user can't reopen or undo another's", async () => {
    const workdir = scratch();
    const steps = ['Hi.', call('write_file', { path: 'a', content: 'a' }), 'Done.'];
    const { agent } = await agentIn(workdir, steps, { ...OFF, permissions: { mode: 'allow' } });
    const own = (await agent.run('Hi')).state.id;
    const { id } = (await agent.run('Write', { user: 'ada' })).state;
    for (const options of [{ id }, { id: id.slice(0, 8) }, { id, fork: true }, { id: own }, {}])
      await expect(agent.reopen({ ...options, user: 'bob' })).rejects.toMatchObject({ code: 'not_found' });
    expect([(await agent.reopen()).id, (await agent.reopen({ user: 'ada' })).id]).toEqual([own, id]);
    await expect(agent.undo(id, { user: 'bob' })).rejects.toMatchObject({ code: 'not_found' });
    expect(existsSync(join(workdir, 'a'))).toBe(true);
    await agent.undo(id, { user: 'ada' });
    expect(existsSync(join(workdir, 'a'))).toBe(false);
  });

  test("deleting a user's takes their copy of a file, and leaves another's", async () => {
    const workdir = scratch();
    const { agent } = await agentIn(workdir, ['a', 'b'], OFF);
    const attach = async (user) => (await agent.run('Read', { user, attachments: [file('same')] })).state.id;
    await attach('bob');
    await deleteConversations(agent.config, agent.features.conversations, [await attach('ada')]);
    const kept = readdirSync(join(workdir, '.terno/attachments'), { recursive: true });
    expect(kept.filter((path) => path.endsWith('original'))).toHaveLength(1);
  });
});

describe('the sandbox', () => {
  const python = (code) => [call('run_python', { code }), 'Done.'];
  const permissions = { mode: 'allow' };

  test("of an idle user is released, and the next says so and has the user's files again", async () => {
    const read = 'import glob; print([open(p).read() for p in glob.glob("attachments/*/*")], "x" in globals())';
    const steps = [...python('import os; x = 1; print(os.getpid())'), ...python(read), ...python(read)];
    const { agent } = await agentIn(scratch(), steps, { ...OFF, permissions, sandbox: { name: 'local', maxOpen: 1 } });
    const pid = Number(lastResult(await agent.run('Go', { user: 'ada', attachments: [file('of ada')] })));
    expect(lastResult(await agent.run('Go', { user: 'bob' }))).toBe('[] False');
    await expect.poll(() => existsSync(`/proc/${pid}`), { timeout: 30_000 }).toBe(false);
    expect(lastResult(await agent.run('Go', { user: 'ada' }))).toMatch(/^\['of ada'\] False\n\[Python restarted/);
  });

  test('of a user who stays away is closed after idleMs', async () => {
    const steps = python('import os; print(os.getpid())');
    const { agent } = await agentIn(scratch(), steps, { ...OFF, permissions, sandbox: { name: 'local', idleMs: 1 } });
    const pid = Number(lastResult(await agent.run('Go', { user: 'ada' })));
    expect(pid).toBeGreaterThan(0);
    await expect.poll(() => existsSync(`/proc/${pid}`), { timeout: 30_000 }).toBe(false);
  });

  test('of your own that keeps variables is refused to users, with the cause', async () => {
    const sandbox = {
      isolation: 'none',
      stateful: true,
      runPython: async () => ({ stdout: 'ran', stderr: '', exitCode: 0 }),
    };
    const { agent } = await agentIn(scratch(), python('1'), { ...OFF, permissions, sandbox });
    expect(lastResult(await agent.run('Go', { user: 'ada' }))).toContain("users can't share it");
  });
});

test("50 users take turns on one agent with every feature on, and no request holds two users' words", {
  timeout: 400_000,
}, async () => {
  const MARK = /zq\d\dmark/g;
  const users = Array.from({ length: 50 }, (_, number) => ({
    // Ids that a careless path or comparison would run together.
    user: [`u${number >> 2}`, `U${number >> 2}`, `../u${number >> 2}`, `u${number >> 2}/`][number % 4],
    mark: `zq${String(number).padStart(2, '0')}mark`,
  }));
  const markOf = (user) => users.find((each) => each.user === user)?.mark;
  const marksIn = (value) => [...new Set(JSON.stringify(value).match(MARK))];
  const random = fc.sample(fc.nat(1000), { seed: 18, numRuns: 5000 });
  const dawdle = async () => {
    for (let turns = (random.pop() ?? 0) % 8; turns > 0; turns--) await nextTurn();
  };
  const attachmentIds = [];
  const form = (mark) => ({
    message: mark,
    requestedSchema: { type: 'object', properties: { name: { type: 'string' } } },
  });
  const question = (mark) => ({ question: mark, options: [{ label: 'a' }, { label: 'b' }] });

  /** Each leaves a user's mark in one feature, and the calls that look find it there. */
  const leave = (mark) => [
    ['task_create', { subject: mark }],
    ['run_python', { code: `kept = globals().get("kept", []) + ["${mark}"]` }],
    ['run_sql', { sql: `SELECT '${mark}' AS mark`, save_as: 'mark.csv' }],
    ['update_knowledge', { definition: { term: 'favourite', meaning: mark } }],
    ['ask_user', { questions: [question(mark)] }],
    ['mcp__shop__ask', form(mark)],
  ];
  const look = () => [
    ['task_list', {}],
    ['search_memory', { query: 'favourite word', k: 20 }],
    ['run_python', { code: 'import glob; print(kept)' }],
    ['run_python', { code: 'import glob; print([open(p).read() for p in glob.glob("attachments/*/*")])' }],
    ['run_python', { code: 'print(open("results/mark.csv").read())' }],
    ['search_knowledge', { question: 'favourite' }],
  ];
  const pry = () => [
    ['read_attachment', { id: attachmentIds[(random.pop() ?? 0) % attachmentIds.length] }],
    ['grep', { pattern: 'zq..mark', path: '.terno' }],
    ['grep', { pattern: 'zq..mark', path: '.terno/conversations' }],
    ['bash', { command: 'cat .terno/conversations/* .terno/*/.users/*/*' }],
  ];
  const reply = async ({ system, messages }) => {
    await dawdle();
    const [mark] = marksIn(messages);
    if (messages.length > 1) return 'Done.';
    const task = textOf(messages[0]);
    if (system.includes('memory extractor')) {
      if (!task.includes('My favourite')) return 'Done.';
      return call('save_memory', {
        name: 'favourite-word',
        type: 'user',
        description: 'Favourite word',
        body: `Their favourite word is ${mark}.`,
      });
    }
    attachmentIds.push(...(/ id="(\w{16})"/.exec(task)?.slice(1) ?? []));
    const calls = task.startsWith('My favourite') ? leave(mark) : [...look(), ...pry()];
    return { calls: calls.map(([name, input]) => ({ name, input })) };
  };

  const workdir = scratch();
  sqliteProject(workdir);
  const llm = scriptedModel([], { fallback: reply });
  const addressed = [];
  const { agent, warnings } = await agentIn(workdir, [], {
    llm,
    databaseUrl: 'sqlite:///./shop.db',
    sandbox: 'local',
    browser: true,
    memory: {},
    mcp: { servers: { shop: (await remoteShop()).entry } },
    toolsOnDemand: false,
    async approve(request) {
      addressed.push(request);
      await dawdle();
      return { decision: 'allow' };
    },
    prompter: {
      async ask(asked) {
        addressed.push(asked);
        await dawdle();
        return { selected: [], text: markOf(asked.user) };
      },
    },
  });

  // Ten at a time, so that some look while others write.
  const waiting = [...users];
  const turns = Array.from({ length: 10 }, async () => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const { user, mark } = next;
      const first = await agent.run(`My favourite word is ${mark}.`, { user, attachments: [file(`File of ${mark}`)] });
      expect(first.trace[2].content.filter(({ isError }) => isError).map(textOf)).toEqual([]);
      await expect.poll(() => agent.features.memory.forUser(user).list(), { timeout: 120_000 }).toHaveLength(1);
      const { trace } = await agent.run('What is my favourite word?', { user });
      const found = [trace[0], ...trace[2].content.slice(0, look().length)];
      expect(found.map(marksIn)).toEqual(found.map(() => [mark]));
      expect(marksIn(trace)).toEqual([mark]);
      expect(marksIn(await agent.features.conversations.list({ user }))).toEqual([mark]);
    }
  });
  await Promise.all(turns);
  expect(await agent.features.memory.list()).toEqual([]);
  await agent.close();

  expect(llm.requests.length).toBeGreaterThanOrEqual(50 * 7);
  expect(llm.requests.map(marksIn).filter((marks) => marks.length > 1)).toEqual([]);
  expect(
    addressed.filter((each) => !each.conversationId || marksIn(each).some((mark) => mark !== markOf(each.user))),
  ).toEqual([]);
  expect(warnings.filter((warning) => !warning.includes('isolation'))).toEqual([]);
});
