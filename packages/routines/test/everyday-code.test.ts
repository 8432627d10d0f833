import { expect, test } from 'vitest';
import { learn, reads, writes } from './support/job.js';
import { js, shop } from './support/shop.js';

const answerTo = async (expression) => (await shop().script(`return JSON.stringify(${expression});`)).text;

test.each([
  "(1485.5).toLocaleString('de-DE', { style: 'currency', currency: 'EUR' })",
  "[NaN, -Infinity, 12345678901234567891n].map((each) => each.toLocaleString('en-IN'))",
  "new Date('2026-03-01T23:00Z').toLocaleDateString('fr', { dateStyle: 'full', timeZone: 'Asia/Tokyo' })",
  "[0.5, 1234].map(new Intl.NumberFormat('en-GB', { minimumFractionDigits: 2 }).format)",
  "Intl.DateTimeFormat('en-CA', { timeZone: 'UTC' }).formatToParts(new Date(0))",
  "new Intl.ListFormat('en').format(['a', 'b', 'c']) + new Intl.RelativeTimeFormat('en').format(-2, 'day')",
  "['Zorn', 'Éluard', 'de Wit', 'A', 'a', 'a b', 'a-b', 'a.b', 'a/b', 'a_b', 'a1', 'ab'].sort((a, b) => a.localeCompare(b))",
  "['v10', 'v9'].sort(new Intl.Collator('en', { numeric: true }).compare)",
  "'i'.toLocaleUpperCase('tr')",
])('a script works out %s as Node does', async (expression) => {
  expect(await answerTo(expression)).toBe(JSON.stringify(new Function(`return ${expression}`)()));
});

test('an option that Intl does not know is an error with its cause', async () => {
  expect(await answerTo("new Date().toLocaleString('en', { timeZone: 'Mars' })")).toContain('Invalid time zone');
});

test.each([js`.split('\n')`, js`.trim().split('\n')`, js`.split(/\r?\n/)`])(
  'a sum over %s passes over blank lines, and not over an empty cell',
  async (split) => {
    const { again, put, log } = await learn({
      files: { 'sales.csv': 'item,sum\npen,200\nink,350\n' },
      made: [reads('sales.csv'), './book 550'],
      code: js`const lines = (await tools.read_file({ path: 'sales.csv' }))SPLIT.slice(1);
        await $(sh´./book #{lines.reduce((sum, line) => sum + Number(line.split(',').at(-1)), 0)}´);`.replace(
        'SPLIT',
        split,
      ),
    });
    put({ 'sales.csv': 'item,sum\r\npen,1\r\n\r\nink,2\r\n,\r\n\r\n' });
    await again();
    put({ 'sales.csv': 'item,sum\npen,1\nink,\n' });
    expect([(await again()).reason?.code, log()]).toEqual(['bad_value', ['book|3']]);
  },
);

test('an empty cell is copied back into its row', async () => {
  const { again, read } = await learn({
    files: { 'stock.csv': 'sku,maker,qty,note\nnails,Acme,40,new\ntape,,7,\n' },
    made: [reads('stock.csv'), writes('stock.csv', 'sku,maker,qty,note\nnails,Acme,39,new\ntape,,7,\n')],
    example: { sku: 'nails' },
    code: js`const text = await tools.read_file({ path: 'stock.csv' });
      const line = text.split('\n').find((each) => each.startsWith(input.sku + ','));
      const [sku, maker, qty, note] = line.split(',');
      const content = text.replace(line, () => ´#{sku},#{maker},#{qty - 1},#{note}´);
      await tools.write_file({ path: 'stock.csv', overwrite: true, content });`,
  });
  await again({ sku: 'tape' });
  expect(read('stock.csv')).toContain('\ntape,,6,\n');
});

test.each([
  "Number(await $('grep -c ERROR app.log'))",
  "await $('grep -c ERROR app.log').then(Number).catch((error) => Number(error.output))",
])('a count of 0 is an answer to %s, and a missing file is not', async (count) => {
  const { again, put, log, script } = await learn({
    files: { 'app.log': 'ERROR a\nERROR b\n' },
    made: ['grep -c ERROR app.log', "./notify 'Errors: 2'"],
    code: `await $(sh\`./notify \${'Errors: ' + (${count})}\`);`,
  });
  put({ 'app.log': 'fine\n' });
  await again();
  await script("await tools.bash({ command: 'rm app.log' });");
  expect([(await again()).reason?.code, log()]).toEqual(['step_failed', ['notify|Errors: 0']]);
});

