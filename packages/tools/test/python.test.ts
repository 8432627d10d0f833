import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '@terno/core';
import { type ExecutionResult, type Sandbox, textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { type PythonOptions, python } from '@terno/tools';
import sharp from 'sharp';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from './workbench.js';

const answering = (result: Partial<ExecutionResult>): Sandbox => ({
  isolation: 'container',
  stateful: true,
  runPython: async () => ({ stdout: '', stderr: '', exitCode: 0, ...result }),
  readFile: async () => Uint8Array.of(0, 255),
});

async function use(
  options: PythonOptions,
  name = 'run_python',
  input: Record<string, string | number | boolean> = { code: 'x' },
) {
  const llm = scriptedModel([{ calls: [{ name, input }] }, 'Done.']);
  await using agent = new Agent({ llm, plugins: [python(options)] });
  const { trace } = await agent.run('Go.');
  const [result] = trace.flatMap((message) => (message.role === 'tool' ? message.content : []));
  if (!result) throw new Error('The call has no result.');
  return { ...result, text: textOf(result), tools: llm.requests[0]?.tools.map((tool) => tool.name) };
}

describe('run_python', () => {
  it.each([
    [{}, /^\[no output\]$/, false],
    [{ stdout: '1\n', stderr: 'careful\n' }, /^1\n\[stderr\]\ncareful$/, false],
    [{ stdout: 'x'.repeat(1e6), stderr: 'ValueError', exitCode: 1 }, /left out.*ValueError\n\[exit code 1\]$/s, true],
    [{ timedOut: true, exitCode: 124 }, /timed out after 60 s and was stopped; variables are kept/, true],
    [{ timedOut: true, restarted: true }, /was stopped\. .*variables and imports are gone/s, true],
  ])('reports result %#', async (result, text, isError) => {
    expect(await use({ sandbox: answering(result) })).toMatchObject({ text: expect.stringMatching(text), isError });
  });

  it('gives up on a sandbox that ignores its timeout, but counts no wait behind an earlier call', async () => {
    const signals: AbortSignal[] = [];
    const sandbox: Sandbox = {
      isolation: 'vm',
      runPython: (_code, { signal }) => new Promise(() => signals.push(signal)),
    };
    const [tool] = (await python({ sandbox }).setup()).tools;
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    const context = { signal: new AbortController().signal };
    const calls = Promise.allSettled([1, 2].map(() => tool.execute({ code: 'x', timeout_s: 10 }, context)));
    for (const aborted of [
      [false, false],
      [true, false],
      [true, true],
    ]) {
      await vi.advanceTimersByTimeAsync(100_000);
      expect(signals.map((signal) => signal.aborted)).toEqual(aborted);
    }
    const reason = { code: 'timeout', message: expect.stringContaining('may still be running') };
    expect(await calls).toMatchObject([{ reason }, { reason }]);
  });

  it('passes on a figure, but never a damaged one', async () => {
    const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: 'red' } })
      .png()
      .toBuffer();
    const images = [png, png.subarray(0, 30)].map((bytes) => ({
      mediaType: 'image/png',
      data: bytes.toString('base64'),
    }));
    const { content } = await use({ sandbox: answering({ images }) });
    expect(content.map(({ type }) => type)).toEqual(['text', 'image', 'text']);
  });

  it('offers only what the sandbox can do', async () => {
    const workdir = scratch();
    expect((await use({ sandbox: undefined, workdir })).tools).toEqual([]);
    expect((await use({ sandbox: { ...answering({}), readFile: undefined }, workdir })).tools).not.toContain(
      'export_file',
    );
  });

  it('closes a sandbox that it made, and not one that it was given', async () => {
    const sandbox = { ...answering({}), close: vi.fn() };
    await use({ sandbox });
    expect(sandbox.close).not.toHaveBeenCalled();
    await use({ sandbox: () => sandbox });
    expect(sandbox.close).toHaveBeenCalledOnce();
  });
});

describe('export_file', () => {
  it('writes bytes, replaces only when told to, and stays in the working folder', async () => {
    const [workdir, outside] = [scratch({ 'old.bin': 'old' }), scratch()];
    symlinkSync(outside, join(workdir, 'link'));
    const send = async (input: object) =>
      (await use({ sandbox: answering({}), workdir }, 'export_file', { source: '/work/a.bin', ...input })).text;
    expect(await send({ path: 'out/' })).toBe('Created out/a.bin (2 bytes).');
    expect([...readFileSync(join(workdir, 'out/a.bin'))]).toEqual([0, 255]);
    expect(await send({ path: 'old.bin' })).toContain('already exists');
    expect(readFileSync(join(workdir, 'old.bin'), 'utf8')).toBe('old');
    expect(await send({ path: 'old.bin', overwrite: true })).toBe('Replaced old.bin (2 bytes).');
    expect(await send({ path: 'link/a.bin' })).toContain('outside the working folder');
    expect(readdirSync(outside)).toEqual([]);
  });
});
