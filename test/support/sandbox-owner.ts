import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it, vi } from 'vitest';

/** The ids of the processes that have `word` as an argument. Those in containers are among them. */
function processesWith(word: string) {
  return readdirSync('/proc').filter((entry) => {
    try {
      return readFileSync(`/proc/${entry}/cmdline`, 'utf8').split('\0').includes(word);
    } catch {
      return false;
    }
  });
}

const ownerScript = `
const [module, options, mark] = process.argv.slice(1);
const sandbox = await (await import(module)).default(JSON.parse(options), { workdir: '.' });
await sandbox.exec('sleep ' + mark + ' & setsid sleep ' + mark + ' &');
const { stdout } = await sandbox.runPython('import os, subprocess\\nsubprocess.Popen(["sleep", "' + mark + '"])\\nprint(os.getcwd())');
process.stdin.once('data', async (order) => {
  process.stdin.destroy();
  if (order.includes('close')) await sandbox.close();
  if (order.includes('exit')) process.exit();
  if (order.includes('work')) sandbox.runPython('while True: pass', { timeoutMs: 600000 });
  console.log('done');
});
console.log(stdout.trim());`;

/** Tests, on the built package, that a sandbox's processes go with their owner, however that ends. */
export function describeEndings(name: string, options: () => object, isClean?: (folder: string) => unknown) {
  const module = new URL(`../../packages/sandbox-${name}/dist/index.js`, import.meta.url).href;
  describe.runIf(process.platform === 'linux')('leaves nothing running', () => {
    it.each([
      ['after close', 'close', undefined],
      ['when its owner forgets to close it', 'forget', undefined],
      ['after process.exit', 'exit', undefined],
      ['after Ctrl-C', 'work', 'SIGINT'],
      ['after kill -9', 'work', 'SIGKILL'],
    ] as const)('%s', async (_, order, signal) => {
      const mark = `300.${randomInt(1e9)}`;
      const args = ['--input-type=module', '-e', ownerScript, module, JSON.stringify(options()), mark];
      const owner = spawn(process.execPath, args, { detached: true, stdio: ['pipe', 'pipe', 'inherit'] });
      const exited = once(owner, 'exit');
      const patiently = (check: () => unknown) => vi.waitFor(check, { timeout: 30_000, interval: 100 });
      try {
        const [folder] = await once(owner.stdout, 'data');
        // The owner itself, and three sleepers.
        await patiently(() => expect(processesWith(mark)).toHaveLength(4));
        owner.stdin.write(order);
        if (signal) {
          await once(owner.stdout, 'data');
          process.kill(-(owner.pid as number), signal);
        }
        expect(await exited).toEqual(signal ? [null, signal] : [0, null]);
        await patiently(async () => {
          expect(processesWith(mark)).toEqual([]);
          await isClean?.(String(folder).trim());
        });
      } finally {
        owner.kill('SIGKILL');
      }
    });
  });
}
