import { mkdtempSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram, freePort, runProgram, serve } from './database-server.js';
import { lacks } from './services.js';

export const temporalProgram = findProgram('temporal', [join(homedir(), '.cache/terno/temporal/bin')]);

const SETTINGS = [
  // By default a shard looks for new tasks 20 times a second, which adds up to 50 ms to each hop of a run.
  'history.transferProcessorMaxPollRPS=1000',
  // The worker that schedules an activity may take it at once, which saves a trip through the task queue.
  'system.enableActivityEagerExecution=true',
];

/** For `describe.skipIf`. */
export function lacksTemporal(): boolean {
  return lacks('The Temporal CLI', temporalProgram, 'Put `temporal` on PATH, or run: bash .ci/setup/temporal.sh');
}

/** A private development server on loopback, which keeps everything in memory. */
export async function startTemporal(): Promise<{ address: string; stop(): Promise<void> }> {
  const program = temporalProgram ?? 'temporal';
  const folder = mkdtempSync(join(tmpdir(), 'terno-temporal-'));
  // No profile or TEMPORAL_* variable of the developer's applies.
  const options = { cwd: folder, env: { HOME: folder, TEMPORAL_VERSION_CHECK_DISABLED: '1' } };
  const port = await freePort();
  const address = `127.0.0.1:${port}`;
  const stop = await serve({
    program,
    args: [
      'server',
      'start-dev',
      '--headless',
      '--ip',
      '127.0.0.1',
      '--port',
      String(port),
      '--log-level',
      'error',
      ...SETTINGS.flatMap((setting) => ['--dynamic-config-value', setting]),
    ],
    options,
    folder,
    stopSignal: 'SIGKILL',
    ping: () =>
      runProgram(program, ['operator', 'namespace', 'describe', '-n', 'default', '--address', address], options),
  });
  return { address, stop };
}
