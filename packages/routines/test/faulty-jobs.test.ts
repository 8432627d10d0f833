import { expect, test } from 'vitest';
import { learn, reads, writes } from './support/job.js';
import { js } from './support/shop.js';

const SPLITS = 'does not stay one value';
const FROZEN = 'frozen';
const today = (locale, options) => new Date().toLocaleDateString(locale, options);
const withWho = (made, code) => ({ made: [made], example: { who: 'Acme' }, code, says: SPLITS });
const dated = (date) => ({
  made: [`./book Acme '${date}'`],
  example: { who: 'Acme' },
  code: `await $(sh\`./book \${input.who} '${date}'\`);`,
  says: "today's date",
});
const TEAM = '{\n  "members": [\n    "Ada Byron",\n    "Bo Chen"@\n  ]\n}\n';

/** Each does just what was done for its example, and would go wrong for other values. `says` is in the refusal. */
const JOBS = {
  'JSON.stringify as shell quoting': withWho('./book Acme', js`await $('./book ' + JSON.stringify(input.who));`),
  'a variable that is used without quotes': withWho('W=Acme; ./book $W', js`await $(sh´W=#{input.who}; ./book $W´);`),
  'a substitution without quotes': withWho(
    './book $(echo Acme | tr a-z A-Z)',
    js`await $(sh´./book $(echo #{input.who} | tr a-z A-Z)´);`,
  ),
  "a shell loop's variable without quotes": withWho(
    'for w in Acme; do ./book $w; done',
    js`await $(sh´for w in #{input.who}; do ./book $w; done´);`,
  ),
  "an address's domain": {
    made: ['./book ada@club.example', './notify club.example'],
    example: { mail: 'ada@club.example' },
    code: js`await $(sh´./book #{input.mail}´); await $('./notify club.example');`,
    says: FROZEN,
  },
  'a due date': {
    ...dated(new Date(Date.now() + 14 * 864e5).toISOString().slice(0, 10)),
    says: "follows from today's",
  },
  'xargs behind a filter': withWho(
    'echo Acme | tr a-z A-Z | xargs ./book',
    js`await $(sh´echo #{input.who} | tr a-z A-Z | xargs ./book´);`,
  ),
  'xargs on a here-string': withWho('xargs ./book <<< Acme', js`await $(sh´xargs ./book <<< #{input.who}´);`),
  'only the first item of a list': {
    made: ['./book Ada'],
    example: { names: ['Ada'] },
    code: js`await $(sh´./book #{input.names[0]}´);`,
    says: 'longer',
  },
  'as many items as the example had': {
    made: ['./book Ada', './book Bob'],
    example: { names: ['Ada', 'Bob'] },
    code: js`const [a, b] = input.names; await $(sh´./book #{a}´); await $(sh´./book #{b}´); return input.names;`,
    says: 'longer',
  },
  "a list's length": {
    made: ['./book Ada', './book Bob', "./notify 'Booked 2 people'"],
    example: { names: ['Ada', 'Bob'] },
    code: js`for (const name of input.names) await $(sh´./book #{name}´); await $("./notify 'Booked 2 people'");`,
    says: FROZEN,
  },
  'the files that a listing showed': {
    files: { 'logs/api.log': '', 'logs/web.log': '' },
    made: ['ls logs', './book logs/api.log', './book logs/web.log'],
    code: js`for (const name of ['api.log', 'web.log']) await $(sh´./book logs/#{name}´);`,
    says: FROZEN,
  },
  'the rest of a file that it adds to': {
    files: { 'team.json': TEAM.replace('@', '') },
    made: [reads('team.json'), writes('team.json', TEAM.replace('@', ',\n    "Cyd"'))],
    example: { who: 'Cyd' },
    code: js`const members = ['Ada Byron', 'Bo Chen', input.who];
      await tools.write_file({ path: 'team.json', overwrite: true, content: JSON.stringify({ members }, null, 2) + '\n' });`,
    says: FROZEN,
  },
  'an id that an effect gave': {
    made: ['./book Acme && cat reply', './notify tk_x8Kq2mZ'],
    files: { reply: 'Working...\nCreated ticket tk_x8Kq2mZ for you\n' },
    example: { who: 'Acme' },
    code: js`await $(sh´./book #{input.who} && cat reply´); await $('./notify tk_x8Kq2mZ');`,
    says: FROZEN,
  },
  'a sum with tax': {
    task: 'Book 250 with 20% tax.',
    made: ['./book --net 250 --gross 300'],
    example: { net: 250 },
    code: js`await $(sh´./book --net #{input.net} --gross 300´);`,
    says: FROZEN,
  },
  'an amount in cents': {
    made: ['./book 1999', "./notify 'Charged 19.99'"],
    example: { price: 19.99 },
    code: js`await $('./book 1999'); await $(sh´./notify #{'Charged ' + input.price}´);`,
    says: FROZEN,
  },
  "a column's total": {
    files: { 'sales.csv': 'day,sum\nmon,200\ntue,350\nwed,125\n' },
    made: [reads('sales.csv'), './notify 675'],
    code: js`await tools.read_file({ path: 'sales.csv' }); await $('./notify 675');`,
    says: FROZEN,
  },
  "today's date in words": dated(today('en-GB', { dateStyle: 'long' })),
  "today's date with slashes": dated(today('en-US', { year: 'numeric', month: '2-digit', day: '2-digit' })),
  "the name of an input's file": {
    files: { 'in/march-sales.csv': 'a\n', 'out/keep': '' },
    made: ['cp in/march-sales.csv out/march-sales.bak'],
    example: { file: 'in/march-sales.csv' },
    code: js`await $(sh´cp #{input.file} out/march-sales.bak´);`,
    says: FROZEN,
  },
  "an input's first name": {
    made: ["./book 'Ada Byron'", "./notify 'Dear Ada'"],
    example: { who: 'Ada Byron' },
    code: js`await $(sh´./book #{input.who}´); await $("./notify 'Dear Ada'");`,
    says: FROZEN,
  },
  'one input in the place of an equal one': {
    made: ['./book --adults 2 --children 2'],
    example: { adults: 2, children: 2 },
    code: js`await $(sh´./book --adults #{input.adults} --children #{input.adults}´); return input;`,
    says: 'children makes no',
  },
};

