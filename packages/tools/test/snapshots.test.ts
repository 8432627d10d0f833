import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deleteUndoData, redoLastTurn, turnChanges, undoLastTurn } from '@terno/tools';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { type Files, scratch, workbench } from './workbench.js';

const COMMIT = 'git -c user.name=a -c user.email=a@example.com commit -qm saved';
const REPOSITORY = `git init -q; git add .; ${COMMIT}`;
/** Each file's name, kind, executable bit and content, and each folder's name. */
const TREE = String.raw`find . \( -name .git -o -name .terno \) -prune -o \( -type f -executable -printf 'x ' -o -true \) -printf '%y %p %l\n' -type f -exec cksum {} \; | sort`;

afterEach(() => vi.unstubAllEnvs());

async function project(files: Files, setup = REPOSITORY) {
  const workdir = scratch(files);
  const sh = (script: string) => execFileSync('bash', ['-ec', script], { cwd: workdir, stdio: 'pipe' }).toString();
  sh(setup);
  const options = { undoDir: join(workdir, '.terno/undo'), conversationId: 'chat' };
  const bench = await workbench({}, { workdir, undoDir: options.undoDir });
  return {
    ...bench,
    sh,
    options,
    run: (command: string, scope = {}) => bench.call('bash', { command }, scope),
    edit: (path: string, old_string: string, new_string: string, scope = {}) =>
      bench.call('edit_file', { path, old_string, new_string }, scope),
    undo: (more = {}) => undoLastTurn({ ...options, ...more }),
    redo: () => redoLastTurn(options),
  };
}

describe.each([
  ['a repository', REPOSITORY],
  ['a plain folder', ':'],
])('in %s', (_, setup) => {
  it("undoes the last turn's command, and not the edit before it", async () => {
    const { edit, run, undo, read, path } = await project({ 'b.txt': 'b', 'c.txt': 'c' }, setup);
    await edit('c.txt', 'c', 'edited', { runId: 'one' });
    await run('rm b.txt');
    expect(await undo()).toEqual({ restored: [path('b.txt')], removed: [], skipped: [], uncovered: [] });
    expect([read('b.txt'), read('c.txt')]).toEqual(['b', 'edited']);
  });

  it('brings back a private file as private', async () => {
    const { run, undo, redo, sh } = await project({ notes: 'n', job: 'j' }, `chmod 600 notes; chmod 750 job; ${setup}`);
    await run('rm job; mv notes moved');
    await undo();
    expect(sh('stat -c %a notes job')).toBe('600\n750\n');
    await redo();
    expect(sh('stat -c %a moved')).toBe('600\n');
  });

  it('undoes and redoes whatever commands did to files, modes, links and folders', async () => {
    const files = {
      'a b.txt': 'a',
      'é\n.txt': 'e',
      'run.sh': 'r',
      'lib/x': 'x',
      'lib/deep/y': 'y',
      plain: 'p',
      bin: Buffer.from([0, 255]),
    };
    const { run, undo, redo, sh } = await project(files, `chmod +x run.sh; ln -s plain link; ${setup}`);
    const before = sh(TREE);
    await run(
      'rm -r lib run.sh é*; echo now a file > lib; chmod +x bin; ln -sf bin link; rm plain; mkdir -p plain/in; echo z > plain/in/z',
    );
    await run('echo more >> "a b.txt"; echo zz >> plain/in/z');
    const after = sh(TREE);
    await undo();
    expect(sh(TREE)).toBe(before);
    await redo();
    expect(sh(TREE)).toBe(after);
  });
});

it('undoes edits, a sed and a formatter as one', async () => {
  const { edit, run, undo, sh } = await project({ a: 'old(1)', b: 'old(2)', c: 'old(3)' });
  await edit('a', 'old', 'new');
  await edit('b', 'old', 'new');
  await run('sed -i s/old/new/ c');
  await run("sed -i 's/(/ (/' a b c");
  await undo();
  expect(sh('cat a b c')).toBe('old(1)old(2)old(3)');
});

it('gives back the very bytes, where git stores others or nothing', async () => {
  const files = {
    '.gitattributes': '*.txt text\n',
    'crlf.txt': 'a\r\nb\r\n',
    dirty: 'one',
    hidden: 'one',
    'forced.log': 'f',
    '.gitignore': '*.log',
  };
  const setup = `git init -q; git add -f .; ${COMMIT}; git update-index --assume-unchanged hidden; echo two | tee dirty hidden new`;
  const { run, undo, sh } = await project(files, setup);
  const before = sh(TREE);
  await run('rm crlf.txt dirty hidden new forced.log');
  await undo();
  expect(sh(TREE)).toBe(before);
});

it("leaves the user's git state as it is, and runs nothing that it names", async () => {
  const setup = `${REPOSITORY}; echo staged > a; git add a; echo '* filter=x' > .gitattributes; git config filter.x.clean 'touch ran'; git config core.fsmonitor 'touch ran'`;
  const { run, undo, redo, sh, path } = await project({ a: 'a', b: 'b' }, setup);
  const state = () => sh(String.raw`find .git -printf '%p %s %T@\n' | sort`);
  const before = state();
  await run('rm b; echo a > a');
  await undo();
  await redo();
  expect([state(), existsSync(path('ran'))]).toEqual([before, false]);
});

