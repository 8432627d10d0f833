import { describe, expect, test } from 'vitest';
import { learn, reads } from './support/job.js';
import { js } from './support/shop.js';

/** Teaches commands for the name `one`. In them, NAME is the input. */
async function forName(commands, files) {
  const job = await learn({
    files,
    made: commands.map((command) => command.replaceAll('NAME', 'one')),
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
    ['old/two.md', ['mv in/NAME.txt old/NAME.md']],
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
    [['touch lock', 'cat in/NAME.txt > old/NAME.txt', 'rm lock']],
  ])('is not what %j writes, so that can run again', async (commands) => {
    const { again } = await forName(commands, files);
    expect([(await again({ name: 'two' })).status, (await again({ name: 'two' })).status]).toEqual(['done', 'done']);
  });
});

describe('a file with no line break at its end', () => {
  test('does not get a new line joined to its last', async () => {
    const { again, put, read } = await forName(['echo NAME >> staff.txt'], { 'staff.txt': 'Ada\n' });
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