test('an id that JSON.parse rounds stops a run only where it is written', async () => {
  const teach = (made, code) =>
    learn({
      files: { 'bot.json': '{"runs":41}' },
      made: [reads('bot.json'), made],
      code: `const bot = JSON.parse(await tools.read_file({ path: 'bot.json' })); bot.runs++; ${code}`,
    });
  const text = '{"runs":7,"channel":1234567890123456789}';
  const writer = await teach(
    writes('bot.json', '{"runs":42}'),
    "await tools.write_file({ path: 'bot.json', overwrite: true, content: JSON.stringify(bot) });",
  );
  const reader = await teach('./book 42', js`await $(sh´./book #{bot.runs}´);`);
  for (const { put } of [writer, reader]) put({ 'bot.json': text });
  expect((await writer.again()).reason?.message).toContain('1234567890123456789, which JSON.parse rounds');
  await reader.again();
  expect([writer.read('bot.json'), reader.log()]).toEqual([text, ['book|8']]);
});

test.each([
  ['out.csv', 'name,age\nAda,36\n', js`´name,age\n#{name},#{age}\n´`, 'more cells than its header'],
  ['out.json', '{"Ada":36}', js`´{"#{name}":#{age}}´`, 'not valid JSON'],
])("a result's value that breaks %s is not written", async (path, content, text, cause) => {
  const { again, put, read } = await learn({
    files: { 'who.json': '{"name":"Ada","age":36}' },
    made: [reads('who.json'), writes(path, content)],
    code: `const { name, age } = JSON.parse(await tools.read_file({ path: 'who.json' }));
      await tools.write_file({ path: '${path}', overwrite: true, content: ${text} });`,
  });
  put({ 'who.json': JSON.stringify({ name: 'Al "Bo" King, Jr.', age: 50 }) });
  expect((await again()).reason?.message).toContain(cause);
  expect(read(path)).toBe(content);
});

test('a row that was already too wide is written back', async () => {
  const { again, put, read } = await learn({
    files: { 'due.csv': 'who,sum\n' },
    made: [reads('due.csv'), writes('due.csv', 'who,sum\nAda,0\n')],
    example: { who: 'Ada' },
    code: js`const old = await tools.read_file({ path: 'due.csv' });
      await tools.write_file({ path: 'due.csv', overwrite: true, content: old + input.who + ',0\n' });`,
  });
  put({ 'due.csv': 'who,sum\nAda,0,paid\n' });
  await again({ who: 'Bob' });
  expect(read('due.csv')).toBe('who,sum\nAda,0,paid\nBob,0\n');
});

test("an input's bar does not split a cell of a Markdown table", async () => {
  const { again } = await learn({
    made: [writes('team.md', '| Role |\n|---|\n| Designer |\n')],
    example: { role: 'Designer' },
    code: js`await tools.write_file({ path: 'team.md', overwrite: true, content: ´| Role |\n|---|\n| #{input.role} |\n´ });`,
  });
  expect((await again({ role: 'QA | Ops' })).reason?.message).toContain('a Markdown table');
});

const reminders = () =>
  learn({
    files: { 'due.json': '[{"id":311,"due":"2026-03-01","owner":"ann"},{"id":313,"due":"2026-02-11","owner":"cyd"}]' },
    made: [reads('due.json'), './notify 311 ann', './notify 313 cyd'],
    example: { day: '2026-03-10' },
    code: js`for (const { id, due, owner = 'desk' } of JSON.parse(await tools.read_file({ path: 'due.json' })))
      if (due < input.day) await $(sh´./notify #{id} #{owner}´);`,
  });

test('a date may select fewer rows than in the example', async () => {
  const { again, log } = await reminders();
  await again({ day: '2026-02-20' });
  expect(log()).toEqual(['notify|313|cyd']);
});

test('the first item may lack a field, but not every item', async () => {
  const { again, put, log } = await reminders();
  put({ 'due.json': '[{"id":400,"due":"2026-01-01"},{"id":401,"due":"2026-01-01","owner":"bob"}]' });
  await again({ day: '2026-02-20' });
  put({ 'due.json': '[{"id":402,"due":"2026-01-01","lead":"bob"}]' });
  expect((await again({ day: '2026-02-20' })).reason?.code).toBe('shape_changed');
  expect(log()).toEqual(['notify|400|desk', 'notify|401|bob']);
});
