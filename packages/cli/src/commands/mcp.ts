import { spawn } from 'node:child_process';
import { printable } from '@terno/internal/text';
import { inspectServers, login, logout } from '@terno/mcp';
import { TernoError } from '@terno/protocol';
import { describeServers, loadMcpConfig, type McpConfig } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson, printNotice } from '../output/print.js';
import { printShown } from '../output/shown.js';

export async function listServers(context: CommandContext): Promise<number> {
  const loaded = await load(context);
  const servers = await inspectServers({ ...loaded, signal: context.signal });
  if (context.flags.json) printJson({ servers });
  else if (servers.length > 0) describeServers(servers).forEach(printShown);
  else if (!(await context.config()).settings.mcpEnabled) print('MCP is off: TERNO_MCP_ENABLED is false.');
  else if (loaded.skipped.length === 0)
    print('No MCP servers. List them under "mcpServers" in .mcp.json or .terno/mcp.json.');
  return EXIT.done;
}

export async function logIn(context: CommandContext, name: string): Promise<number> {
  const openUrl = (url: string): void => {
    // Not a notice: the login can't go on without it, even under -q.
    printNotice(`To log in, open:\n${url}`, 'info');
    if (context.interactive) openBrowser(url);
  };
  await login(name, { ...(await load(context)), openUrl, signal: context.signal });
  if (context.flags.json) printJson({ name, loggedIn: true });
  else print(`Logged in to ${printable(name)}.`);
  return EXIT.done;
}

export async function logOut(context: CommandContext, name: string): Promise<number> {
  const hadTokens = await logout(name, await load(context));
  if (context.flags.json) printJson({ name, loggedIn: false });
  else print(`${hadTokens ? 'Logged out of' : 'You were not logged in to'} ${printable(name)}.`);
  return EXIT.done;
}

async function load(context: CommandContext): Promise<McpConfig> {
  const loaded = await loadMcpConfig(await context.config());
  const invalid = loaded.skipped.find(({ reason }) => reason === 'invalid');
  if (invalid) throw new TernoError('configuration', invalid.message);
  return loaded;
}

/** The address has been printed, so a machine with no browser loses nothing. No shell sees it. */
function openBrowser(url: string): void {
  const launchers: Record<string, string[]> = { darwin: ['open'], win32: ['rundll32', 'url.dll,FileProtocolHandler'] };
  const [program = 'xdg-open', ...args] = launchers[process.platform] ?? [];
  spawn(program, [...args, url], { detached: true, stdio: 'ignore' })
    .on('error', () => {})
    .unref();
}
