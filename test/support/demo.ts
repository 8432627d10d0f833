import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';

const runEach = fileURLToPath(new URL('../../scripts/run-each.mjs', import.meta.url));

/** Runs a demo as `pnpm demo NAME` does, on the built packages. */
export function runDemo(name: string): Promise<{ ok: boolean; output: string }> {
  return new Promise((resolve) => {
    execFile(process.execPath, [runEach, 'demo', name], (error, stdout, stderr) =>
      resolve({ ok: !error, output: stdout + stderr }),
    );
  });
}
