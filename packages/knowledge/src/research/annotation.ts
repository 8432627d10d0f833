import { headOf } from '@terno/internal/text';
import { z } from 'zod';
import type { Contents, Note, TableKnowledge } from '../base/contents.js';
import { describeTable } from '../base/describe.js';
import { COLUMN_SLOT } from '../base/folder.js';
import { plainSql, plainWords } from '../base/plain-words.js';
import { saveTablePage } from '../base/table-page.js';
import { fingerprintOf } from '../crawl/profile.js';
import { describeJoin } from '../joins/relationship.js';
import type { Researcher } from '../model/researcher.js';
import { NO_MODEL, type Outcome, plural, type Run } from './run.js';

const Annotation = z.object({
  table: z.string(),
  description: z.string(),
  columns: z
    .array(
      z.object({
        name: z.string(),
        description: z.string().default(''),
        codes: z.array(z.object({ value: z.coerce.string(), meaning: z.string() })).catch([]),
      }),
    )
    .default([]),
  traps: z.array(z.object({ text: z.string(), check: z.string().default('') })).catch([]),
});
type Annotation = z.infer<typeof Annotation>;
const Annotations = z.object({ tables: z.array(Annotation) });

const instructions = (
  syntax: string,
): string => `You document a ${syntax} database for analysts, from profiles of its tables.
For each table, say in one or two sentences what one row is. For each column, say briefly what it means, with its unit;
leave the description empty when the name says it all, and say "probably" when you guess. Under codes, explain listed
values that are not self-explanatory. Under traps, give up to three ways in which a query could go wrong that are not
listed already (soft deletes, duplicates, units, fan-out joins, test data), each with a check: one SELECT that returns
true if the trap is real. What is marked as from the user is right.`;

/** New rows alone don't change what a table means. */
function basisOf(table: TableKnowledge, contents: Contents): string {
  const columns = table.columns.map(({ name, type, comment, personal, profile }) => {
    const codes =
      profile?.isEnum && profile.kind === 'text' ? profile.top?.map(({ value }) => value).sort() : undefined;
    return [name, type, comment, Boolean(personal), codes];
  });
  const joins = table.joins.filter(({ from }) => from.table === table.table).map(describeJoin);
  return `h${fingerprintOf([table.comment, columns, joins, contents.brief, contents.glossary])}`;
}

export function backgroundOf({ brief, glossary }: Contents, length: number): string {
  return brief || glossary.length > 0
    ? `${headOf(`About the organisation:\n${[brief, ...glossary].join('\n')}`, length)}\n\n`
    : '';
}

/** Adds the names of the tables that it described to `described`. */
export async function annotate(run: Run, described: string[]): Promise<Outcome> {
  const { model } = run;
  if (!model) return NO_MODEL;
  const contents = run.contents();
  const readable = [...contents.tables.values()].filter(({ columns }) => columns.length > 0);
  // The best connected first, in case the budget ends.
  const pending = readable
    .filter((table) => run.folder.table(table.table).basis !== basisOf(table, contents))
    .sort((a, b) => b.joins.length - a.joins.length);
  if (pending.length === 0) return { status: 'unchanged', detail: `${plural(readable.length, 'table')} unchanged` };

  const width = Math.max(5, Math.min(80, Math.floor(model.room / 400)));
  const batches: TableKnowledge[][] = [];
  for (const table of pending) {
    const last = batches.at(-1);
    if (last && [...last, table].reduce((sum, { columns }) => sum + columns.length + 4, 0) <= width) last.push(table);
    else batches.push([table]);
  }
  const background = backgroundOf(contents, model.room / 5);
  const progress = (): string => `${described.length} of ${plural(pending.length, 'table')} described`;
  try {
    await run.each(batches, async (batch) => {
      const answers = await askAbout(batch, { model, width, background, system: instructions(run.dialect.syntax) });
      for (const table of batch) {
        const parts = answers.filter((answer) =>
          contents.tables.has(answer.table)
            ? answer.table === table.table
            : isSpellingOf(answer.table, table.schema, table.name),
        );
        if (parts.length === 0) continue;
        await record(run, table, parts, basisOf(table, contents));
        described.push(table.table);
      }
    });
  } catch (error) {
    const { status, detail } = run.outcomeOf(error);
    return { status, detail: `${progress()}. ${detail}` };
  }
  if (described.length < pending.length)
    return { status: 'failed', detail: `${progress()}. The model left out the rest; run again.` };
  return {
    status: 'done',
    detail: `${plural(pending.length, 'table')} described, ${readable.length - pending.length} unchanged`,
  };
}

