import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { attach } from './attach.js';
import { scratch, workbench } from './workbench.js';

describe('inside a repository that ignores everything', () => {
  const outer = {
    '.git/HEAD': '',
    '.gitignore': '*\n',
    'app/.gitignore': 'out/\n',
    'app/a.ts': 'x',
    'app/out/b.ts': 'x',
  };

  it.each([
    ['glob', { pattern: '*.ts' }, 'a.ts'],
    ['grep', { pattern: 'x' }, 'a.ts:1:x'],
  ])("%s goes by the project's own repository", async (tool, input, found) => {
    const workdir = join(scratch({ ...outer, 'app/.git/HEAD': '' }), 'app');
    expect(await (await workbench({}, { workdir })).text(tool, input)).toBe(found);
  });

  it('glob pays no heed to one of dotfiles at home', async () => {
    const home = scratch(outer);
    vi.stubEnv('HOME', home);
    const bench = await workbench({}, { workdir: join(home, 'app') });
    expect(await bench.text('glob', { pattern: '*.ts' }).finally(vi.unstubAllEnvs)).toBe('a.ts');
  });
});

it.each([
  ['app/[post-id]/*.tsx', 'app/[post-id]/page.tsx'],
  ['app/[...slug]/*.tsx', 'app/[...slug]/page.tsx'],
  ['**/[[...all]]/**', 'app/[[...all]]/page.tsx'],
  ['app/[r-t]/*.tsx', 'app/s/page.tsx'],
])('glob finds %s', async (pattern, found) => {
  const folders = ['[post-id]', '[...slug]', '[[...all]]', 's'];
  const bench = await workbench(Object.fromEntries(folders.map((name) => [`app/${name}/page.tsx`, ''])));
  expect(await bench.text('glob', { pattern })).toBe(found);
});

describe.each([
  ['Shot 9.41\u202fAM.txt', 'Shot 9.41 AM.txt'],
  ['cafe\u0301/menu.txt', 'café/menu.txt'],
  ['Ann’s.txt', "Ann's.txt"],
])('a file named %s, typed plainly,', (real, typed) => {
  it('is read', async () => {
    expect(await (await workbench({ [real]: 'found' })).text('read_file', { path: typed })).toBe('1\tfound');
  });

  it('is attached', async () => {
    expect((await attach({ [real]: 'found' }, { paths: [typed] })).text).toContain('found');
  });

  it('is found by glob', async () => {
    expect(await (await workbench({ [real]: '' })).text('glob', { pattern: typed })).toBe(real);
  });

  it.each([
    ['grep', { pattern: 'x' }],
    ['edit_file', { old_string: 'x', new_string: 'y' }],
  ])('has its real name offered by %s', async (tool, input) => {
    const bench = await workbench({ [real]: 'x' });
    const message = await bench.call(tool, { ...input, path: typed }).catch((error) => error.message);
    expect(JSON.parse(/".*"/.exec(message)?.[0] ?? '')).toBe(bench.path(real));
  });
});

describe("a command's output", () => {
  const output = async (command: string) => (await workbench()).text('bash', { command });

  it.each([
    ['ends in a line feed', 'printf "WARNING: disk is slow\\n"'],
    ['is a frame itself', 'printf "WARNING: disk is slow\\r"'],
  ])('keeps the last progress frame, and a warning among them that %s', async (_, warn) => {
    const text = await output(
      `for n in $(seq 1500); do printf "Downloading $n/1500 [==========>         ]\\r"; [ $n = 700 ] && ${warn}; done; echo; echo Done`,
    );
    expect(text).toMatch(/WARNING: disk is slow\nDownloading 1500\/1500.*\r\nDone\n\[\d+ earlier progress lines/);
    expect(text.length).toBeLessThan(300);
  });

  it('has no colour codes, even one that comes in two pieces', async () => {
    expect(await output('printf "\\033[3"; sleep 0.1; printf "1mred\\033[0m\\r\\nnext"')).toBe(
      'red\r\nnext\n[exit code 0]',
    );
  });
});
