import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { delimiter, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export interface DatabaseServer {
  /** Connects as the administrator, on loopback. */
  url(database?: string): string;
  /** Creates an empty database, runs `script` in it, and returns its URL. */
  createDatabase(name: string, script?: string): Promise<string>;
  /** Runs a script with the engine's own client, and returns what it printed, without headers. psql also takes a URL. */
  run(database: string, script: string): Promise<string>;
  stop(): Promise<void>;
}

export function findProgram(name: string, otherFolders: string[]): string | undefined {
  return [...(process.env.PATH ?? '').split(delimiter), ...otherFolders]
    .map((folder) => join(folder, name))
    .find(existsSync);
}

export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await new Promise((resolve) => server.close(resolve));
  return port;
}

export async function runProgram(program: string, args: string[], options: SpawnOptions = {}, input = '') {
  const child = spawn(program, args, { ...options, stdio: 'pipe' });
  let stdout = '';
  let stderr = '';
  child.stdout.setEncoding('utf8').on('data', (text) => (stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  child.stdin.on('error', () => {}).end(input);
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`${program} failed: ${stderr || stdout}`);
  return stdout.trim();
}

/** Starts a server and waits until `ping` succeeds. Returns what stops it and removes its folder. */
export async function serve(server: {
  program: string;
  args: string[];
  options?: SpawnOptions;
  folder: string;
  stopSignal: NodeJS.Signals;
  ping(): Promise<unknown>;
}) {
  const child = spawn(server.program, server.args, { ...server.options, stdio: ['ignore', 'ignore', 'pipe'] });
  let log = '';
  child.stderr.on('data', (text) => (log = (log + text).slice(-4000)));
  const exited = once(child, 'exit');
  const kill = () => child.kill(server.stopSignal);
  process.once('exit', kill);
  const stop = async () => {
    process.off('exit', kill);
    kill();
    await exited;
    rmSync(server.folder, { recursive: true, force: true, maxRetries: 5 });
  };
  const deadline = Date.now() + 100_000;
  for (;;) {
    try {
      await server.ping();
      return stop;
    } catch (cause) {
      if (child.exitCode === null && Date.now() < deadline) await sleep(100);
      else {
        await stop();
        throw new Error(`${server.program} did not start:\n${log}`, { cause });
      }
    }
  }
}
