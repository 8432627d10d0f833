import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { runBatch } from '@terno/routines/manage';
import { describe, expect, test } from 'vitest';
import { bash, js, shop } from './support/shop.js';

const PEOPLE = 'name,mail,fee\nAda,ada@club.example,45\nBo,chen@club.example,60\n';
const run = (command) => `await tools.bash({ command: ${command} });`;

/** Does the job by these commands in a new shop, and proposes the code. */
async function propose(commands, code, example, inputs = {}) {
  const place = shop();
  place.write('people.csv', PEOPLE);
  place.write(
    'people.json',
    JSON.stringify([
      { name: 'Ada', desk: 'north' },
      { name: 'Bo', desk: 'south' },
    ]),
  );
  place.write('old.tmp', '');
  mkdirSync(join(place.dir, 'out'));
  const types = Object.entries(example).map(([name, value]) => [name, { type: typeof value }]);
  const proposal = {
    name: 'job',
    description: 'A job.',
    inputs: { ...Object.fromEntries(types), ...inputs },
    example,
    code,
  };
  return { ...place, ...(await place.teach({ made: commands.map(bash), proposal, task: 'Do it.' })) };
}

describe('SQL that is built by joining text', () => {
  const statements = [
    ['after BEGIN', 'sqlite3', "BEGIN; INSERT INTO t VALUES ('@'); COMMIT;"],
    ['after a pragma', 'sqlite3', "pragma foreign_keys = on; delete from t where a = '@'"],
    ['after a comment and a setting', 'psql', "-- dues\nSET search_path = club;\nUPDATE t SET a = '@'"],
    ["after a client's own command", 'sqlite3', ".mode csv\nselect a from t where a = '@'"],
    ['with no table', 'psql', "select enrol('@')"],
    ["for a project's own wrapper", 'db', "INSERT INTO t VALUES ('@')"],
  ];
  const job = (client, sql, value) => [
    [`./book ${client} "${sql.replace('@', 'Acme')}"`],
    `const sql = ${JSON.stringify(sql)}.split('@').join(${value}); ${run(js`sh´./book CLIENT #{sql}´`.replace('CLIENT', client))}`,
    { who: 'Acme' },
  ];

  test.each(statements)('is refused %s', async (_, client, sql) => {
    expect((await propose(...job(client, sql, 'input.who'))).text).toContain('does not stay one value');
  });

  test.each(statements)('runs with its quotes doubled %s', async (_, client, sql) => {
    const { run, read } = await propose(...job(client, sql, `input.who.replaceAll("'", "''")`));
    await run('job', { who: "O'Neil; x" });
    expect(read('log')).toContain(sql.replace('@', "O''Neil; x"));
  });
});

describe('a script that is built by joining text', () => {
  const scripts = [
    ['SQL in a file', "INSERT INTO t VALUES ('@');", '> q.sql', `input.who.replaceAll("'", "''")`],
    ['commands in a file', './book @', '> job.sh', js`sh´#{input.who}´`],
    ['commands in a pipe', './book @', '| sh', js`sh´#{input.who}´`],
  ];
  const job = (script, to, value) => [
    [`echo "${script.replace('@', value.startsWith('sh') ? "'Acme'" : 'Acme')}" ${to}`],
    `const script = ${JSON.stringify(script)}.split('@').join(${value}); ${run(js`sh´echo #{script} TO´`.replace('TO', to))}`,
    { who: 'Acme' },
  ];

  test.each(scripts)('is refused: %s', async (_, script, to) => {
    expect((await propose(...job(script, to, 'input.who'))).text).toContain('does not stay one value');
  });

  test('is refused: a value that xargs would split', async () => {
    const code = run(js`sh´echo #{input.who} | xargs ./book´`);
    const { text } = await propose(['echo Acme | xargs ./book'], code, { who: 'Acme' });
    expect(text).toContain('does not stay one value');
  });

  test.each(scripts)('is saved once it quotes: %s', async (_, script, to, quoted) => {
    expect((await propose(...job(script, to, quoted))).text).toContain('Verified');
  });

  test('is refused: SQL given to write_file', async () => {
    const made = [{ name: 'write_file', input: { path: 'q.sql', content: "delete from t where a = 'Acme';" } }];
    const code = js`await tools.write_file({ path: 'q.sql', content: ´delete from t where a = '#{input.who}';´ });`;
    const proposal = {
      name: 'job',
      description: 'A job.',
      inputs: { who: { type: 'string' } },
      example: { who: 'Acme' },
      code,
    };
    expect((await shop().teach({ made, proposal })).text).toContain('does not stay one value');
  });
});

