import { spawn } from 'node:child_process';

/** `signal` reaches the leader's group and, on Linux, the other groups of its session. It fails if there are none. */
const SCRIPT = `signal() {
  name=$1 groups=-$leader reached=1
  for file in /proc/[0-9]*/stat; do
    read -r stat < "$file" && set -- \${stat##*) } && [ "$4" = "$leader" ] || continue
    case " $groups " in *" -$3 "*) ;; *) groups="$groups -$3" ;; esac
  done
  for group in $groups; do kill "-$name" "$group" && reached=0; done
  return $reached
}
read -r leader || exit; read -r _; signal TERM && sleep 1 && signal KILL; "$@"`;

export interface Reaper {
  /** Names the group. With none, as after a failed start, the reaper is dismissed. */
  watch(group: number | undefined): void;
  dismiss(): void;
}

/**
 * A child in its own process group doesn't get the terminal's Ctrl-C, and a host that dies of a signal runs no
 * handler. So a shell waits for our end of a pipe to close, then ends the group and runs `cleanup`.
 * Start it before the child, which would otherwise run unwatched meanwhile. There is none on Windows.
 */
export function startReaper(
  cleanup: readonly string[] = [],
  env: NodeJS.ProcessEnv = { PATH: process.env.PATH },
): Reaper | undefined {
  if (process.platform === 'win32') return undefined;
  const shell = spawn('/bin/sh', ['-c', SCRIPT, 'terno-reaper', ...cleanup], {
    detached: true,
    env,
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  // An image with no shell still works, without this safeguard.
  shell.on('error', () => {});
  shell.stdin?.on('error', () => {});
  shell.unref();
  const dismiss = (): void => void shell.kill('SIGKILL');
  return { watch: (group) => (group === undefined ? dismiss() : void shell.stdin?.write(`${group}\n`)), dismiss };
}
