// Hides the foreign keys of each database, and counts the column pairs that research finds again.
// --errors lists the rest, and --no-primary-keys hides those too (but for AdventureWorks).
// Any other folder in --data that has tables.jsonl and joins.jsonl is scored too, as a schema with no rows.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { createDatabase, createEmptyTables, dataFolder, flags, quote, readLines, scratch } from './setup.js';

interface Score {
  right: number;
  found: number;
  declared: number;
}

const NAMED = ['chinook', 'sakila', 'spiderman', 'adventureworks', 'redmine', 'musicbrainz'];
const DROP_FOREIGN_KEYS = `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname)
  FROM pg_constraint WHERE contype = 'f' \\gexec`;

const pair = (...names: string[]): string => names.join(' ').toLowerCase();

function hideKeys(source: string): { path: string; keys: Set<string> } {
  const keys = new Set<string>();
  const path = createDatabase(basename(source), (database) => {
    database.prepare('ATTACH ? AS source').run(source);
    const rows = (sql: string, ...values: string[]): string[][] =>
      database
        .prepare(sql)
        .raw()
        .all(...values) as string[][];
    const primaryKey = (table: string): string[] =>
      rows(`SELECT name FROM pragma_table_info(?, 'source') WHERE pk ORDER BY pk`, table).flat();
    for (const table of rows(
      `SELECT name FROM source.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'`,
    ).flat()) {
      const parts = rows(`SELECT name, type FROM pragma_table_info(?, 'source')`, table).map(
        ([name = '', type]) => `${quote(name)} ${type}`,
      );
      if (primaryKey(table).length > 0 && !flags['no-primary-keys'])
        parts.push(`PRIMARY KEY (${primaryKey(table).map(quote)})`);
      database.exec(
        `CREATE TABLE main.${quote(table)} (${parts}); INSERT INTO main.${quote(table)} SELECT * FROM source.${quote(table)}`,
      );
      for (const [column = '', parent = '', key, at] of rows(
        `SELECT "from", "table", "to", seq FROM pragma_foreign_key_list(?, 'source')`,
        table,
      )) {
        keys.add(pair(table, column, parent, key ?? primaryKey(parent)[Number(at)] ?? ''));
      }
    }
  });
  return { path, keys };
}

async function score(name: string, databaseUrl: string, keys: Set<string>): Promise<Score> {
  const options = { databaseUrl, dir: join(scratch, `${name}.knowledge`) };
  await deepResearch({ ...options, concurrency: 1 });
  await using kb = await openKnowledge(options);
  const found = new Map(
    (await kb.relationships()).flatMap(({ from, to, confidence }) =>
      from.columns.map((column, at) => [pair(from.table, column, to.table, to.columns[at] ?? ''), confidence] as const),
    ),
  );
  if (flags.errors) {
    for (const key of keys) if (!found.has(key)) console.log(`  ${name} missed: ${key}`);
    for (const [key, confidence] of found) if (!keys.has(key)) console.log(`  ${name} extra: ${key} (${confidence})`);
  }
  return { right: [...keys].filter((key) => found.has(key)).length, found: found.size, declared: keys.size };
}

/** The true joins are those of `joins.jsonl`, or else each database's own foreign keys. */
async function* scoresOf(folder: string): AsyncGenerator<Score> {
  const files = readdirSync(folder);
  const listed = files.includes('joins.jsonl')
    ? new Set(readLines<string[]>(join(folder, 'joins.jsonl')).map((names) => pair(...names)))
    : undefined;
  for (const file of files) {
    const [source, name] = [join(folder, file), `${basename(folder)}-${file}`];
    if (file.endsWith('.sqlite')) {
      const { path, keys } = hideKeys(source);
      yield score(name, path, listed ?? keys);
    } else if (listed && file === 'tables.jsonl') {
      yield score(name, createEmptyTables(`${name}.db`, readLines(source)), listed);
    } else if (listed && file.endsWith('.pg.sql.gz') && !lacksPostgres()) {
      const server = await startPostgres();
      try {
        const url = await server.createDatabase('bench', gunzipSync(readFileSync(source)).toString());
        await server.run('bench', `${DROP_FOREIGN_KEYS}\nANALYZE`);
        yield await score(name, url, listed);
      } finally {
        await server.stop();
      }
    }
  }
}

const data = String(flags.data);
const others = existsSync(data) ? readdirSync(data).filter((name) => existsSync(join(data, name, 'joins.jsonl'))) : [];
for (const name of new Set([...NAMED, ...others])) {
  const folder = dataFolder(name);
  if (!folder) continue;
  const total: Score = { right: 0, found: 0, declared: 0 };
  for await (const result of scoresOf(folder))
    for (const count of ['right', 'found', 'declared'] as const) total[count] += result[count];
  const { right, found, declared } = total;
  if (declared === 0) continue;
  const [precision, recall, f1] = [right / found, right / declared, (2 * right) / (found + declared)].map((value) =>
    value.toFixed(3),
  );
  console.log(`${name}: F1 ${f1}, precision ${precision}, recall ${recall}, of ${declared} column pairs`);
}
