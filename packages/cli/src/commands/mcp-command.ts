import type { Command } from 'commander';
import type { Dispatch } from '../program.js';

export function addMcpCommand(program: Command, run: Dispatch): void {
  const load = (): Promise<typeof import('./mcp.js')> => import('./mcp.js');
  const mcp = program.command('mcp').description('inspect MCP servers, and log in to them');
  mcp
    .command('list')
    .description('start each server, and show its state and tools')
    .action(() => run(async (context) => (await load()).listServers(context)));
  mcp
    .command('login <name>')
    .description('log in to a remote server through the browser')
    .action((name: string) => run(async (context) => (await load()).logIn(context, name)));
  mcp
    .command('logout <name>')
    .description("forget a server's tokens")
    .action((name: string) => run(async (context) => (await load()).logOut(context, name)));
}
