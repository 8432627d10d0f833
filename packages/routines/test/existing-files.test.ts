import { execSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { learn, reads } from './support/job.js';
import { js } from './support/shop.js';

/** Teaches commands for the name `one`. In them, NAME is the input. */
async function forName(commands, files) {
  const job = await learn({
    files,
    made: commands.map((command) => command.replaceAll('NAME', 'one').replaceAll('\\$', '$')),
    example: { name: 'one' },
    code: commands.map((command) => `await $(sh\`${command.replaceAll('NAME', js`#{input.name}`)}\`);`).join('\n'),
  });
  expect(job.text).toContain('Verified');
  return job;
}

describe('a file that takes the place of one that is removed', () => {
  const files = { 'in/one.txt': '1', 'in/two.txt': '2', 'in/three.txt': '3', 'old/keep': '' };

  test.each([
    ['old/two.tgz', ['tar -czf old/NAME.tgz -C in NAME.txt && rm in/NAME.txt']],
    ['old/two.tgz', ['cd in && tar -czf ../old/NAME.tgz NAME.txt', 'rm in/NAME.txt']],
    ['old/two.gz', ['gzip -c in/NAME.txt > old/NAME.gz', ': > in/NAME.txt']],
    ['old/two.txt', ['mkdir -p old', 'cp in/NAME.txt old/NAME.txt', 'truncate -s 0 in/NAME.txt']],
    ['old/two.txt', ['mkdir -p old && mv in/NAME.txt old/']],
    ['old/two.txt', ['mv -v -t old in/NAME.txt > moves.log']],
    ['old/two.txt', ['if [ -f in/NAME.txt ]; then mv in/NAME.txt old/; echo ok; fi']],
    ['old/two.txt', ['{ cp in/NAME.txt old/NAME.txt; cp in/NAME.txt latest.txt; rm in/NAME.txt; }']],
    ['old/two.txt', ['(cd in && ls); mv in/NAME.txt old/']],
    ['old/two.gz', ['cat in/NAME.txt | gzip > old/NAME.gz && rm in/NAME.txt']],
    ['old/two.tgz', ['tar -czf old/NAME.tgz --remove-files in/NAME.txt']],
    ['old/two.tgz', ['tar -czf old/NAME.tgz in/NAME*.txt && rm in/NAME*.txt']],
    ['old/two.md', ['mv in/NAME.txt old/NAME.md']],
    ['old/two.txt', ['mv in/NAME*.txt old/']],
    ['old/two.txt', ['cd in && mv -t ../old NAME.{txt,txt~} || true']],
    ['old/two.txt', ['cp in/NAME.t?t old && rm in/NAME.t?t']],
    ['old/two.txt', ['rsync -a --remove-source-files in/NAME.txt old/']],
    ['old/two.txt', ['rsync -a --exclude x.txt in/NAME.txt old/NAME.txt', 'rm in/NAME.txt']],
    ['old/two.txt', ['cp in/NAME.txt old/', 'find in -name NAME.txt -delete']],
    ['old/two.txt', ['to=old/NAME.txt; mv in/NAME.txt "$to"']],
    ['old/two.txt.gz', ['mv in/NAME.txt old/NAME.txt && gzip -f old/NAME.txt']],
    ['old/two.txt', ['for f in in/NAME*; do mv "$f" "old/$(basename "$f")"; done']],
    [
      'old/two.gz',
      ['for f in in/NAME*; do echo go; n=$(basename -- "$f" .txt); gzip -c "$f" > "old/$n.gz"; rm "$f"; done'],
    ],
    ['old/two.txt.gz', ['cd in && for f in NAME*; do gzip -c "$f" > "../old/$f.gz" && rm "$f"; done']],
    ['old/two.md', [js`for f in in/NAME*; do n=\#{f##*/}; mv "$f" "old/\#{n%.*}.md"; done`]],
    ['old/two.txt.gz', ['gzip in/NAME.txt && mv in/NAME.txt.gz old/']],
    ['old/two.txt', ['tmp=$(mktemp) && mv in/NAME.txt "$tmp" && mv "$tmp" old/NAME.txt']],
    ['old/two.zip', ['zip -qm old/NAME.zip in/NAME.txt']],
    ['old/two.zip', ['zip -q old/NAME in/NAME.txt && rm in/NAME.txt']],
    ['old/two.tgz', ['tar -czf NAME.tgz in/NAME.txt && rm in/NAME.txt && mv NAME.tgz old/']],
    ['old/two.tgz', ['tar -czf new.tgz --remove-files in/NAME.txt && mv new.tgz old/NAME.tgz']],
  ])('is not replaced: %s by %j', async (copy, commands) => {
    const { again, put, read } = await forName(commands, files);
    put({ [copy]: 'the only copy' });
    expect((await again({ name: 'two' })).reason?.message).toContain(`${copy} already exists`);
    expect([read(copy), read('in/two.txt')]).toEqual(['the only copy', '2']);
    expect((await again({ name: 'three' })).status).toBe('done');
  });

  test('is not replaced by an export of rows that are gone', async () => {
    const { again, read } = await learn({
      files: { ...files, 'seed.sql': "CREATE TABLE IF NOT EXISTS t AS SELECT 'one' AS who UNION SELECT 'two';" },
      made: [
        'sqlite3 a.db < seed.sql',
        `sqlite3 a.db "SELECT * FROM t WHERE who = 'one'" > old/one.csv`,
        `sqlite3 a.db "DELETE FROM t WHERE who = 'one'"`,
      ],
      example: { name: 'one' },
      inputs: { name: { type: 'string', pattern: '^[a-z]+$' } },
      code: js`await $('sqlite3 a.db < seed.sql');
        await $(sh´sqlite3 a.db #{´SELECT * FROM t WHERE who = '#{input.name}'´} > old/#{input.name}.csv´);
        await $(sh´sqlite3 a.db #{´DELETE FROM t WHERE who = '#{input.name}'´}´);`,
    });
    expect((await again({ name: 'two' })).status).toBe('done');
    expect((await again({ name: 'two' })).reason?.message).toContain('old/two.csv already exists');
    expect(read('old/two.csv')).toBe('two\n');
  });

  test.each([
    [['tar -czf old/NAME.tgz -C in NAME.txt']],
    [['sort in/NAME.txt > in/NAME.tmp && mv in/NAME.tmp in/NAME.txt']],
    [['cat in/NAME.txt > draft.txt', 'mv draft.txt old/NAME.txt']],
    [['cp in/NAME.txt work.txt', 'gzip -c work.txt > old/NAME.gz', 'rm work.txt']],
    [['cp in/NAME.txt in/NAME.bak', 'tr 2 4 < in/NAME.bak > in/NAME.txt']],
    [['tar -rf old/NAME.tar in/NAME.txt && rm in/NAME.txt', 'touch in/NAME.txt']],
    [['mv --backup=numbered in/NAME.txt old/', 'echo 5 > in/NAME.txt']],
    [['rsync -a in/NAME.txt old/']],
    [['cp in/NAME*.txt old/']],
    [['zip -q old/NAME.zip in/NAME.txt']],
    [['rsync -ab --remove-source-files in/NAME.txt old/', 'echo 5 > in/NAME.txt']],
    [['mv in/NAME.txt old/"$(date +%N)".txt', 'echo 5 > in/NAME.txt']],
    [['mkdir -p dist && cp in/NAME.txt dist/', 'mv dist/*.txt old/']],
    [['for f in in/NAME*.txt; do sort "$f" > "$f.tmp" && mv "$f.tmp" "$f"; done']],
    [['for f in in/NAME*.txt; do sort "$f" > "$f.tmp" && mv "$f.tmp" "old/$(basename "$f")"; done']],
    [['cat in/NAME.txt > old/NAME.txt && gzip -f old/NAME.txt']],
    [['cp in/NAME.txt old/', 'find old -mtime +30 -delete']],
    [['cp in/NAME.txt old/', "find in -name '*.tmp' -delete"]],
    [['tmp=$(mktemp -d) && cat in/NAME.txt > "$tmp/x" && gzip "$tmp/x" && mv "$tmp/x.gz" old/NAME.gz && rmdir "$tmp"']],
    [['touch lock', 'cat in/NAME.txt > old/NAME.txt', 'rm lock']],
  ])('is not what %j writes, so that can run again', async (commands) => {
    const { again } = await forName(commands, files);
    expect([(await again({ name: 'two' })).status, (await again({ name: 'two' })).status]).toEqual(['done', 'done']);
  });
});

describe('emptying an inbox', () => {
  test.each([
    'mv inbox/* filed/',
    'rsync -a --remove-source-files inbox/ filed/',
    'cp -r inbox/. filed && rm inbox/*',
    'for f in inbox/*.pdf; do mv "$f" filed/; done',
    'cd inbox && mv -- *.[pP]df ../filed',
  ])('by %s replaces no file that was filed before', async (command) => {
    const { again, put, read } = await learn({
      files: { 'inbox/scan.pdf': 'March', 'filed/keep': '' },
      made: [command],
      code: `await $('${command}');`,
    });
    put({ 'inbox/letter (1).pdf': 'New' });
    expect((await again()).reason).toBeUndefined();
    put({ 'inbox/a.pdf': 'Other', 'inbox/letter (1).pdf': 'Another' });
    expect((await again()).reason?.message).toContain('filed/letter (1).pdf already exists');
    expect([read('filed/letter (1).pdf'), read('inbox/a.pdf')]).toEqual(['New', 'Other']);
    put({ 'inbox/letter (1).pdf': 'New, with a second page' });
    expect([(await again()).reason, read('filed/a.pdf')]).toEqual([undefined, 'Other']);
  });

  test.each([
    ['dist', 'mv dist/* site/'],
    ['pages', 'rsync -a pages/ site/ && rm -r pages'],
    ['pages', 'cp pages/*.html site && rm -rf pages'],
  ])('is not what a job does that builds %s and runs %s', async (folder, command) => {
    const made = [`sh build.sh`, command];
    const { again, put, read } = await learn({
      files: { 'build.sh': `mkdir -p ${folder} && cp text ${folder}/index.html`, text: 'Old', 'site/keep': '' },
      made,
      code: made.map((each) => `await $('${each}');`).join(''),
    });
    put({ text: 'Newer' });
    expect([(await again()).reason, read('site/index.html')]).toEqual([undefined, 'Newer']);
  });

  test('knows the names that gzip is about to give', async () => {
    const command = 'gzip inbox/*.log && mv inbox/*.gz filed/';
    const { again, put } = await learn({
      files: { 'inbox/a.log': 'a', 'filed/keep': '' },
      made: [command],
      code: `await $('${command}');`,
    });
    put({ 'inbox/b.log': 'b', 'inbox/a': 'not a log' });
    expect((await again()).reason).toBeUndefined();
    put({ 'inbox/a.log': 'c' });
    expect((await again()).reason?.message).toContain('filed/a.log.gz already exists');
  });

  test('looks at the files in its folders, and not at the folders that are left behind', async () => {
    const command = 'rsync -a --remove-source-files inbox/ filed';
    const { again, put } = await learn({
      files: { 'inbox/ada/1.pdf': 'a' },
      made: [command],
      code: `await $('${command}');`,
    });
    put({ 'inbox/ada/2.pdf': 'b' });
    expect((await again()).reason).toBeUndefined();
    put({ 'inbox/ada/1.pdf': 'c' });
    expect((await again()).reason?.message).toContain('filed/ada/1.pdf already exists');
  });
});

test('a database that is gone is not backed up as an empty one', async () => {
  const { again, dir } = await forName(
    [
      'test -e made || { touch made; sqlite3 shop.db "CREATE TABLE t (a)"; }',
      'sqlite3 shop.db .dump | gzip > NAME.sql.gz',
    ],
    {},
  );
  expect((await again({ name: 'two' })).reason).toBeUndefined();
  execSync('mv shop.db moved.db', { cwd: dir });
  expect((await again({ name: 'three' })).reason?.message).toContain('shop.db is empty or missing');
});

test('an empty folder is not mirrored over a full one', async () => {
  const made = ['sh build.sh', 'rsync -a --delete pages/ site/'];
  const { again, put, read } = await learn({
    files: { 'build.sh': 'rm -rf pages; mkdir pages; if [ -s text ]; then cp text pages/index.html; fi', text: 'Old' },
    made,
    code: made.map((each) => `await $('${each}');`).join(''),
  });
  put({ text: 'Newer' });
  expect((await again()).reason).toBeUndefined();
  put({ text: '' });
  expect([(await again()).reason?.message, read('site/index.html')]).toEqual([
    expect.stringContaining('pages is empty'),
    'Newer',
  ]);
});

test.each([
  `awk -F, 'NR > 1 { sum += $2 } END { print sum }' in/NAME.csv >> sums.txt`,
  'tail -n +2 in/NAME.csv | cut -d, -f2 >> sums.txt',
  'mkdir -p old && tail -n +2 in/NAME.csv | cut -d, -f2 >> sums.txt && mv in/NAME.csv old/',
  `cd in && awk -F, 'FNR > 1 { print $2 }' NAME*.csv >> ../sums.txt`,
  `sqlite3 :memory: 'CREATE TABLE t (shop, net, tax)' ".import --csv --skip 1 'in/NAME.csv' t" 'SELECT sum(net) FROM t' >> sums.txt`,
])('a table whose columns have moved is not read by position: %s', async (command) => {
  const { again, put, read } = await learn({
    files: { 'in/one.csv': 'shop,net,tax\neast,10,2\n' },
    made: [command.replaceAll('NAME', 'one')],
    example: { name: 'one' },
    inputs: { name: { type: 'string', pattern: '^[a-z]+$' } },
    code: `await $(${JSON.stringify(command)}.replaceAll('NAME', input.name));`,
  });
  put({ 'in/two.csv': '\ufeff"shop","net","tax"\r\nwest,20,4\r\n', 'in/three.csv': 'shop,tax,net\nwest,6,30\n' });
  expect((await again({ name: 'two' })).reason).toBeUndefined();
  expect((await again({ name: 'three' })).reason?.message).toMatch(
    /in\/three.csv has other column names.*shop,tax,net/,
  );
  expect(read('sums.txt')).toBe('10\n20\n');
});

test.each([`awk -F, 'NR > 1 { print $2 }' shops.csv`, "tail -n +2 shops.csv | cut -d ',' -f2"])(
  '%s does not split a cell in quotes',
  async (command) => {
    const { again, put } = await learn({
      files: { 'shops.csv': 'shop,net,note\neast,10,new\n' },
      made: [command],
      code: `return await $(${JSON.stringify(command)});`,
    });
    put({ 'shops.csv': 'shop,net,note\n"west",20,"small, but new"\n' });
    expect((await again()).output).toMatch(/^20\s*$/);
    put({ 'shops.csv': 'shop,net,note\nwest,20,\n"Lee, Jr.",30,\n' });
    expect((await again()).reason?.message).toContain('line 3 of shops.csv has a cell in quotes');
  },
);

test('a mirror that its own line has emptied is reported', async () => {
  const command = 'sh build.sh && rsync -a --delete pages/ site/';
  const { again, put } = await learn({
    files: { 'build.sh': 'rm -rf pages; mkdir pages; if [ -s text ]; then cp text pages/index.html; fi', text: 'Old' },
    made: [command],
    code: `await $('${command}');`,
  });
  put({ text: '' });
  expect((await again()).reason?.message).toContain('mirrored an empty folder to site');
});

test('an edit that would break a JSON file is not made, though the code never read the file', async () => {
  const edit = { path: 'app.json', old_string: '"flags": [', new_string: '"flags": ["dark", ' };
  const { again, put, read } = await learn({
    files: { 'app.json': '{ "flags": ["beta"] }' },
    made: [{ name: 'edit_file', input: edit }],
    example: { flag: 'dark' },
    code: js`await tools.edit_file({ path: 'app.json', old_string: '"flags": [', new_string: ´"flags": [#{JSON.stringify(input.flag)}, ´ });`,
  });
  for (const before of ['{ "flags": [] }', '\ufeff{ "flags": [] }\r\n']) {
    put({ 'app.json': before });
    expect((await again({ flag: 'wide' })).reason?.message).toContain('app.json would no longer be valid JSON');
    expect(read('app.json')).toBe(before);
  }
  for (const before of ['{ "flags": ["a"] }', '// With comments\n{ "flags": [] }']) {
    put({ 'app.json': before });
    expect((await again({ flag: 'wide' })).reason).toBeUndefined();
  }
});

describe('a file with no line break at its end', () => {
  test.each([
    'echo NAME >> staff.txt',
    'echo; echo NAME >> staff.txt',
    'echo NAME | tee -a staff.txt',
    'grep -qx NAME staff.txt || echo NAME >> staff.txt',
  ])('does not get a new line joined to its last by %s', async (command) => {
    const { again, put, read } = await forName([command], { 'staff.txt': 'Ada\n' });
    put({ 'staff.txt': 'Ada' });
    expect((await again({ name: 'two' })).reason?.message).toContain('staff.txt has no line break at its end');
    expect(read('staff.txt')).toBe('Ada');
    put({ 'staff.txt': '' });
    await again({ name: 'two' });
    expect(read('staff.txt')).toBe('two\n');
  });

  test.each([
    [String.raw`printf '\\n%s\\n' NAME >> staff.txt`, 'Ada\ntwo\n'],
    ['echo >> staff.txt; echo NAME >> staff.txt', 'Ada\ntwo\n'],
    ['{ echo; echo NAME; } >> staff.txt', 'Ada\ntwo\n'],
    [String.raw`printf '\\n%s%s\\n' "$(true)" NAME >> staff.txt`, 'Ada\ntwo\n'],
    [String.raw`sed -i -e '$a\\' staff.txt && echo NAME >> staff.txt`, 'Ada\ntwo\n'],
    ["printf ',%s' NAME >> staff.txt", 'Ada,two'],
  ])('is fine for %s', async (command, after) => {
    const { again, put, read } = await learn({
      files: { 'staff.txt': 'Ada\n' },
      made: [command.replace('NAME', 'one').replaceAll('\\\\', '\\')],
      example: { name: 'one' },
      inputs: { name: { type: 'string', pattern: '^[a-z]+$' } },
      code: `await $(sh\`${command.replace('NAME', js`#{input.name}`)}\`);`,
    });
    put({ 'staff.txt': 'Ada' });
    await again({ name: 'two' });
    expect(read('staff.txt')).toBe(after);
  });
});

describe('a YAML file that would no longer parse', () => {
  const [before, quoted] = ['app:\n  image: repo/api:1.0\n', 'app:\n  image: "repo/api:1.0"\n'];
  const find = js`const text = await tools.read_file({ path: 'app.yaml' }), old = /repo\/api:.*/.exec(text)[0];`;

  test.each([
    [
      'edit_file',
      { old_string: 'repo/api:1.0', new_string: 'repo/api:2.5' },
      "old_string: old, new_string: 'repo/api:' + input.tag",
    ],
    [
      'write_file',
      { overwrite: true, content: before.replace('1.0', '2.5') },
      "overwrite: true, content: text.replace(old, 'repo/api:' + input.tag)",
    ],
  ])('is not written by %s', async (name, input, fields) => {
    const { again, put, read } = await learn({
      files: { 'app.yaml': before },
      made: [reads('app.yaml'), { name, input: { path: 'app.yaml', ...input } }],
      example: { tag: '2.5' },
      inputs: { tag: { type: 'string', pattern: '^[0-9.]+$' } },
      code: `${find} await tools.${name}({ path: 'app.yaml', ${fields} });`,
    });
    expect((await again({ tag: '2.6' })).status).toBe('done');
    put({ 'app.yaml': quoted });
    expect((await again({ tag: '2.7' })).reason?.message).toContain('is not valid YAML');
    expect(read('app.yaml')).toBe(quoted);
  });
});

test('a list in the middle of an output may change its length', async () => {
  const { again, put, read } = await learn({
    files: { 'in/ada_1.pdf': '1', 'in/ada_2.pdf': '2', 'old/keep': '', 'filed.log': 'start\n' },
    made: ['ls in old; cat filed.log', 'mv in/ada_1.pdf in/ada_2.pdf old/'],
    example: { who: 'ada' },
    code: js`const names = (await $('ls in old; cat filed.log')).split('in:\n')[1].split('\n\n')[0].split('\n');
      await $(sh´mv #{names.filter((name) => name.startsWith(input.who + '_')).map((name) => 'in/' + name)} old/´);`,
  });
  put({ 'in/bob_1.pdf': 'a', 'in/cy_1.pdf': 'b', 'in/cy_2.pdf': 'c', 'in/cy_3.pdf': 'd' });
  for (const who of ['bob', 'cy']) expect((await again({ who })).reason).toBeUndefined();
  expect([read('old/bob_1.pdf'), read('old/cy_3.pdf')]).toEqual(['a', 'd']);
});

test.each([
  ['git add NAME.txt && COMMIT', true],
  ['git add NAME.txt && COMMIT -- NAME.txt', false],
  ['git add -A && COMMIT', false],
])('work that someone had staged is not committed by surprise: %s', async (command, stops) => {
  const commit = 'git -c user.name=t -c user.email=t@example.com commit -q -m NAME';
  const { again, put, dir } = await forName(['git init -q', command.replace('COMMIT', commit)], { 'one.txt': '1' });
  put({ 'two.txt': '2', 'wip.txt': 'half' });
  execSync('git add wip.txt', { cwd: dir });
  const { reason, steps } = await again({ name: 'two' });
  expect([reason?.message, steps.length]).toEqual(
    stops ? [expect.stringContaining('take in wip.txt'), 0] : [undefined, 2],
  );
  execSync('git reset -q', { cwd: dir });
  put({ 'three.txt': '3' });
  expect((await again({ name: 'three' })).status).toBe('done');
});

describe('an edit of a line', () => {
  const setting = () =>
    learn({
      files: { 'app.ini': 'name = api\nlimit = 100\n' },
      made: [
        reads('app.ini'),
        { name: 'edit_file', input: { path: 'app.ini', old_string: 'limit = 100', new_string: 'limit = 250' } },
      ],
      example: { limit: 250 },
      code: js`const line = (await tools.read_file({ path: 'app.ini' })).split('\n').find((each) => each.startsWith('limit'));
        await tools.edit_file({ path: 'app.ini', old_string: line, new_string: line.replace(/\d+/, String(input.limit)) });`,
    });

  test("works in a file with Windows' line ends", async () => {
    const { again, put, read } = await setting();
    put({ 'app.ini': 'name = api\r\nlimit = 100\r\n' });
    expect([(await again({ limit: 40 })).reason, read('app.ini')]).toEqual([undefined, 'name = api\r\nlimit = 40\r\n']);
  });

  test('says in plain words that the line is there twice', async () => {
    const { again, put } = await setting();
    put({ 'app.ini': 'limit = 100\nlimit = 100\n' });
    expect((await again({ limit: 40 })).reason.message).toBe(
      'Step 2 failed: the text to replace occurs 2 times in app.ini.',
    );
  });
});
