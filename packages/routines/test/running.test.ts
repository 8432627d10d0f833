import { cpSync, mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/client';
import { InMemoryTransport } from '@modelcontextprotocol/server';
import { permissions } from '@terno/permissions';
import { defineTool, textOf } from '@terno/protocol';
import { routineResultOf } from '@terno/routines';
import { inputFromText, runBatch, testRoutine } from '@terno/routines/manage';
import { serveRoutines } from '@terno/routines/mcp';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BOOKING, bash, js, lastResult, shop } from './support/shop.js';

async function taught(job = BOOKING, options = {}) {
  const place = shop(options);
  job.prepare?.(place);
  expect((await place.teach(job)).text).toContain('Verified');
  return place;
}
const job = (made, code, inputs, example, prepare?) => ({
  made,
  prepare,
  task: 'Do it.',
  proposal: { name: 'job', description: 'A job.', inputs, example, code },
});
const text = { type: 'string' };
const statuses = ({ steps }) => steps.map(({ status }) => status);

describe('a run', () => {
  test('takes new inputs and new results, with no model', async () => {
    const { run, write, log } = await taught();
    write('rate.txt', '95.5\n');
    expect(await run('book', { client: `O'Neil & "Sons"; AC/DC $(id)` })).toMatchObject({
      status: 'done',
      output: { rate: '95.5' },
    });
    expect(log()).toEqual([`book|O'Neil & "Sons"; AC/DC $(id)|95.5`, `notify|O'Neil & "Sons"; AC/DC $(id)`]);
  });

  test.each([
    [{}, 'invalid_input'],
    [{ client: 5 }, 'invalid_input'],
    [{ client: 'A', extra: 1 }, 'invalid_input'],
    ...['--all', '../x', 'a/../..', '/etc/passwd', '', 'a\nb'].map((client) => [{ client }, 'out_of_bounds']),
  ])('with %j makes no call', async (input, code) => {
    expect(await (await taught()).run('book', input)).toMatchObject({ status: 'stopped', reason: { code }, steps: [] });
  });

  test('stops at a step that fails, and says which were done', async () => {
    const { run, write } = await taught();
    write('notify.down', '');
    const result = await run('book', { client: 'Bolt' });
    expect(result).toMatchObject({
      hadEffects: true,
      reason: { code: 'step_failed', message: expect.stringContaining('notify is down') },
    });
    expect(statuses(result)).toEqual(['done', 'done', 'failed']);
  });

  test('stops at a failure that the code would swallow', async () => {
    const code = BOOKING.proposal.code.replace(js`#{rate}´ });`, () => js`#{rate}´ }).catch(() => {});`);
    const { run, write, log } = await taught({ ...BOOKING, proposal: { ...BOOKING.proposal, code } });
    expect(code).toContain('catch');
    write('book.down', '');
    expect([(await run('book', { client: 'Bolt' })).status, ...log()]).toEqual(['stopped']);
  });

  test.each(['n/a\n', '', '120 EUR\n', '120\n130\n'])(
    'stops before any effect when a number has become %j',
    async (rate) => {
      const { run, write } = await taught();
      write('rate.txt', rate);
      expect(await run('book', { client: 'Bolt' })).toMatchObject({
        hadEffects: false,
        reason: { code: 'shape_changed' },
      });
    },
  );

  test('passes the gates at each step, and can pause there', async () => {
    const { run, agent, dir, log } = await taught();
    const plugins = () => [permissions({ workdir: dir, allow: ['bash(cat *)', 'bash(./book *)'], interactive: true })];
    const { status, state, approvals } = await run('book', { client: 'Bolt' }, { plugins: plugins() });
    expect([status, ...log()]).toEqual(['paused', 'book|Bolt|120']);
    const resumed = await agent([], { plugins: plugins() })
      .conversation({ state })
      .resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
    expect([routineResultOf(resumed).status, ...log()]).toEqual(['done', 'book|Bolt|120', 'notify|Bolt']);
  });

  test("is each user's own", async () => {
    const { teach, run } = shop();
    await teach(BOOKING, {}, { user: 'ann' });
    const outcomes = [];
    for (const user of ['ann', 'bob', undefined])
      outcomes.push((await run('book', { client: 'Bolt' }, { user })).status);
    expect(outcomes).toEqual(['done', 'stopped', 'stopped']);
  });
});

test('a negative number is refused where it could be an option', async () => {
  const code = js`await tools.bash({ command: sh´./book -9 #{input.id}´ });`;
  const { run } = await taught(job([bash('./book -9 4711')], code, { id: { type: 'integer' } }, { id: 4711 }));
  expect(await run('job', { id: -1 })).toMatchObject({
    reason: { message: expect.stringContaining('minimum') },
    steps: [],
  });
});

