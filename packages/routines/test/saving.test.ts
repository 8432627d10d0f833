import { existsSync, readFileSync } from 'node:fs';
import { permissions } from '@terno/permissions';
import { testRoutine } from '@terno/routines/manage';
import { describe, expect, test } from 'vitest';
import { BOOKING, bash, js, lastResult, shop } from './support/shop.js';

const { proposal, made } = BOOKING;
const edited = (from, to) => {
  expect(proposal.code).toContain(from);
  return { code: proposal.code.replace(from, () => to) };
};
const job = (made, code, example, task = 'Do it.') => ({
  made,
  task,
  proposal: {
    name: 'job',
    description: 'A job.',
    inputs: Object.fromEntries(Object.entries(example).map(([name, value]) => [name, { type: typeof value }])),
    example,
    code,
  },
});
const save = (input) => ({ name: 'save_routine', input });

describe('a sound routine', () => {
  test('is saved with no effect on the world', async () => {
    const { agent, turns, log } = shop();
    expect(lastResult(await agent(turns([...made, save(proposal)])).run('Book Acme.')).text).toContain(
      'terno run book --var client=',
    );
    expect(log()).toEqual(['book|Acme|120', 'notify|Acme']);
  });

  test('may quote and space its commands differently', async () => {
    const calls = [bash('cat  "rate.txt"'), bash(`./book "Acme"  '120'`), bash('./notify Ac\\me # tell them')];
    expect((await shop().teach({ made: calls, proposal })).isError).toBe(false);
  });

  test('may rest on calls that a script made', async () => {
    const code = proposal.code.replaceAll('input.client', "'Acme'");
    expect((await shop().teach({ made: [{ name: 'run_script', input: { code } }], proposal })).isError).toBe(false);
  });

  test('may come a turn later, after the job was done for two clients', async () => {
    const { agent, turns } = shop();
    const second = [bash('./book Bolt 120'), bash('./notify Bolt')];
    const conversation = agent([...turns(made), ...turns(second), ...turns([save(proposal)])]).conversation();
    for (const task of ['Book Acme.', 'And Bolt.']) await conversation.run(task);
    expect(lastResult(await conversation.run('Save it.')).text).toContain('Verified');
  });

  test('may keep a value that the user gave', async () => {
    const changes = edited(js`#{rate}´`, js`120´`);
    expect((await shop().teach({ ...BOOKING, task: 'Book Acme. They all pay 120.' }, changes)).isError).toBe(false);
  });

  test('may leave out an effect that it names, and the approver is told', async () => {
    const asked = [];
    const hooks = { preToolUse: ({ preview }) => void asked.push(preview.note) };
    await shop().teach({ made: [bash('touch scratch'), ...made], proposal }, { skip: [1] }, { hooks });
    expect(asked.at(-1)).toContain('It leaves out: bash touch scratch');
  });
});

