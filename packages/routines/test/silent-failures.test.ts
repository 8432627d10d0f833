import { once } from 'node:events';
import { createServer } from 'node:http';
import { defineTool } from '@terno/protocol';
import { describe, expect, onTestFinished, test } from 'vitest';
import { learn, reads, writes } from './support/job.js';
import { bash, js, shop } from './support/shop.js';

describe('a command whose exit code hides a failure', () => {
  const backup = (extra = '') =>
    learn({
      files: { 'data/one.txt': 'abc', 'data/two.txt': 'cat: no such thing as a tame one\n' },
      made: [`cat data/one.txt${extra} | gzip > one.gz`, './notify one'],
      example: { name: 'one' },
      code: `await $(sh\`cat data/\${input.name}.txt${extra} | gzip > \${input.name}.gz\`);
        await $(sh\`./notify \${input.name}\`);`,
    });

  test('stops the run when a part of a pipeline reports an error', async () => {
    const { again, log } = await backup();
    expect(await again({ name: 'absent' })).toMatchObject({
      hadEffects: true,
      reason: { code: 'step_failed', message: expect.stringContaining('cat: data/absent.txt') },
      steps: [{ status: 'failed' }],
    });
    expect((await again({ name: 'two' })).status).toBe('done');
    expect(log()).toEqual(['notify|two']);
  });

  test('goes on if the example reported one too', async () => {
    const { again } = await backup(' optional.txt');
    expect((await again({ name: 'two' })).status).toBe('done');
  });

  test("stops the run when sqlite3's import pads a row", async () => {
    const load = "sqlite3 books.db 'CREATE TABLE IF NOT EXISTS tx (payee, cents)' '.import --csv in.csv tx'";
    const { again, put } = await learn({ files: { 'in.csv': 'Ada,5\n' }, made: [load], code: `await $("${load}");` });
    expect((await again()).status).toBe('done');
    put({ 'in.csv': 'Ada,5\nBob\n' });
    expect((await again()).reason?.message).toContain('in.csv:2: expected 2 columns but found 1');
  });

  test('is not run if its cd would fail', async () => {
    const { again, read } = await learn({
      files: { 'sites/one/index': '', 'sites/two/index': '' },
      made: ['cd sites/one; echo built > stamp'],
      example: { site: 'one' },
      code: js`await $(sh´cd sites/#{input.site}; echo built > stamp´);`,
    });
    expect(await again({ site: 'absent' })).toMatchObject({
      hadEffects: false,
      reason: { message: expect.stringContaining('there is no folder sites/absent') },
    });
    expect((await again({ site: 'two' })).status).toBe('done');
    expect([read('stamp'), read('sites/two/stamp')]).toEqual(['', 'built\n']);
  });
});

