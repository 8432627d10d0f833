import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { PreToolUseContext } from '@terno/protocol';
import { expect, it } from 'vitest';
import { gate } from './gate.js';

const command = (command: string, confinement: 'confined' | 'outside' = 'confined') =>
  ({ type: 'command', command, confinement }) as const;

it('allows a confined command, whatever its syntax', async () => {
  const { judge } = await gate({ mode: 'auto' });
  expect(await judge('bash', 'external', command('for f in *; do rm "$f" > log; done'))).toEqual({ decision: 'allow' });
});

it('asks about a command that is not confined', async () => {
  expect((await (await gate({ mode: 'auto' })).bash('make')).decision).toBe('pause');
});

it('lets a command out only by a rule that says so', async () => {
  const { judge, plugin } = await gate({ mode: 'auto', allow: ['bash(git *)'] });
  const push = () => judge('bash', 'external', command('git push | tail -3', 'outside'));
  expect((await push()).details?.grants).toEqual(['unconfined(git push *)']);
  plugin.grant('unconfined(git push *)');
  expect(await push()).toEqual({ decision: 'allow' });
});

it('asks before a command reaches a host, though web_fetch may', async () => {
  const { judge } = await gate({ mode: 'auto', allow: ['web_fetch(a.test)', 'network(b.test)'] });
  const hosts = ['a.test', 'b.test'].map((host) => ({ type: 'network', host }) as const);
  expect((await judge('bash', 'external', command('npm i'), ...hosts)).details?.grants).toEqual(['network(a.test)']);
});

it('keeps to ask and deny rules', async () => {
  const { judge } = await gate({ mode: 'auto', ask: ['bash(git commit *)'], deny: ['bash(rm *)'] });
  const verdicts = await Promise.all(['git commit', 'rm x'].map((each) => judge('bash', 'external', command(each))));
  expect(verdicts.map(({ decision }) => decision)).toEqual(['pause', 'deny']);
});

it('allows edits in the project, but for secret files and what controls git and Terno', async () => {
  const { write, workdir } = await gate({ mode: 'auto' });
  execFileSync('sh', ['-c', 'git init -q && git config core.hooksPath .husky/_'], { cwd: workdir });
  expect(await write('src/new.ts')).toEqual({ decision: 'allow' });
  for (const path of ['../x', '.env', '.git/config', '.terno/settings.json', '.claude/hooks/a.sh', '.husky/pre-commit'])
    expect([path, (await write(path)).decision]).toEqual([path, 'pause']);
});

it('allows a tool only if it is isolated', async () => {
  const { judge } = await gate({ mode: 'auto', isolatedTools: ['run_python'] });
  const verdicts = await Promise.all(['run_python', 'send_mail'].map((name) => judge(name, 'external')));
  expect(verdicts.map(({ decision }) => decision)).toEqual(['allow', 'pause']);
});

it('is suggested only where it would help', async () => {
  const { bash, write } = await gate({ canConfine: () => true });
  expect((await bash('make')).details).toHaveProperty('auto', true);
  expect((await write('../x')).details).not.toHaveProperty('auto');
});

it('gives the boundary its hosts and paths', async () => {
  const deny = ['web_fetch(bad.a.test)', 'read_file(private/**)', 'write_file(LICENSE)'];
  const { plugin, workdir } = await gate({ allow: ['network(*.a.test)'], deny });
  const rules = await plugin.boundary({ hosts: ['localhost:5432'] });
  const hosts = ['x.a.test', 'bad.a.test', 'b.test', 'localhost:5432', 'localhost:22'];
  expect(hosts.filter((host) => rules.allowsHost(new URL(`https://${host}`)))).toEqual(['x.a.test', 'localhost:5432']);
  expect([rules.localPorts, rules.hides(join(workdir, 'private')), rules.protects(join(workdir, 'LICENSE'))]).toEqual([
    [5432],
    true,
    true,
  ]);
});

it("holds one user's grants for that user alone", async () => {
  const { plugin, hooks } = await gate({ savedGrants: (user) => (user === 'bo' ? ['bash(make)'] : []) });
  plugin.grant('bash(make)', { user: 'al' });
  const call = {
    tool: { name: 'bash', effect: 'external' },
    preview: { access: [{ type: 'command', command: 'make' }] },
  };
  const verdicts = ['al', 'bo', 'cy', undefined].map((user) =>
    hooks?.preToolUse?.({ ...call, user } as PreToolUseContext),
  );
  expect((await Promise.all(verdicts)).map((verdict) => verdict?.decision)).toEqual([
    'allow',
    'allow',
    'pause',
    'pause',
  ]);
});
