import assert from 'node:assert/strict';
import type { ExecutionOptions, Sandbox } from '@terno/protocol';

/** `secretName` is a variable that was in our environment when the sandbox was made. */
export type Check = (sandbox: Sandbox, host: { workdir: string; secretName: string }) => Promise<void>;

/** What code that must succeed printed. */
export async function printed(sandbox: Sandbox, code: string, options?: ExecutionOptions): Promise<string> {
  const result = await sandbox.runPython(code, { timeoutMs: 60_000, ...options });
  assert.equal(result.exitCode, 0, result.stderr);
  return result.stdout.trimEnd();
}

const endless = 'while True: pass';

export const basicChecks: Record<string, Check> = {
  async 'returns output, errors and exit codes'(sandbox) {
    const fine = await sandbox.runPython('import sys\nprint("é 日本 🙂")\nprint("aside", end="", file=sys.stderr)');
    assert.deepEqual([fine.stdout, fine.stderr, fine.exitCode], ['é 日本 🙂\n', 'aside', 0]);

    const failed = await sandbox.runPython('print("before")\nraise ValueError("bad value")');
    assert.equal(failed.stdout, 'before\n');
    assert.match(failed.stderr, /Traceback.*line 2.*ValueError: bad value/s);
    assert.notEqual(failed.exitCode, 0);

    assert.match((await sandbox.runPython('def (')).stderr, /SyntaxError/);
    assert.match((await sandbox.runPython('input()')).stderr, /EOFError|OSError/);
    assert.equal((await sandbox.runPython('import sys\nsys.exit(3)')).exitCode, 3);

    const flood = await sandbox.runPython('for _ in range(500): print("x" * 10_000)');
    assert.ok(flood.stdout.length > 1000 && flood.stdout.length < 1_000_000, 'Output must be bounded.');

    const words = ['one', 'two', 'three'];
    assert.deepEqual(await Promise.all(words.map((word) => printed(sandbox, `print("${word}")`))), words);
  },

  async "gives a call its own variables, and none of the host's"(sandbox, { secretName }) {
    const show = (name: string): string => `import os\nprint(os.environ.get("${name}"))`;
    assert.equal(await printed(sandbox, show(secretName)), 'None');
    assert.equal(await printed(sandbox, show('GIVEN'), { env: { GIVEN: 'a "b" $c' } }), 'a "b" $c');
    assert.equal(await printed(sandbox, show('GIVEN')), 'None');
  },

  async 'stops code on a timeout or an abort, and works afterwards'(sandbox) {
    await printed(sandbox, 'pass');
    const late = await sandbox.runPython(endless, { timeoutMs: 200 });
    assert.equal(late.timedOut, true);
    assert.notEqual(late.exitCode, 0);
    for (const signal of [AbortSignal.abort(), AbortSignal.timeout(200)])
      await assert.rejects(sandbox.runPython(endless, { timeoutMs: 600_000, signal }), { code: 'aborted' });
    assert.equal(await printed(sandbox, 'print(1 + 1)'), '2');
  },

  async 'closes twice over, even while code runs'(sandbox) {
    await printed(sandbox, 'pass');
    if (!sandbox.close) return;
    const running = sandbox.runPython(endless, { timeoutMs: 600_000 });
    const outcome = running.then(({ exitCode }) => exitCode, String);
    await new Promise((resolve) => setTimeout(resolve, 100));
    await Promise.all([sandbox.close(), sandbox.close()]);
    assert.notEqual(await outcome, 0);
    await assert.rejects(sandbox.runPython('pass'), { code: 'closed' });
  },
};

export const abilityChecks: Record<'stateful' | 'exec' | 'files', Record<string, Check>> = {
  stateful: {
    async 'keeps variables, imports and files, or says that it lost them'(sandbox) {
      await printed(sandbox, 'import math\nkept = 49\nwith open("kept.txt", "w") as f: f.write("text")');
      await sandbox.runPython('1 / 0');
      assert.equal(await printed(sandbox, 'print(math.sqrt(kept), open("kept.txt").read())'), '7.0 text');

      const stubborn = 'import signal\nsignal.signal(signal.SIGINT, signal.SIG_IGN)\nsum(range(10**15))';
      for (const code of [endless, stubborn]) {
        await printed(sandbox, 'kept = 49');
        const late = await sandbox.runPython(code, { timeoutMs: 300 });
        assert.equal(late.timedOut, true);
        assert.equal(await printed(sandbox, 'print("kept" in globals())'), late.restarted ? 'False' : 'True');
      }
    },
  },
  exec: {
    async 'runs shell commands'(sandbox, { secretName }) {
      assert.ok(sandbox.exec);
      const result = await sandbox.exec(`echo "$GIVEN$${secretName}"; echo aside >&2; exit 7`, { env: { GIVEN: 'é' } });
      assert.deepEqual([result.stdout, result.stderr, result.exitCode], ['é\n', 'aside\n', 7]);
      assert.equal((await sandbox.exec('sleep 600 & sleep 600', { timeoutMs: 200 })).timedOut, true);
      const signal = AbortSignal.timeout(100);
      await assert.rejects(sandbox.exec('sleep 600', { timeoutMs: 600_000, signal }), { code: 'aborted' });
      assert.equal((await sandbox.exec('cat; echo after')).stdout, 'after\n');
    },
  },
  files: {
    async 'moves files in and out, byte for byte'(sandbox) {
      assert.ok(sandbox.readFile && sandbox.writeFile);
      const bytes = Buffer.alloc(2_500_000, Buffer.from(Array.from({ length: 251 }, (_, index) => 255 - index)));
      await sandbox.writeFile('new folder/é $x.bin', bytes);
      const reverse =
        'with open("new folder/é $x.bin", "rb") as a, open("out.bin", "wb") as b: b.write(a.read()[::-1])';
      await printed(sandbox, reverse);
      assert.ok(bytes.reverse().equals(await sandbox.readFile('out.bin')), 'The bytes differ.');
      await sandbox.writeFile('out.bin', new Uint8Array());
      assert.equal((await sandbox.readFile('out.bin')).length, 0);
      await assert.rejects(sandbox.readFile('missing.txt'), /missing\.txt/);
    },
  },
};
