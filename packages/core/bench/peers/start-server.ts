import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** Starts the mock in a process of its own. */
export async function startServer(): Promise<{ baseURL: string; stop(): void }> {
  const child = spawn(process.execPath, [join(import.meta.dirname, 'server.mjs')], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const [baseURL] = await once(createInterface(child.stdout), 'line');
  return { baseURL, stop: () => child.stdin.end() };
}