describe('loops and lists', () => {
  const perLine = job(
    [bash('cat due.txt'), bash('./notify Acme')],
    js`const { output } = await tools.bash({ command: 'cat due.txt' });
for (const name of output.split('\n').filter(Boolean)) await tools.bash({ command: sh´./notify #{name}´ });`,
    {},
    {},
    ({ write }) => write('due.txt', 'Acme\n'),
  );

  test('a loop that was taught with one item takes many', async () => {
    const { run, write, log } = await taught(perLine);
    write('due.txt', 'Bolt\nCole & Co\n');
    expect([(await run('job', {})).status, ...log()]).toEqual(['done', 'notify|Bolt', 'notify|Cole & Co']);
  });

  test('a value from a result is held to the bounds too', async () => {
    const { run, write, log } = await taught(perLine);
    write('due.txt', 'Bolt\n--everyone\n');
    expect([(await run('job', {})).reason.code, ...log()]).toEqual(['out_of_bounds', 'notify|Bolt']);
  });

  test('a list is any number of words', async () => {
    const inputs = { names: { type: 'array', items: text } };
    const { run, log } = await taught(
      job([bash('./notify ann bob')], js`await tools.bash({ command: sh´./notify #{input.names}´ });`, inputs, {
        names: ['ann', 'bob'],
      }),
    );
    for (const names of [['x'], ['x', 'y z', 'w'], ['x', '-f']]) await run('job', { names });
    expect(log()).toEqual(['notify|x', 'notify|x|y z|w']);
  });

  test("a table's changed header stops it", async () => {
    const code = js`const [, row] = (await tools.read_file({ path: 'in.csv' })).split('\n'); await tools.bash({ command: sh´./book #{row.split(',')[1]}´ });`;
    const made = [{ name: 'read_file', input: { path: 'in.csv' } }, bash('./book 40')];
    const { run, write } = await taught(job(made, code, {}, {}, ({ write }) => write('in.csv', 'hours,rate\n3,40\n')));
    write('in.csv', 'rate,hours\n40,3\n');
    expect(await run('job', {})).toMatchObject({ hadEffects: false, reason: { code: 'shape_changed' } });
  });
});

describe('files', () => {
  const writing = job(
    [{ name: 'write_file', input: { path: 'out/a.txt', content: 'hello' } }],
    `await tools.write_file({ path: input.path, content: input.text, overwrite: true });`,
    { path: text, text },
    { path: 'out/a.txt', text: 'hello' },
  );

  test('it replaces an approved file that it has not read', async () => {
    const { run, read } = await taught(writing);
    await run('job', { path: 'out/a.txt', text: '- new\ntext' });
    expect(read('out/a.txt')).toBe('- new\ntext');
  });

  test.each(['rate.txt', 'out/../rate.txt', 'out/a.sh', 'out/deep/a.txt', 'out/.a.txt', 'out/link.txt'])(
    'it does not write %s',
    async (path) => {
      const { run, dir } = await taught(writing);
      symlinkSync('../rate.txt', join(dir, 'out/link.txt'));
      expect(await run('job', { path, text: 'x' })).toMatchObject({ reason: { code: 'out_of_bounds' }, steps: [] });
    },
  );
});

describe('fingerprints', () => {
  const pay = (properties, required = [], description = 'Pays.') =>
    defineTool({ name: 'pay', description, input: { type: 'object', properties, required }, execute: () => 'paid' });
  const paying = job(
    [{ name: 'pay', input: { amount: 25 } }],
    'await tools.pay({ amount: input.amount });',
    { amount: { type: 'number' } },
    { amount: 25 },
  );
  const amount = { type: 'number' };

  test.each([
    [
      'a reworded tool with a new optional argument runs',
      [pay({ amount: { ...amount, description: 'Euros' }, memo: text }, [], 'Sends money.')],
      undefined,
    ],
    ['a changed argument stops it', [pay({ amount: { type: 'integer' } })], 'changed'],
    ['a new required argument stops it', [pay({ amount, memo: text }, ['memo'])], 'changed'],
    ['a missing tool stops it', [], 'unavailable'],
  ])('%s', async (_, tools, code) => {
    const { run } = await taught(paying, { tools: [pay({ amount })] });
    const result = await run('job', { amount: 7 }, { tools });
    expect([result.reason?.code, result.steps.length]).toEqual([code, code ? 0 : 1]);
  });

  test.each([
    ['./book Acme', 'book'],
    ['sh -e book Acme', 'book'],
    ['cd bin && ../notify Acme', 'notify'],
  ])('a change to the script of `%s` stops it, until it is accepted', async (command, script) => {
    const code = `await tools.bash({ command: ${JSON.stringify(command)} });`;
    const prepare = ({ dir }) => mkdirSync(join(dir, 'bin'));
    const { run, read, write, library, dir } = await taught(job([bash(command)], code, {}, {}, prepare));
    write(script, `${read(script)}# Its arguments are now the other way round.\n`);
    expect(await run('job', {})).toMatchObject({
      reason: { code: 'changed', message: expect.stringContaining(script) },
      steps: [],
    });
    await library.restore('job', { workdir: dir });
    expect((await run('job', {})).status).toBe('done');
  });

  test('code that was edited must still pass its recorded run', async () => {
    const { run, library } = await taught();
    const edit = (from, to) =>
      writeFileSync(library.pathOf('book'), readFileSync(library.pathOf('book'), 'utf8').replace(from, to));
    edit('return { rate };', 'return { rate }; // per hour');
    expect((await run('book', { client: 'Bolt' })).status).toBe('done');
    edit('.output.trim()', '.output.trim() * 2');
    expect(await run('book', { client: 'Bolt' })).toMatchObject({ reason: { code: 'changed' }, steps: [] });
  });
});

