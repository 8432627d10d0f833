import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type MemoryInput, type OpenMemoryOptions, openMemory } from '@terno/memory';
import { onTestFinished } from 'vitest';

export function scratch() {
  const workdir = realpathSync(mkdtempSync(join(tmpdir(), 'terno-memory-')));
  onTestFinished(() => rmSync(workdir, { recursive: true, force: true }));
  return { workdir, dir: join(workdir, '.terno', 'memory') };
}

export async function open(options: Partial<OpenMemoryOptions> = {}) {
  const warnings: string[] = [];
  const dir = options.dir ?? scratch().dir;
  const store = await openMemory({ ...options, dir, onNotice: (message) => warnings.push(message) });
  onTestFinished(() => store.close());
  const find = async (query: string) => (await store.search(query, { k: 1000 })).map(({ name }) => name);
  return { store, dir, workdir: store.workdir, warnings, find };
}

export function note(name: string, body: string, rest: Partial<MemoryInput> = {}): MemoryInput {
  return { name, type: 'project', description: '', body, ...rest };
}
