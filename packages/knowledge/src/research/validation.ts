import { headOf, messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { type Contents, type Example, examplesIn, type TableKnowledge } from '../base/contents.js';
import { describeTable } from '../base/describe.js';
import { saveExamples } from '../base/pages.js';
import { plainSql, plainWords } from '../base/plain-words.js';
import { saveTablePage } from '../base/table-page.js';
import { fingerprintOf } from '../crawl/profile.js';
import { redact } from '../privacy/patterns.js';
import { GuardedSql } from '../query/guarded-sql.js';
import { maskingRules } from '../query/masking-rules.js';
import type { QueryResult } from '../query/query-result.js';
import { isSameAnswer } from './agreement.js';
import { backgroundOf } from './annotation.js';
import { NO_MODEL, type Outcome, plural, type Run } from './run.js';

const KINDS = ['lookup', 'join', 'time series', 'comparison', 'diagnosis'] as const;
const MAX_QUESTIONS = 10;
const MAX_TABLES = 20;
const Questions = z.object({
  questions: z.array(z.object({ kind: z.enum(KINDS).catch('lookup'), question: z.string() })),
});
const Queries = z.object({ queries: z.array(z.object({ number: z.coerce.number(), sql: z.string().default('') })) });
const ASK_QUESTIONS = `Write up to ${MAX_QUESTIONS} questions that this organisation's staff would ask of these tables, two of each
kind where the data allows. Each has one right answer of at most 50 rows, says which columns it wants, uses fixed dates and
real values, and needs no personal column.`;
/** Each is a request of its own, so that no candidate has seen another. */
const STYLES = [
  'as directly as you can',
  'in steps, with WITH clauses',
  'with subqueries in place of joins where you can',
];

type Attempt = { sql: string; result: QueryResult } | { error: unknown };

/** The model's SQL passes the same guard as the agent's. */
function runnerFor(run: Run, contents: Contents): (sql: string) => Promise<Attempt> {
  const guarded = new GuardedSql(
    run.dialect,
    maskingRules(() => contents),
  );
  return (sql) =>
    guarded.query(sql, { ...run.limits, maxRows: 1000 }).then(
      (result) => ({ sql, result }),
      (error) => {
        if (!(error instanceof TernoError) || ['aborted', 'connection', 'closed'].includes(error.code)) throw error;
        return { error };
      },
    );
}

export async function checkClaims(run: Run): Promise<Outcome> {
  const claims = run.store.read('claims') ?? [];
  if (claims.length === 0) return run.model ? { status: 'unchanged', detail: 'there are no new claims' } : NO_MODEL;
  const contents = run.contents();
  const attempt = runnerFor(run, contents);
  let held = 0;
  await run.each([...new Set(claims.map(({ table }) => table))], async (name) => {
    const table = contents.tables.get(name);
    const lines: string[] = [];
    for (const { text, check } of claims.filter((claim) => claim.table === name)) {
      // A check that never reads the table proves nothing about it.
      if (!table || !check.toLowerCase().includes(table.name.toLowerCase())) continue;
      const checked = await attempt(check);
      const value = 'result' in checked ? checked.result.rows[0]?.[0] : undefined;
      if (value === true || Number(value) > 0) lines.push(`- ${text}`);
    }
    held += lines.length;
    const file = run.folder.table(name);
    file.generate('traps', lines.join('\n'));
    if (table) await saveTablePage(file, table);
    run.store.write(
      'claims',
      (run.store.read('claims') ?? []).filter((claim) => claim.table !== name),
    );
  });
  return { status: 'done', detail: `${held} of ${plural(claims.length, 'claim')} held` };
}

export async function verifyExamples(run: Run): Promise<Outcome> {
  const contents = run.contents();
  const tables = [...contents.tables.values()]
    .filter(({ error, sample }) => !error && sample?.rows)
    .sort((a, b) => b.joins.length - a.joins.length)
    .slice(0, MAX_TABLES);
  const attempt = runnerFor(run, contents);
  await recheck(run, attempt);
  const { model } = run;
  if (!model) return NO_MODEL;
  if (tables.length === 0) return { status: 'skipped', detail: 'no table has rows' };
  const basis = basisOf(tables);
  if (run.folder.examples().basis === basis)
    return { status: 'unchanged', detail: plural(examplesIn(run.folder.examples()).length, 'example') };

  const material = headOf(
    backgroundOf(contents, model.room / 5) + tables.map(describeTable).join('\n\n'),
    Math.floor(model.room * 0.85),
  );
  const asked = await model.ask(ASK_QUESTIONS, material, Questions);
  const questions = [...new Set(asked.questions.map(({ question }) => plainWords(question, 300).replace(/[ #]+$/, '')))]
    .filter(Boolean)
    .slice(0, MAX_QUESTIONS);
  const candidates: Attempt[][] = questions.map(() => []);
  const numbered = questions.map((question, at) => `${at + 1}. ${question}`).join('\n');
  const writeQueries = async (style: string): Promise<void> => {
    const system = `Answer each numbered question with one ${run.dialect.syntax} SELECT, written ${style}. Heed the traps, and return just the columns asked for.`;
    const { queries } = await model.ask(system, `${material}\n\nQuestions:\n${numbered}`, Queries);
    for (const [at, list] of candidates.entries()) {
      const sql = plainSql(queries.find(({ number }) => number === at + 1)?.sql ?? '');
      if (sql && sql === redact(sql) && !/```|~~~/.test(sql)) list.push(await attempt(sql));
    }
  };
  // What the other rounds gave is still worth keeping.
  const failure = await run
    .each(questions.length > 0 ? STYLES : [], writeQueries)
    .catch((error) => run.outcomeOf(error));

  const passed: Example[] = [];
  for (const [at, question] of questions.entries()) {
    const verdict = await judge(run, question, candidates[at] ?? []);
    if (typeof verdict === 'string') run.warnings.add(`The example "${question}" was not kept: ${verdict}.`);
    else passed.push({ question, ...verdict });
  }
  const file = run.folder.examples();
  for (const { question, sql, status } of passed) {
    const [slot, text] = [`? ${question}`, `Status: ${status}\n\n\`\`\`sql\n${sql}\n\`\`\``];
    if (status === 'confirmed' && !file.isUsers(slot)) file.setByUser(slot, text);
    else file.generate(slot, text);
  }
  if (!failure) file.basis = basis;
  await saveExamples(file);
  const detail = `${passed.length} of ${plural(questions.length, 'question')} passed`;
  return failure ? { ...failure, detail: `${detail}. ${failure.detail}` } : { status: 'done', detail };
}

function basisOf(tables: readonly TableKnowledge[]): string {
  return `h${fingerprintOf(tables.map(({ table, columns }) => [table, columns.map(({ name, type }) => [name, type])]).sort())}`;
}

/** A stored example that no longer runs is dropped, unless it is a person's. */
async function recheck(run: Run, attempt: (sql: string) => Promise<Attempt>): Promise<void> {
  for (const { question, sql, status } of examplesIn(run.folder.examples())) {
    const outcome = await attempt(sql);
    if ('result' in outcome || (outcome.error as TernoError).code === 'timeout') continue;
    run.warnings.add(
      `The example "${question}" no longer runs${status === 'confirmed' ? '' : ', and was dropped'}: ${messageOf(outcome.error)}`,
    );
    const file = run.folder.examples();
    file.generate(`? ${question}`, '');
    await saveExamples(file);
  }
}

/** The query to keep, or why there is none. */
async function judge(
  run: Run,
  question: string,
  attempts: readonly Attempt[],
): Promise<Omit<Example, 'question'> | string> {
  const groups: { sql: string; result: QueryResult }[][] = [];
  for (const attempt of attempts) {
    // Empty or masked results would agree whatever the queries meant.
    if (
      'error' in attempt ||
      attempt.result.masked.length > 0 ||
      attempt.result.truncated ||
      attempt.result.rows.flat().every((value) => value === null)
    )
      continue;
    const group = groups.find((members) =>
      members.some(({ result }) => isSameAnswer(result.rows, attempt.result.rows)),
    );
    if (group) group.push(attempt);
    else groups.push([attempt]);
  }
  const ranked = groups
    .map((group) => group.sort((a, b) => a.sql.length - b.sql.length))
    .sort((a, b) => b.length - a.length);
  const [best = []] = ranked;
  if (!best[0]) return 'no query gave a result that could be compared';
  const wordings = new Set(best.map(({ sql }) => sql.toLowerCase().replace(/[\s;]/g, '')));
  if (wordings.size > 1) return { sql: best[0].sql, status: 'agreed' };
  if (ranked.length === 1) return { sql: best[0].sql, status: 'executed' };

  const rivals = ranked.flatMap((group) => group.slice(0, 1));
  const options = rivals.map(({ sql, result }, at) => ({
    label: `Query ${at + 1}`,
    description: `${sql}\ngives ${headOf(JSON.stringify(result.rows.slice(0, 3)), 200)}`,
  }));
  const answer = await run.ask({
    question: `These queries disagree. Which answers "${question}"?`,
    options: [{ label: 'None, or not sure' }, ...options],
  });
  const chosen = rivals[options.findIndex(({ label }) => answer?.selected.includes(label))];
  return chosen ? { sql: chosen.sql, status: 'confirmed' } : 'its queries gave different results';
}
