import { Command } from 'commander';
import { addConversationsCommand } from './commands/conversations-command.js';
import { addDeepResearchCommand } from './commands/deep-research-command.js';
import { addEvalCommand } from './commands/eval-command.js';
import { addMcpCommand } from './commands/mcp-command.js';
import { addMemoryCommand } from './commands/memory-command.js';
import { addRoutineCommands } from './commands/routines-command.js';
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
    .command('chat')
    .description('work with the agent turn by turn (the default on a terminal)')
    .argument('[message...]')
    .action((words: string[]) => run(async (context) => (await import('./chat/chat.js')).chat(context, words)));
  program
    .command('acp')
    .description('serve an editor, such as Zed, over the Agent Client Protocol')
    .action(() => run(async (context) => (await import('./acp/serve.js')).serveAcp(context)));
  program
    .command('config')
    .description('show each setting and its source, with secrets masked')
    .action(() => run(async (context) => (await import('./commands/config.js')).showConfig(context)));
  program
    .command('doctor')
    .description('check the set-up, and say how to mend it')
    .action(() => run(async (context) => (await import('./commands/doctor.js')).doctor(context)));
  addRoutineCommands(program, run);
  addConversationsCommand(program, run);
  program
    .command('prices')
    .description("look after the table of models' prices")
    .command('update')
    .description('fetch current prices')
    .option('--from <url>', 'a copy of the table, in place of the one on GitHub')
    .action(({ from }: { from?: string }) =>
      run(async (context) => (await import('./commands/prices.js')).refreshPrices(context, from)),
    );
  program
    .command('python')
    .description('look after the Python that run_python uses where a project has none')
    .command('install')
    .description('install packages for it (default: pandas, matplotlib and openpyxl)')
    .argument('[packages...]')
    .action((packages: string[]) =>
      run(async (context) => (await import('./commands/python.js')).install(context, packages)),
    );
  addDeepResearchCommand(program, run);
  addEvalCommand(program, run);
  addMcpCommand(program, run);
  addMemoryCommand(program, run);
  program
    .command('skills')
    .description('inspect Agent Skills')
    .command('list', { isDefault: true })
    .description('show each skill and its source, and what was skipped')
    .action(() => run(async (context) => (await import('./commands/skills.js')).showSkills(context)));
  // Listed here for the help; `main` hands it its arguments unparsed.
  program.command('terx').description('look after recorded browser workflows (see terno terx --help)');
  program
    .command('demo')
    .description('watch the model read a real file, in a temporary folder')
    .action(() => run(async (context) => (await import('./commands/demo.js')).demo(context)));
  return program;
}
