import Database from 'better-sqlite3';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fuseRankings } from '../src/ranking/fusion.js';
import { FTS_TOKENIZER, indexText, matchAny, queryTerms } from '../src/ranking/terms.js';
import { VectorIndex, vectorFromBytes, vectorToBytes } from '../src/ranking/vectors.js';

function finds(text: string, query: string): boolean {
  const database = new Database(':memory:');
  try {
    database.exec(`CREATE VIRTUAL TABLE t USING fts5(a, tokenize = '${FTS_TOKENIZER}')`);
    database.prepare('INSERT INTO t VALUES (?)').run(indexText(text));
    const match = matchAny(queryTerms(query));
    return match !== undefined && database.prepare('SELECT 1 FROM t WHERE t MATCH ?').get(match) !== undefined;
  } finally {
    database.close();
  }
}

test.each([
  ['app.orderItems', 'which item?'],
  ['HTTPServerURLs', 'server'],
  ['PostgreSQL', 'postgresql'],
  ['Straße in Zürich', 'zurich'],
  ['我的猫叫小白', '猫几岁'],
  ['生产数据库使用Postgres', 'postgres'],
  ['データベースを使う', 'データ'],
  ['데이터베이스는 서울에', '서울'],
  ['ฐานข้อมูลอยู่ที่กรุงเทพ', 'กรุงเทพ'],
  ['हिन्दी भाषा', 'भाषा'],
  ['резервная копия базы', 'база'],
  ['this and that', 'AND'],
])('%s is found by %s', (text, query) => {
  expect(finds(text, query)).toBe(true);
  expect(finds('something unrelated', query)).toBe(false);
});

test('any text with a term finds itself, and no query is a syntax error', () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.string({ unit: 'binary' })), (text) => {
      expect(finds(text, text)).toBe(queryTerms(text).length > 0);
    }),
    { seed: 1 },
  );
});

test('the nearest vectors are those of a full sort, after deletions too', () => {
  const vector = (seed: number) => Float32Array.from({ length: 7 }, (_, index) => Math.sin(seed * (index + 1)));
  const index = new VectorIndex<number>(7);
  const ids = Array.from({ length: 200 }, (_, id) => id + 1);
  for (const id of ids) index.set(id, vectorFromBytes(vectorToBytes(vector(id))));
  for (const id of ids) if (id % 3 === 0) index.delete(id);
  const sorted = index.score(vector(200), ids).sort((a, b) => b.score - a.score);
  expect(sorted).toHaveLength(134);
  expect(index.nearest(vector(200), 5)).toEqual(sorted.slice(0, 5));
  expect(sorted[0]).toEqual({ id: 200, score: expect.closeTo(1) });
});

test('fusion favours what both rankings like', () => {
  const hits = (scores: Record<string, number>) => Object.entries(scores).map(([id, score]) => ({ id, score }));
  const fused = fuseRankings([
    { hits: hits({ a: 10, b: 8 }), weight: 1, floor: 0 },
    { hits: hits({ c: 0.5, b: 0.45, d: 0.1 }), weight: 1 },
  ]);
  expect(fused.map(({ id }) => id)).toEqual(['b', 'a', 'c', 'd']);
});
