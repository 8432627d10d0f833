import { execFile } from 'node:child_process';
import { linkSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { scratch, workbench } from './workbench.js';

const dist = (name: string) => JSON.stringify(new URL(`../../${name}/dist/index.js`, import.meta.url).href);

it('ten processes that make 100 edits each to one file lose none', { timeout: 300_000 }, async () => {
  const names = Array.from({ length: 10 }, (_, index) => `p${index}`);
  const workdir = scratch({ f: names.map((name) => `${name}:\n`).join('') });
  const script = `
    const [{ Agent }, { codingTools }, { scriptedModel }] = await Promise.all([${['core', 'tools', 'testing'].map((name) => `import(${dist(name)})`)}]);
    const [workdir, name] = process.argv.slice(1);
    const calls = Array.from({ length: 100 }, (_, n) => ({ name: 'edit_file', input: { path: 'f', old_string: name + ':', new_string: name + ': ' + n } }));
    const { trace } = await new Agent({ llm: scriptedModel([{ calls }, 'Done']), plugins: [codingTools({ workdir })] }).run('Go');
    console.log(trace[2].content.filter((result) => !result.isError).length);`;
  const run = (name: string) =>
    promisify(execFile)(process.execPath, ['--input-type=module', '-e', script, workdir, name]);
  expect((await Promise.all(names.map(run))).map(({ stdout }) => Number(stdout))).toEqual(Array(10).fill(100));
  const edits = Array.from({ length: 100 }, (_, n) => 99 - n).join(' ');
  expect(readFileSync(join(workdir, 'f'), 'utf8')).toBe(names.map((name) => `${name}: ${edits}\n`).join(''));
  expect(readdirSync(workdir)).toEqual(['f']);
});

it('replaces a file only once it was read, or its diff approved', async () => {
  const bench = await workbench({ a: 'mine', b: 'mine', edited: 'mine', empty: '' });
  const replace = (path: string, scope = {}) =>
    bench.call('write_file', { path, content: 'new', overwrite: true }, scope);
  await expect(replace('a')).rejects.toThrow(/have not read a/);
  await bench.call('edit_file', { path: 'edited', old_string: 'm', new_string: 'f' });
  await expect(replace('edited')).rejects.toThrow(/have not read edited/);
  expect(bench.read('a')).toBe('mine');

  await bench.call('read_file', { path: 'a' });
  await Promise.all([replace('a'), replace('b', { approved: true }), replace('empty')]);
  expect(['a', 'b', 'empty'].map((name) => bench.read(name))).toEqual(['new', 'new', 'new']);
});

describe('a file that was read in part', () => {
  const long = Array.from({ length: 3000 }, (_, line) => `line ${line}.\n`).join('');
  const replace = { path: 'f', content: 'new', overwrite: true };

  it('is replaced only once the rest was read', async () => {
    const bench = await workbench({ f: long });
    await bench.call('read_file', { path: 'f' });
    await expect(bench.call('write_file', replace)).rejects.toThrow(/only a part of f.*offset=2001/);
    await bench.call('read_file', { path: 'f', offset: 2500 });
    await expect(bench.call('write_file', replace)).rejects.toThrow(/offset=2001/);
    await bench.call('read_file', { path: 'f', offset: 2001 });
    await bench.call('read_file', { path: 'f', limit: 5 });
    await bench.call('write_file', replace);
    expect(bench.read('f')).toBe('new');
  });

  it('can be edited, which does not count as reading the rest', async () => {
    const bench = await workbench({ f: long });
    await bench.call('read_file', { path: 'f', limit: 10 });
    await bench.call('edit_file', { path: 'f', old_string: 'line 1.', new_string: 'one' });
    await expect(bench.call('write_file', replace)).rejects.toThrow(/only a part of f/);
  });

  it('is replaced when the diff was approved', async () => {
    const bench = await workbench({ f: long });
    await bench.call('read_file', { path: 'f' });
    await bench.call('write_file', replace, { approved: true });
    expect(bench.read('f')).toBe('new');
  });
});

it('holds an approved edit to the lines that its diff showed', async () => {
  const bench = await workbench({ f: 'old 1\n' });
  const edit = { path: 'f', old_string: 'old', new_string: 'new', replace_all: true };
  const approved = await bench.prepare('edit_file', edit, { approved: true });
  writeFileSync(bench.path('f'), 'old 1\nold 2\n');
  await expect(approved.execute()).rejects.toThrow(/no longer the change that was approved/);
  writeFileSync(bench.path('f'), 'mine\nold 1\n');
  await approved.execute();
  expect(bench.read('f')).toBe('mine\nnew 1\n');
});

it.each(['x', 'far longer than before'])('writes %j through a hard link', async (text) => {
  const bench = await workbench({ f: 'before' });
  linkSync(bench.path('f'), bench.path('twin'));
  await bench.call('edit_file', { path: 'f', old_string: 'before', new_string: text });
  expect(bench.read('twin')).toBe(text);
});