it('keeps what the user changed between commands and afterwards', async () => {
  const { run, undo, sh } = await project({ mine: '', theirs: '' });
  await run('echo 1 > theirs');
  sh('echo during > mine');
  await run('echo 2 >> theirs');
  sh('echo later > also-mine');
  await undo();
  expect(sh('cat mine also-mine theirs')).toBe('during\nlater\n');
});

it('refuses to undo, or redo, over a later edit', async () => {
  const { run, undo, redo, sh, read } = await project({ a: '', b: '' });
  await run('echo 1 | tee a b');
  sh('echo mine >> a');
  await expect(undo()).rejects.toMatchObject({ code: 'undo_conflict' });
  await undo({ skipConflicts: true });
  sh('echo mine > b');
  await expect(redo()).rejects.toMatchObject({ code: 'undo_conflict' });
  expect([read('a'), read('b')]).toEqual(['1\nmine\n', 'mine\n']);
});

it('names the ignored and large files, and the commit, that it cannot take back', async () => {
  const { run, undo, path } = await project(
    { '.gitignore': '*.db', 'local.db': '', 'other.db': '', a: '' },
    `${REPOSITORY}; truncate -s 33M big`,
  );
  await run(`rm local.db big; echo 1 > a; git add a; ${COMMIT}`);
  const { restored, uncovered = [] } = await undo();
  expect(restored).toEqual([path('a')]);
  expect(Object.fromEntries(uncovered.map(({ path, reason }) => [path, reason]))).toEqual({
    [path('local.db')]: 'git ignores it',
    [path('big')]: expect.stringContaining('too large'),
    [path('.git')]: expect.stringContaining('commits'),
  });
});

it('stops at a turn that changed only what it cannot take back', async () => {
  const { run, undo, read } = await project({ '.gitignore': '*.db', 'local.db': '', a: '' });
  await run('echo 1 > a', { runId: 'one' });
  await run('rm local.db');
  expect([(await undo()).restored, read('a')]).toEqual([[], '1\n']);
  expect((await undo()).restored).toHaveLength(1);
});

it('does not remove a file that a command only stopped ignoring', async () => {
  const { run, undo, sh } = await project({ '.gitignore': '.env\ndata/', '.env': 'A', 'data/x': 'B' });
  await run('rm .gitignore');
  await undo();
  expect(sh('cat .env data/x')).toBe('AB');
});

it('covers a repository within the project', async () => {
  const { run, undo, read } = await project({ 'lib/a': 'a', b: '' }, `(cd lib; ${REPOSITORY}); ${REPOSITORY}`);
  await run('rm lib/a');
  await undo();
  expect(read('lib/a')).toBe('a');
});

it("undoes neither conversation's changes when it can't tell whose they are", async () => {
  const { run, undo, path } = await project({ a: '' });
  const waiting = run('touch started; until [ -e theirs ]; do sleep 0.05; done');
  await expect.poll(() => existsSync(path('started')), { timeout: 20_000 }).toBe(true);
  await run('touch theirs', { conversationId: 'other', runId: 'other' });
  await waiting;
  expect(await undo()).toMatchObject({ removed: [path('started')], uncovered: [{ path: path('theirs') }] });
});

it('runs the command, and says so, when no snapshot can be taken', async () => {
  const workdir = scratch();
  vi.stubEnv('HOME', workdir);
  const undoDir = join(scratch(), 'undo');
  await (await workbench({}, { workdir, undoDir })).call('bash', { command: 'touch a' });
  const { uncovered } = await undoLastTurn({ undoDir, conversationId: 'chat' });
  expect([existsSync(join(workdir, 'a')), uncovered]).toEqual([
    true,
    [{ path: workdir, reason: expect.stringMatching(/home folder/) }],
  ]);
});

it('shows what a turn changed', async () => {
  const { run, options, workdir } = await project({ a: 'one\n', gone: 'bye\n' });
  await run('echo two > a; rm gone');
  const { diffs } = await turnChanges({ ...options, workdir });
  expect(diffs.map(({ diff }) => diff)).toEqual([
    expect.stringContaining('-one\n+two'),
    expect.stringMatching(/\+ \/dev\/null\n.*\n-bye/),
  ]);
});

it("keeps no file's content once the conversation is deleted", async () => {
  const { run, options } = await project({ a: 'a' });
  await run('rm a');
  await deleteUndoData(options);
  expect(readdirSync(options.undoDir)).toEqual(['.gitignore', 'journal.json']);
});

it.each([2, 3])('opens a journal of format %i', async (format) => {
  const workdir = scratch();
  cpSync(new URL(`fixtures/undo-v${format}`, import.meta.url), join(workdir, '.terno/undo'), { recursive: true });
  writeFileSync(join(workdir, 'new.txt'), 'new\n');
  const { uncovered } = await undoLastTurn({ undoDir: join(workdir, '.terno/undo'), conversationId: 'chat' });
  expect([readdirSync(workdir), readFileSync(join(workdir, 'run.sh'), 'utf8')]).toEqual([
    ['.terno', 'run.sh'],
    'echo\n',
  ]);
  expect(uncovered).toEqual([{ path: join(workdir, 'local.db'), reason: 'git ignores it' }]);
});
