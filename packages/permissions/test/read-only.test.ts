import { execFileSync } from 'node:child_process';
import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { gate, scratch } from './gate.js';

afterEach(() => vi.unstubAllEnvs());

const sh = (cwd: string, script: string) =>
  execFileSync('bash', ['-ec', `git() { command git -c user.name=a -c user.email=a@example.com "$@"; }; ${script}`], {
    cwd,
    stdio: 'pipe',
  });

function folder(files: Record<string, string> = {}) {
  const inside = Object.entries({ 'a.txt': 'a\n', 'src/b.js': 'b\n', ...files }).map(([name, text]) => [
    `work/${name}`,
    text,
  ]);
  return join(scratch({ 'outside.txt': '', ...Object.fromEntries(inside) }), 'work');
}

function repository(files: Record<string, string> = {}, more = '') {
  const workdir = folder(files);
  sh(workdir, `git init -q; git add .; git commit -qm first; ${more}`);
  return workdir;
}

describe('a command that only reads the project', () => {
  it.each(['ls', 'pwd', 'git status', 'git diff', 'git log | head'])(
    'runs unasked, in plan mode too: %s',
    async (command) => {
      const workdir = repository();
      for (const mode of ['ask', 'plan'] as const)
        expect((await (await gate({ workdir, mode })).bash(command)).decision).toBe('allow');
    },
  );

  it.each([
    'ls -la src && cat a.txt | wc -l',
    'cd src && cat ../a.txt',
    'grep -rn "b" src --include="*.js"',
    'rg -n -g "*.js" b',
    "sed -n '1,20p;/^x[0-9]/p' a.txt",
    "sed 's/a/b/g' a.txt",
    'find . -name "*.js" -not -path "./node_modules/*" | sort | uniq -c',
    'tail -30 src/*.js 2>/dev/null; echo "exit $?"',
    'timeout 5 head -n 3 < a.txt',
    '[ -f a.txt ] && echo yes',
    'git status',
  ])('runs: %s', async (command) => {
    expect(await (await gate({ workdir: folder() })).bash(command)).toEqual({ decision: 'allow' });
  });

  it.each([
    ...['sort -o a.txt a.txt', 'sort --out=x a.txt', 'uniq a.txt x', 'tree -o x', 'date 0101', 'printf -v PATH .'],
    ...['sed -i s/a/b/ a.txt', "sed 'w x' a.txt", "sed 's/a/b/e' a.txt", "sed -n -e p -e 'r ../outside.txt' a.txt"],
    ...['find . -delete', 'find . -fprint x', 'find . -exec ls {} +', 'rg --pre ./x a', 'rg -z a', 'cat a.txt > x'],
    ...['cat ../outside.txt', 'ls ..', 'ls /', 'cat link', 'cat l*', 'cd .. && ls', 'cd && ls', 'cat < ../outside.txt'],
    ...[
      'grep -R a .',
      'grep -f ../outside.txt a.txt',
      'wc --files0-from=a.txt',
      'cat /proc/self/cwd/a.txt',
      'diff . src',
    ],
    ...['cat .env', 'cat .e*', 'grep -r KEY .', 'grep -r KEY', 'rg --hidden KEY', 'cat state/.users/1/notes'],
    ...[
      'echo $HOME',
      'cat <<< "$HOME"',
      'jq -n env',
      'ls $(touch x)',
      'PATH=. ls',
      './ls',
      'sudo ls',
      'ls | xargs cat',
    ],
    'cd src; while cd ..; do cat outside.txt; done',
  ])('asks, and plan mode denies: %s', async (command) => {
    const workdir = folder({ '.env': 'KEY=1', 'state/.users/1/notes': '' });
    symlinkSync('../outside.txt', join(workdir, 'link'));
    expect((await (await gate({ workdir })).bash(command)).decision).toBe('pause');
    expect((await (await gate({ workdir, mode: 'plan' })).bash(command)).decision).not.toBe('allow');
  });

  it('asks when a glob would give it an option', async () => {
    expect((await (await gate({ workdir: folder({ '-ox': '' }) })).bash('sort *')).decision).toBe('pause');
  });

  it("asks when the name leads to the project's own program", async () => {
    const workdir = folder({ 'bin/ls': '' });
    sh(workdir, 'chmod +x bin/ls');
    vi.stubEnv('PATH', `${workdir}/bin:${process.env.PATH}`);
    expect((await (await gate({ workdir })).bash('ls')).decision).toBe('pause');
  });

  it('is still held by ask and deny rules', async () => {
    const { bash } = await gate({ workdir: folder(), ask: ['bash(ls *)'], deny: ['read_file(a.txt)'] });
    expect([(await bash('ls')).decision, (await bash('cat a.txt')).decision]).toEqual(['pause', 'deny']);
  });

  it("asks when it is another tool's", async () => {
    expect((await (await gate()).bash('ls', 'run_on_server')).decision).toBe('pause');
  });

  it.each(['npm test | tail', 'cd src && npm test', 'npm test || true', 'npm test 2>&1 | grep -c fail'])(
    'may stand around an allowed command: %s',
    async (command) => {
      expect(await (await gate({ workdir: folder(), allow: ['bash(npm test)'] })).bash(command)).toEqual({
        decision: 'allow',
      });
    },
  );

  it('does not take an allowed command out of the project', async () => {
    const { bash } = await gate({ workdir: folder(), allow: ['bash(npm test)'] });
    expect((await bash('cd .. && npm test')).decision).toBe('pause');
  });
});

