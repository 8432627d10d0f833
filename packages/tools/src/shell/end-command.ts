import { readdir, readFile } from 'node:fs/promises';
import { sleep } from '@terno/internal/abort';
import type { ProcessGroup } from '@terno/internal/process/process-group';

const GRACE_MS = 1000;
const POLL_MS = 50;

/** Ends a command's group and, on Linux, the other groups of its session, which `timeout` and job control make. */
export async function endCommand(group: ProcessGroup): Promise<void> {
  // Only while the group lives is its number sure to be our session's.
  const session = process.platform === 'linux' && group.alive() ? group.child.pid : undefined;
  if (session === undefined) return group.end();
  let others = await otherGroupsIn(session);
  signalAll(others, 'SIGTERM');
  const deadline = Date.now() + GRACE_MS;
  await group.end(GRACE_MS);
  while (others.length > 0 && Date.now() < deadline + POLL_MS) {
    await sleep(POLL_MS);
    others = await otherGroupsIn(session);
  }
  signalAll(others, 'SIGKILL');
}

async function otherGroupsIn(session: number): Promise<number[]> {
  const groups = new Set<number>();
  for (const pid of await readdir('/proc').catch(() => [])) {
    if (!/^\d+$/.test(pid)) continue;
    const stat = await readFile(`/proc/${pid}/stat`, 'latin1').catch(() => '');
    // The program's name, in brackets, may hold spaces and brackets of its own.
    const [state, , group, itsSession] = stat.slice(stat.lastIndexOf(')') + 2).split(' ');
    if (state !== 'Z' && Number(itsSession) === session && Number(group) !== session) groups.add(Number(group));
  }
  return [...groups];
}

function signalAll(groups: readonly number[], name: NodeJS.Signals): void {
  for (const group of groups) {
    try {
      process.kill(-group, name);
    } catch {
      // It has just ended.
    }
  }
}
