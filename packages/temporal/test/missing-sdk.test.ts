import { execFile } from 'node:child_process';
import { cpSync, mkdirSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/support/cli.js';

test("without Temporal's SDK the package loads, and says what to install", async () => {
  const cwd = scratch({ 'package.json': '{"type":"module"}' });
  cpSync(new URL('../dist', import.meta.url), join(cwd, 'dist'), { recursive: true });
  mkdirSync(join(cwd, 'node_modules/@terno'), { recursive: true });
  for (const name of ['zod', '@terno/core', '@terno/protocol'])
    symlinkSync(realpathSync(new URL(`../node_modules/${name}`, import.meta.url)), join(cwd, 'node_modules', name));
  const code = `
    import { connect, startWorker } from './dist/index.js';
    const options = { taskQueue: 'q', connection: { address: '127.0.0.1:0' } };
    for (const start of [() => connect(options), () => startWorker({ ...options, agent: { executor() {} } })])
      await start().catch((error) => console.log(error.code, error.message));`;
  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', code], { cwd, env: {} });
  expect(stdout).toMatch(
    /^missing_dependency .*npm install @temporalio\/client\nmissing_dependency .*npm install @temporalio\/worker @temporalio\/workflow/,
  );
});
