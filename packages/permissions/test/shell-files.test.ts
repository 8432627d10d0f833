import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { gate, scratch } from './gate.js';

const files = { 'private/pay.txt': '', 'src/a.ts': '', 'src/deep/b.ts': '', 'a.log': '', 'b.log': '', '.env': '' };
const decisions = async (deny: string[], commands: string[]) => {
  const { bash } = await gate({ workdir: scratch(files), mode: 'allow', deny });
  const verdicts = await Promise.all(commands.map(async (command) => [command, (await bash(command)).decision]));
  return Object.fromEntries(verdicts);
};
const all = (commands: string[], decision: string) => Object.fromEntries(commands.map((each) => [each, decision]));

describe.each([
  {
    rule: 'read_file(private/**)',
    denied: [
      'cat private/*',
      'cat */pay.txt',
      'head -1 pri?ate/[p]*.txt',
      'cat {private,src}/pay.txt',
      'cat private/$name',
      'cd private && cat *',
      'for f in private/*; do cat "$f"; done',
      "sh -c 'cat p*/*'",
      'grep -r salary private',
      'grep -rn salary .',
      'grep -R salary',
      'grep -A 2 -re salary',
      'rg salary',
      'git grep salary',
      'git --no-pager grep -n salary',
      'git grep salary HEAD',
      'git show HEAD:private/pay.txt',
      'grep -rnA 3 salary',
      'rg --color never salary',
      'rg --max-count 3 salary',
      "rg -g '*.txt' salary",
      'find . -type f -exec cat {} +',
      'tar czf /tmp/all.tgz .',
      'cp -r . /tmp/copy',
    ],
    allowed: [
      'cat src/*',
      'grep -r salary src',
      'grep -r salary . --exclude-dir=private',
      "rg -g '!private' salary",
      'grep salary a.log',
      "rg -g '*.ts' salary",
      'rg --files',
      'rg --color never salary src',
      'git show HEAD:src/a.ts',
      'ls',
      'cat "$file"',
      'find src -name "*.ts"',
    ],
  },
  {
    rule: 'read_file(.env)',
    denied: ['grep -r KEY .', 'cat .e*', 'rg --hidden KEY', 'rg -uu KEY'],
    allowed: ['rg KEY', "grep -r --include='*.ts' KEY .", 'grep -r --exclude=.env KEY .', 'cat *.log'],
  },
  {
    rule: 'write_file(src/**)',
    denied: [
      'rm src/a.ts',
      'rm -r .',
      'git rm src/a.ts',
      'git mv src/a.ts a.ts',
      'rm src/*.ts',
      'mv a.log src',
      'mv src old',
      'cp a.log src/new.ts',
      'sed -i s/a/b/ src/a.ts',
      'echo | tee src/new.ts',
    ],
    allowed: ['rm a.log', 'cp src/a.ts copy.ts', 'sed s/a/b/ src/a.ts', 'cat src/a.ts'],
  },
  {
    rule: 'bash(rm -rf *)',
    denied: [
      'rm -Rf x',
      'rm -f -R x',
      'rm --recursive --force x',
      'rm --rec -f x',
      'rm -rf *.log',
      'rm $options x',
      'cd "$dir"; rm *',
    ],
    allowed: ['rm *.log', 'rm -f *.log', 'rm src/*.ts *.none', 'rm -r x'],
  },
])('under the deny rule $rule', ({ rule, denied, allowed }) => {
  it('what reaches it is denied', async () => expect(await decisions([rule], denied)).toEqual(all(denied, 'deny')));
  it('the rest runs', async () => expect(await decisions([rule], allowed)).toEqual(all(allowed, 'allow')));
});

it('a glob that would give an option counts as that option', async () => {
  const { bash } = await gate({ workdir: scratch({ '-rf': '', x: '' }), mode: 'allow', deny: ['bash(rm -rf *)'] });
  expect((await bash('rm *')).decision).toBe('deny');
});

it('an allowed command asks when its glob reaches a secret file', async () => {
  const { bash } = await gate({ workdir: scratch(files), allow: ['bash(cat *)'] });
  expect([(await bash('cat .e*')).decision, (await bash('cat *.log')).decision]).toEqual(['pause', 'allow']);
});

it("in a subfolder, a rule's path starts at its own folder, and the whole project is inside", async () => {
  const project = scratch({ ...files, 'src/private/notes': '' });
  const ruleSets = [{ folder: project, deny: ['read_file(private/**)'], allow: ['write_file(./src/deep/**)'] }];
  const { read, write, bash } = await gate({ workdir: join(project, 'src'), project, ruleSets });
  const verdicts = await Promise.all([
    read('../private/pay.txt'),
    bash('cat ../private/*'),
    read('private/notes'),
    read('../a.log'),
    write('deep/c.ts'),
    write('c.ts'),
  ]);
  expect(verdicts.map(({ decision }) => decision)).toEqual(['deny', 'deny', 'allow', 'allow', 'allow', 'pause']);
});