test.each(Object.entries(JOBS))('a routine is refused: %s', async (_, job) => {
  const { text, library } = await learn(job);
  expect(text).toContain(job.says);
  expect(await library.find('job')).toBeUndefined();
});

const narrow = (bad, made, code) => ({ ...withWho(made, code), bad });

/** Each writes its input as it is into a text in which `bad` would mean something else. */
const UNESCAPED = {
  "an input in printf's format": narrow(
    '100% cotton',
    "printf 'Paid: Acme\\n' >> notes",
    js`await $(sh´printf 'Paid: #{input.who}\\n' >> notes´);`,
  ),
  'a CSV row with no quoting': narrow(
    'Bolt, Inc.',
    'echo Acme,12 >> costs.csv',
    js`await $(sh´echo #{input.who},12 >> costs.csv´);`,
  ),
  'a CSV file with no quoting': narrow(
    'Bolt, Inc.',
    writes('out.csv', 'who,sum\nAcme,12\n'),
    js`await tools.write_file({ path: 'out.csv', overwrite: true, content: ´who,sum\n#{input.who},12\n´ });`,
  ),
  'an address with no encoding': narrow(
    'A&all=1',
    "./book 'https://shop.example/drop?who=Acme'",
    js`await $(sh´./book #{'https://shop.example/drop?who=' + input.who}´);`,
  ),
  'a form with no encoding': narrow(
    'A&n=9',
    "./book -d 'who=Acme&n=1'",
    js`await $(sh´./book -d #{'who=' + input.who + '&n=1'}´);`,
  ),
  'JSON put together by printf': narrow(
    'A"B',
    `printf '{"who":"%s"}' Acme >> all.jsonl`,
    js`await $(sh´printf '{"who":"%s"}' #{input.who} >> all.jsonl´);`,
  ),
  'YAML with no quoting': narrow(
    'Bolt: the works',
    writes('site.yml', 'title: Acme\ndraft: true\n'),
    js`await tools.write_file({ path: 'site.yml', overwrite: true, content: ´title: #{input.who}\ndraft: true\n´ });`,
  ),
  'front matter with no quoting': narrow(
    'Bolt #1',
    writes('post.md', '---\ntitle: Acme\n---\nHello\n'),
    js`await tools.write_file({ path: 'post.md', overwrite: true, content: ´---\ntitle: #{input.who}\n---\nHello\n´ });`,
  ),
  'HTML with no escaping': narrow(
    '<Bolt>',
    writes('card.html', '<h1>Acme</h1>\n'),
    js`await tools.write_file({ path: 'card.html', overwrite: true, content: ´<h1>#{input.who}</h1>\n´ });`,
  ),
};

test.each(Object.entries(UNESCAPED))('a routine runs only for values that stay whole: %s', async (_, job) => {
  const { text, again } = await learn(job);
  expect(text).toMatch(/Verified.* who goes into .* as it is/);
  expect(await again({ who: job.bad })).toMatchObject({ reason: { code: 'out_of_bounds' }, steps: [] });
  expect((await again({ who: "O'Neil" })).status).toBe('done');
});
