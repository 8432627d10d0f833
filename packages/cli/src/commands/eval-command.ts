import type { Command } from 'commander';
import type { Dispatch } from '../program.js';
import type { EvalFlags } from './eval.js';

export function addEvalCommand(program: Command, run: Dispatch): void {
  const evaluate = program.command('eval').description('run a set of tasks, and report passes, cost and tokens');
  withOptions(evaluate.command('run', { isDefault: true }))
    .description('run each task in a fresh folder, and check it (the default)')
    .argument('<tasks>', 'a YAML, JSON, JSON Lines or CSV file')
    .action((file: string, flags: EvalFlags) =>
      run(async (context) => (await import('./eval.js')).evaluateTasks(context, file, flags)),
    );
  withOptions(evaluate.command('swe-bench'))
    .description('write predictions for the SWE-bench harness')
    .argument('<instances>', 'a JSON or JSON Lines file')
    .requiredOption('--repos <folder>', 'holds a clone of each repository, as OWNER/NAME')
    .action((file: string, flags: EvalFlags & { repos: string }) =>
      run(async (context) => (await import('./eval.js')).predictInstances(context, file, flags)),
    );
}

function withOptions(command: Command): Command {
  return command
    .option('--out <folder>', 'where results go; give the same folder again to resume')
    .option('--repeats <count>', 'attempts at each task (default: 1)', Number)
    .option('--concurrency <count>', 'attempts at once (default: 4, or 1 with the embedded model)', Number)
    .option('--timeout <seconds>', 'for a task with no limit of its own (default: 900)', Number)
    .option('--only <id>', 'run only this task (repeatable)', (id, ids: string[] = []) => [...ids, id])
    .option('--agent <module>', 'exports options for createAgent, or a function that makes your agent')
    .option('--name <name>', 'what to call the agent in the results')
    .option('--keep', "keep each attempt's folder");
}
