import { expect, test } from 'vitest';
import { learn, reads, writes } from './support/job.js';
import { js } from './support/shop.js';

const pretty = (value) => `${JSON.stringify(value, null, 2)}\n`;
const TEAM = {
  members: [
    { name: 'Ada', desk: 'north' },
    { name: 'Bo', desk: 'south' },
  ],
};
const withMember = (...added) => pretty({ members: [...TEAM.members, ...added] });

/** Each is taught, and run with `input` once the files `later` are written. It must leave `log`, or the files `leaves`. */
const JOBS = {
  'calls made with Promise.all': {
    made: ['./book Ada', './book Bo'],
    example: { names: ['Ada', 'Bo'] },
    code: js`await Promise.all(input.names.map((name) => $(sh´./book #{name}´)));`,
    input: { names: ['Cy', 'Di Lo', 'Ed'] },
    log: ['book|Cy', 'book|Di Lo', 'book|Ed'],
  },
  'an entry added to a JSON file': {
    files: { 'team.json': pretty(TEAM) },
    made: [reads('team.json'), writes('team.json', withMember({ name: 'Cyd', desk: 'north' }))],
    example: { name: 'Cyd', desk: 'north' },
    code: js`const team = JSON.parse(await tools.read_file({ path: 'team.json' }));
      team.members.push({ name: input.name, desk: input.desk });
      await tools.write_file({ path: 'team.json', overwrite: true, content: JSON.stringify(team, null, 2) + '\n' });`,
    input: { name: 'D "Dee" O', desk: 'east' },
    leaves: { 'team.json': withMember({ name: 'Cyd', desk: 'north' }, { name: 'D "Dee" O', desk: 'east' }) },
  },
  'a counter raised with edit_file': {
    files: { 'app.ini': 'name = shop\nbuild = 41\n' },
    made: [
      reads('app.ini'),
      { name: 'edit_file', input: { path: 'app.ini', old_string: 'build = 41', new_string: 'build = 42' } },
    ],
    code: js`const [line, n] = /build = (\d+)/.exec(await tools.read_file({ path: 'app.ini' }));
      await tools.edit_file({ path: 'app.ini', old_string: line, new_string: ´build = #{Number(n) + 1}´ });`,
    leaves: { 'app.ini': 'name = shop\nbuild = 43\n' },
  },
  'a CSV row that is quoted where needed': {
    files: { 'costs.csv': 'what,sum\n' },
    made: ["printf '%s\\n' Taxi,12.50 >> costs.csv"],
    example: { what: 'Taxi', sum: 12.5 },
    code: js`const cell = (text) => (/[",\n]/.test(text) ? '"' + text.replaceAll('"', '""') + '"' : text);
      await $(sh´printf '%s\\n' #{cell(input.what) + ',' + input.sum.toFixed(2)} >> costs.csv´);`,
    input: { what: 'Bed, breakfast', sum: -80 },
    leaves: { 'costs.csv': 'what,sum\nTaxi,12.50\n"Bed, breakfast",-80.00\n' },
  },
  'a post with a slug and front matter': {
    made: [writes('posts/hello-world.md', '---\ntitle: "Hello World"\n---\n\nFirst words.\n')],
    example: { title: 'Hello World', body: 'First words.' },
    code: js`const slug = input.title.toLowerCase().replace(/[^a-z0-9]+/g, '-').replace(/^-|-$/g, '');
      await tools.write_file({ path: ´posts/#{slug}.md´, content: ´---\ntitle: #{JSON.stringify(input.title)}\n---\n\n#{input.body}\n´ });`,
    input: { title: 'C#: a/b', body: '- one\n- two' },
    leaves: { 'posts/c-a-b.md': '---\ntitle: "C#: a/b"\n---\n\n- one\n- two\n' },
  },
  'a check that failed in the example': {
    made: ['test -d clients/acme', 'mkdir -p clients/acme && cp rate.txt clients/acme/'],
    example: { id: 'acme' },
    code: js`let exists = true;
      try { await $(sh´test -d clients/#{input.id}´); } catch { exists = false; }
      if (exists) throw new Error('It is there already.');
      await $(sh´mkdir -p clients/#{input.id} && cp rate.txt clients/#{input.id}/´);`,
    input: { id: 'bolt.io' },
    leaves: { 'clients/bolt.io/rate.txt': '120\n' },
  },
  'a loop over one match, and later over several': {
    files: { 'inbox/a1.pdf': 'a', 'done/keep': '' },
    made: [{ name: 'glob', input: { pattern: 'inbox/*.pdf' } }, 'mv inbox/a1.pdf done/'],
    code: js`const files = (await tools.glob({ pattern: 'inbox/*.pdf' })).split('\n').filter(Boolean);
      for (const file of files) await $(sh´mv #{file} done/´);
      return files.length;`,
    later: { 'inbox/scan (2).pdf': 'b', 'inbox/März.pdf': 'c' },
    leaves: { 'done/scan (2).pdf': 'b', 'done/März.pdf': 'c' },
  },
  'a variable set for one command, in another folder': {
    files: { 'site/index': '' },
    made: ['cd site && WHO=Acme sh -c \'echo "$WHO" > who\''],
    example: { who: 'Acme' },
    code: js`await $(sh´cd site && WHO=#{input.who} sh -c 'echo "$WHO" > who'´);`,
    input: { who: '株式会社 Müller & Söhne' },
    leaves: { 'site/who': '株式会社 Müller & Söhne\n' },
  },
  'a list of objects': {
    made: ['./book nails 3', './book glue 1'],
    example: {
      items: [
        { sku: 'nails', qty: 3 },
        { sku: 'glue', qty: 1 },
      ],
    },
    code: js`for (const { sku, qty } of input.items) await $(sh´./book #{sku} #{qty}´);`,
    input: { items: [{ sku: 'tape', qty: 12 }] },
    log: ['book|tape|12'],
  },
  'an address with an encoded query': {
    made: ["./book 'https://shop.example/find?q=Acme&max=5'"],
    example: { q: 'Acme' },
    code: js`await $(sh´./book #{'https://shop.example/find?q=' + encodeURIComponent(input.q) + '&max=5'}´);`,
    input: { q: 'A&B / C' },
    log: ['book|https://shop.example/find?q=A%26B%20%2F%20C&max=5'],
  },
  'the last day of a month': {
    made: ['./book --from 2025-04-01 --to 2025-04-30'],
    example: { month: '2025-04' },
    inputs: { month: { type: 'string', pattern: '^\\d{4}-\\d{2}$' } },
    code: js`const [y, m] = input.month.split('-').map(Number);
      await $(sh´./book --from #{input.month}-01 --to #{new Date(Date.UTC(y, m, 0)).toISOString().slice(0, 10)}´);`,
    input: { month: '2028-02' },
    log: ['book|--from|2028-02-01|--to|2028-02-29'],
  },
  'a list as arguments, between others': {
    made: ['./book --to ada@club.example --subject Dues'],
    example: { to: ['ada@club.example'], subject: 'Dues' },
    code: js`async function main({ to, subject }) { await $(sh´./book --to #{to} --subject #{subject}´); } return main(input);`,
    input: { to: ['b@c.example', 'd@e.example'], subject: 'Q1/Q2 dues' },
    log: ['book|--to|b@c.example|d@e.example|--subject|Q1/Q2 dues'],
  },
  'an option for each item of a list': {
    made: ['./book --label bug --label ui'],
    example: { labels: ['bug', 'ui'] },
    code: js`await $(sh´./book #{input.labels.flatMap((label) => ['--label', label])}´);`,
    input: { labels: ['docs', 'help wanted', 'p1'] },
    log: ['book|--label|docs|--label|help wanted|--label|p1'],
  },
  'a list in a query': {
    made: [`./book sqlite3 "UPDATE t SET paid = 1 WHERE id IN (17, 23)"`],
    example: { ids: [17, 23] },
    code: js`await $(sh´./book sqlite3 #{´UPDATE t SET paid = 1 WHERE id IN (#{input.ids.join(', ')})´}´);`,
    input: { ids: [4, 5, 6] },
    log: ['book|sqlite3|UPDATE t SET paid = 1 WHERE id IN (4, 5, 6)'],
  },
  'a count that is nought later': {
    files: { 'app.log': 'ERROR a\nok\nERROR b\n' },
    made: ['grep -c ERROR app.log || true', "./notify 'Errors: 2'"],
    code: js`const n = Number(await $('grep -c ERROR app.log || true')); await $(sh´./notify #{'Errors: ' + n}´);`,
    later: { 'app.log': 'ok\n' },
    log: ['notify|Errors: 0'],
  },
  'a listing that was one number': {
    files: { 'open.txt': '1042\n' },
    made: ['cat open.txt', './book close 1042'],
    code: js`for (const id of (await $('cat open.txt')).split('\n').filter(Boolean)) await $(sh´./book close #{id}´);`,
    later: { 'open.txt': '1050\n1051\n' },
    log: ['book|close|1050', 'book|close|1051'],
  },
  'an optional note': {
    made: ["./book Acme --note 'by phone'"],
    example: { who: 'Acme', note: 'by phone' },
    inputs: { note: { type: 'string', default: '' } },
    code: js`await $(sh´./book #{input.who} --note #{input.note}´);`,
    input: { who: 'Bolt' },
    log: ['book|Bolt|--note|'],
  },
  'an option that is left out when empty': {
    made: ["./book Acme --note 'by phone'"],
    example: { who: 'Acme', note: 'by phone' },
    inputs: { note: { type: 'string', default: '' } },
    code: js`await $(sh´./book #{input.who}´ + (input.note ? sh´ --note #{input.note}´ : ''));`,
    input: { who: 'Bolt', note: 'in person' },
    log: ['book|Bolt|--note|in person'],
  },
  'a message of several lines, built from a listing': {
    files: { 'todo.txt': 'milk\n' },
    made: ['cat todo.txt', "./notify 'To do:\n- milk'"],
    code: js`const items = (await $('cat todo.txt')).trim().split('\n');
      await $(sh´./notify #{'To do:\n' + items.map((each) => '- ' + each).join('\n')}´);`,
    later: { 'todo.txt': 'eggs\nfix ../build\n' },
    log: ['notify|To do:', '- eggs', '- fix ../build'],
  },
  'a sum of a column, with thousands marked': {
    files: { 'sales.csv': 'day,sum\nmon,200\ntue,350\n' },
    made: [reads('sales.csv'), './notify total 550'],
    code: js`const rows = (await tools.read_file({ path: 'sales.csv' })).trim().split('\n').slice(1);
      const total = rows.reduce((sum, row) => sum + Number(row.split(',')[1]), 0);
      await $(sh´./notify total #{String(total).replace(/\B(?=(\d{3})+$)/g, ',')}´);`,
    later: { 'sales.csv': 'day,sum\nmon,2000\ntue,350\n' },
    log: ['notify|total|2,350'],
  },
  'a small number that the code also has': {
    made: ['head -n 1 rate.txt', './book 120 1'],
    example: { seats: 1 },
    code: js`const rate = (await $('head -n 1 rate.txt')).trim(); await $(sh´./book #{rate} #{input.seats}´);`,
    input: { seats: 4 },
    log: ['book|120|4'],
  },
  'a negative number after a long option': {
    made: ['./book --amount 25'],
    example: { amount: 25 },
    code: js`await $(sh´./book --amount #{input.amount}´);`,
    input: { amount: -7.5 },
    log: ['book|--amount|-7.5'],
  },
  'a negative number that its schema names': {
    made: ['./book 25'],
    example: { amount: 25 },
    inputs: { amount: { type: 'number', minimum: -100 } },
    code: js`await $(sh´./book #{input.amount}´);`,
    input: { amount: -7 },
    log: ['book|-7'],
  },
  'a list with a repeated item': {
    made: ['./book ada'],
    example: { names: ['Ada'] },
    code: js`for (const name of input.names) await $(sh´./book #{name.toLowerCase()}´);`,
    input: { names: ['Bo', 'Cy', 'bo'] },
    log: ['book|bo', 'book|cy', 'book|bo'],
  },
  'a step of a loop that is the same for each item': {
    made: ['./book Ada', './notify desk'],
    example: { names: ['Ada'] },
    code: js`for (const name of input.names) { await $(sh´./book #{name}´); await $('./notify desk'); }`,
    input: { names: ['Bo', 'Cy'] },
    log: ['book|Bo', 'notify|desk', 'book|Cy', 'notify|desk'],
  },
  "a constant that equals a search's line number": {
    files: { 'NOTES.md': 'a\nb\nreports are quarterly\n' },
    made: [{ name: 'grep', input: { pattern: 'reports' } }, 'grep -n reports NOTES.md', './book --months 3'],
    code: `await $('./book --months 3');`,
    log: ['book|--months|3'],
  },
  'a small number that a result happens to hold': {
    files: { 'stores.txt': 'open: 1\nclosed: 12\n' },
    made: ['cat stores.txt', "./book '1 month' '12 hours' 1"],
    code: `await $("./book '1 month' '12 hours' 1");`,
    log: ['book|1 month|12 hours|1'],
  },
  'a template that is filled in': {
    files: { 'letter.tpl': 'Dear {{name}},\nyou owe {{sum}}.\n' },
    made: [reads('letter.tpl'), writes('out/Ada.txt', 'Dear Ada,\nyou owe 45.\n')],
    example: { name: 'Ada', sum: 45 },
    code: js`const text = (await tools.read_file({ path: 'letter.tpl' })).replace(/{{(\w+)}}/g, (_, key) => input[key]);
      await tools.write_file({ path: ´out/#{input.name}.txt´, content: text });`,
    input: { name: "Dr. O'Neil", sum: 7.5 },
    leaves: { "out/Dr. O'Neil.txt": "Dear Dr. O'Neil,\nyou owe 7.5.\n" },
  },
  'a branch named after a ticket': {
    made: ['./book checkout -b fix/AB-12-login'],
    example: { kind: 'fix', ticket: 'AB-12', topic: 'login' },
    inputs: { kind: { enum: ['fix', 'feat'] }, ticket: { type: 'string', pattern: '^[A-Z]+-\\d+$' } },
    code: js`await $(sh´./book checkout -b #{input.kind}/#{input.ticket}-#{input.topic}´);`,
    input: { kind: 'feat', ticket: 'XYZ-7', topic: 'dark-mode' },
    log: ['book|checkout|-b|feat/XYZ-7-dark-mode'],
  },
  'a title whose first word is also in the code': {
    made: ["./book 'Weekly Sync'", "./notify 'Weekly digest is out'"],
    example: { title: 'Weekly Sync' },
    code: js`await $(sh´./book #{input.title}´); await $("./notify 'Weekly digest is out'");`,
    input: { title: 'Retro' },
    log: ['book|Retro', 'notify|Weekly digest is out'],
  },
  'an input that is a whole address': {
    made: ['./book https://a.example/x'],
    example: { url: 'https://a.example/x' },
    code: js`await $(sh´./book #{input.url}´);`,
    input: { url: 'https://a.example/y?a=1&b=2' },
    log: ['book|https://a.example/y?a=1&b=2'],
  },
  'xargs on what find lists': {
    files: { 'd/a.tmp': '' },
    made: ["find d -name '*.tmp' -print0 | xargs -0 ./book"],
    example: { ext: 'tmp' },
    code: js`await $(sh´find d -name #{'*.' + input.ext} -print0 | xargs -0 ./book´);`,
    later: { 'd/b c.bak': '' },
    input: { ext: 'bak' },
    log: ['book|d/b c.bak'],
  },
  'a variable in double quotes': {
    made: ['W=Acme; ./book "$W" $(cat rate.txt)'],
    example: { who: 'Acme' },
    code: js`await $(sh´W=#{input.who}; ./book "$W" $(cat rate.txt)´);`,
    input: { who: 'a b' },
    log: ['book|a b|120'],
  },
  'two lists in one command': {
    made: ['./book --to ann --cc bob'],
    example: { to: ['ann'], cc: ['bob'] },
    code: js`await $(sh´./book --to #{input.to} --cc #{input.cc}´);`,
    input: { to: ['a', 'b'], cc: ['c', 'd'] },
    log: ['book|--to|a|b|--cc|c|d'],
  },
  'a list of strings in a query': {
    made: [`./book sqlite3 "DELETE FROM t WHERE a IN ('xx')"`],
    example: { ks: ['xx'] },
    code: js`await $(sh´./book sqlite3 #{'DELETE FROM t WHERE a IN (' + input.ks.map((k) => "'" + k.replaceAll("'", "''") + "'").join(',') + ')'}´);`,
    input: { ks: ["O'N", 'b'] },
    log: ["book|sqlite3|DELETE FROM t WHERE a IN ('O''N','b')"],
  },
  'HTML that is escaped': {
    made: [writes('c.html', '<a title="Acme">Acme</a>')],
    example: { who: 'Acme' },
    code: js`const e = input.who.replace(/[&<>"]/g, (c) => '&#' + c.charCodeAt(0) + ';'); await tools.write_file({ path: 'c.html', overwrite: true, content: '<a title="' + e + '">' + e + '</a>' });`,
    input: { who: '<"' },
    leaves: { 'c.html': '<a title="&#60;&#34;">&#60;&#34;</a>' },
  },
  'a script that it writes and runs': {
    made: [writes('t.sh', './book Acme\n'), 'sh t.sh'],
    example: { who: 'Acme' },
    inputs: { who: { type: 'string', pattern: '^\\w+$' } },
    code: js`await tools.write_file({ path: 't.sh', overwrite: true, content: './book ' + input.who + '\n' }); await $('sh t.sh');`,
    later: { 't.sh': 'x' },
    input: { who: 'Bo' },
    log: ['book|Bo'],
  },
  'an id of 1 that is looked up by a code with digits': {
    files: { 'items.json': '[{"sku":"A-100","id":1},{"sku":"A-200","id":2}]' },
    made: ['cat items.json', './book 1'],
    example: { sku: 'A-100' },
    code: js`const rows = JSON.parse(await $('cat items.json')).filter(({ sku }) => sku === input.sku);
      if (rows.length !== 1) throw new Error('Unknown item');
      await $(sh´./book #{rows[0].id}´);`,
    input: { sku: 'A-200' },
    log: ['book|2'],
  },
  'a count that was 0': {
    files: { 'app.log': 'ok\n' },
    made: ['cat app.log', './notify errors 0'],
    code: js`const count = (await $('cat app.log')).split('\n').filter((line) => line.includes('ERROR')).length;
      await $(sh´./notify errors #{count}´);
      return count > 0;`,
    later: { 'app.log': 'ERROR a\nERROR b\n' },
    log: ['notify|errors|2'],
  },
  'a table with no header': {
    files: { 'due.csv': 'Ada,north\nBob,south\n' },
    made: ['cat due.csv', './book Ada', './book Bob'],
    code: js`for (const line of (await $('cat due.csv')).trim().split('\n')) await $(sh´./book #{line.split(',')[0]}´);`,
    later: { 'due.csv': 'Cyd,west\n' },
    log: ['book|Cyd'],
  },
  'a tax that it works out': {
    task: 'Book 250 with 20% tax',
    made: ['./book 250 300.00'],
    example: { net: 250 },
    code: js`await $(sh´./book #{input.net} #{(input.net * 1.2).toFixed(2)}´);`,
    input: { net: 9.99 },
    log: ['book|9.99|11.99'],
  },
};

test.each(Object.entries(JOBS))('a routine is saved, and runs on new values: %s', async (_, job) => {
  const { text, put, again, log, read } = await learn(job);
  expect(text).toContain('Verified');
  put(job.later ?? {});
  const { reason } = await again(job.input);
  expect(reason).toBeUndefined();
  expect(log()).toEqual(job.log ?? []);
  for (const [name, content] of Object.entries(job.leaves ?? {})) expect(read(name)).toBe(content);
});
