import { readFile } from 'node:fs/promises';

export interface KernelSettings {
  /** Where code runs and files go. Default: the folder that the kernel starts in. */
  folder?: string;
  /** Where shell commands start. Default: `folder`. */
  commandFolder?: string;
  /** A cap on the address space of each process, for a backend that has no better one. */
  memoryBytes?: number;
  /** A cap on the user's processes and threads, for a backend that has no better one. It does not bind root. */
  processes?: number;
  /** A folder that the kernel deletes as it ends, even when its owner was killed. */
  temporaryFolder?: string;
  /** Serve any number of relays on this Unix socket, and outlive them, instead of serving standard input. */
  socket?: string;
}

const read = (name: string): Promise<string> =>
  readFile(new URL(`../assets/kernel/${name}.py`, import.meta.url), 'utf8');

/** In order of dependency; the last has `main`. */
async function modules(...names: string[]): Promise<Record<string, string>> {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await read(name)])));
}

/** Arguments that make `python3` the kernel, on its standard input and output. It ends when its input does. */
export async function kernelArguments(settings: KernelSettings = {}): Promise<string[]> {
  const [boot, worker, supervisor] = await Promise.all([
    read('boot'),
    modules('worker'),
    modules('loop', 'processes', 'jobs', 'files', 'supervisor'),
  ]);
  return ['-I', '-c', boot, JSON.stringify({ ...settings, boot, worker }), JSON.stringify(supervisor)];
}

/** Arguments that make `python3` stand in for the kernel that listens on `socket`. */
export async function relayArguments(socket: string): Promise<string[]> {
  return ['-I', '-c', await read('boot'), JSON.stringify(socket), JSON.stringify(await modules('relay'))];
}
