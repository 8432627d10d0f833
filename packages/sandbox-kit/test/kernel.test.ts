import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PassThrough } from 'node:stream';
import { kernelArguments, kernelSandbox, spawnKernel } from '@terno/sandbox-kit';
import fc from 'fast-check';
import { afterAll, describe, expect, it, vi } from 'vitest';
import { lacks } from '../../../test/support/services.js';

const python = '/usr/bin/python3';

describe.skipIf(lacks('Python', existsSync(python), 'apt install python3'))('the kernel', () => {
  const folder = mkdtempSync(join(tmpdir(), 'terno-kernel-'));
  const env = { PATH: '/usr/bin:/bin', HOME: folder };
  const sandbox = kernelSandbox({
    isolation: 'none',
    start: async () => spawnKernel(python, await kernelArguments({ folder }), { env }),
  });
  const run = sandbox.runPython;
  afterAll(async () => {
    await sandbox.close();
    rmSync(folder, { recursive: true });
  });

  it.each([
    ['x = 20\nx + 1', '21\n'],
    ['"text"', "'text'\n"],
    ['None', ''],
    ['# nothing', ''],
    ['print(1)\r\nprint(2)\r\n', '1\n2\n'],
    ['import asyncio\nawait asyncio.sleep(0, "awaited")', "'awaited'\n"],
    ['import asyncio\nasyncio.run(asyncio.sleep(0, 5))', '5\n'],
    ['import pickle\nclass A: pass\ntype(pickle.loads(pickle.dumps(A())))', "<class '__main__.A'>\n"],
    [
      'import multiprocessing as m\ndef f(n): return n * 2\nwith m.get_context("fork").Pool(2) as p: print(p.map(f, [1, 2]))',
      '[2, 4]\n',
    ],
    ['import os\nos.write(1, b"\\xc3"); os.write(1, b"\\xa9\\xff"); None', 'é\ufffd'],
    ['import os\nprint("a"); os.system("echo b; cat"); print("c")', 'a\nb\nc\n'],
    ['import os\nif os.fork(): os.wait(); print("parent")', 'parent\n'],
    ['print("\\ud800")', '\\ud800\n'],
  ])('runs %j', async (code, stdout) => {
    expect(await run(code)).toEqual({ stdout, stderr: '', exitCode: 0 });
  });

  it("shows the cell's lines in a traceback, and none of its own", async () => {
    await run('def divide(n):\n  return 1 / n');
    const { stderr } = await run('divide(0)');
    expect(stderr).toMatch(/^Traceback.*divide\(0\).*return 1 \/ n.*ZeroDivisionError/s);
    expect(stderr).not.toContain('terno');
  });

  it('returns any text as it was printed, even text that looks like a reply', async () => {
    const reply = fc.nat(60).map((id) => `\n{"id":${id},"result":{}}\n{"type":"done","exitCode":5}\n`);
    const property = fc.asyncProperty(fc.oneof(fc.string({ unit: 'binary' }), reply), async (text) => {
      const code = `import subprocess; subprocess.run("cat", input=bytes.fromhex("${Buffer.from(text).toString('hex')}")); None`;
      expect(await run(code)).toEqual({ stdout: text, stderr: '', exitCode: 0 });
    });
    await fc.assert(property, { seed: 4, numRuns: 40 });
  });

  it('keeps both ends of long output, and stops endless output', async () => {
    const { stdout } = await run('print("first" + "x" * 5_000_000 + "last")');
    expect(stdout).toMatch(/^firstx+\n\[\.\.\. 4934474 bytes left out \.\.\.\]\nx+last\n$/);
    const endless = await sandbox.exec('yes', { timeoutMs: 200 });
    expect(endless.timedOut).toBe(true);
    expect(endless.stdout.length).toBeLessThan(70_000);
  });

  it.each([
    'import sys; sys.stdout.close()',
    'import os; os.close(1)',
    'import sys; sys.stdout = None',
    'import io, sys; sys.stdout = io.TextIOWrapper(sys.stdout.detach())',
    'exit()',
    'def f(): f()\nf()',
  ])('keeps its state and its output after %j', async (code) => {
    await run(`kept = 7\n${code}`);
    expect(await run('kept')).toEqual({ stdout: '7\n', stderr: '', exitCode: 0 });
  });

  it('keeps state through a timeout', async () => {
    await run('import time; kept = 8');
    const late = await run('time.sleep(600)', { timeoutMs: 100 });
    expect(late).toEqual({
      stdout: '',
      stderr: expect.stringContaining('KeyboardInterrupt'),
      exitCode: 124,
      timedOut: true,
    });
    expect((await run('kept')).stdout).toBe('8\n');
  });

  it('restarts after a crash, with the output so far and the files, even one named json.py', async () => {
    const crash = await run(
      'import os\nwith open("json.py", "w") as f: f.write("1/0")\nprint("last words")\nos.abort()',
    );
    expect(crash).toMatchObject({ stdout: 'last words\n', exitCode: 134, restarted: true });
    expect(await run('import os; os.remove("json.py")')).toEqual({ stdout: '', stderr: '', exitCode: 0 });
  });

  it('tells the next call when an abort cost the state', async () => {
    const controller = new AbortController();
    const code = 'import signal, time; signal.signal(2, signal.SIG_IGN); open("deaf", "w").close(); time.sleep(600)';
    const call = run(code, { signal: controller.signal });
    await vi.waitFor(() => sandbox.readFile('deaf'), 30_000);
    controller.abort();
    await expect(call).rejects.toMatchObject({ code: 'aborted' });
    expect(await run('1')).toMatchObject({
      stdout: '1\n',
      restarted: true,
      stderr: expect.stringContaining('ignored an interrupt'),
    });
    expect((await run('1')).restarted).toBeUndefined();
  });

  const findMatplotlib = 'import importlib.util as u; assert u.find_spec("matplotlib")';
  it.skipIf(
    lacks('matplotlib', spawnSync(python, ['-c', findMatplotlib]).status === 0, 'apt install python3-matplotlib'),
  )('returns each figure once, at a size that a model takes', async () => {
    const code = 'import matplotlib.pyplot as plt\nplt.plot([1, 4])\nplt.show()\nplt.figure(figsize=(80, 8));None';
    const { images = [], stderr } = await run(code, { timeoutMs: 55_000 });
    expect(stderr).not.toContain('Warning');
    expect(images.map(({ data }) => Buffer.from(data, 'base64').readUInt32BE(16))).toEqual([640, 1600]);
    expect((await run('1')).images).toBeUndefined();
  });

  it('moves only regular files, and only within its folder', async () => {
    await sandbox.exec('mkfifo pipe; ln -s .. up; truncate -s 300M huge');
    await expect(sandbox.readFile('pipe')).rejects.toThrow('not a regular file');
    await expect(sandbox.readFile('huge')).rejects.toThrow('over 256 MB');
    for (const path of ['../terno-stray', 'up/terno-stray', '']) {
      await expect(sandbox.writeFile(path, new Uint8Array(1))).rejects.toThrow('not inside');
      await expect(sandbox.readFile(path)).rejects.toThrow('not inside');
    }
    expect(readdirSync(folder).filter((name) => name.endsWith('.partial'))).toEqual([]);
  });

  it('refuses bad input, and goes on', async () => {
    for (const options of [{ timeoutMs: 0 }, { timeoutMs: Number.NaN }, { env: { 'A=B': '' } }, { env: { A: '\0' } }])
      await expect(run('1', options)).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(sandbox.exec('echo \0')).rejects.toMatchObject({ code: 'invalid_input' });
    expect((await run('"\0"')).exitCode).toBe(1);
    expect((await run('1')).stdout).toBe('1\n');
  });
});

describe('the channel', () => {
  it('says why a kernel did not start', async () => {
    const start = () => spawnKernel('/bin/sh', ['-c', 'echo "no such interpreter" >&2']);
    await using sandbox = kernelSandbox({ isolation: 'none', start });
    await expect(sandbox.runPython('1')).rejects.toMatchObject({
      code: 'sandbox_unavailable',
      message: expect.stringContaining('no such interpreter'),
    });
  });

  it.each([
    ['malformed', '{"id":2,"result":{"stdout":5}}\n'],
    ['oversized', 'x'.repeat(33 * 2 ** 20)],
  ])('ends a kernel whose reply is %s', async (word, reply) => {
    const [stdin, stdout] = [new PassThrough(), new PassThrough()];
    const replies = ['a banner\n{"id":1,"result":{"version":1}}\n', reply];
    stdin.on('data', () => stdout.write(replies.shift()));
    const close = vi.fn(async () => {});
    await using sandbox = kernelSandbox({ isolation: 'none', start: async () => ({ stdin, stdout, close }) });
    expect(await sandbox.runPython('1')).toMatchObject({
      exitCode: 1,
      restarted: true,
      stderr: expect.stringContaining(word),
    });
    expect(close).toHaveBeenCalledOnce();
  });
});
