import { spawn } from 'node:child_process';

const SCRIPT = 'group=$1; shift; read -r _; kill -TERM "-$group" && sleep 1 && kill -KILL "-$group"; "$@"';

/**
 * A child in its own process group doesn't get the terminal's Ctrl-C, and a host that dies of a signal runs no
 * handler. So a shell waits for our end of a pipe to close, then ends the group and runs `cleanup`.
 * Returns the function that dismisses it. Does nothing on Windows.
 */
export function watchGroup(
  group: number,
  cleanup: readonly string[] = [],
  env: NodeJS.ProcessEnv = { PATH: process.env.PATH },
): () => void {
  if (process.platform === 'win32') return () => {};
  const shell = spawn('/bin/sh', ['-c', SCRIPT, 'terno-reaper', String(group), ...cleanup], {
    detached: true,
    env,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // An image with no shell still works, without this safeguard.
  shell.on('error', () => {});
  shell.unref();
  return () => void shell.kill('SIGKILL');
}
