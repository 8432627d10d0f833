import { execFile } from 'node:child_process';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { isInside } from '@terno/internal/files/real-path';
import { findProgramOutside } from '@terno/internal/process/find-program';
import { ISOLATE, SHARED_NAMESPACES } from './bubblewrap-arguments.js';
import { SANDBOX_EXEC } from './seatbelt.js';

const TIMEOUT_MS = 20_000;

/** Builds a boundary around a program that ends at once. */
export async function probe(folder: string): Promise<string | undefined> {
  const [project = '', home = ''] = await Promise.all(
    [folder, homedir()].map((path) => realpath(path).catch(() => path)),
  );
  if (isInside(project, home)) return `${project} holds your whole home folder. Start in a project's own folder`;
  if (process.platform === 'darwin') {
    const complaint = await complaintOf(SANDBOX_EXEC, ['-p', '(version 1)(allow default)', '/usr/bin/true']);
    return complaint && `Seatbelt doesn't work here (${complaint})`;
  }
  if (process.platform !== 'linux') return 'it needs Linux or macOS. On Windows, use WSL';
  const bwrap = await findProgramOutside(project, 'bwrap');
  if (!bwrap) return 'bubblewrap is not installed (apt install bubblewrap)';
  if (!(await findProgramOutside(project, 'nsenter'))) return 'nsenter is not installed (apt install util-linux)';
  // Without its value, an option that it knows gets another complaint.
  if ((await complaintOf(bwrap, ['--bind-fd']))?.includes('Unknown option'))
    return 'bubblewrap is too old: it lacks --bind-fd';
  const complaint = await complaintOf(bwrap, [
    ...SHARED_NAMESPACES,
    '--',
    bwrap,
    ...ISOLATE,
    '--',
    '/bin/sh',
    '-c',
    ':',
  ]);
  return complaint && `bubblewrap can't make namespaces here (${complaint}). Allow unprivileged user namespaces`;
}

function complaintOf(program: string, args: string[]): Promise<string | undefined> {
  return new Promise((settle) => {
    execFile(program, args, { cwd: '/', env: {}, timeout: TIMEOUT_MS }, (error, _, stderr) => {
      settle(error ? stderr.trim() || `it ended with ${error.code ?? error.signal}` : undefined);
    });
  });
}
