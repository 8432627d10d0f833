import { symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { permissions } from '@terno/permissions';
import { describe, expect, it } from 'vitest';
import { gate, scratch } from './gate.js';

describe('with no rules', () => {
  it('allows reading inside the folder and internal tools, and asks about the rest', async () => {
    const { read, write, fetch, judge, workdir } = await gate();
    for (const verdict of [read('a'), read('.env.example'), judge('task_create', 'internal')]) {
      expect(await verdict).toEqual({ decision: 'allow' });
    }
    const offers = [
      [read('../work-2/a'), `read_file(${dirname(workdir)}/work-2/**)`],
      [read('../a'), `read_file(${dirname(workdir)}/a)`],
      [read('.env.local', 'grep'), 'read_file(./.env.local)'],
      [write('a'), 'write_file(./a)'],
      [write('app/(shop)/[id]/a', 'edit_file'), 'write_file(./app/(shop)/[id]/**)'],
      [fetch('https://example.com/a?b'), 'web_fetch(example.com)'],
      [judge('mcp__mail__send', 'external'), 'mcp__mail__send'],
    ] as const;
    for (const [verdict, rule] of offers)
      expect(await verdict).toMatchObject({ decision: 'pause', details: { grants: [rule] } });
  });

  it('denies when no one can answer, and names the option or the flag', async () => {
    const bare = await gate({ interactive: undefined });
    expect(await bare.write('a')).toEqual({
      decision: 'deny',
      reason: expect.stringMatching(/allow: \["write_file.*mode: "allow"/),
    });
    const flagged = await gate({ interactive: false, hint: (rules) => `Pass --yes or --allow ${rules}.` });
    expect((await flagged.bash('git push')).reason).toMatch(/Pass --yes or --allow bash\(git push \*\)\.$/);
  });
});

describe('path patterns', () => {
  it.each([
    ['write_file(src/**)', 'src/a/.b', 'allow'],
    ['write_file(src)', 'src/a', 'allow'],
    ['write_file(src/)', 'src-2/a', 'pause'],
    ['write_file(*.{md,txt})', 'docs/a.md', 'allow'],
    ['write_file(./*.md)', 'docs/a.md', 'pause'],
    ['write_file(*.md)', '../a.md', 'pause'],
    ['write_file(../shared/**)', '../shared/a', 'allow'],
    ['write_file(**/[id]/*)', 'app/[id]/a', 'allow'],
    ['write_file(**)', '.env', 'pause'],
    ['write_file(**)', '.git/hooks/pre-commit', 'pause'],
    ['write_file(.env*)', '.env.local', 'allow'],
    ['write_file', 'a', 'allow'],
    ['write_file', '../a', 'pause'],
    ['write_file', '.terno/settings.json', 'pause'],
    ['edit_file(**)', 'a', 'pause'],
  ])('allow %s, writing %s: %s', async (rule, path, decision) => {
    expect((await (await gate({ allow: [rule] })).write(path)).decision).toBe(decision);
  });

  it('deny across tools, at any depth, and outside the folder', async () => {
    const { read, write } = await gate({ mode: 'allow', deny: ['read_file(private)', 'edit_file(*.lock)'] });
    for (const verdict of [read('a/private/b', 'grep'), read('../private'), write('a.lock')]) {
      expect((await verdict).decision).toBe('deny');
    }
    expect((await read('a.lock')).decision).toBe('allow');
  });

  it('follow a link to deny, but not to allow', async () => {
    const parent = scratch({ 'work/a': '', 'other/b': '' });
    const workdir = join(parent, 'work');
    symlinkSync('../other', join(workdir, 'docs'));
    expect((await (await gate({ workdir, allow: ['write_file(docs/**)'] })).write('../other/b')).decision).toBe(
      'pause',
    );
    expect((await (await gate({ workdir, deny: ['write_file(docs/**)'] })).write('../other/b')).decision).toBe('deny');
    expect(
      (await (await gate({ workdir, allow: ['write_file(**)', 'bash(ls *)'] })).bash('ls > docs/b')).decision,
    ).toBe('pause');
  });
});

it.each([
  ['example.com', 'https://EXAMPLE.com./a', 'allow'],
  ['example.com', 'https://example.com.other.test', 'pause'],
  ['example.com', 'https://example.com@other.test', 'pause'],
  ['*.example.com', 'https://docs.example.com', 'allow'],
  ['*.example.com', 'https://notexample.com', 'pause'],
  ['https://example.com/*', 'https://example.com/a', 'allow'],
  ['domain:example.com:8080', 'https://example.com', 'pause'],
])('allow web_fetch(%s), judging %s: %s', async (host, url, decision) => {
  expect((await (await gate({ allow: [`web_fetch(${host})`] })).fetch(url)).decision).toBe(decision);
});

describe('precedence', () => {
  it('puts deny before grants and the mode, with bash standing for every command', async () => {
    const { plugin, bash, judge } = await gate({ deny: ['Bash', 'mcp__mail__*'], allow: ['*'], mode: 'allow' });
    plugin.grant('monitor');
    expect(await bash('ls', 'monitor')).toEqual({ decision: 'deny', reason: 'The deny rule Bash covers monitor.' });
    expect((await judge('mcp__mail__send', 'none')).decision).toBe('deny');
    expect((await judge('mcp__git__log', 'external')).decision).toBe('allow');
  });

  it('puts ask before allow, until that very rule is granted', async () => {
    const { plugin, bash } = await gate({ ask: ['bash(git push *)'] });
    plugin.grant('bash');
    expect((await bash('make > log')).decision).toBe('allow');
    expect((await bash('git push')).details).toEqual({ grants: ['bash(git push *)'] });
    plugin.grant('bash(git push *)');
    expect((await bash('git push')).decision).toBe('allow');
  });

  it('lets plan mode only read, whatever is allowed, until the mode changes', async () => {
    const { plugin, read, write, bash } = await gate({ mode: 'plan', allow: ['write_file', 'bash'] });
    const verdicts = await Promise.all([read('a'), read('.env'), write('a'), bash('make')]);
    expect(verdicts.map((verdict) => verdict.decision)).toEqual(['allow', 'pause', 'deny', 'deny']);
    plugin.mode = 'ask';
    expect((await write('a')).decision).toBe('allow');
    expect(() => Object.assign(plugin, { mode: 'yes' })).toThrow(/ask, allow, plan/);
  });
});

it.each([
  ['', /tool name/],
  ['git *', /such as bash\(git \*\)/],
  ['bash(git *', /tool name/],
  ['bash()', /empty/],
  ['bash(git log && ls)', /one command/],
  ['bash(echo "a)', /quote/],
  ['read_file(a), read_file(b)', /several rules/],
  ['read_file(!a)', /negated/],
  ['Read(.env)', /only bash.*read_file/],
  ['web_fetch(example.com/docs)', /no path/],
])('refuses the rule %j', (rule, message) => {
  const refusal = expect.objectContaining({ code: 'configuration', message: expect.stringMatching(message) });
  expect(() => permissions({ workdir: '.', deny: [rule] })).toThrow(refusal);
});

describe('a deny rule as people type it', () => {
  it('holds with a no-break space', async () => {
    const { bash } = await gate({ mode: 'allow', deny: ['bash(touch\u00a0*)'] });
    expect((await bash('touch a')).decision).toBe('deny');
  });

  it.each([
    ['/private/**', 'private/pay'],
    ['prive\u0301/**', 'priv\u00e9/pay'],
    ['priv\u00e9/**', 'prive\u0301/pay'],
  ])('%s covers %s', async (pattern, path) => {
    const { read } = await gate({ deny: [`read_file(${pattern})`] });
    expect([(await read(path)).decision, (await read('src/a')).decision]).toEqual(['deny', 'allow']);
  });

  it('takes $HOME for the home folder', async () => {
    const { judge } = await gate({ mode: 'allow', deny: ['read_file($HOME/notes/**)'] });
    const path = join(homedir(), 'notes/a');
    expect((await judge('read_file', 'none', { type: 'read', path })).decision).toBe('deny');
  });
});
