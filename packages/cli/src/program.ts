import { Command } from 'commander';
import { addMcpCommand } from './commands/mcp-command.js';
import { addMemoryCommand } from './commands/memory-command.js';
import type { CommandContext } from './context.js';
import { addFlags } from './flags.js';
import { version } from './version.js';

/** Runs a command's handler, and takes what it returns as the exit code. */
export type Dispatch = (handler: (context: CommandContext) => Promise<number>) => Promise<void>;

/** Declares the commands. Each one's code is imported only when it runs. */
export function createProgram(run: Dispatch): Command {
  const program = new Command('terno')
    .description('An agent that edits files, runs commands and uses your tools.')
    .version(version(), '--version', 'print the version')
    .configureHelp({ showGlobalOptions: true })
    .showHelpAfterError('Run terno --help for usage.')
    .exitOverride();
  addFlags(program);

  program
    .command('ask')
    .description('do one task; piped input is added to it')
    .argument('[task...]')
    .action((words: string[]) => run(async (context) => (await import('./commands/ask.js')).ask(context, words)));
  program
    .command('config')
    .description('show each setting and its source, with secrets masked')
    .action(() => run(async (context) => (await import('./commands/config.js')).showConfig(context)));
  program
    .command('doctor')
    .description('check the set-up, and say how to mend it')
    .action(() => run(async (context) => (await import('./commands/doctor.js')).doctor(context)));
  addMcpCommand(program, run);
  addMemoryCommand(program, run);
  return program;
}
