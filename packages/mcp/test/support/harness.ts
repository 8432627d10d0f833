import { mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { type McpOptions, mcp } from '@terno/mcp';
import { onTestFinished } from 'vitest';

export const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));
export const installed = (name: string) => pathOf(`../../node_modules/@modelcontextprotocol/${name}/dist/index.js`);

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'terno-mcp-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export function faulty(script: object = {}, rest: object = {}) {
  return { command: process.execPath, args: [pathOf('faulty-server.mjs'), JSON.stringify(script)], ...rest };
}

export const pidsIn = (file: string) => readFileSync(file, 'utf8').trim().split('\n').map(Number);

export function isRunning(pid: number) {
  try {
    process.kill(pid, 0);
    // In a container with no init, a dead orphan stays in the table.
    return process.platform !== 'linux' || !/\) Z /.test(readFileSync(`/proc/${pid}/stat`, 'utf8'));
  } catch {
    return false;
  }
}

/** Sets the plugin up as an agent would, and closes it when the test ends. */
export async function connect(
  servers: object,
  options: Partial<McpOptions> = {},
  signal = new AbortController().signal,
) {
  const plugin = mcp({ servers, startupTimeoutMs: 55_000, ...options } as McpOptions);
  const warnings: string[] = [];
  const given = await plugin.setup({ signal, notice: (message) => warnings.push(message) } as never);
  onTestFinished(() => given.close());
  const tool = (name: string) => {
    const found = given.tools.find((candidate) => candidate.name === name);
    if (!found) throw new Error(`No tool ${name}. Warnings: ${warnings.join('\n')}`);
    return found;
  };
  const call = async (name: string, input = {}, context = {}) => {
    const reply = await tool(name).execute(input, { signal, progress() {}, ...context } as never);
    const parts = typeof reply.content === 'string' ? [{ type: 'text', text: reply.content }] : reply.content;
    return {
      isError: reply.isError,
      text: parts.flatMap((part) => part.text ?? []).join('\n'),
      images: parts.filter((part) => part.type === 'image'),
    };
  };
  const state = () => plugin.status()[0].state;
  return { ...given, plugin, warnings, tool, call, state, names: given.tools.map(({ name }) => name) };
}