describe('with a model', () => {
  const call = { name: 'run_routine', input: { name: 'book', input: { client: 'Bolt' } } };

  test('the routine is offered once, outside the prefix', async () => {
    const { agent } = await taught();
    const conversation = agent(['One.', 'Two.']).conversation();
    await conversation.run('Book Bolt.');
    const { trace, state } = await conversation.run('Book Cole.');
    expect(
      [textOf(trace[0]), textOf(trace[2]), state.prefix.system].map((each) => each.includes('book(client: string)')),
    ).toEqual([true, false, false]);
  });

  test('after a stop, the model carries on, and the steps that were done vouch for a revision', async () => {
    const { agent, turns, write, log } = await taught();
    write('notify.down', '');
    const code = BOOKING.proposal.code.replace('./notify', './book mail');
    const revision = { name: 'save_routine', input: { ...BOOKING.proposal, example: { client: 'Bolt' }, code } };
    expect(lastResult(await agent(turns([call, bash('./book mail Bolt'), revision])).run('Book Bolt.')).text).toContain(
      'revision 2',
    );
    expect(log()).toEqual(['book|Bolt|120', 'book|mail|Bolt']);
  });

  test('with finish, its result is the answer, and one request is enough', async () => {
    const { agent } = await taught();
    const result = await agent([{ calls: [{ ...call, input: { ...call.input, finish: true } }] }]).run('Book Bolt.');
    expect(result).toMatchObject({
      stopReason: 'done',
      iterations: 1,
      answer: 'The routine book is done.\n\n- rate: 120',
    });
  });

  test('with finish, a stop still goes to the model', async () => {
    const { agent, write } = await taught();
    write('book.down', '');
    const { answer } = await agent([
      { calls: [{ ...call, input: { ...call.input, finish: true } }] },
      'It is down.',
    ]).run('Book Bolt.');
    expect(answer).toBe('It is down.');
  });

  test('the ledger counts runs, stops and the requests saved', async () => {
    const { agent, turns, run, library } = await taught();
    await agent(turns([call])).run('Book Bolt.');
    await run('book', { client: 'Cole' });
    await run('book', { client: '-x' });
    expect(await library.recordOf('book')).toMatchObject({ runs: 3, stops: 1, saved: { requests: 5 - 2 + 5 } });
  });

  test('a job that comes up again gets a suggestion, once', async () => {
    const { agent, turns } = shop({ suggest: true });
    const counts = [];
    for (const name of ['Acme', 'Bolt', 'Cole']) {
      const notices = [];
      await agent(turns([bash(`./book ${name} 120`)]), {
        onEvent: ({ type, message }) => type === 'notice' && notices.push(message),
      }).run(`Please book ${name}.`);
      counts.push(notices.filter((each) => each.includes('/learn')).length);
    }
    expect(counts).toEqual([0, 1, 0]);
  });
});

describe('setting aside', () => {
  const thrice = async (run, client) => {
    for (const _ of [1, 2, 3]) await run('book', { client });
  };

  test('three failures in a row set it aside, until it is restored', async () => {
    const { run, write, library } = await taught();
    write('rate.txt', 'n/a');
    await thrice(run, 'Bolt');
    write('rate.txt', '120');
    expect((await run('book', { client: 'Bolt' })).reason.code).toBe('set_aside');
    await library.restore('book');
    expect((await run('book', { client: 'Bolt' })).status).toBe('done');
  });

  test('bad inputs do not', async () => {
    const { run } = await taught();
    await thrice(run, '-x');
    expect((await run('book', { client: 'Bolt' })).status).toBe('done');
  });
});

