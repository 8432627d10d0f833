import type { Socket } from 'node:net';
import { PassThrough } from 'node:stream';
import type { KernelConnection } from '@terno/sandbox-kit';
import type Docker from 'dockerode';

const closeDeadlineMs = 30_000;

/** Splits the engine's one stream into a kernel's three. `release` runs once the stream is closed. */
export function kernelConnection(
  docker: Docker,
  stream: NodeJS.ReadWriteStream,
  release?: () => Promise<void>,
): KernelConnection {
  const socket = stream as Socket;
  const [stdout, stderr] = [new PassThrough(), new PassThrough()];
  docker.modem.demuxStream(socket, stdout, stderr);
  for (const event of ['end', 'close', 'error']) socket.on(event, () => stdout.destroy());
  // A stream over SSH is no socket.
  socket.unref?.();
  return {
    stdin: socket,
    stdout,
    stderr,
    async close() {
      socket.destroy();
      let timer: NodeJS.Timeout | undefined;
      const tooLate = new Promise((resolve) => {
        timer = setTimeout(resolve, closeDeadlineMs);
      });
      await Promise.race([release?.(), tooLate]).finally(() => clearTimeout(timer));
    },
  };
}
