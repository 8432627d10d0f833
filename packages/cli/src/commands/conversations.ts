import { ageOf, shortId } from '@terno/internal/messages/wording';
import { clipMiddle, printable } from '@terno/internal/text';
import { type Message, TernoError, textOf } from '@terno/protocol';
import { deleteConversations, findConversation, openProjectConversations } from '@terno/sdk';
import type { ConversationStore, ConversationSummary } from '@terno/store';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { print, printJson, printTable, stdoutColors } from '../output/print.js';

const HOURS = { h: 1, d: 24, w: 168 };
const TOOL_TEXT_LENGTH = 600;

export interface PruneOptions {
  olderThan?: string;
  keep?: string;
  dryRun?: boolean;
}

export async function listConversations(context: CommandContext): Promise<number> {
  const all = await everything(await storeOf(context));
  if (context.flags.json) printJson(all);
  else if (all.length > 0) printSummaries(all);
  else print('No conversation has been saved in this project yet.');
  return EXIT.done;
}

export async function showConversation(context: CommandContext, start: string): Promise<number> {
  const store = await storeOf(context);
  const { id, title, updatedAt, damaged } = await findConversation(store, start);
  if (damaged) throw new TernoError('storage', `Conversation ${id} is damaged: nothing in its log can be read.`);
  const { messages, usage } = await store.load(id);
  if (context.flags.json) printJson({ id, title, updatedAt, usage, messages });
  else
    for (const line of [stdoutColors.dim(printable(`${id}, ${ageOf(updatedAt)}`)), ...messages.flatMap(linesOf)])
      print(line);
  return EXIT.done;
}

export async function deleteNamed(context: CommandContext, starts: readonly string[]): Promise<number> {
  const store = await storeOf(context);
  // All are found before any is deleted, so that a slip deletes nothing.
  const found = await Promise.all(starts.map((start) => findConversation(store, start)));
  return remove(context, store, [...new Map(found.map((each) => [each.id, each])).values()], false);
}

export async function prune(
  context: CommandContext,
  { olderThan, keep, dryRun = false }: PruneOptions,
): Promise<number> {
  if (olderThan === undefined && keep === undefined)
    throw invalid('Say which to delete, as in --older-than 30d or --keep 50.');
  const [, amount, unit] = /^(\d+(?:\.\d+)?) ?(h|d|w|)(?:ours?|ays?|eeks?)?$/i.exec(olderThan ?? '0') ?? [];
  if (amount === undefined) throw invalid(`--older-than takes an age such as 30d, 12h or 2w, not "${olderThan}".`);
  if (!/^\d+$/.test(keep ?? '0')) throw invalid(`--keep takes a whole number, not "${keep}".`);
  const before = Date.now() - Number(amount) * HOURS[(unit?.toLowerCase() || 'd') as keyof typeof HOURS] * 3_600_000;
  const store = await storeOf(context);
  const old = (await everything(store))
    .slice(Number(keep ?? 0))
    .filter(({ updatedAt }) => Date.parse(updatedAt) <= before);
  return remove(context, store, old, dryRun);
}

async function remove(
  context: CommandContext,
  store: ConversationStore,
  chosen: ConversationSummary[],
  dryRun: boolean,
): Promise<number> {
  const ids = chosen.map(({ id }) => id);
  if (!dryRun) await deleteConversations(await context.config(), store, ids);
  if (context.flags.json) printJson({ [dryRun ? 'wouldDelete' : 'deleted']: ids });
  else if (ids.length === 0) print('Nothing to delete.');
  else {
    printSummaries(chosen);
    const what = ids.length === 1 ? '1 conversation, with its' : `${ids.length} conversations, with their`;
    print(`${dryRun ? 'Would delete' : 'Deleted'} ${what} attachments and undo data.`);
  }
  return EXIT.done;
}

function linesOf(message: Message): string[] {
  const { bold, dim } = stdoutColors;
  const aside = (text: string): string => dim(printable(clipMiddle(text, TOOL_TEXT_LENGTH)).replace(/^/gm, '  '));
  const parts = message.content.flatMap((part) => {
    if (part.type === 'text') return part.source ? aside(`(${part.source}) ${part.text}`) : printable(part.text);
    if (part.type === 'tool_call') return aside(`${part.name} ${JSON.stringify(part.input)}`);
    if (part.type === 'tool_result') return aside(textOf(part));
    return part.type === 'image' || part.type === 'document' ? aside(`(${part.type})`) : [];
  });
  return message.role === 'tool' ? parts : [`\n${bold(message.role)}`, ...parts];
}

function printSummaries(summaries: readonly ConversationSummary[]): void {
  const rows = summaries.map(({ id, updatedAt, title, damaged }) => [
    shortId(id),
    ageOf(updatedAt),
    damaged ? '(damaged)' : title,
  ]);
  printTable([['ID', 'CHANGED', 'TITLE'], ...rows]);
}

async function storeOf(context: CommandContext): Promise<ConversationStore> {
  return openProjectConversations(await context.config());
}

function everything(store: ConversationStore): Promise<ConversationSummary[]> {
  return store.list({ limit: Number.POSITIVE_INFINITY, damaged: true });
}

function invalid(message: string): TernoError {
  return new TernoError('configuration', message);
}
