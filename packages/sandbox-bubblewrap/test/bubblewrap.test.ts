import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import bubblewrapSandbox from '@terno/sandbox-bubblewrap';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { testIsolation } from '../../../test/support/sandbox-isolation.js';
import { describeEndings } from '../../../test/support/sandbox-owner.js';
import { lacks } from '../../../test/support/services.js';

function folder(mode: number) {
  const path = mkdtempSync(join(tmpdir(), 'terno-bubblewrap-'));
  chmodSync(path, mode);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(path, { recursive: true });
  });
  return path;
}

describe.skipIf(lacks('bubblewrap', existsSync('/usr/bin/bwrap'), 'apt install bubblewrap'))('bubblewrap', () => {
  testIsolation(bubblewrapSandbox);
  describeEndings('bubblewrap', () => ({}));

  it("uses a virtual environment's packages, and sees nothing else of the project", async () => {
    const workdir = folder(0o755);
    execFileSync('/usr/bin/python3', ['-m', 'venv', '--without-pip', join(workdir, '.venv')]);
    const site = execFileSync(join(workdir, '.venv/bin/python'), [
      '-c',
      'import site; print(site.getsitepackages()[0])',
    ]);
    writeFileSync(join(String(site).trim(), 'installed.py'), 'answer = 42');
    writeFileSync(join(workdir, 'notes.txt'), 'private');
    await using sandbox = await bubblewrapSandbox({ python: '.venv/bin/python' }, { workdir });
    const result = await sandbox.runPython(`import installed, os; installed.answer, os.listdir("${workdir}")`);
    expect(result.stdout).toBe("(42, ['.venv'])\n");
  });

  it('reads a size however it is spelt', async () => {
    const unit = fc.constantFrom('m', 'M', 'mb', 'MB', ' MiB', 'Mi');
    const property = fc.asyncProperty(fc.integer({ min: 128, max: 1023 }), unit, async (amount, suffix) => {
      await using sandbox = await bubblewrapSandbox({ memory: `${amount}${suffix}` });
      expect(sandbox.description).toContain(` ${amount} MB of memory`);
    });
    await fc.assert(property, { seed: 4, numRuns: 12 });
  });

  it('is unavailable when bwrap is missing, too old or forbidden', async () => {
    const path = folder(0o755);
    vi.stubEnv('PATH', path);
    const expectReason = (reason: RegExp) =>
      expect(bubblewrapSandbox()).rejects.toMatchObject({
        code: 'sandbox_unavailable',
        message: expect.stringMatching(reason),
      });
    await expectReason(/not installed/);
    for (const [complaint, reason] of [
      ['Unknown option --disable-userns', /0\.8 or later/],
      ['setting up uid map: Permission denied', /uid map.*user namespaces/],
    ] as const) {
      writeFileSync(join(path, 'bwrap'), `#!/bin/sh\necho "bwrap: ${complaint}" >&2; exit 1`, { mode: 0o755 });
      await expectReason(reason);
    }
  });

  it('does not let a wrong option lead to the fallback', async () => {
    await expect(bubblewrapSandbox({ python: '/no/python' })).rejects.toMatchObject({ code: 'configuration' });
    const missing = bubblewrapSandbox({ project: 'true' }, { workdir: '/no/folder' });
    await expect(missing).rejects.toMatchObject({ code: 'configuration' });
  });
});