describe('the word undefined', () => {
  const taught = () =>
    propose(
      ['cat people.csv', "./book 'Fee of Ada' 'mail is ada@club.example'"],
      js`const cells = (await tools.bash({ command: 'cat people.csv' })).output.split('\n')[1].split(',');` +
        run(js`sh´./book #{input.title} #{'mail is ' + cells[1]}´`),
      { title: 'Fee of Ada' },
    );

  test('may stand in the prose of an input or a result', async () => {
    const { run: again, write, log } = await taught();
    write('people.csv', 'name,mail,fee\nAda,still undefined,45\n');
    await again('job', { title: 'Mend NaN totals' });
    expect(log()).toEqual(['book|Mend NaN totals|mail is still undefined']);
  });

  test('still stops a run in which a value is missing', async () => {
    const { run: again, write } = await taught();
    write('people.csv', 'name,mail,fee\nAda\n');
    expect((await again('job', { title: 'Mend undefined totals' })).reason.message).toContain('a value is missing');
  });
});

describe('a frozen value is refused', () => {
  const who = { who: 'Bo' };
  test.each([
    [
      "an address from the input's row",
      ['cat people.csv', './notify Bo chen@club.example'],
      js`sh´./notify #{input.who} chen@club.example´`,
      who,
    ],
    [
      'such an address inside a text',
      ['cat people.csv', "./notify Bo 'To: chen@club.example'"],
      js`sh´./notify #{input.who} 'To: chen@club.example'´`,
      who,
    ],
    [
      'a name that was read, inside a text',
      ['sed -n 2p people.csv | cut -d, -f1', "./notify 'Chair: Ada'"],
      `"./notify 'Chair: Ada'"`,
      {},
    ],
    ["a small number from the input's row", ['cat people.csv', './book Bo 60'], js`sh´./book #{input.who} 60´`, who],
    ["a field of the input's record", ['cat people.json', './book Bo south'], js`sh´./book #{input.who} south´`, who],
    [
      "an input in sed's program",
      ["sed -i 's/120/1.4.2/' rate.txt && ./book 1.4.2"],
      js`sh´sed -i 's/120/1.4.2/' rate.txt && ./book #{input.version}´`,
      { version: '1.4.2' },
    ],
    [
      "a result in sed's program",
      ['cat rate.txt', "sed -i 's/45/120/' people.csv"],
      `"sed -i 's/45/120/' people.csv"`,
      {},
    ],
    [
      "the name of an input's month",
      ["./book 2021-03 'Dues for March'"],
      js`sh´./book #{input.month} 'Dues for March'´`,
      { month: '2021-03' },
    ],
    [
      "an input's year",
      ['./book 2021-03 out/2021/dues.txt'],
      js`sh´./book #{input.month} out/2021/dues.txt´`,
      { month: '2021-03' },
    ],
  ])('%s', async (_, commands, command, example) => {
    expect((await propose(commands, run(command), example)).text).toContain('is frozen into');
  });

  test('a copy of a file in place of reading it', async () => {
    const code = `if (!${JSON.stringify(PEOPLE)}.startsWith('name,')) throw new Error('Other columns.');${run("'./notify all'")}`;
    expect((await propose(['cat people.csv', './notify all'], code, {})).text).toContain('is frozen into the code');
  });

  test('a file that the code itself looks up', async () => {
    const code = run("'ls -t *.tmp | head -1'") + run("'./book old.tmp'");
    expect((await propose(['ls -t *.tmp | head -1', './book old.tmp'], code, {})).text).toContain('is frozen into');
  });
});

test('a wildcard in a result that is put in unquoted stops the run', async () => {
  const code =
    js`const name = (await tools.bash({ command: 'tail -n 1 people.csv | cut -d, -f1' })).output.trim();` +
    run(js`´rm -f #{name}.csv´`);
  const { run: again, write, read } = await propose(['tail -n 1 people.csv | cut -d, -f1', 'rm -f Bo.csv'], code, {});
  write('people.csv', `${PEOPLE}*\n`);
  expect((await again('job', {})).reason.code).toBe('out_of_bounds');
  expect(read('people.csv')).toBe(`${PEOPLE}*\n`);
});

test.each([
  ["input.who === 'Bolt'", { who: 'Acme' }],
  ['input.who > 5000', { who: 25 }],
])('an extra effect where %s is refused', async (condition, example) => {
  const code = `${run(js`sh´./book #{input.who}´`)} if (${condition}) ${run("'rm -f rate.txt'")}`;
  expect((await propose([`./book ${example.who}`], code, example)).text).toContain('would call bash rm -f rate.txt');
});

test('a job that is done for one of its choices alone is refused', async () => {
  const code = `if (input.city === 'Oslo') ${run(js`sh´./book #{input.city}´`)}`;
  const { text } = await propose(['./book Oslo'], code, { city: 'Oslo' }, { city: { enum: ['Oslo', 'Rome'] } });
  expect(text).toContain('0 calls with effects in place of 1');
});

