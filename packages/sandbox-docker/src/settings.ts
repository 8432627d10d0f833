import { createHash } from 'node:crypto';
import { realpath } from 'node:fs/promises';
import { resolve } from 'node:path';
import type { SandboxContext } from '@terno/protocol';
import { optionTypes, parseSandboxOptions } from '@terno/sandbox-kit';

export interface Settings {
  host?: string;
  image: string;
  python: string;
  memory: number;
  cpus: number;
  processes: number;
  disk: number;
  project: boolean;
  persist: boolean;
  /** The container's name when it persists. */
  name: string;
  workdir: string;
}

export async function readSettings(
  options: Record<string, string>,
  { workdir: folder, user }: SandboxContext,
): Promise<Settings> {
  const { text, flag, memory, cpus, processes, disk } = optionTypes;
  const matching = (pattern: RegExp, need: string): ReturnType<typeof text> =>
    text().refine((value) => pattern.test(value), `must be ${need}`);
  const shape = {
    image: matching(/^(?!.*\.\.)\w[\w.:/@-]*$/, 'an image name such as python:3.13-slim').default('python:3.13-slim'),
    python: text().default('python3'),
    memory: memory().default(1024 ** 3),
    cpus: cpus().default(1),
    processes: processes(),
    disk: disk(),
    project: flag(),
    persist: flag(),
    name: matching(/^[a-zA-Z0-9][\w.-]+$/, 'two or more letters, digits, _, . or -').optional(),
    host: text().optional(),
  };
  const parsed = parseSandboxOptions('docker', shape, options);
  const workdir = await realpath(folder).catch(() => resolve(folder));
  const name = parsed.name ?? `terno-sandbox-${createHash('sha256').update(workdir).digest('hex').slice(0, 8)}`;
  // The container that persists is its owner's. A user's ends when they are idle.
  return { ...parsed, persist: parsed.persist && user === undefined, name, workdir };
}
