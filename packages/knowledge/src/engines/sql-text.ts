import type { Syntax } from './dialect.js';
import { rulesOf } from './syntax.js';

export function quoteName(name: string, syntax: Syntax): string {
  const mark = rulesOf(syntax).nameQuote;
  return mark + name.replaceAll(mark, mark + mark) + mark;
}

export function quoteTable(table: { schema: string; name: string }, syntax: Syntax): string {
  return `${quoteName(table.schema, syntax)}.${quoteName(table.name, syntax)}`;
}

export function quoteText(text: string, syntax: Syntax): string {
  return `'${(rulesOf(syntax).backslashEscapes ? text.replaceAll('\\', '\\\\') : text).replaceAll("'", "''")}'`;
}

export function asText(expression: string, syntax: Syntax): string {
  return `CAST(${expression} AS ${rulesOf(syntax).textType})`;
}

/** The name that the knowledge base uses: bare in the default schema, and `schema.name` elsewhere. */
export function tableId(table: { schema: string; name: string }, defaultSchema: string): string {
  return table.schema === defaultSchema ? table.name : `${table.schema}.${table.name}`;
}
