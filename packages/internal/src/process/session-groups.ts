import { readdirSync } from 'node:fs';
import { peek } from '../files/peek.js';

/** Process ids don't go all the way round in this time. */
const YOUNG_MS = 500;

/** The other process groups in a leader's session, which `timeout` and job control make. Only Linux tells them. */
export function otherGroupsIn(session: number, ageMs: number): number[] {
  // Reading every process would slow a short command, and its own have later ids unless the ids have just wrapped.
  const lowest = ageMs < YOUNG_MS && Number(headOf('/proc/loadavg').split(' ')[4]) >= session ? session : 0;
  const groups = new Set<number>();
  for (const pid of processIds()) {
    if (Number(pid) < lowest) continue;
    const stat = headOf(`/proc/${pid}/stat`);
    // The program's name, in brackets, may hold spaces and brackets of its own.
    const [state, , group, itsSession] = stat.slice(stat.lastIndexOf(')') + 2).split(' ', 4);
    if (state !== 'Z' && Number(itsSession) === session && Number(group) !== session) groups.add(Number(group));
  }
  return [...groups];
}

function processIds(): string[] {
  try {
    return process.platform === 'linux' ? readdirSync('/proc').filter((name) => /^\d+$/.test(name)) : [];
  } catch {
    return [];
  }
}

/** Empty if the file is gone, as that of a process that has just ended. */
function headOf(path: string): string {
  return peek(path, 256).toString('latin1');
}