describe('git', () => {
  it('reads unasked', async () => {
    const { bash } = await gate({ workdir: repository({}, 'echo more >> a.txt') });
    const commands = [
      'log --oneline --graph -p -n 5 a.txt',
      'show HEAD:a.txt',
      'diff HEAD -- src',
      '-C src blame b.js',
    ];
    for (const each of [...commands, 'branch -a', 'grep -n b', 'stash list', 'show --stat HEAD'])
      expect([each, await bash(`git ${each}`)]).toEqual([each, { decision: 'allow' }]);
  });

  it('asks for what writes, runs or reads elsewhere', async () => {
    const { bash } = await gate({ workdir: repository() });
    const commands = [
      'diff --output=x',
      'log --outp=x',
      'diff --ext-diff',
      'grep -O b',
      '-c core.pager=x log',
      'branch new',
    ];
    for (const each of [
      ...commands,
      'tag v1',
      'stash',
      'remote add a b',
      'diff ../outside.txt a.txt',
      'blame --contents ../outside.txt a.txt',
    ])
      expect([each, (await bash(`git ${each}`)).decision]).toEqual([each, 'pause']);
  });

  it.each([
    'git config core.fsmonitor "touch ran"',
    'git config filter.x.clean "touch ran"; echo "* filter=x" > .gitattributes',
    'printf "[diff]\\nexternal = touch ran" > more; git config include.path ../more',
    'echo "touch ran" > .git/hooks/post-index-change; chmod +x .git/hooks/*',
    'git init -q sub; git -C sub commit -qm a --allow-empty; git add sub; git -C sub config core.fsmonitor "touch ../ran"',
  ])('asks, and runs nothing itself, after: %s', async (setup) => {
    const workdir = repository({}, setup);
    const verdict = await (await gate({ workdir })).bash('git status; git diff');
    expect(verdict).toMatchObject({ decision: 'pause', reason: expect.stringContaining('git configuration') });
    expect(existsSync(join(workdir, 'ran'))).toBe(false);
  });

  it('asks before it shows a secret file', async () => {
    const { bash } = await gate({ workdir: repository({ '.env': 'KEY=1\n' }, 'echo B=2 >> .env') });
    expect((await bash('git diff')).reason).toMatch(/would show \.env/);
    expect((await bash('git diff --stat')).decision).toBe('allow');
  });

  it('gets no file past a deny rule', async () => {
    const workdir = repository({ 'private/pay.csv': '1\n' }, 'echo 2 >> private/pay.csv');
    const blob = sh(workdir, 'git rev-parse HEAD:private/pay.csv').toString().trim();
    const { bash } = await gate({ workdir, mode: 'allow', deny: ['read_file(private/**)'] });
    const leaks = [
      'diff',
      'show',
      'log -p',
      'log --graph --oneline -p',
      '-C src show HEAD:private/pay.csv',
      `show ${blob}`,
    ];
    for (const each of [...leaks, 'add . && git diff --cached', 'status -vv', 'diff $X', 'format-patch -1 --stdout'])
      expect([each, (await bash(`git ${each}`)).decision]).toEqual([each, 'deny']);
    for (const each of ['diff -- src', 'diff --stat', 'log', 'log -p src', 'diff --cached', "diff -- . ':!private'"])
      expect([each, (await bash(`git ${each}`)).decision]).toEqual([each, 'allow']);
  });

  it('finds a denied file that only the history holds', async () => {
    const workdir = repository({ 'private/pay.csv': '1\n' }, 'git rm -qr private; git commit -qm gone');
    const { bash } = await gate({ workdir, deny: ['read_file(private/**)'] });
    expect((await bash('git log -p')).reason).toMatch(/private\/pay.csv, whose content git would show/);
  });
});

