import type { Command } from 'commander';
import type { CommandContext } from '../context.js';
import type { Dispatch } from '../program.js';
import type { PruneOptions } from './conversations.js';

type Handlers = typeof import('./conversations.js');

export function addConversationsCommand(program: Command, run: Dispatch): void {
  const perform = (handler: (handlers: Handlers, context: CommandContext) => Promise<number>): Promise<void> =>
    run(async (context) => handler(await import('./conversations.js'), context));
  const conversations = program
    .command('conversations')
    .description("see and delete this project's saved conversations");
  conversations
    .command('list', { isDefault: true })
    .description('list them, the latest first')
    .action(() => perform(({ listConversations }, context) => listConversations(context)));
  conversations
    .command('show')
    .description('print one')
    .argument('<id>', 'an id, or its first four characters')
    .action((id: string) => perform(({ showConversation }, context) => showConversation(context, id)));
  conversations
    .command('delete')
    .description('delete some, with their attachments and undo data')
    .argument('<id...>')
    .action((ids: string[]) => perform(({ deleteNamed }, context) => deleteNamed(context, ids)));
  conversations
    .command('prune')
    .description('delete the old ones, with their attachments and undo data')
    .option('--older-than <age>', 'those last changed before this, as in 30d, 12h or 2w')
    .option('--keep <count>', 'all but this many of the latest')
    .option('--dry-run', 'only list what would be deleted')
    .action((options: PruneOptions) => perform(({ prune }, context) => prune(context, options)));
}
