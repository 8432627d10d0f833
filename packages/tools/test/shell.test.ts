import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import type { Sandbox } from '@terno/protocol';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { workbench } from './workbench.js';

const running = (pid: string) =>
  /^\s*[^Z\s]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid.trim()], { encoding: 'utf8' }).stdout);
const ended = (pid: string) => expect.poll(() => running(pid), { timeout: 20_000 }).toBe(false);

afterEach(() => vi.unstubAllEnvs());

describe('bash', () => {
  it.each([
    ['[[ 1 == 1 ]]', '[exit code 0]'],
    ['cat', '[exit code 0]'],
    ['echo a; echo b >&2; echo c; exit 3', 'a\nb\nc\n[exit code 3]'],
    [String.raw`printf '\xf0\x9f'; sleep 0.1; printf '\x98\x80\xff'`, '😀\ufffd\n[exit code 0]'],
    ['kill -9 $$', '[exit code 137]'],
    ['echo "', expect.stringMatching(/unexpected EOF.*exit code 2/s)],
  ])('runs %s', async (command, expected) => {
    expect(await (await workbench()).text('bash', { command })).toEqual(expected);
  });

  it('returns while a background process runs, and ends it on close', async () => {
    const bench = await workbench();
    expect(await bench.text('bash', { command: 'sleep 600 & echo $! > pid; echo ok' })).toMatch(
      /^ok\n\[Still running as job 1.*\n\[exit code 0]$/,
    );
    expect(running(bench.read('pid'))).toBe(true);
    await bench.plugin.close?.();
    await ended(bench.read('pid'));
  });

  it('opens no editor or pager', async () => {
    vi.stubEnv('GIT_EDITOR', 'sleep 600;');
    const bench = await workbench({ f: '' });
    const git = 'git -c user.name=a -c user.email=a@example.com -c commit.gpgsign=false';
    expect(await bench.text('bash', { command: `git init -q; git add f; ${git} commit` })).toMatch(
      /empty commit message/,
    );
    expect(await bench.text('bash', { command: `${git} commit -qm first; git -p log` })).toMatch(
      /first\n\[exit code 0/,
    );
  });

  it('bounds output, keeping both ends', async () => {
    const bench = await workbench();
    const text = await bench.text('bash', { command: 'echo first; yes 😀 | head -n 5000000; echo last' });
    expect(text).toMatch(/^first\n.*characters left out.*last\n\[exit code 0\]$/s);
    expect([text.length < 31_000, text.isWellFormed()]).toEqual([true, true]);
    expect((await bench.text('bash', { command: 'yes', timeout_s: 0.3 })).length).toBeLessThan(31_000);
  });

  it.each(['timeout', 'abort'])('ends grandchildren that ignore SIGTERM on %s', async (cause) => {
    const bench = await workbench();
    const stop = new AbortController();
    vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
    const command = `bash -c 'trap "" TERM; sleep 600 & echo $! > new; mv new pid; wait'; :`;
    const outcome = bench.call('bash', { command }, { signal: stop.signal }).catch((error) => error);
    await expect.poll(() => existsSync(bench.path('pid')), { timeout: 20_000 }).toBe(true);
    if (cause === 'abort') stop.abort();
    else vi.advanceTimersByTime(120_000);
    const expected =
      cause === 'abort' ? { code: 'aborted' } : { isError: true, content: expect.stringMatching(/timed out/) };
    expect(await outcome.finally(() => vi.useRealTimers())).toMatchObject(expected);
    await ended(bench.read('pid'));
  });

  it.runIf(process.platform === 'linux')('ends a child that has a group of its own', async () => {
    const bench = await workbench();
    const command = `timeout 600 bash -c 'trap "" TERM; echo $$ > pid; echo ready; sleep 600'; :`;
    await bench.text('monitor', { command, pattern: 'ready' });
    await ended(bench.read('pid'));
  });

  describe.runIf(process.platform === 'linux')('a background command with a group of its own', () => {
    const start = `timeout 60 bash -c 'trap "" TERM; echo $$ > pid; sleep 60' > /dev/null 2>&1 &
      until [ -s pid ]; do sleep 0.05; done`;

    it('runs on through later commands, and ends on close', async () => {
      const bench = await workbench();
      await bench.text('bash', { command: start });
      await bench.text('bash', { command: 'true' });
      expect(running(bench.read('pid'))).toBe(true);
      await bench.plugin.close?.();
      await ended(bench.read('pid'));
    });

    it('is a job that can be stopped', async () => {
      const bench = await workbench();
      expect(await bench.text('bash', { command: start })).toContain('Still running as job 1');
      await bench.text('job', { id: 1, stop: true });
      await ended(bench.read('pid'));
    });
  });

  it('hides provider keys and passes other variables', async () => {
    for (const name of ['ANTHROPIC_API_KEY', 'OPENAI_API_KEY', 'TERNO_LLM_API_KEY']) vi.stubEnv(name, 'hidden');
    vi.stubEnv('MINE', 'a');
    const bench = await workbench({}, { env: { ADDED: 'b' } });
    const command = 'echo $ANTHROPIC_API_KEY$OPENAI_API_KEY$TERNO_LLM_API_KEY$MINE$ADDED $PWD';
    expect(await bench.text('bash', { command })).toBe(`ab ${bench.workdir}\n[exit code 0]`);
  });

  it('runs through a sandbox, and then offers no way onto the host', async () => {
    const exec = vi.fn(async () => ({ stdout: 'out\n', stderr: 'err', exitCode: 2 }));
    const sandbox: Sandbox = { isolation: 'container', runPython: vi.fn(), exec };
    const bench = await workbench({}, { sandbox });
    const { preview, execute } = await bench.prepare('bash', { command: 'touch f', timeout_s: 5 });
    expect(preview).toMatchObject({
      access: [{ type: 'command', command: 'touch f' }],
      note: expect.stringMatching(/container/),
    });
    expect(await execute()).toEqual({
      content: 'out\nerr\n[exit code 2]',
      isError: true,
      forScript: { data: { output: 'out\nerr', exitCode: 2 } },
    });
    expect(exec).toHaveBeenCalledWith('touch f', expect.objectContaining({ timeoutMs: 5000 }));
    expect(existsSync(bench.path('f'))).toBe(false);
    expect(bench.plugin.tools?.map((tool) => tool.name)).not.toContain('monitor');
    await expect(workbench({}, { sandbox: { ...sandbox, exec: undefined } })).rejects.toThrow(/no `exec`/);
  });

  it('gives up on a sandbox that ignores its timeout', async () => {
    const sandbox: Sandbox = { isolation: 'vm', runPython: vi.fn(), exec: () => new Promise(() => {}) };
    const { execute } = await (await workbench({}, { sandbox })).prepare('bash', { command: 'true', timeout_s: 5 });
    vi.useFakeTimers();
    try {
      await Promise.all([expect(execute()).rejects.toMatchObject({ code: 'timeout' }), vi.runAllTimersAsync()]);
    } finally {
      vi.useRealTimers();
    }
  });
});

describe('monitor', () => {
  it.each([false, true])('waits for a pattern split across writes (keep_running: %s)', async (keep_running) => {
    const bench = await workbench();
    const command = String.raw`echo $$ > pid; printf 'on \e[1mpo'; sleep 0.1; echo rt 80; sleep 600`;
    expect(await bench.text('monitor', { command, pattern: '^on port \\d+$', keep_running })).toMatch(/matched/);
    expect(running(bench.read('pid'))).toBe(keep_running);
  });

  it('reports an exit, a timeout, and a pattern that is wrong or never ends', async () => {
    const bench = await workbench();
    const monitor = (command: string, pattern: string, timeout_s?: number) =>
      bench.text('monitor', { command, pattern, timeout_s });
    expect(await monitor('echo no', 'yes')).toBe('no\n[the pattern did not appear; exit code 0]');
    expect(await monitor('sleep 600', 'yes', 0.1)).toMatch(/timed out/);
    await expect(monitor('true', '(')).rejects.toThrow(/Correct the pattern/);
    await expect(monitor(`echo ${'a'.repeat(60)}!; sleep 600`, '^(a+)+$')).rejects.toThrow(/too long/);
  });
});

it('lets a command open its outputs by name', async () => {
  const bench = await workbench();
  const command = 'echo a > /dev/stderr; echo b > /dev/stdout; echo c | tee /dev/stderr';
  expect(await bench.text('bash', { command })).toBe('a\nb\nc\nc\n[exit code 0]');
});