describe('the grant that is offered', () => {
  it.each([
    ['npm test | tail -30', ['bash(npm test *)']],
    ['uv run pytest -q', ['bash(uv run pytest *)']],
    ['.venv/bin/python -m pytest tests/a.py', ['bash(.venv/bin/python -m pytest *)']],
    ['npx vitest run', ['bash(npx vitest *)']],
    ['python3 tools/report.py --year 2026', ['bash(python3 tools/report.py *)']],
    ["python - <<'EOF'\nprint(1)\nEOF", []],
    ['echo "print(1)" | uv run python', []],
    ["sqlite3 db <<'EOF'\n.tables\nEOF", []],
    ['git commit -m "$(cat <<\'EOF\'\nCosts $5\nEOF\n)"', ['bash(git commit *)']],
  ])('for %s', async (command, grants) => {
    expect((await (await gate()).bash(command)).details?.grants).toEqual(grants);
  });
});

it('lets no generated command through that changes a file when it is really run', async () => {
  const workdir = folder();
  const { bash } = await gate({ workdir });
  const programs = fc.constantFrom('sort', 'sed', 'uniq', 'find', 'tail', 'grep', 'cat', 'cut', 'diff', 'printf');
  const words = [
    'a.txt',
    'out',
    '.',
    '--',
    '-o',
    '-ro',
    '-k1',
    '-i',
    '-ni',
    '-e',
    '-n',
    '-c',
    '--output=out',
    '-delete',
    '-name',
  ];
  const scripts = [
    'p',
    "'w out'",
    "'s/a/b/w out'",
    "'s/a/touch out/e'",
    "'/[/]/w out/p'",
    "'1p;2d'",
    '>',
    '>&',
    '2>&1',
    '|',
  ];
  const lines = fc.sample(
    fc.tuple(programs, fc.array(fc.constantFrom(...words, ...scripts), { minLength: 1, maxLength: 3 })),
    { seed: 1, numRuns: 400 },
  );
  const allowed: string[] = [];
  for (const line of lines.map((parts) => parts.flat().join(' ')))
    if ((await bash(line)).decision === 'allow') allowed.push(line);
  const state = () => sh(workdir, "find . -printf '%p %s %C@\\n' | sort").toString();
  const before = state();
  sh(workdir, allowed.map((line) => `{ ${line}; } </dev/null || :`).join('\n'));
  expect([allowed.length > 40, state()]).toEqual([true, before]);
});
