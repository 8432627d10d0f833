import { existsSync, readFileSync } from 'node:fs';
import { request as forward } from 'node:http';
import { join } from 'node:path';
import { createAgent, textOf } from '@terno/sdk';
import { scriptedModel, startMockProvider } from '@terno/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { listen } from '../../../test/support/llm.js';

const call = (name: string, input: object) => ({ calls: [{ name, input: { ...input } }] });

/** A session on a scripted model. The person gives `answers` in turn: a label's start, or `{ text }`. */
async function open(steps, { files = {}, answers = undefined, session: own = {}, ...options } = {}) {
  const workdir = scratch(files);
  const llm = scriptedModel(steps);
  const asked = [];
  const prompter = answers && {
    async ask(question) {
      asked.push(question);
      const answer = answers.shift();
      if (typeof answer !== 'string') return { selected: [], ...answer };
      return { selected: [question.options.find(({ label }) => label.startsWith(answer)).label] };
    },
  };
  const agent = await createAgent({ workdir, env: cleanEnv(workdir), llm, prompter, skills: false, ...options });
  onTestFinished(() => agent.close());
  const sent = (at = -1) =>
    llm.requests
      .at(at)
      .messages.map((message) => (message.role === 'tool' ? message.content.map(textOf).join() : textOf(message)));
  return { session: await agent.session(own), agent, llm, workdir, asked, sent };
}

describe('commands', () => {
  const greet = {
    name: 'git:greet',
    description: 'greet',
    run: ({ args }) => ({ show: 'Sending.', send: `Greet ${args}` }),
  };

  it("shows a command's text, and then sends its message", async () => {
    const { session, sent } = await open(['Hello, Ann.'], { session: { commands: [greet] } });
    const { shown, result } = await session.submit('/Git:Greet  Ann ');
    expect([shown, result.answer, sent()]).toEqual([['Sending.'], 'Hello, Ann.', ['Greet Ann']]);
  });

  it('names the nearest command for a slip, and sends nothing', async () => {
    const { session, llm } = await open([]);
    await expect(session.submit('/compcat')).rejects.toThrow('There is no command /compcat. Did you mean /compact?');
    expect(llm.requests).toEqual([]);
  });

  it.each(['/tmp is full', '/etc/hosts is wrong', '/index.html gives 404'])(
    'takes "%s" for a message',
    async (line) => {
      const { session, sent } = await open(['ok']);
      await session.submit(line);
      expect(sent()).toEqual([line]);
    },
  );

  it('`send` takes neither a command nor a mention from its text', async () => {
    const { session, sent } = await open(['ok'], { files: { 'a.txt': 'private words' } });
    await session.send('/clear @a.txt');
    expect(sent()).toEqual(['/clear @a.txt']);
  });

  it('/resume asks through the front end', async () => {
    const answers = [];
    const { session } = await open(['One'], { answers });
    await session.submit('first');
    const { id } = session.conversation;
    await session.submit('/clear');
    answers.push(id.slice(0, 8));
    await session.submit('/resume');
    expect(session.conversation.id).toBe(id);
  });

  it('/compact hands its instructions to the summary', async () => {
    const { session, sent } = await open(['long '.repeat(900), 'Two', 'The summary.']);
    for (const line of ['one', 'two', '/compact keep the pager plan']) await session.submit(line);
    expect(sent()[0]).toMatch(/<\/transcript>.*keep the pager plan$/s);
  });
});

it('streams a turn that pauses for approval, and its resumption', async () => {
  const steps = [call('write_file', { path: 'a.txt', content: 'a' }), 'Written.'];
  const { session, workdir } = await open(steps, { permissions: { interactive: true } });
  const types = [];
  const onEvent = ({ type }) => types.push(type);
  const { approvals } = await session.send('write', { onEvent });
  await session.resume({ approvals: { [approvals[0].id]: { decision: 'allow' } }, onEvent });
  expect(types.filter((type) => /^(run_end|tool_result)$/.test(type))).toEqual(['run_end', 'tool_result', 'run_end']);
  expect(readFileSync(join(workdir, 'a.txt'), 'utf8')).toBe('a');
});

describe('!command', () => {
  it('runs with no gate and no request, and the model reads it with the next message', async () => {
    const { session, llm, sent } = await open(['ok'], { session: { shell: true }, permissions: { mode: 'plan' } });
    expect((await session.submit('!touch made; echo $((6 * 7)); exit 3')).shown).toEqual(['42\n[exit code 3]']);
    expect(llm.requests).toEqual([]);
    await session.submit('why?');
    expect(sent()[0]).toContain('42\n[exit code 3]');
  });

  it("keeps the project's secrets from the model", async () => {
    const files = { '.env': 'DB_PASSWORD=tr0ub4dor-horse-9\n' };
    const { session, sent } = await open(['ok'], { files, session: { shell: true } });
    await session.submit('!cat .env');
    await session.submit('see?');
    expect(sent().join()).toContain('DB_PASSWORD=');
    expect(sent().join()).not.toContain('tr0ub4dor');
  });

  it('is a message unless the front end turns it on', async () => {
    const { session, workdir } = await open(['ok']);
    await session.submit('!touch made');
    await expect(session.submit('/shell touch made')).rejects.toThrow('no command /shell');
    expect(existsSync(join(workdir, 'made'))).toBe(false);
  });
});

