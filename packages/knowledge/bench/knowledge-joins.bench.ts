// Hides the foreign keys of each database, and counts the column pairs that research finds again.
// --errors lists the rest, and --no-primary-keys hides those too.
import { readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { createDatabase, dataFolder, flags, quote, scratch } from './setup.js';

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

async function score(source: string): Promise<{ right: number; found: number; declared: number }> {
  const { path, keys } = hideKeys(source);
  const options = { databaseUrl: path, dir: join(scratch, `${basename(source)}.knowledge`) };
  await deepResearch({ ...options, concurrency: 1 });
  await using kb = await openKnowledge(options);
  const found = new Map(
    (await kb.relationships()).flatMap(({ from, to, confidence }) =>
      from.columns.map((column, at) => [pair(from.table, column, to.table, to.columns[at] ?? ''), confidence] as const),
    ),
  );
  if (flags.errors) {
    for (const key of keys) if (!found.has(key)) console.log(`  ${basename(source)} missed: ${key}`);
    for (const [key, confidence] of found)
      if (!keys.has(key)) console.log(`  ${basename(source)} extra: ${key} (${confidence})`);
  }
  return { right: [...keys].filter((key) => found.has(key)).length, found: found.size, declared: keys.size };
}

for (const [name, target] of [
  ['chinook', 0.95],
  ['sakila', 0.95],
  ['spiderman', 0.9],
] as const) {
  const folder = dataFolder(name);
  if (!folder) continue;
  const total = { right: 0, found: 0, declared: 0 };
  for (const file of readdirSync(folder).filter((entry) => entry.endsWith('.sqlite'))) {
    const result = await score(join(folder, file));
    for (const count of ['right', 'found', 'declared'] as const) total[count] += result[count];
  }
  const { right, found, declared } = total;
  const [precision, recall, f1] = [right / found, right / declared, (2 * right) / (found + declared)].map((value) =>
    value.toFixed(3),
  );
  console.log(
    `${name}: F1 ${f1} (target ${target}), precision ${precision}, recall ${recall}, of ${declared} column pairs`,
  );
}
