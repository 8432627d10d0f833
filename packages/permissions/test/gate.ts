import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { type PermissionsOptions, permissions } from '@terno/permissions';
import type { GateDecision, PluginContext, PreToolUseContext, ToolAccess, ToolEffect } from '@terno/protocol';
import { onTestFinished } from 'vitest';

export function scratch(files: Record<string, string> = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'terno-permissions-')));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

type Verdict = GateDecision & { reason?: string; details?: { grants: string[] } };

/** The gate alone, on a scratch folder. It judges calls; nothing is run. */
export async function gate(options: Partial<PermissionsOptions> = {}) {
  const workdir = options.workdir ?? join(scratch({ 'work/.env': '', 'work/sub/notes': '' }), 'work');
  const plugin = permissions({ interactive: true, ...options, workdir });
  const { hooks } = await plugin.setup({} as PluginContext);
  const judge = async (name: string, effect: ToolEffect, ...access: ToolAccess[]) =>
    (await hooks?.preToolUse?.({ tool: { name, effect }, preview: { access } } as PreToolUseContext)) as Verdict;
  return {
    workdir,
    plugin,
    hooks,
    judge,
    bash: (command: string, tool = 'bash') => judge(tool, 'external', { type: 'command', command }),
    read: (path: string, tool = 'read_file') => judge(tool, 'none', { type: 'read', path: join(workdir, path) }),
    write: (path: string, tool = 'write_file') => judge(tool, 'external', { type: 'write', path: join(workdir, path) }),
    fetch: (url: string) => judge('web_fetch', 'external', { type: 'url', url }),
  };
}
