import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startMockProvider } from '@terno/testing';
import { expect, test, vi } from 'vitest';
import { scratch, startTerno } from '../../../test/support/cli.js';

const onLinux = test.skipIf(process.platform !== 'linux');

onLinux.each(['sleep 300', 'timeout 60 sleep 60'])('%s does not outlive a terno that is killed', async (program) => {
  // The reaper hears of the group just after it starts, which a busy machine can delay.
  const command = `${program} & sleep 0.5; echo $! > pid; wait`;
  await using mock = await startMockProvider([{ calls: [{ name: 'bash', input: { command } }] }]);
  const cwd = scratch();
  const { child } = startTerno(['ask', 'Wait', '--yes', '--base-url', mock.baseURL, '--model', 'mock'], { cwd });
  const pid = await vi.waitFor(() => /\d+/.exec(readFileSync(join(cwd, 'pid'), 'utf8'))[0], 30_000);
  const running = () => {
    try {
      return !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
    } catch {
      return false;
    }
  };
  expect(running()).toBe(true);
  child.kill('SIGKILL');
  await vi.waitFor(() => expect(running()).toBe(false), 30_000);
});