test.each(['a-1', 'a-1 a-2 a-3 a-4'])('a list that is filtered from a result may become %s', async (names) => {
  const code =
    js`const { output } = await tools.bash({ command: 'ls out' });
const names = output.split('\n').filter((name) => name.startsWith('a-'));` + run(js`sh´./book #{names}´`);
  const place = await propose(['touch out/a-1 out/a-2 out/b-1 && false', 'ls out', './book a-1 a-2'], code, {});
  for (const name of ['a-1', 'a-2']) rmSync(join(place.dir, 'out', name));
  for (const name of names.split(' ')) place.write(`out/${name}`, '');
  await place.run('job', {});
  expect(place.log()).toEqual([`book|${names.replaceAll(' ', '|')}`]);
});

test('an empty cell of a batch takes the default', async () => {
  const inputs = { note: { type: 'string', default: 'usual' } };
  const place = await propose(
    ['./book Acme usual'],
    run(js`sh´./book #{input.who} #{input.note}´`),
    { who: 'Acme' },
    inputs,
  );
  place.write('rows.csv', 'who,note\nBolt,\nCole,late\n');
  await runBatch(await place.library.load('job'), { file: join(place.dir, 'rows.csv') }, (input) =>
    place.run('job', input),
  );
  expect(place.log()).toEqual(['book|Bolt|usual', 'book|Cole|late']);
});

test.each([
  `sqlite3 a.db '.import people.csv t' 'select count(*) from t'`,
  `awk '{ print > "out/copy" }' people.csv`,
  'uniq people.csv out/copy.csv',
])('%s is an effect that may not be left out', async (command) => {
  const { text } = await propose([`${command} || true`, './book Acme'], run(js`sh´./book #{input.who}´`), {
    who: 'Acme',
  });
  expect(text).toContain('are not in the code');
});

describe('a sound routine runs with other values', () => {
  test.each([
    [
      'when it checks its input against a list',
      ['./book staging'],
      js`if (!['staging', 'live'].includes(input.to)) throw new Error('Unknown.');` + run(js`sh´./book #{input.to}´`),
      [{ to: 'staging' }, { to: 'live' }],
      'book|live',
    ],
    [
      'when it looks its input up in an object',
      ['./book --zone eu-west'],
      js`const zone = { paris: 'eu-west', ohio: 'us-east' }[input.city];` + run(js`sh´./book --zone #{zone}´`),
      [{ city: 'paris' }, { city: 'ohio' }],
      'book|--zone|us-east',
    ],
    [
      "when it takes values from the input's row",
      ['cat people.csv', './book chen@club.example 60'],
      js`const { output } = await tools.bash({ command: 'cat people.csv' });
const [, mail, fee] = output.split('\n').map((line) => line.split(',')).find(([name]) => name === input.who);` +
        run(js`sh´./book #{mail} #{fee}´`),
      [{ who: 'Bo' }, { who: 'Ada' }],
      'book|ada@club.example|45',
    ],
    [
      "when it works out the month's name",
      ["./book 'Dues for March 2021'"],
      js`const [year, month] = input.month.split('-');
const title = ´Dues for #{['January', 'February', 'March', 'April'][month - 1] ?? 'later'} #{year}´;` +
        run(js`sh´./book #{title}´`),
      [{ month: '2021-03' }, { month: '2022-04' }],
      'book|Dues for April 2022',
    ],
    [
      'when its prose has a word that is also a month',
      ["./book 2021-05 'You may pay now'"],
      run(js`sh´./book #{input.month} 'You may pay now'´`),
      [{ month: '2021-05' }, { month: '2022-04' }],
      'book|2022-04|You may pay now',
    ],
    [
      'when it has its own functions and quoting',
      ['./book Acme'],
      js`const quote = (text) => "'" + text.replace(/'/g, "'\\''") + "'";
const { who } = input;
async function main() { return Promise.all([tools['bash']({ command: ['./book', quote(who)].join(' ') })]); }
return main().then(() => 'ok');`,
      [{ who: 'Acme' }, { who: "Zoë's; $(x) *" }],
      "book|Zoë's; $(x) *",
    ],
    [
      'when a number in its query is negative',
      ['./book sqlite3 "update t set a = 25 where b = 1"'],
      run(js`sh´./book sqlite3 #{´update t set a = #{input.amount} where b = 1´}´`),
      [{ amount: 25 }, { amount: -2.5 }],
      'book|sqlite3|update t set a = -2.5 where b = 1',
    ],
  ])('%s', async (_, commands, code, [example, other], line) => {
    const { text, run: again, log } = await propose(commands, code, example);
    expect(text).toContain('Verified');
    expect((await again('job', other)).reason).toBeUndefined();
    expect(log()).toEqual([line]);
  });
});
