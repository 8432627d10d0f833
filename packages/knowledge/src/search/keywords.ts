import type { Scored } from '@terno/internal/ranking/fusion';
import { FTS_TOKENIZER, indexText, matchAny } from '@terno/internal/ranking/terms';
import type Driver from 'better-sqlite3';

/** BM25 over documents with weighted fields, in a table of an in-memory database. */
export class KeywordIndex<Id> {
  readonly #ids: Id[];
  readonly #find: Driver.Statement<[string], [number, number]>;

  constructor(
    database: Driver.Database,
    name: string,
    weights: readonly number[],
    documents: Iterable<[Id, string[]]>,
  ) {
    const fields = weights.map((_, at) => `field${at}`);
    database.exec(`CREATE VIRTUAL TABLE ${name} USING fts5(${fields}, content = '', tokenize = '${FTS_TOKENIZER}')`);
    const insert = database.prepare(`INSERT INTO ${name} (rowid, ${fields}) VALUES (?, ${fields.map(() => '?')})`);
    const all = [...documents];
    database.transaction(() => {
      for (const [row, [, texts]] of all.entries()) insert.run(BigInt(row), ...texts.map(indexText));
    })();
    this.#ids = all.map(([id]) => id);
    this.#find = database
      .prepare<[string], [number, number]>(
        `SELECT rowid, -bm25(${name}, ${weights}) AS score FROM ${name} WHERE ${name} MATCH ? ORDER BY score DESC`,
      )
      .raw();
  }

  /** Best first. */
  search(terms: readonly string[]): Scored<Id>[] {
    const match = matchAny(terms);
    return match ? this.#find.all(match).map(([row, score]) => ({ id: this.#ids[row] as Id, score })) : [];
  }
}
