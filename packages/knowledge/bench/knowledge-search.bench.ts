// Pools each data set's schemas in one database, as `database__table` with no rows, and searches it with its questions.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deepResearch, openKnowledge } from '@terno/knowledge';
import { localEmbedder } from '@terno/llm-local';
import type { Embedder } from '@terno/protocol';
import { createDatabase, createEmptyTables, dataFolder, flags, quote, readLines, scratch } from './setup.js';

interface Question {
  database: string;
  question: string;
  tables: string[];
  sql?: string;
}

interface Base {
  databaseUrl: string;
  dir: string;
}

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

/** For each question, the share of its tables that are in the top 10. */
async function recalls(base: Base, questions: Question[], embedder?: Embedder): Promise<number[]> {
  const onNotice = (message: string): never => {
    throw new Error(message);
  };
  await using kb = await openKnowledge({ ...base, embedder, onNotice });
  const shares: number[] = [];
  for (const { database, question, tables } of questions) {
    const found = (await kb.search(question, { k: 10 })).map(({ table }) => table.toLowerCase());
    shares.push(tables.filter((table) => found.includes(`${database}__${table}`.toLowerCase())).length / tables.length);
  }
  return shares;
}

function report(label: string, shares: number[]): void {
  console.log(
    `  ${label}: recall@10 ${((100 * shares.reduce((sum, share) => sum + share)) / shares.length).toFixed(1)}`,
  );
}

const embedder = flags['no-embedder'] ? undefined : localEmbedder({ threads: 1 });

const spider = dataFolder('spider');
for (const withKeys of spider ? [true, false] : []) {
  const schemas: Schema[] = JSON.parse(readFileSync(join(String(spider), 'tables.json'), 'utf8'));
  const questions = readLines<Question>(join(String(spider), 'questions.jsonl'));
  const base = { databaseUrl: pool(schemas, withKeys), dir: join(scratch, `spider-${withKeys}`) };
  const { counts } = await deepResearch(base);
  console.log(
    `spider: ${counts.tables} tables, ${questions.length} questions, foreign keys ${withKeys ? 'declared' : 'hidden'}`,
  );
  report('keywords', await recalls(base, questions));
  if (embedder) report('hybrid', await recalls(base, questions, embedder));
}

const beaver = dataFolder('beaver');
if (beaver) {
  const questions = readLines<Question>(join(beaver, 'questions.jsonl'));
  const base = {
    databaseUrl: createEmptyTables('beaver.db', readLines(join(beaver, 'tables.jsonl'))),
    dir: join(scratch, 'beaver'),
  };
  const { counts } = await deepResearch(base);
  console.log(`beaver: ${counts.tables} tables, ${questions.length} questions, no keys`);
  report('keywords', await recalls(base, questions));
  if (embedder) report('hybrid', await recalls(base, questions, embedder));

  // Every other query is the log, as SQL alone, and the rest are asked. Then the halves change places.
  const log = join(scratch, 'log.sql');
  const shares: number[] = [];
  for (const half of [0, 1]) {
    writeFileSync(log, questions.flatMap(({ sql }, at) => (at % 2 === half ? `${sql};\n` : [])).join(''));
    if (!(await deepResearch({ ...base, queryLogs: [log] })).ok) throw new Error('The log could not be read.');
    shares.push(
      ...(await recalls(
        base,
        questions.filter((_, at) => at % 2 !== half),
      )),
    );
  }
  report('keywords, with half of the queries as the log', shares);
}
await embedder?.close();
