import type { Command } from 'commander';
import type { Dispatch } from '../program.js';
import type { RunFlags } from './run-routine.js';

export function addRoutineCommands(program: Command, run: Dispatch): void {
  program
    .command('run')
    .description('run a saved routine, with no model')
    .argument('<name>')
    .option('--var <name=value>', 'an input (repeatable)', (value: string, earlier: string[] = []) => [
      ...earlier,
      value,
    ])
    .option('--each <file>', 'run once for each row of a CSV or xlsx file, and go on where an earlier batch stopped')
    .option('--results <file>', "where a batch's results are kept (default: beside its file)")
    .option('--retry <lines>', 'run these rows again, though they are in doubt')
    .action((name: string, flags: RunFlags) =>
      run(async (context) => (await import('./run-routine.js')).runRoutine(context, name, flags)),
    );

  const routines = program.command('routines').description('list and manage the jobs that run with no model');
  const actions = [
    ['list', '', "show each one's runs and stops, and what it has saved"],
    ['show', '<name>', 'print its code, and the most that it may touch'],
    ['test', '[name]', 'replay its recorded run, calling nothing'],
    ['forget', '<name>', 'delete it'],
    ['restore', '<name>', 'bring back one that was set aside, and accept changes to the scripts that it runs'],
    ['serve', '', 'offer them as the tools of an MCP server, on stdio'],
  ] as const;
  for (const [action, argument, description] of actions) {
    routines
      .command(`${action} ${argument}`.trim(), { isDefault: action === 'list' })
      .description(description)
      .action((name: unknown) =>
        run(async (context) => (await import('./routines.js'))[action](context, typeof name === 'string' ? name : '')),
      );
  }
}