/** Models quote names, qualify them and change their case. */
function isSpellingOf(written: string, owner: string, name: string): boolean {
  const plain = (text: string): string =>
    text
      .replace(/["`[\]]/g, '')
      .trim()
      .toLowerCase();
  return [name, `${owner}.${name}`].some((spelling) => plain(spelling) === plain(written));
}

/** A table that is too wide for one request is alone in its batch, and is sent in parts. */
async function askAbout(
  batch: TableKnowledge[],
  request: { model: Researcher; width: number; background: string; system: string },
): Promise<Annotation[]> {
  const { model, width, background, system } = request;
  const usersOnly = (note?: Note): Note | undefined => (note?.byUser ? note : undefined);
  const answers: Annotation[] = [];
  for (let start = 0; batch.some(({ columns }) => start < columns.length); start += width) {
    const profiles = batch.map((table) => {
      const columns = table.columns
        .slice(start, start + width)
        .map((column) => ({ ...column, description: usersOnly(column.description) }));
      return describeTable({ ...table, columns, description: usersOnly(table.description) });
    });
    answers.push(
      ...(await model.ask(system, headOf(background + profiles.join('\n\n'), model.room), Annotations)).tables,
    );
  }
  return answers;
}

async function record(run: Run, table: TableKnowledge, parts: Annotation[], basis: string): Promise<void> {
  const claims = parts
    .flatMap(({ traps }) => traps.slice(0, 3))
    .map(({ text, check }) => ({ table: table.table, text: plainWords(text), check: plainSql(check) }));
  run.store.write('claims', [
    ...(run.store.read('claims') ?? []).filter((claim) => claim.table !== table.table),
    ...claims,
  ]);

  const file = run.folder.table(table.table);
  file.generate('description', plainWords(parts[0]?.description ?? ''));
  file.generate('traps', '');
  const answers = parts.flatMap(({ columns }) => columns);
  for (const { name, profile } of table.columns) {
    const answer =
      answers.find((column) => column.name === name) ??
      answers.find((column) => isSpellingOf(column.name, table.name, name));
    // A meaning is kept only for a value that is really there.
    const codes = (answer?.codes ?? []).filter(({ value }) => profile?.top?.some((top) => top.value === value));
    const list = codes
      .map(({ value, meaning }) => `- ${JSON.stringify(value)}: ${plainWords(meaning, 200)}`)
      .join('\n');
    file.generate(COLUMN_SLOT + name, [plainWords(answer?.description ?? ''), list].filter(Boolean).join('\n\n'));
  }
  file.basis = basis;
  await saveTablePage(file, table);
}

/** Lets a person keep, edit or reject the new descriptions. */
export async function review(run: Run, described: readonly string[]): Promise<Outcome> {
  if (described.length === 0) return { status: 'skipped', detail: 'there are no new descriptions' };
  const start = await run.ask({
    question: `Review the new descriptions of ${plural(described.length, 'table')}? You can also edit them later, in ${run.folder.path}.`,
    options: [{ label: 'Not now' }, { label: 'Review' }],
  });
  if (!start?.selected.includes('Review'))
    return { status: 'skipped', detail: start ? 'not now' : 'nobody was there to ask' };
  const { tables } = run.contents();
  let reviewed = 0;
  for (const table of described.flatMap((name) => tables.get(name) ?? [])) {
    if (!table.description || table.description.byUser) continue;
    const answer = await run.ask({
      question: `${table.table}: ${table.description.text}`,
      options: ['Keep', 'Edit', 'Reject', 'Stop reviewing'].map((label) => ({ label })),
    });
    const [choice] = answer?.selected ?? [];
    if (!answer || choice === 'Stop reviewing') break;
    const typed =
      answer.text?.trim() ||
      (choice === 'Edit' ? (await run.ask({ question: `Describe ${table.table}:`, options: [] }))?.text?.trim() : '');
    if (!typed && choice !== 'Keep' && choice !== 'Reject') continue;
    const file = run.folder.table(table.table);
    file.setByUser('description', typed || (choice === 'Keep' ? table.description.text : ''));
    await saveTablePage(file, table);
    reviewed++;
  }
  return { status: 'done', detail: `${plural(reviewed, 'description')} reviewed` };
}
