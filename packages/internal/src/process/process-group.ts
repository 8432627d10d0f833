import { type ChildProcess, type SpawnOptions, spawn, spawnSync } from 'node:child_process';
import { sleep } from '../abort.js';
import { startReaper } from './reaper.js';
import { otherGroupsIn } from './session-groups.js';

export interface ProcessGroup {
  readonly child: ChildProcess;
  /** Whether the child, or anything that it started in its group, still runs. On Linux, its whole session counts. */
  alive(): boolean;
  signal(name: NodeJS.Signals): void;
  /** Asks the whole group to end, and kills what is left after `graceMs`. Idempotent. */
  end(graceMs?: number): Promise<void>;
}

const unended = new Set<ProcessGroup>();
const killUnended = (): void => {
  for (const group of unended) group.signal('SIGKILL');
};

function signalGroup(group: number, name: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-group, name);
  } catch {
    return false;
  }
}

/**
 * Starts a program in a session of its own. The owner calls `end`; if it never does, the group dies when we exit.
 * With `reaped`, it also dies when we are killed, at the cost of a second small process.
 */
export function spawnGroup(
  command: string,
  args: readonly string[],
  { reaped, ...options }: SpawnOptions & { reaped?: boolean } = {},
): ProcessGroup {
  const windows = process.platform === 'win32';
  const reaper = reaped ? startReaper() : undefined;
  const startedAt = performance.now();
  let child: ChildProcess;
  try {
    child = spawn(command, args, { ...options, detached: !windows, windowsHide: true });
  } catch (error) {
    reaper?.dismiss();
    throw error;
  }
  reaper?.watch(child.pid);
  let gone = false;

  const send = (name: NodeJS.Signals | 0): boolean => {
    if (gone || child.pid === undefined) return false;
    if (windows) {
      gone = child.exitCode !== null || child.signalCode !== null;
      if (!gone && name !== 0) spawnSync('taskkill', ['/pid', String(child.pid), '/t', '/f'], { windowsHide: true });
      return !gone;
    }
    const reached = signalGroup(child.pid, name);
    if (reached && name === 0) return true;
    const others = otherGroupsIn(child.pid, performance.now() - startedAt).filter((other) => signalGroup(other, name));
    // Once the session is empty its number may be reused, so it is never signalled again.
    gone = !reached && others.length === 0;
    return !gone;
  };
  const forget = (): void => {
    reaper?.dismiss();
    unended.delete(group);
    if (unended.size === 0) process.off('exit', killUnended);
  };
  const waitUntilGone = async (ms: number): Promise<void> => {
    const deadline = Date.now() + ms;
    while (send(0) && Date.now() < deadline) await sleep(10);
  };
  const group: ProcessGroup = {
    child,
    alive: () => send(0),
    signal: (name) => void send(name),
    async end(graceMs = 1000) {
      if (send('SIGTERM')) await waitUntilGone(graceMs);
      if (send('SIGKILL')) await waitUntilGone(200);
      gone = true;
      forget();
    },
  };

  if (child.pid === undefined) return group;
  if (unended.size === 0) process.on('exit', killUnended);
  unended.add(group);
  child.once('exit', () => {
    if (!send(0)) forget();
  });
  return group;
}
