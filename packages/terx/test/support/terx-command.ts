import { spawn } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { ensureChromium } from '../../../../test/support/chromium.js';

/** Starts the built `terx` in a folder. */
export async function startTerx(cwd: string, args: string[], env: Record<string, string> = {}) {
  const bin = fileURLToPath(new URL('../../dist/terx-bin.js', import.meta.url));
  const child = spawn(process.execPath, [bin, ...args], {
    cwd,
    env: { PATH: process.env.PATH, HOME: cwd, TERX_BROWSER: await ensureChromium(), ...env },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      output[name] += text;
    });
  }
  const ended = new Promise<typeof output & { code: number | null }>((resolve) =>
    child.on('close', (code) => resolve({ ...output, code })),
  );
  return { output, ended };
}

export const terx = async (...given: Parameters<typeof startTerx>) => (await startTerx(...given)).ended;
