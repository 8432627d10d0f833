import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Socket } from 'node:net';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { KernelConnection } from './channel.js';

const exitGraceMs = 5000;

/**
 * Starts a program that is, or that runs, the kernel. It gets only the variables in `env`.
 * However this process ends, the kernel sees its input close, and ends what it started.
 */
export async function spawnKernel(
  command: string,
  args: readonly string[],
  options: Pick<SpawnOptions, 'cwd' | 'env' | 'uid' | 'gid'> = {},
): Promise<KernelConnection> {
  // Detached, so that Ctrl-C in a terminal reaches only the owner, which may want to keep the sandbox.
  const child = spawn(command, args, { ...options, env: options.env ?? {}, detached: true, stdio: 'pipe' });
  const exited = new Promise((resolve) => child.once('exit', resolve));
  await once(child, 'spawn').catch((cause: unknown) => {
    throw new TernoError('sandbox_unavailable', `Can't run ${command}: ${messageOf(cause)}.`, { cause });
  });
  const { stdin, stdout, stderr } = child;
  child.unref();
  for (const stream of [stdin, stdout, stderr]) (stream as Socket).unref();

  return {
    stdin,
    stdout,
    stderr,
    async close() {
      child.ref();
      stdin.destroy();
      const timer = setTimeout(() => child.kill('SIGKILL'), exitGraceMs);
      await exited;
      clearTimeout(timer);
      stdout.destroy();
      stderr.destroy();
    },
  };
}
