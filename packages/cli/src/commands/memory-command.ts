import type { MemoryRequest } from '@terno/sdk';
import type { Command } from 'commander';
import type { Dispatch } from '../program.js';

export function addMemoryCommand(program: Command, run: Dispatch): void {
  const perform = (request: MemoryRequest): Promise<void> =>
    run(async (context) => (await import('./memory.js')).memoryCommand(context, request));
  const memory = program.command('memory').description('see, search and forget what the agent has learned');
  memory
    .command('list')
    .description('list the memories')
    .action(() => perform({ action: 'list', subject: '' }));
  memory
    .command('show')
    .description('print one, with when and where it was learned')
    .argument('<name...>')
    .action((words: string[]) => perform({ action: 'show', subject: words.join(' ') }));
  memory
    .command('search')
    .description('search them, best first')
    .argument('<words...>')
    .action((words: string[]) => perform({ action: 'search', subject: words.join(' ') }));
  memory
    .command('forget')
    .description('move one to the trash')
    .argument('<name...>')
    .option('--permanently', 'erase it and its old versions')
    .action((words: string[], { permanently }: { permanently?: boolean }) =>
      perform({ action: 'forget', subject: words.join(' '), permanently }),
    );
  memory
    .command('restore')
    .description('bring back the version that was last forgotten or replaced')
    .argument('<name...>')
    .action((words: string[]) => perform({ action: 'restore', subject: words.join(' ') }));
}
