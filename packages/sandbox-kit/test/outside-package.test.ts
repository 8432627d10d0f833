import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, it } from 'vitest';

it('the Pyodide example passes the contract, on the built packages', { timeout: 240_000 }, async () => {
  const cwd = fileURLToPath(new URL('../../../examples/terno-sandbox-pyodide', import.meta.url));
  const { stdout } = await promisify(execFile)(process.execPath, ['--test-reporter=tap', 'test/contract.js'], { cwd });
  expect(stdout).toMatch(/# pass 7\n# fail 0/);
});