describe('a faulty routine is refused with its cause', () => {
  const notify = js`await tools.bash({ command: sh´./notify #{input.client}´ });`;
  test.each([
    [
      'a call that was not made',
      edited('./notify', './notify --all'),
      /notify --all.*not made[\s\S]*made: bash \.\/notify Acme/,
    ],
    [
      'two calls that were not made',
      { code: `await tools.read_file({ path: 'a.md' }); await tools.read_file({ path: 'b.md' }); ${proposal.code}` },
      /a\.md.*not made[\s\S]*not made either:\n- read_file {"path":"b.md"}$/,
    ],
    ['a missing effect', edited(notify, ''), /not in the code:\n4\. bash \.\/notify Acme/],
    ['an effect made twice', edited(notify, notify + notify), /more often/],
    ['effects in another order', { code: notify + edited(notify, '').code }, /order|not made/],
    ['a frozen input', edited(js`./notify #{input.client}`, './notify Acme'), /"Acme" is the example's client.*notify/],
    ['a frozen result', edited(js`#{rate}´`, js`120´`), /"120" came from bash cat rate.txt/],
    [
      'a frozen result whose call is left out',
      edited("(await tools.bash({ command: 'cat rate.txt' })).output.trim()", '120'),
      /"120" came from/,
    ],
    ['a frozen answer', edited('{ rate }', '{ rate: 120 }'), /frozen into what the code returns/],
    [
      'an input that does nothing',
      { inputs: { ...proposal.inputs, note: { type: 'string' } }, example: { client: 'Acme', note: 'hi' } },
      /note makes no difference/,
    ],
    ['an unquoted input', edited(js`sh´./notify`, js`´./notify`), /does not stay one value/],
    [
      'an input in double quotes',
      edited(js`sh´./notify #{input.client}´`, js`´./notify "#{input.client}"´`),
      /does not stay one value/,
    ],
    [
      'a branch that was never taken',
      edited('return', `if (input.client !== 'Acme') await tools.bash({ command: 'rm log' }); return`),
      /would call bash rm log/,
    ],
    [
      'a step that only the example takes',
      edited(notify, `if (input.client.startsWith('Ac')) ${notify}`),
      /1 calls with effects in place of 2/,
    ],
    ['an example that does not fit', { example: { client: 7 } }, /example.*client can't be 7/],
    ['code that fails', edited('.output', '.stdout'), /fails after bash cat rate.txt, which gave {"output"/],
    ['a tool that needs a model', edited('return', `await tools.spawn_agent({}); return`), /no model/],
  ])('%s', async (_, changes, cause) => {
    const { teach, library } = shop();
    expect(await teach(BOOKING, changes)).toMatchObject({ isError: true, text: expect.stringMatching(cause) });
    expect(await library.list()).toEqual([]);
  });

  test('a call that failed', async () => {
    const { teach, write } = shop();
    write('notify.down', '');
    expect((await teach(BOOKING)).text).toContain('failed when it was really called');
  });

  test('a figure that the model worked out', async () => {
    const code = js`await tools.bash({ command: sh´./book #{input.hours} 360´ });`;
    expect((await shop().teach(job([bash('cat rate.txt'), bash('./book 3 360')], code, { hours: 3 }))).text).toContain(
      '3 times 120',
    );
  });

  test('a value that is worked out from a frozen input', async () => {
    const code = js`await tools.bash({ command: sh´./book #{input.client} #{'Acme'.length}´ });`;
    const { text } = await shop().teach(job([bash('./book Acme 4')], code, { client: 'Acme' }));
    expect(text).toContain('frozen into the code');
  });

  test("today's date", async () => {
    const command = `./book ${new Date().toISOString().slice(0, 10)}`;
    expect(
      (await shop().teach(job([bash(command)], `await tools.bash({ command: '${command}' })`, {}))).text,
    ).toContain("today's date");
  });

  test.each([
    [
      'SQL given to a client',
      `./book sqlite3 "insert into t values ('Acme')"`,
      js`sh´./book sqlite3 "insert into t values ('#{input.client}')"´`,
    ],
    ['a shell inside the shell', `sh -c './book Acme'`, js`sh´sh -c './book #{input.client}'´`],
    ['a program given to sed', `sed -i 's/120/Acme/' rate.txt`, js`sh´sed -i 's/120/#{input.client}/' rate.txt´`],
  ])('an input that could break out of %s', async (_, command, code) => {
    const { text } = await shop().teach(
      job([bash(command)], `await tools.bash({ command: ${code} })`, { client: 'Acme' }),
    );
    expect(text).toContain('does not stay one value');
  });

  test('no job at all', async () => {
    expect((await shop().teach({ made: [], proposal })).text).toContain('Do the job first');
  });
});

describe('approval', () => {
  const report = job(
    [{ name: 'write_file', input: { path: 'reports/Acme.txt', content: 'For Acme\n' } }],
    js`await tools.write_file({ path: ´reports/#{input.client}.txt´, content: ´For #{input.client}\n´, overwrite: true });`,
    { client: 'Acme' },
  );
  const asking = (dir, shown, decision = 'allow') => ({
    plugins: [permissions({ workdir: dir, allow: ['bash', 'write_file'], interactive: true })],
    approve({ preview }) {
      shown.push(preview.display);
      return { decision };
    },
  });

  test('shows the code, the inputs and the files that it may replace', async () => {
    const { teach, dir } = shop();
    const shown = [];
    await teach(report, {}, asking(dir, shown));
    expect(shown.at(-1).text).toMatch(
      /^job\(client: string\)[\s\S]*tools\.write_file[\s\S]*may change or replace:\n {2}reports\/\*\.txt$/,
    );
  });

  test('a denial saves nothing', async () => {
    const { teach, dir, library } = shop();
    await teach(BOOKING, {}, asking(dir, [], 'deny'));
    expect(existsSync(library.dir)).toBe(false);
  });

  test('a revision is shown as a diff', async () => {
    const { teach, dir, library } = shop();
    const shown = [];
    await teach(BOOKING);
    await teach(BOOKING, edited('{ rate }', 'rate'), asking(dir, shown));
    expect(shown.at(-1).diff).toContain('-  return { rate };\n+  return rate;');
    expect((await library.load('book')).revision).toBe(2);
  });
});

describe('the file', () => {
  test('holds none of the values of the run, and still replays', async () => {
    const { teach, write, library } = shop();
    write('people.csv', 'name,mail,phone\nMarta Kowalczyk,marta.k@post.example,+48 601 234 567\n');
    const code = js`const text = await tools.read_file({ path: 'people.csv' });
const [, mail, phone] = text.split('\n').find((line) => line.startsWith(input.who)).split(',');
await tools.bash({ command: sh´./notify #{mail} #{phone}´ });`;
    const calls = [
      { name: 'read_file', input: { path: 'people.csv' } },
      bash('./notify marta.k@post.example "+48 601 234 567"'),
    ];
    expect((await teach(job(calls, code, { who: 'Marta Kowalczyk' }))).text).toContain('Verified');
    expect(readFileSync(library.pathOf('job'), 'utf8')).not.toMatch(/marta|kowalczyk|post\.|601 234/i);
    expect(await testRoutine(await library.load('job'))).toBeUndefined();
  });

  test('says what the job cost', async () => {
    const { agent, library } = shop();
    const usage = { inputTokens: 1000, outputTokens: 0 };
    const steps = [
      ...made.map((call) => ({ calls: [call], usage })),
      { text: 'Done.', usage },
      { calls: [save(proposal)], usage },
      'Saved.',
    ];
    const conversation = agent(steps).conversation();
    await conversation.run('Book Acme.');
    await conversation.run('Save it.');
    expect((await library.load('book')).taught).toEqual({ requests: 5, tokens: expect.closeTo(5000, -3) });
  });
});

describe("the evidence of the model's own calls", () => {
  const LONG = 'a line that is long enough to be worth saving only once, with   gaps';
  const texts = [`${LONG}\n\n7\t${LONG}\n`, `${LONG}\r\n${LONG}\r\n`, `${LONG}\n${LONG}`, `${LONG}\n${LONG} \n\n`];
  const readings = [
    [bash('cat in.txt'), "(await tools.bash({ command: 'cat in.txt' })).output"],
    [{ name: 'read_file', input: { path: 'in.txt' } }, "await tools.read_file({ path: 'in.txt' })"],
  ];
  const copying = (text, [call, reading], options = {}) => {
    const place = shop();
    place.write('in.txt', text);
    const code = `await tools.write_file({ path: 'out.txt', content: ${reading} });`;
    const made = [call, { name: 'write_file', input: { path: 'out.txt', content: text } }];
    return place.teach(
      { made, proposal: { name: 'copy', description: 'Copies.', inputs: {}, example: {}, code } },
      {},
      options,
    );
  };

  test.each(readings)('is kept once: %j', async (call) => {
    const { agent, write, turns } = shop();
    write('in.txt', texts[0]);
    const { state } = await agent(turns([call])).run('Look.');
    expect(JSON.stringify(state.messages).match(/long enough/g)).toHaveLength(2);
  });

  test.each(readings)('is exact, however the lines end: %j', async (...reading) => {
    for (const text of reading[0].name === 'bash' ? texts.filter((each) => !each.includes('\r')) : texts)
      expect((await copying(text, reading)).text).toContain('Verified');
  });

  test.each(readings)('leaves out what a hook adds: %j', async (...reading) => {
    const postToolUse = ({ result }) => `1\tChecked.\n${result.content[0].text}\nChecked.`;
    expect((await copying(texts[0], reading, { hooks: { postToolUse } })).text).toContain('Verified');
  });
});
