import { createHash } from 'node:crypto';
import type { Dialect } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { Relations } from '../privacy/relations.js';
import { loadTokenizer } from '../sql/tokens.js';
import { fold, isName } from '../sql/tree.js';

/** What a query rests on, read afresh. Columns that it doesn't name are left out, and so is a text's length. */
export async function fingerprintsOf(
  dialect: Dialect,
  sql: string,
  signal?: AbortSignal,
): Promise<Record<string, string>> {
  const [catalog, tokenize] = await Promise.all([dialect.readCatalog({ signal }), loadTokenizer(dialect.syntax)]);
  const tokens = tokenize(sql);
  const names = new Set(tokens.filter(isName).map(({ text }) => fold(text)));
  const prints: Record<string, string> = {};
  for (const table of new Relations(catalog, dialect.syntax, tokenize).mentionedIn(tokens)) {
    const id = tableId(table, catalog.defaultSchema);
    const definition =
      table.kind !== 'table' &&
      createHash('sha256')
        .update(table.definition ?? '')
        .digest('hex');
    prints[`${table.kind} ${id}`] = definition ? definition.slice(0, 12) : 'present';
    for (const { name, type } of table.columns)
      if (names.has(fold(name))) prints[`column ${id}.${name}`] = type.replace(/(?<=char|varying)\s*\(\d+\)/i, '');
  }
  return prints;
}
