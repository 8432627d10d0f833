// Pools Spider's schemas in one database, as `database__table` with no rows, and searches it with Spider's questions.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { localEmbedder } from '@terno/llm-local';
import type { Embedder } from '@terno/protocol';
import { createDatabase, dataFolder, flags, quote, scratch } from './setup.js';

interface Schema {
  db_id: string;
  table_names_original: string[];
  column_names_original: [table: number, name: string][];
  column_types: string[];
  primary_keys: number[];
  foreign_keys: [from: number, to: number][];
}

function pool(schemas: Schema[], withKeys: boolean): string {
  return createDatabase(`spider-${withKeys}.db`, (database) => {
    database.exec('BEGIN');
    for (const {
      db_id,
      table_names_original: tables,
      column_names_original: columns,
      column_types,
      primary_keys,
      foreign_keys,
    } of schemas) {
      const tableName = (table = 0): string => quote(`${db_id}__${tables[table]}`);
      const columnName = (column: number): string => quote(columns[column]?.[1] ?? '');
      for (const table of tables.keys()) {
        const own = (column: number): boolean => columns[column]?.[0] === table;
        const parts = [...columns.keys()].filter(own).map((column) => `${columnName(column)} ${column_types[column]}`);
        if (primary_keys.some(own)) parts.push(`PRIMARY KEY (${primary_keys.filter(own).map(columnName)})`);
        for (const [from, to] of withKeys ? foreign_keys.filter(([column]) => own(column)) : []) {
          parts.push(`FOREIGN KEY (${columnName(from)}) REFERENCES ${tableName(columns[to]?.[0])} (${columnName(to)})`);
        }
        database.exec(`CREATE TABLE ${tableName(table)} (${parts})`);
      }
    }
    database.exec('COMMIT');
  });
}

const folder = dataFolder('spider');
if (folder) {
  const schemas: Schema[] = JSON.parse(readFileSync(join(folder, 'tables.json'), 'utf8'));
  const lines = readFileSync(join(folder, 'questions.jsonl'), 'utf8').trim().split('\n');
  const questions: { database: string; question: string; tables: string[] }[] = lines.map((line) => JSON.parse(line));

  const measure = async (
    label: string,
    options: { databaseUrl: string; dir: string },
    embedder?: Embedder,
  ): Promise<void> => {
    const onNotice = (message: string): never => {
      throw new Error(message);
    };
    await using kb = await openKnowledge({ ...options, embedder, onNotice });
    await kb.search('warm up');
    const started = performance.now();
    let recall = 0;
    for (const { database, question, tables } of questions) {
      const found = (await kb.search(question, { k: 10 })).map(({ table }) => table.toLowerCase());
      recall += tables.filter((table) => found.includes(`${database}__${table}`.toLowerCase())).length / tables.length;
    }
    const each = (performance.now() - started) / questions.length;
    console.log(
      `${label}: recall@10 ${((100 * recall) / questions.length).toFixed(1)}, ${each.toFixed(0)} ms a search`,
    );
  };

  const embedder = flags['no-embedder'] ? undefined : localEmbedder({ threads: 1 });
  for (const withKeys of [true, false]) {
    const options = { databaseUrl: pool(schemas, withKeys), dir: join(scratch, `knowledge-${withKeys}`) };
    const { counts } = await deepResearch(options);
    console.log(
      `${counts.tables} tables, ${questions.length} questions, foreign keys ${withKeys ? 'declared' : 'hidden'}`,
    );
    await measure('  keywords (target 92)', options);
    if (embedder) await measure('  hybrid (target 95)', options, embedder);
  }
  await embedder?.close();
}
