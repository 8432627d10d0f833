import type { Syntax } from './dialect.js';

export function quoteName(name: string, syntax: Syntax): string {
  const mark = syntax === 'mysql' ? '`' : '"';
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

export function quoteTable(table: { schema: string; name: string }, syntax: Syntax): string {
  return `${quoteName(table.schema, syntax)}.${quoteName(table.name, syntax)}`;
}

export function quoteText(text: string, syntax: Syntax): string {
  return `'${(syntax === 'mysql' ? text.replaceAll('\\', '\\\\') : text).replaceAll("'", "''")}'`;
}

export function asText(expression: string, syntax: Syntax): string {
  return `CAST(${expression} AS ${syntax === 'mysql' ? 'CHAR' : 'TEXT'})`;
}

/** The name that the knowledge base uses: bare in the default schema, and `schema.name` elsewhere. */
export function tableId(table: { schema: string; name: string }, defaultSchema: string): string {
  return table.schema === defaultSchema ? table.name : `${table.schema}.${table.name}`;
}
