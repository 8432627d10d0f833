import { headOf } from '@terno/internal/text';
import { GUESSES, noteText } from '../base/describe.js';
import { describeSize, observeJoin, observeUsage } from '../base/observations.js';
import type { KnowledgeBase } from '../knowledge-base.js';

/** What a model reads of a search. */
export async function searchKnowledge(
  kb: KnowledgeBase,
  question: string,
  k: number,
  signal?: AbortSignal,
): Promise<string> {
  const hits = await kb.search(question, { k, signal });
  if (hits.length === 0) {
    const tables = await kb.tables({ signal });
    return `${question.trim() ? 'Nothing matched. ' : ''}There are ${tables.length} tables:\n${tables.map(({ table }) => table).join(', ')}`;
  }
  const blocks: string[] = [];
  const guesses: string[] = [];
  const isHit = (name: string): boolean => hits.some(({ table }) => table === name);
  for (const hit of hits) {
    const table = await kb.describe(hit.table, { signal });
    guesses.push(
      ...table.guesses.filter(({ from, to }) => from.table === hit.table && isHit(to.table)).map(observeJoin),
    );
    const columns = table.columns.filter(({ name }, at) => at < 40 || hit.columns.includes(name));
    const details = table.columns.flatMap(({ name, description, profile, labels }) => {
      const seen = profile?.isEnum && profile.kind === 'text' ? profile.top?.map(({ value }) => value) : undefined;
      const listed = labels ?? seen;
      const values = listed ? `Values: ${listed.map((value) => JSON.stringify(value)).join(', ')}` : '';
      const text = [hit.columns.includes(name) || description?.byUser || values ? noteText(description) : '', values]
        .filter(Boolean)
        .join(' ');
      return text ? [`- ${name}: ${headOf(text, 400)}`] : [];
    });
    const lines = [
      `## ${table.table} (${describeSize(table)})`,
      noteText(table.description) || table.comment,
      table.error && `It could not be read: ${table.error}`,
      `Columns: ${columns.map(({ name, type, personal }) => `${name} ${type}${personal ? ' (personal)' : ''}`).join(', ')}${columns.length < table.columns.length ? ', ...' : ''}`,
      ...details.slice(0, 10),
      ...hit.values.slice(0, 5).map(({ column, value }) => `Stored value: ${column} = ${JSON.stringify(value)}`),
      table.usage?.filters.length && `Use: ${observeUsage(table.usage)}`,
      ...table.joins.filter(({ from, to }) => from.table === to.table).map((join) => `Join: ${observeJoin(join)}`),
      ...table.traps.map((trap) => `Trap: ${noteText(trap)}`),
      ...table.notes.map((note) => `Note: ${noteText(note)}`),
    ];
    blocks.push(lines.filter(Boolean).join('\n'));
  }
  const joins = await kb.joinPath(
    hits.map(({ table }) => table),
    { signal },
  );
  const { brief, glossary, examples } = await kb.background(question, { signal });
  const section = (title: string, lines: string[]): string[] =>
    lines.length > 0 ? [`## ${title}\n${lines.join('\n')}`] : [];
  return [
    ...section('Organisation', [headOf(brief, 1200), ...glossary].filter(Boolean)),
    ...blocks,
    ...section('Joins', joins.map(observeJoin)),
    ...section(GUESSES, guesses),
    ...section(
      'Verified examples',
      examples.flatMap(({ question: asked, sql, status }) =>
        status === 'logged' ? [] : `${asked} (${status})\n${sql}`,
      ),
    ),
    ...section(
      'Queries that people run (not verified; ? stands for a value)',
      examples.flatMap(({ question: about, sql, status }) => (status === 'logged' ? `${about}\n${sql}` : [])),
    ),
  ].join('\n\n');
}
