import { spawn } from 'node:child_process';
import { headOf, printable } from '@terno/internal/text';
import { inspectServers, login, logout, type McpServerStatus } from '@terno/mcp';
import { TernoError } from '@terno/protocol';
import { loadMcpConfig, type McpConfig } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson, printNotice, printTable, stdoutColors } from '../output/print.js';

const { bold, dim, green, yellow } = stdoutColors;
const MIN_SUMMARY_WIDTH = 30;

export async function listServers(context: CommandContext): Promise<number> {
  const loaded = await load(context);
  const servers = await inspectServers({ ...loaded, signal: context.signal });
  if (context.flags.json) printJson({ servers });
  else if (servers.length > 0) printServers(servers);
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

/** Each server with its state, its problem and a line for each tool. */
export function printServers(servers: readonly McpServerStatus[]): void {
  for (const [at, { name, state, tools, problem }] of servers.entries()) {
    const paint = state === 'connected' ? green : state === 'disabled' ? dim : yellow;
    const count = tools.length > 0 ? `, ${tools.length} ${tools.length === 1 ? 'tool' : 'tools'}` : '';
    print(`${at > 0 ? '\n' : ''}${bold(printable(name))}  ${paint(state.replace('_', ' '))}${count}`);
    if (problem) print(`  ${printable(problem)}`);
    const room = (process.stdout.columns || 120) - Math.max(0, ...tools.map((tool) => tool.name.length)) - 5;
    printTable(tools.map((tool) => ['', tool.name, summaryOf(tool.description, Math.max(MIN_SUMMARY_WIDTH, room))]));
  }
}

function summaryOf(description: string, width: number): string {
  const [sentence = ''] = description.split(/\n|(?<=\.)\s/);
  return sentence.length > width ? `${headOf(sentence, width - 1)}…` : sentence;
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