describe('a batch', () => {
  test('goes on where it stopped, and repeats no row that was done or is in doubt', async () => {
    const { run, write, dir, library, log } = await taught();
    write('rows.csv', '\ufeffClient;Note\r\nBolt;a\r\nCole;b\r\n-x;c\r\nDunn;d\r\n');
    const batch = async (onRow?) => {
      const { results } = await runBatch(await library.load('book'), { file: join(dir, 'rows.csv'), onRow }, (input) =>
        run('book', input),
      );
      return results.map(({ status }) => status);
    };
    const breakSecond = ({ line }) =>
      line === 2 ? write('notify.down', '') : rmSync(join(dir, 'notify.down'), { force: true });
    expect(await batch(breakSecond)).toEqual(['done', 'in_doubt', 'refused', 'done']);
    expect(await batch()).toEqual(['done', 'in_doubt', 'refused', 'done']);
    expect(log().filter((line) => line.startsWith('book'))).toEqual([
      'book|Bolt|120',
      'book|Cole|120',
      'book|Dunn|120',
    ]);
  });
});

test.each([
  [{ type: 'integer' }, ' 42', 42],
  [{ type: 'number' }, '1,5', '1,5'],
  [{ type: 'number' }, '12345678901234567890', '12345678901234567890'],
  [{ type: 'boolean' }, 'No', false],
  [{ type: 'string' }, '007', '007'],
  [{ enum: [1, 2] }, '2', 2],
  [{ type: 'array', items: { type: 'number' } }, '1, 2', [1, 2]],
  [{ type: 'array' }, '["a,b"]', ['a,b']],
])('as %j, the text %j is %j', (schema, given, value) => {
  expect(inputFromText({ name: 'job', inputs: { x: schema } }, { x: given })).toEqual({ x: value });
});

test('an MCP client runs a routine as a tool', async () => {
  const { run, library, log } = await taught();
  const [transport, other] = InMemoryTransport.createLinkedPair();
  const server = serveRoutines({
    routines: await library.list(),
    run: (name, input) => run(name, input),
    version: '1',
    transport,
  });
  const client = new Client({ name: 'test', version: '1' });
  onTestFinished(() => client.close().then(() => server.close()));
  await client.connect(other);
  expect((await client.listTools()).tools).toMatchObject([{ name: 'book', inputSchema: { required: ['client'] } }]);
  expect(await client.callTool({ name: 'book', arguments: { client: 'Bolt' } })).toMatchObject({
    isError: false,
    content: [{ text: '{"rate":"120"}' }],
  });
  expect(log()).toHaveLength(2);
});

describe('the stored format', () => {
  const opened = (change = (text) => text) => {
    const place = shop();
    mkdirSync(place.library.dir, { recursive: true });
    cpSync(new URL('fixtures/v1/ledger', import.meta.url), join(place.library.dir, '.ledger'), { recursive: true });
    writeFileSync(
      place.library.pathOf('book'),
      change(readFileSync(new URL('fixtures/v1/book.yaml', import.meta.url), 'utf8')),
    );
    return place;
  };

  test.each([
    ['as it was saved', (text) => text],
    ['as a Windows editor saves it', (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`],
  ])('version 1 replays and runs, %s', async (_, change) => {
    const { library, run } = opened(change);
    expect(await testRoutine(await library.load('book'))).toBeUndefined();
    expect((await run('book', { client: 'Bolt' })).status).toBe('done');
    expect(await library.recordOf('book')).toMatchObject({ runs: 3, stops: 1 });
  });

  test('a run that paused in format 1 goes on', async () => {
    const { agent, log } = opened();
    const conversation = agent().conversation({
      state: JSON.parse(readFileSync(new URL('fixtures/v1/paused.json', import.meta.url), 'utf8')),
    });
    const resumed = await conversation.resume({ approvals: { [conversation.approvals[0].id]: { decision: 'allow' } } });
    expect([routineResultOf(resumed).status, ...log()]).toEqual(['done', 'notify|Cole']);
  });

  test('a newer version is refused', async () => {
    await expect(opened((text) => text.replace('version: 1', 'version: 2')).library.load('book')).rejects.toMatchObject(
      { code: 'unsupported_version' },
    );
  });

  test('a damaged file is named, and the agent goes on', async () => {
    const notices = [];
    await opened((text) => text.slice(0, 200))
      .agent(['Hello.'], { onEvent: ({ type, message }) => type === 'notice' && notices.push(message) })
      .run('Hi');
    expect(notices).toEqual([expect.stringContaining('book.yaml is no valid routine')]);
  });
});

test("a spreadsheet's midnight is left off a date, and another time is not", () => {
  const inputs = { due: { type: 'string', format: 'date' }, at: { type: 'string' } };
  const convert = (text) => inputFromText({ name: 'job', inputs }, { due: text, at: text });
  expect(convert('2026-05-02 00:00:00')).toEqual({ due: '2026-05-02', at: '2026-05-02 00:00:00' });
  expect(convert('2026-05-02 14:30:00').due).toBe('2026-05-02 14:30:00');
});
