import { messageOf, printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { Command, CommanderError } from 'commander';
import { addBrowserCommands } from './command/browser-commands.js';
import { addCacheCommands } from './command/cache-commands.js';
import { Context } from './command/context.js';
import { addWorkflowCommands } from './command/workflow-commands.js';
import { DEFAULT_CACHE_PATH } from './store/cache.js';
import { packageVersion } from './version.js';

const USAGE_ERRORS = ['invalid_input', 'configuration', 'missing_dependency', 'unsupported_version'];

/**
 * Runs `terx` with the arguments that follow its name. Returns 0 when done, 1 on failure, 2 on bad usage or configuration.
 * `serverCommand` is the program and arguments by which `mcp-config` tells a client to start the server.
 */
export async function runTerx(
  argv: readonly string[],
  { serverCommand = ['terx-server'] }: { serverCommand?: readonly string[] } = {},
): Promise<number> {
  const program = new Command('terx')
    .description('Guarded browser replay: record and run workflows, look after the cache, or serve MCP.')
    .version(packageVersion())
    .option('--cache <file>', `the replay cache (default: TERX_CACHE, or ${DEFAULT_CACHE_PATH})`)
    .option('--workflows <folder>', 'the saved workflows (default: TERX_WORKFLOWS, or "workflows" beside the cache)')
    .option('--json', 'print JSON')
    .configureHelp({ showGlobalOptions: true })
    .exitOverride();
  const context = new Context(program);
  addWorkflowCommands(program, context);
  addCacheCommands(program, context);
  addBrowserCommands(program, context, serverCommand);
  try {
    await program.parseAsync(argv, { from: 'user' });
    return context.exitCode;
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
    process.stderr.write(`error: ${printable(messageOf(error))}\n`);
    return error instanceof TernoError && USAGE_ERRORS.includes(error.code) ? 2 : 1;
  } finally {
    await context.close();
  }
}
