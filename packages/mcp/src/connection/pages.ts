import { type JsonObject, TernoError } from '@terno/protocol';
import type { Result } from './session.js';

const MAX_PAGES = 1000;

/** The items under `key` on every page of a list. A cursor that comes round again ends it. */
export async function allPages(key: string, fetchPage: (params: JsonObject) => Promise<Result>): Promise<unknown[]> {
  const pages: unknown[] = [];
  const seen = new Set<string>();
  let cursor: string | undefined;
  for (;;) {
    const { [key]: items, nextCursor } = await fetchPage({ cursor });
    if (Array.isArray(items)) pages.push(items);
    if (typeof nextCursor !== 'string' || nextCursor === '' || seen.has(nextCursor)) return pages.flat();
    if (seen.add(nextCursor).size >= MAX_PAGES) {
      throw new TernoError('invalid_output', `Its list of ${key} goes on past ${MAX_PAGES} pages. Tell its author.`);
    }
    cursor = nextCursor;
  }
}
