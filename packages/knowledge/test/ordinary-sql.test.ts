import { readFileSync } from 'node:fs';
import { openKnowledge } from '@terno/knowledge';
import { expect, it } from 'vitest';
import { publicData } from '../../../test/support/services.js';
import { sqliteProject, useFolders } from './support/shop.js';

const spider = publicData('spider');
const folder = useFolders();

it.skipIf(!spider)("runs every one of Spider's queries", async () => {
  const read = (name: string) => readFileSync(`${spider}/${name}`, 'utf8').trim();
  const questions = read('questions.jsonl')
    .split('\n')
    .map((line) => JSON.parse(line));
  const refused: string[] = [];
  let ran = 0;
  for (const { db_id, table_names_original: tables, column_names_original: columns } of JSON.parse(
    read('tables.json'),
  )) {
    // Spider writes some strings in double quotes, which this build of SQLite doesn't take.
    const queries = new Set<string>(
      questions.filter(({ database }) => database === db_id).map(({ sql }) => sql.replaceAll('"', "'")),
    );
    if (queries.size === 0) continue;
    const namesOf = (table: number) =>
      columns.flatMap(([owner, name]: [number, string]) => (owner === table ? `"${name}"` : []));
    const script = tables.map((name: string, at: number) =>
      name.startsWith('sqlite_') ? '' : `CREATE TABLE "${name}" (${namesOf(at)});`,
    );
    await using kb = await openKnowledge(sqliteProject(folder(), script.join('')));
    for (const sql of queries)
      await kb.query(sql).then(
        () => ran++,
        (error) => refused.push(`${sql}: ${error.message}`),
      );
  }
  expect([refused, ran > 500]).toEqual([[], true]);
});