describe('plan mode', () => {
  const present = call('present_plan', { plan: '1. Write a.txt' });
  const write = call('write_file', { path: 'a.txt', content: 'a' });

  it('tells the model once of the mode and once of its end, by appending alone', async () => {
    const { session, llm, sent } = await open(['1', '2', '3', '4']);
    for (const line of ['/plan', 'a', 'b', '/plan', 'c', 'd']) await session.submit(line);
    expect(
      sent()
        .map((text) => /Plan mode is (on|off)/.exec(text)?.[1] ?? '-')
        .join(' '),
    ).toBe('on - - - off - -');
    const [first, last] = [llm.requests[0], llm.requests.at(-1)];
    expect([last.system, last.tools, last.messages[0]]).toEqual([first.system, first.tools, first.messages[0]]);
  });

  it('an approved plan ends the mode, back in the one before, within the turn', async () => {
    const { session, asked, workdir } = await open([present, write, 'Done.'], {
      answers: ['Go ahead'],
      permissions: { mode: 'allow' },
    });
    await session.submit('/plan add a file');
    expect([asked[0].question, session.mode, existsSync(join(workdir, 'a.txt'))]).toEqual([
      '1. Write a.txt',
      'allow',
      true,
    ]);
  });

  it('a plan that is sent back keeps the mode, and the model hears why', async () => {
    const answers = ['Keep planning', { text: 'Call it b.txt' }];
    const { session, sent, workdir } = await open([present, write, 'Hm.'], { answers, permissions: { mode: 'allow' } });
    await session.submit('/plan add a file');
    expect(sent(1).at(-1)).toMatch(/not approved.*Call it b.txt/);
    expect([session.mode, existsSync(join(workdir, 'a.txt'))]).toEqual(['plan', false]);
  });

  it('a conversation that was saved in the mode is told of its end by another agent', async () => {
    const first = await open(['A plan.'], { permissions: { mode: 'plan' } });
    const { state } = await first.session.send('plan it');
    const { session, sent } = await open(['ok'], { session: { state } });
    await session.send('do it');
    expect(sent().at(-1)).toContain('Plan mode is off');
  });

  it("one of many users can't change the agent's mode", async () => {
    const { session, agent } = await open([present, 'Hm.'], {
      answers: ['Go ahead'],
      permissions: { mode: 'plan' },
      session: { user: 'u1' },
    });
    await expect(session.submit('/plan')).rejects.toMatchObject({ code: 'forbidden' });
    await session.send('go');
    expect(agent.features.permissions.mode).toBe('plan');
  });
});

describe.each(['anthropic', 'openai', 'openai-compatible'])('/model with %s', (provider) => {
  async function onServer() {
    const mock = await startMockProvider(['Hi'], { models: ['small-1', 'large-2'], apiKey: 'sk-test-0123456789' });
    onTestFinished(() => mock.close());
    const settings = { provider, baseURL: mock.baseURL, model: 'small-1', apiKey: 'sk-test-0123456789' };
    return { mock, ...(await open([], { llm: undefined, ...settings })) };
  }

  it("lists the server's other models", async () => {
    const { session } = await onServer();
    expect((await session.submit('/model')).shown.join('\n')).toMatch(/^Model: small-1.*\n {2}large-2$/s);
  });

  it('refuses a name that the server lacks, and keeps the model', async () => {
    const { session } = await onServer();
    await expect(session.submit('/model nonsense')).rejects.toThrow('no model nonsense');
    await expect(session.submit('/model large2')).rejects.toThrow('Did you mean large-2?');
    expect(session.llm.model).toBe('small-1');
  });

  it('goes on with one that it has', async () => {
    const { session, mock } = await onServer();
    await session.submit('/model large-2');
    await session.submit('hello');
    expect(mock.requests.map(({ body }) => body.model)).toEqual(['large-2']);
  });
});

it('/model tries a name on a server that lists no models', async () => {
  const mock = await startMockProvider(['OK'], { models: ['only'] });
  onTestFinished(() => mock.close());
  const hiding = await listen((request, response) => {
    if (request.method === 'GET') return void response.writeHead(404).end();
    const { method, headers } = request;
    request.pipe(
      forward(mock.baseURL + request.url, { method, headers }, (reply) =>
        reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
      ),
    );
  });
  const { session } = await open([], {
    llm: undefined,
    provider: 'openai-compatible',
    baseURL: hiding,
    model: 'first',
  });
  await expect(session.useModel('nonsense')).rejects.toMatchObject({ code: 'model_not_found' });
  await session.useModel('only');
  expect(session.llm.model).toBe('only');
});

it('an agent that does no coding has neither a plan to present nor a shell', async () => {
  const { session, llm } = await open(['ok'], { coding: false, answers: [], session: { shell: true } });
  await session.send('hi');
  expect(llm.requests[0].tools.map(({ name }) => name)).not.toContain('present_plan');
  await expect(session.submit('!true')).rejects.toThrow('no shell');
});

it('a job of two steps takes two calls to the task tools', async () => {
  const steps = [
    call('task_create', { subject: ['Fix', 'Test'] }),
    call('task_update', { id: [1, 2], status: 'completed' }),
    'Done.',
  ];
  const { session } = await open(steps);
  const results = (await session.send('go')).trace.flatMap((message) =>
    message.role === 'tool' ? message.content : [],
  );
  expect(results.map(({ display }) => display.tasks.map(({ status }) => status))).toEqual([
    ['in_progress', 'pending'],
    ['completed', 'completed'],
  ]);
});

it('completing the task in progress starts the next', async () => {
  const steps = [
    call('task_create', { subject: ['A', 'B', 'C'] }),
    call('task_update', { id: 1, status: 'completed' }),
    'Done.',
  ];
  const { session, sent } = await open(steps);
  await session.send('go');
  expect(sent().at(-1)).toBe('Updated task 1. [completed] A\nUpdated task 2. [in_progress] B');
});
