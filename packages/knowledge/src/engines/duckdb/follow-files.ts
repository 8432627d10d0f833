import { statSync } from 'node:fs';
import { abortable } from '@terno/internal/abort';
import { escapeRegExp } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Dialect } from '../dialect.js';
import { dataFiles, type LoadedFiles } from './data-files.js';

export type OpenedFiles = Pick<LoadedFiles, 'notes'> & { dialect: Dialect };

/**
 * Data files as a database that tells how they were read, in its catalog and with each result. They are opened again
 * when they change, since types that fitted the old rows could round the new ones.
 */
export async function followFiles(path: string, open: (files: string[]) => Promise<OpenedFiles>): Promise<Dialect> {
  const version = (): string =>
    JSON.stringify(
      dataFiles(path).map((file) => {
        const { size, ctimeMs } = statSync(file);
        return [file, size, ctimeMs];
      }),
    );
  let seen = version();
  let current = open(dataFiles(path));
  const first = await current;
  const running = new Set<Promise<unknown>>();
  const retiring: Promise<void>[] = [];
  let closed: Promise<void> | undefined;
  const closeOf = (opened: Promise<OpenedFiles>): Promise<void> =>
    opened.then(
      ({ dialect }) => dialect.close(),
      () => {},
    );

  const use = <Result>(work: (opened: OpenedFiles) => Promise<Result>, signal?: AbortSignal): Promise<Result> => {
    const now = closed ? seen : version();
    if (now !== seen) {
      const old = current;
      retiring.push(Promise.allSettled(running).then(() => closeOf(old)));
      seen = now;
      current = open(dataFiles(path));
      current.catch(() => {});
    }
    const result = abortable(current, signal).then(work);
    running.add(result);
    return result.finally(() => running.delete(result));
  };
  const withName = (table: string, notes: string[]): string[] => notes.map((note) => `${table}: ${note}`);

  return {
    ...first.dialect,
    notes: [...first.notes].flatMap(([table, notes]) => withName(table, notes)),
    readCatalog: async (options) =>
      use(async ({ dialect, notes }) => {
        const catalog = await dialect.readCatalog(options);
        for (const table of catalog.tables) table.comment = notes.get(table.name)?.join(' ') || undefined;
        return catalog;
      }, options?.signal),
    query: async (sql, limits) =>
      use(async (opened) => {
        const named = (table: string): boolean => new RegExp(`(?<!\\w)${escapeRegExp(table)}(?!\\w)`, 'i').test(sql);
        const notes = [...opened.notes].flatMap(([table, own]) =>
          own.length > 0 && named(table) ? withName(table, own) : [],
        );
        if (notes.length === 0) return opened.dialect.query(sql, limits);
        const rows = await opened.dialect.query(sql, limits).catch((error: unknown) => {
          if (!(error instanceof TernoError) || error.code !== 'invalid_sql') throw error;
          throw new TernoError(error.code, [error.message, ...notes].join('\n'));
        });
        return { ...rows, notes };
      }, limits.signal),
    close: () => (closed ??= Promise.all([closeOf(current), ...retiring]).then(() => {})),
  };
}
