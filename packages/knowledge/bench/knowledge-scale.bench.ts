// Research with no model, on generated SQLite databases. Each runs in a process of its own, for its peak memory.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { createDatabase } from './setup.js';

const RESEARCH = `import { deepResearch } from '@terno/knowledge';
  const [databaseUrl] = process.argv.slice(1);
  const started = performance.now();
  const { ok, counts } = await deepResearch({ databaseUrl, dir: databaseUrl + '.knowledge' });
  if (!ok) throw new Error('Research failed.');
  console.log(JSON.stringify({ ms: performance.now() - started, megabytes: process.resourceUsage().maxRSS / 1024, ...counts }));`;

const series = (count: number): string =>
  `WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})`;
/** A distinct, pronounceable name for each number below 1,000. */
const nameOf = (index: number): string =>
  [...String(index).padStart(3, '0')]
    .map((digit) => 'ba de fo gu ka le mo nu pa re'.split(' ')[Number(digit)])
    .join('');

function manyTables(count: number): string {
  return createDatabase(`tables-${count}.db`, (database) => {
    for (let index = 0; index < count; index++) {
      const link = index > 0 ? `${nameOf(index >> 1)}_id` : 'position';
      database.exec(`CREATE TABLE ${nameOf(index)} (id INTEGER PRIMARY KEY, ${link} INTEGER, label TEXT, status TEXT, amount REAL, created_at TEXT);
        ${series(100)} INSERT INTO ${nameOf(index)} SELECT i, 1 + i % 50, 'item ' || i, char(65 + i % 3), i * 1.5, date('2025-01-01', i || ' days') FROM n`);
    }
  });
}

function manyRows(count: number): string {
  return createDatabase(`rows-${count}.db`, (database) => {
    database.exec(`CREATE TABLE shops (id INTEGER PRIMARY KEY, city TEXT); ${series(500)} INSERT INTO shops SELECT i, 'city ' || i FROM n;
      CREATE TABLE sales (id INTEGER PRIMARY KEY, shop_id INTEGER, status TEXT, amount REAL);
      ${series(count)} INSERT INTO sales SELECT i, 1 + i % 500, char(65 + i % 3), i % 977 FROM n`);
  });
}

for (const [unit, build, sizes] of [
  ['tables', manyTables, [100, 1000]],
  ['rows', manyRows, [1e6, 1e7]],
] as const) {
  const [small, large] = sizes.map((size) => {
    const cwd = fileURLToPath(new URL('..', import.meta.url));
    const result = JSON.parse(
      execFileSync(process.execPath, ['--input-type=module', '-e', RESEARCH, build(size)], { cwd, encoding: 'utf8' }),
    );
    console.log(
      `${size.toLocaleString('en-US')} ${unit}: ${(result.ms / 1000).toFixed(1)} s, ${result.megabytes.toFixed(0)} MB, ${result.relationships} joins found`,
    );
    return result;
  });
  console.log(
    `  ten times the ${unit}: ${(large.ms / small.ms).toFixed(1)} times the time, ${(large.megabytes / small.megabytes).toFixed(1)} times the memory`,
  );
}