describe('sed -i', () => {
  const release = (sed) =>
    learn({
      files: { 'app.toml': 'name = "app"\nversion = "0.9.0"\n' },
      made: [sed.replace('VERSION', '1.4.2'), './notify 1.4.2'],
      example: { version: '1.4.2' },
      inputs: { version: { type: 'string', pattern: '^[0-9.]+$' } },
      code: `await $(sh\`${sed.replaceAll('\\', '\\\\').replace('VERSION', js`#{input.version}`)}\`);
        await $(sh\`./notify \${input.version}\`);`,
    });

  test.each([
    `sed -i 's/^version = .*/version = "VERSION"/' app.toml`,
    String.raw`sed -E -i.bak -e 's|^(version = ").*|\1VERSION"|' app.toml && cat app.toml`,
    String.raw`sed -i "/^version = /s/\".*\"/\"VERSION\"/" app.toml`,
  ])('stops the run if it finds no place for an input: %s', async (sed) => {
    const { again, put, log } = await release(sed);
    expect((await again({ version: '2.0.0' })).status).toBe('done');
    put({ 'app.toml': 'version="2.0.0"\n' });
    expect((await again({ version: '2.1.0' })).reason).toEqual({
      code: 'step_failed',
      message: expect.stringContaining('matched nothing in app.toml'),
    });
    expect(log()).toEqual(['notify|2.0.0']);
  });

  const ESCAPED = String.raw`input.value.replace(/[\\&|]/g, '\\$&')`;
  const setting = (value, file = 'app.conf') =>
    learn({
      files: { [file]: 'url: none\n' },
      made: [`sed -i 's|^url: .*|url: local|' ${file}`],
      example: { value: 'local' },
      inputs: { value: { type: 'string', pattern: '^[^;]+$' } },
      code: js`await $(sh´sed -i #{'s|^url: .*|url: ' + VALUE + '|'} FILE´);`
        .replace('VALUE', () => value)
        .replace('FILE', file),
    });

  test('takes a URL, and marks of its own that the code escapes', async () => {
    const { again, read } = await setting(ESCAPED);
    for (const value of ['http://a.test/?b=1&c=2', '-1', 'a|b,c']) {
      await again({ value });
      expect(read('app.conf')).toBe(`url: ${value}\n`);
    }
  });

  test('takes no quote, and no mark of its own that the code does not escape', async () => {
    const { again, read } = await setting('input.value');
    await again({ value: 'http://a.test/b,c' });
    for (const value of ['a&b', 'a|w other', 'a\\nb', 'a\nb', 'a"b'])
      expect((await again({ value })).reason?.code).toBe('out_of_bounds');
    expect(read('app.conf')).toBe('url: http://a.test/b,c\n');
  });

  test("takes no mark of the file's format", async () => {
    const { again, read } = await setting(ESCAPED, 'app.yaml');
    expect((await again({ value: 'a: b' })).reason?.message).toContain('YAML');
    await again({ value: 'http://a.test' });
    expect(read('app.yaml')).toBe('url: http://a.test\n');
  });

  test('takes no empty input in its pattern, which would match every line', async () => {
    const { again, read } = await learn({
      files: { 'app.conf': 'debug=1\nport=80\n' },
      made: ["sed -i 's/^debug.*/# &/' app.conf"],
      example: { key: 'debug' },
      inputs: { key: { type: 'string', pattern: '^[a-z]*$' } },
      code: js`await $(sh´sed -i 's/^#{input.key}.*/# &/' app.conf´);`,
    });
    expect((await again({ key: '' })).reason?.message).toContain('is empty');
    expect(read('app.conf')).toBe('# debug=1\nport=80\n');
  });

  test('may find the value already there', async () => {
    const { again } = await release(`sed -i 's/^version = .*/version = "VERSION"/' app.toml`);
    expect((await again({ version: '1.4.2' })).status).toBe('done');
  });

  test('may find nothing if it found nothing in the example', async () => {
    const { again } = await release(`sed -i 's/^pinned = .*/pinned = "VERSION"/' app.toml`);
    expect((await again({ version: '2.0.0' })).status).toBe('done');
  });

  test('may find nothing to tidy', async () => {
    const command = "sed -i 's/colour/color/g' notes.txt";
    const code = `await $("${command}");`;
    const { again, put } = await learn({ files: { 'notes.txt': 'a colour\n' }, made: [command], code });
    put({ 'notes.txt': 'plain\n' });
    expect((await again()).status).toBe('done');
  });
});

describe('a request that curl sends', () => {
  /** Teaches a post to a server that gives these replies in turn. */
  async function post(...replies) {
    const server = createServer((_, response) => response.end(replies.shift())).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const command = `curl -s --noproxy '*' -d hello http://127.0.0.1:${server.address().port}/chat`;
    const made = [command, './notify sent'];
    return learn({ made, code: made.map((each) => `await $(${JSON.stringify(each)});`).join('') });
  }

  test.each([
    '{"error":"busy"}',
    '{"errors":[{"message":"busy"}]}',
    '{"ok":false}',
    '{"success":false}',
    '{"status":"error"}',
  ])('has failed if the reply is %s', async (reply) => {
    const { again, log } = await post('{"ok":true}', reply);
    expect((await again()).reason).toEqual({ code: 'step_failed', message: expect.stringContaining(reply) });
    expect(log()).toEqual([]);
  });

  test.each([
    ['{"id":1}', '{"id":2,"error":null,"errors":[]}'],
    ['{"id":1}', '{"id":2,"errors":{}}'],
    ['{"error":"exists"}', '{"error":"exists"}'],
  ])('is done if the reply was %s and is %s', async (...replies) => {
    expect((await (await post(...replies)).again()).status).toBe('done');
  });
});

describe("a tool's JSON reply", () => {
  /** Teaches a call of a tool that gives these replies in turn, and runs the job once more. */
  async function withReplies(replies, code = 'await tools.desk({});') {
    const input = { type: 'object', properties: {} };
    const desk = defineTool({ name: 'desk', description: 'A help desk.', input, execute: () => replies.shift() });
    const { teach, run, log } = shop({ tools: [desk] });
    const { text } = await teach({
      made: [{ name: 'desk', input: {} }, bash('./notify sent')],
      proposal: {
        name: 'job',
        description: 'A job.',
        inputs: {},
        example: {},
        code: `${code} await tools.bash({ command: './notify sent' });`,
      },
    });
    expect(text).toContain('Verified');
    return { reason: (await run('job', {})).reason, log: log() };
  }

  test.each([
    ['{"ok":true}', '{"ok":false,"error":"no such user"}'],
    [{ id: 1 }, { error: 'no such user' }],
    [{ updated: true }, { updated: false, message: 'no such user' }],
  ])('is a failure if it was %j and is %j', async (...replies) => {
    expect(await withReplies(replies)).toEqual({
      reason: { code: 'step_failed', message: expect.stringContaining('no such user') },
      log: [],
    });
  });

  test('is shown if it has another shape', async () => {
    const { reason } = await withReplies([{ po: 7 }, { why: 'discontinued' }], 'const { po } = await tools.desk({});');
    expect(reason.message).toMatch(/its po is missing.*discontinued/s);
  });

  test.each([
    ['{"items":[],"meta":{"after":null}}', '{"items":[],"meta":{"after":"abc"}}', 'after'],
    ['{"items":[],"has_more":false}', '{"items":[],"has_more":true}', 'has_more'],
    [{ items: [] }, { items: [], nextPageToken: 'abc' }, 'nextPageToken'],
    [{ items: [] }, { items: [], pageInfo: { hasNextPage: true } }, 'hasNextPage'],
    [{ items: [], next: null }, { items: [], next: '/items?page=2' }, 'its next '],
    [{ items: [] }, { items: [], _links: { next: { href: 'https://example.com/2' } } }, 'its next '],
    [{ page: 1, total_pages: 1 }, { page: 1, total_pages: 2 }, 'total_pages'],
    [{ items: ['a'], total: 1 }, { items: ['a', 'b'], total: 3 }, 'its total '],
  ])('is not taken for the whole list if it was %j and is %j', async (first, second, field) => {
    expect(await withReplies([first, second])).toEqual({
      reason: { code: 'shape_changed', message: expect.stringContaining(field) },
      log: [],
    });
  });

  test.each([
    [[{ error: 'exists' }, { error: 'exists' }]],
    [[{ has_more: true }, { has_more: true }]],
    [[{ next: 'Ada' }, { next: 'Bob', page: 2, total_pages: 2 }]],
    [
      [
        { lines: ['a'], total: 120 },
        { lines: ['a'], total: 300 },
      ],
    ],
    [[{ items: [] }, { items: [{ has_more: true, error: 'x' }], next_cursor: '' }]],
    [[{ has_more: false }, { has_more: true }], 'const more = (await tools.desk({})).has_more;'],
  ])('is no reason to stop with %j', async (replies, code) => {
    expect((await withReplies(replies, code)).log).toEqual(['notify|sent']);
  });
});

test.each([
  [[1], [1, 2], undefined],
  [[1], [1, 2, 3], expect.stringContaining('a full page of 3 items')],
  [[1, 2, 3], [4, 5, 6], undefined],
])('a bare list that was %j and is %j, for pages of 3', async (first, second, message) => {
  const { again, put } = await learn({
    files: { 'issues.json': JSON.stringify(first) },
    made: ['curl -s "file://$PWD/issues.json?state=open&per_page=3"'],
    code: `return JSON.parse(await $('curl -s "file://$PWD/issues.json?state=open&per_page=3"')).length;`,
  });
  put({ 'issues.json': JSON.stringify(second) });
  expect((await again()).reason?.message).toEqual(message);
});

test.each([
  [{ items: ['x'], next_cursor: null }, undefined],
  [{ items: ['x'], nextCursor: 'b' }, expect.stringContaining('nextCursor')],
  [{ items: ['x'], next: '/orders?page=2' }, expect.stringContaining('as its next shows')],
  [{ items: ['x'], cursor: 'b' }, expect.stringContaining('next_cursor is missing')],
])('a loop over pages meets %j', async (first, message) => {
  const pages = {
    start: { items: ['a'], next_cursor: 'second' },
    second: { items: ['b'], next_cursor: 'third' },
    third: { items: [], next_cursor: null },
  };
  const input = { type: 'object', properties: { after: { type: 'string' } } };
  const orders = defineTool({
    name: 'orders',
    description: '',
    input,
    effect: 'none',
    execute: ({ after }) => pages[after],
  });
  const { teach, run } = shop({ tools: [orders] });
  const code = `let after = 'start', count = 0;
    while (after) { const page = await tools.orders({ after }); count += page.items.length; after = page.next_cursor; }
    return count;`;
  const made = Object.keys(pages).map((after) => ({ name: 'orders', input: { after } }));
  const { text } = await teach({
    made,
    proposal: { name: 'job', description: 'A job.', inputs: {}, example: {}, code },
  });
  expect(text).toContain('Verified');
  pages.start = first;
  expect((await run('job', {})).reason?.message).toEqual(message);
});

test('a template is not sent with a placeholder that the code left in it', async () => {
  const { again, put, read } = await learn({
    files: { 'letter.tpl': 'Dear {{name}}.' },
    made: [reads('letter.tpl'), writes('letter.txt', 'Dear Ada.')],
    example: { name: 'Ada' },
    code: `const content = (await tools.read_file({ path: 'letter.tpl' })).replace('{{name}}', input.name);
      await tools.write_file({ path: 'letter.txt', overwrite: true, content });`,
  });
  for (const left of ['{{name}}', '{{ iban }}']) {
    put({ 'letter.tpl': `Dear {{name}}, ${left}.` });
    expect((await again({ name: 'Bob' })).reason?.message).toContain(`still has the placeholder ${left}`);
  }
  put({ 'letter.tpl': 'Hello {{name}}!' });
  await again({ name: 'Bob' });
  expect(read('letter.txt')).toBe('Hello Bob!');
});

describe('an edit by replace()', () => {
  const AS_TEXT = js`´$1#{input.title}´`;
  const AS_FUNCTION = '(_, key) => key + input.title';
  const retitle = (put) =>
    learn({
      files: { 'app.conf': 'port=80\ntitle=Old\n' },
      made: [reads('app.conf'), writes('app.conf', 'port=80\ntitle=Spring sale\n')],
      example: { title: 'Spring sale' },
      code: `const old = await tools.read_file({ path: 'app.conf' });
        await tools.write_file({ path: 'app.conf', overwrite: true, content: old.replace(/^(title=).*$/m, ${put}) });`,
    });

  test('takes no input with a mark that it would expand', async () => {
    const { again, read } = await retitle(AS_TEXT);
    for (const title of ['Only $1 each', 'Save $$', 'a$&b'])
      expect(await again({ title })).toMatchObject({ steps: [], reason: { code: 'out_of_bounds' } });
    await again({ title: 'Only $5 each' });
    expect(read('app.conf')).toBe('port=80\ntitle=Only $5 each\n');
  });

  test('takes such an input where a function puts it in', async () => {
    const { again, read } = await retitle(AS_FUNCTION);
    await again({ title: 'Only $1 each' });
    expect(read('app.conf')).toBe('port=80\ntitle=Only $1 each\n');
  });

  test('takes no input that would add a line of settings', async () => {
    const { again } = await retitle(AS_FUNCTION);
    expect(await again({ title: 'Sale\nport=1' })).toMatchObject({ steps: [], reason: { code: 'out_of_bounds' } });
  });

  test.each([AS_TEXT, AS_FUNCTION])('stops when it finds nothing to replace with %s', async (replacement) => {
    const { again, put } = await retitle(replacement);
    put({ 'app.conf': 'port=80\nheading=Old\n' });
    expect(await again({ title: 'Autumn' })).toMatchObject({
      hadEffects: false,
      reason: { code: 'shape_changed', message: expect.stringContaining('nothing to replace') },
    });
  });

  test('is done when the text already has the value', async () => {
    const { again } = await retitle(AS_TEXT);
    expect((await again({ title: 'Spring sale' })).status).toBe('done');
  });
});

test.each([
  ['user-card', 'UserCard'],
  ['user card', 'userCard'],
  ['UserCard', 'user_card'],
])('the input %s is found frozen in as %s', async (name, frozen) => {
  const { text } = await learn({
    made: [`./book '${name}' ${frozen}`],
    example: { name },
    code: `await $(sh\`./book \${input.name} ${frozen}\`);`,
  });
  expect(text).toContain(`"${frozen}" is part of the example's name, and is frozen`);
});

test.each([
  ['name,mail', 'Ada,ada@club.example'],
  ['Größe;Preis (€)', '14;12'],
  ['q1,q2', '14,12'],
])('a table whose columns %s change places is not read by position', async (header, line) => {
  const cells = line.split(/[,;]/);
  const { again, put, log } = await learn({
    files: { 'rows.csv': `${header}\n${line}\n` },
    made: [reads('rows.csv'), `./book ${cells.join(' ')}`],
    code: js`const lines = (await tools.read_file({ path: 'rows.csv' })).trim().split('\n').slice(1);
      for (const line of lines) await $(sh´./book #{line.split(/[,;]/)}´);`,
  });
  put({ 'rows.csv': `${header.replace(/(.*)([,;])(.*)/, '$3$2$1')}\n${line}\n` });
  expect([(await again()).reason?.code, log()]).toEqual(['shape_changed', []]);
});

test('a call that differs from an approved one in a word stops with that word', async () => {
  const { again, put } = await learn({
    files: { 'state.txt': 'open' },
    made: ['cat state.txt', './book --keep'],
    code: js`await $(sh´./book #{(await $('cat state.txt')) === 'closed' ? '--drop' : '--keep'}´);`,
  });
  put({ 'state.txt': 'closed' });
  expect((await again()).reason.message).toContain('it has "--drop" where only "--keep" was approved');
});

test('a field that no line of a JSON Lines file has any more stops the run', async () => {
  const lines = (...records) => ({ 'app.log': records.map((each) => `${JSON.stringify(each)}\n`).join('') });
  const { again, put, log } = await learn({
    files: lines({ level: 'error', retried: true }, { level: 'info' }),
    made: [reads('app.log'), './notify 1'],
    code: js`const all = (await tools.read_file({ path: 'app.log' })).trim().split('\n').map((line) => JSON.parse(line));
      await $(sh´./notify #{all.filter((each) => each.level === 'error' || each.retried).length}´);`,
  });
  put(lines({ severity: 'error' }));
  expect((await again()).reason).toEqual({
    code: 'shape_changed',
    message: expect.stringContaining('level is missing'),
  });
  put(lines({ level: 'error' }, { note: 'start' }, { level: 'error' }));
  await again();
  expect(log()).toEqual(['notify|2']);
});

test('a Markdown table is not written with a row that a value has split', async () => {
  const table = (name) => `| Product | Sold |\n|---|--:|\n| ${name} | yes |\n`;
  const { again, put, read } = await learn({
    files: { 'top.txt': 'Lamp' },
    made: [reads('top.txt'), writes('top.md', table('Lamp'))],
    code: `const content = (${table})(await tools.read_file({ path: 'top.txt' }));
      await tools.write_file({ path: 'top.md', overwrite: true, content });`,
  });
  put({ 'top.txt': 'Cable | 2m' });
  expect((await again()).reason?.message).toContain('more cells than its header in the row "| Cable | 2m | yes |"');
  put({ 'top.txt': 'Cable \\| 2m' });
  await again();
  expect(read('top.md')).toBe(table('Cable \\| 2m'));
});

test('an edit to what is already there is done', async () => {
  const { again, log } = await learn({
    files: { 'flags.txt': 'mode: slow\n' },
    made: [
      reads('flags.txt'),
      { name: 'edit_file', input: { path: 'flags.txt', old_string: 'mode: slow', new_string: 'mode: fast' } },
      './notify fast',
    ],
    example: { mode: 'fast' },
    code: js`const [old_string] = /^mode: .*/m.exec(await tools.read_file({ path: 'flags.txt' }));
      await tools.edit_file({ path: 'flags.txt', old_string, new_string: 'mode: ' + input.mode });
      await $(sh´./notify #{input.mode}´);`,
  });
  expect([(await again({ mode: 'fast' })).status, log()]).toEqual(['done', ['notify|fast']]);
});

test("the files that it may replace include tar's archive, and a glob as one name", async () => {
  const { library } = await learn({
    files: { 'logs/app-2026-03-01.log': 'a', 'old/.keep': '' },
    made: ['tar czf old/logs-2026-03.tar.gz logs/app-2026-03-*.log && rm logs/app-2026-03-*.log'],
    example: { month: '2026-03' },
    code: js`const m = input.month;
      await $(sh´tar czf old/logs-#{m}.tar.gz logs/app-#{m}-*.log && rm logs/app-#{m}-*.log´);`,
  });
  const { bounds } = await library.load('job');
  expect(bounds.flatMap(({ writes }) => writes)).toEqual(['old/logs-*.tar.gz', 'logs/app-*-*.log']);
});

describe('the cause of a failed step', () => {
  test('is given for a command that printed nothing', async () => {
    const { again } = await learn({
      files: { 'app.log': 'ERROR disk\n' },
      made: ['grep ERROR app.log > found.txt'],
      example: { level: 'ERROR' },
      code: js`await $(sh´grep #{input.level} app.log > found.txt´);`,
    });
    expect((await again({ level: 'WARN' })).reason.message).toBe(
      'Step 1 failed: it exited with 1 and printed nothing, as grep does when no line matches.',
    );
  });

  test.each([[[]], [[{ name: 'gate', setup: () => ({ hooks: { preToolUse() {} } }) }]]])(
    'offers no argument that a person cannot set, with the plugins %j',
    async (plugins) => {
      const { run } = await learn({
        made: [{ name: 'write_file', input: { path: 'notes/ada.md', content: '# Notes' } }],
        example: { who: 'ada' },
        code: js`await tools.write_file({ path: ´notes/#{input.who}.md´, content: '# Notes' });`,
      });
      expect((await run('job', { who: 'ada' }, { plugins })).reason.message).toContain(
        'notes/ada.md already exists, and the routine was approved only to create it.',
      );
    },
  );
});
