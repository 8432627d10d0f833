import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { parseInput } from '../workflow/contract.js';
import { type Approvals, approvalsOn, type TokenTable } from './approvals.js';

/** Consume-once approvals in a SQLite file, which opens on first use and is safe to share among processes. */
export function sqliteApprovals(options: { path: string }): Approvals {
  const { path } = parseInput(z.strictObject({ path: z.string().min(1) }), options, 'options');
  let opening: Promise<TokenTable> | undefined;
  let closing: Promise<void> | undefined;
  const open = (): Promise<TokenTable> => {
    if (closing) throw new TernoError('closed', 'This approval store is closed. Make a new one.');
    opening ??= import('./sqlite-tokens.js')
      .then(({ openSqliteTokens }) => openSqliteTokens(path))
      .catch((error: unknown) => {
        opening = undefined;
        throw error;
      });
    return opening;
  };
  return approvalsOn({
    add: (token, subject, ttlMs) => open().then((table) => table.add(token, subject, ttlMs)),
    take: (token, subject) => open().then((table) => table.take(token, subject)),
    close() {
      closing ??= Promise.resolve(opening).then(
        (table) => table?.close(),
        () => {},
      );
      return closing;
    },
  });
}
