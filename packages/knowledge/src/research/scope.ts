import { TernoError } from '@terno/protocol';
import { SCOPE_SLOT } from '../base/folder.js';
import { saveContext } from '../base/pages.js';
import type { Catalog, TableSchema } from '../engines/dialect.js';
import { tableId } from '../engines/sql-text.js';
import { didYouMean } from '../names.js';
import type { Run } from './run.js';

const KINDS = ['include', 'exclude'] as const;

/** A pattern names a schema, a table or `schema.table`, in any case, with `*` for any text. */
function matcherFor(pattern: string): (table: TableSchema) => boolean {
  const parts = pattern.replace(/["`]/g, '').toLowerCase().split('*');
  const matches = (name: string): boolean => {
    let at = 0;
    for (const [index, part] of parts.entries()) {
      const found = index === parts.length - 1 ? name.length - part.length : name.indexOf(part, at);
      if (found < at || !name.startsWith(part, found) || (index === 0 && found > 0)) return false;
      at = found + part.length;
    }
    return true;
  };
  return ({ schema, name }) => {
    const names = pattern.includes('.') ? [`${schema}.${name}`, name] : [name, schema];
    return names.some((each) => matches(each.toLowerCase()));
  };
}

/**
 * The tables to research. The patterns are kept in context.md, so that they hold for later runs and for a clone.
 * One that is given now and matches nothing is refused, since a misspelt `exclude` would store what it should not.
 */
export async function chooseTables({ options, folder, warnings }: Run, catalog: Catalog): Promise<TableSchema[]> {
  const file = folder.context();
  const lines = [...file.text(SCOPE_SLOT).matchAll(/^[\s*_>-]*(include|exclude)[*_]*:(?:\*\*)?(.*)$/gim)];
  const [include = [], exclude = []] = KINDS.map((kind) => {
    const given = options[kind];
    if (given !== undefined && !(Array.isArray(given) && given.every((pattern) => typeof pattern === 'string')))
      throw new TernoError('invalid_input', `${kind} must be a list of names, such as ['sales', 'public.tmp_*'].`);
    const saved = lines.filter(([, name]) => name?.toLowerCase() === kind).map(([, , list = '']) => list);
    const patterns = (given ?? saved)
      .flatMap((list) => list.split(','))
      .map((pattern) => pattern.replace(/[`\\]/g, '').trim())
      .filter(Boolean);
    for (const pattern of patterns.filter((each) => !catalog.tables.some(matcherFor(each)))) {
      const names = catalog.tables.flatMap((table) => [table.schema, tableId(table, catalog.defaultSchema)]);
      const message = `${kind} "${pattern}" matches no schema or table.${didYouMean(pattern, names)}`;
      if (given && !pattern.includes('*')) throw new TernoError('invalid_input', message);
      warnings.add(message);
    }
    return patterns;
  });
  const [included, excluded] = [include.map(matcherFor), exclude.map(matcherFor)];
  const chosen = catalog.tables.filter(
    (table) => (included.length === 0 || included.some((is) => is(table))) && !excluded.some((is) => is(table)),
  );
  if (chosen.length === 0 && catalog.tables.length > 0)
    throw new TernoError(
      'invalid_input',
      `include (${include.join(', ') || 'all'}) and exclude (${exclude.join(', ') || 'none'}) leave no table to research.`,
    );
  if (options.include || options.exclude) {
    const line = (label: string, patterns: string[]): string[] =>
      patterns.map((pattern) => `- ${label}: \`${pattern}\``);
    file.setByUser(SCOPE_SLOT, [...line('Include', include), ...line('Exclude', exclude)].join('\n'));
    await saveContext(file);
  }
  return chosen;
}
