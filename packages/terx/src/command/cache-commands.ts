import { readFile } from 'node:fs/promises';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Command } from 'commander';
import type { AuditRecord } from '../store/audit.js';
import { type EntryFilter, isExpired } from '../store/cache.js';
import type { CacheEntry } from '../store/store.js';
import { describeStep } from '../workflow/actions.js';
import type { Context } from './context.js';

interface FilterFlags {
  task?: string;
  scope?: string;
  domain?: string;
  expired?: boolean;
}

function withFilter(command: Command): Command {
  return command
    .option('--task <text>', 'only this task')
    .option('--scope <id>', 'only this scope')
    .option('--domain <host>', 'only workflows that act on this host')
    .option('--expired', 'only expired entries');
}

function filterOf(id: string | undefined, { task, scope, domain, expired }: FilterFlags): EntryFilter {
  return { id, task, scopeId: scope, domain, expired };
}

function count(number: number): string {
  return `${number} ${number === 1 ? 'entry' : 'entries'}`;
}

function linesOf(entry: CacheEntry): string[] {
  return [
    `${entry.id.slice(0, 12)}  ${entry.task}`,
    `  ${entry.origin}, ${entry.sideEffect}, version ${entry.workflowVersion}, hits ${entry.hits}, ${isExpired(entry) ? 'expired' : 'expires'} ${entry.expiresAt}`,
    ...entry.steps.map((step, index) => `  ${index + 1}. ${describeStep(step)}`),
  ];
}

function lineOf({ sequence, at, type, outcome, task, reasons, count: number }: AuditRecord): string {
  return [sequence, at, type, outcome ?? number, task, reasons?.join(',')]
    .filter((each) => each !== undefined && each !== '')
    .join('  ');
}

export function addCacheCommands(program: Command, context: Context): void {
  program
    .command('stats')
    .description('count entries, replays and audit records')
    .action(async () => {
      const stats = await context.existingCache().stats();
      context.print({ path: context.cachePath, ...stats }, [
        `Cache: ${context.cachePath}`,
        `Entries: ${stats.entries} (${stats.expired} expired)`,
        `Hits: ${stats.hits}`,
        `Audit records: ${stats.auditRecords}`,
      ]);
    });

  withFilter(program.command('inspect [id]'))
    .description('list entries with their steps')
    .action(async (id: string | undefined, flags: FilterFlags) => {
      const entries = await context.existingCache().list(filterOf(id, flags));
      if (id && entries.length === 0)
        throw new TernoError('not_found', `No entry starts with ${id}. Run "terx inspect" to list them.`);
      context.print(entries, entries.length > 0 ? entries.flatMap(linesOf) : ['No entries.']);
    });

  withFilter(program.command('purge [id]'))
    .description('remove entries; the audit log stays')
    .option('--all', 'every entry')
    .action(async (id: string | undefined, flags: FilterFlags & { all?: boolean }) => {
      const filter = filterOf(id, flags);
      if (Object.values(filter).some((value) => value !== undefined) === Boolean(flags.all)) {
        throw new TernoError(
          'invalid_input',
          'Say what to remove: either --all, or an id, --task, --scope, --domain or --expired.',
        );
      }
      const removed = await context.existingCache().invalidate(flags.all ? 'all' : filter);
      context.print({ removed }, [`Removed ${count(removed)}.`]);
    });

  program
    .command('audit')
    .description('show the latest audit records, and verify the whole chain')
    .option('--limit <number>', 'how many to show', Number, 20)
    .action(async ({ limit }: { limit: number }) => {
      const cache = context.existingCache();
      const [records, chain] = [await cache.audit({ limit }), await cache.verifyAudit()];
      const verdict = chain.ok
        ? `The chain is intact: ${chain.records} records${chain.head ? `, ending in ${chain.head}` : ''}.`
        : `The chain is BROKEN at record ${chain.brokenAt}: the log was changed.`;
      context.print({ chain, records }, [...records.map(lineOf), verdict]);
      if (!chain.ok) context.exitCode = 1;
    });

  withFilter(program.command('export [file]'))
    .description('write entries as JSON, to a file or to standard output')
    .action(async (file: string | undefined, flags: FilterFlags) => {
      const json = await context.existingCache().export(filterOf(undefined, flags));
      if (file) await writeAtomic(file, json, { mode: 0o600 });
      else process.stdout.write(json);
    });

  program
    .command('import <file>')
    .description('add the entries of an export')
    .action(async (file: string) => {
      const bytes = await readFile(file).catch((cause: unknown) => {
        throw new TernoError('invalid_input', `Can't read ${file} (${messageOf(cause)}). Check the path.`, { cause });
      });
      // PowerShell's ">" writes UTF-16.
      const encoding = bytes[0] === 0xff ? 'utf-16le' : bytes[0] === 0xfe ? 'utf-16be' : 'utf-8';
      const json = new TextDecoder(encoding).decode(bytes);
      if (json.includes('\ufffd'))
        throw new TernoError('invalid_input', `${file} is not UTF-8. Save it as UTF-8, or export it again.`);
      const imported = await context.cache().import(json);
      context.print({ imported }, [`Imported ${count(imported)}.`]);
    });
}
