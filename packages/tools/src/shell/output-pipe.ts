import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { constants, openSync } from 'node:fs';
import { unlink } from 'node:fs/promises';
import { Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { findProgramOutside } from '@terno/internal/process/find-program';

export interface OutputPipe {
  reader: Socket;
  /** A descriptor to give to a child, and then to close. */
  writer: number;
}

/**
 * A real pipe. What Node calls one is a socket, which Linux can't open by name, so `echo x > /dev/stderr` would fail.
 * Undefined where none is needed, or none can be made.
 */
export async function openOutputPipe(project: string): Promise<OutputPipe | undefined> {
  if (process.platform !== 'linux') return undefined;
  const path = join(tmpdir(), `terno-${randomUUID()}`);
  try {
    await promisify(execFile)((await findProgramOutside(project, 'mkfifo')) ?? '/usr/bin/mkfifo', ['-m', '600', path]);
    const fd = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    return { writer: openSync(path, constants.O_WRONLY), reader: new Socket({ fd, readable: true, writable: false }) };
  } catch {
    return undefined;
  } finally {
    // Not `rm`, which takes a stat first: after one of a pipe, Node stops following links, and later imports break.
    await unlink(path).catch(() => undefined);
  }
}
