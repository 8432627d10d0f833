// Opening a CSV file as a database, against DuckDB's own reading of it.
// Usage: pnpm bench csv-open [--rows N] [--rounds N]
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { DuckDBInstance } from '@duckdb/node-api';
import { openDialect } from '@terno/knowledge';

const { values } = parseArgs({
  options: { rows: { type: 'string', default: '1000000' }, rounds: { type: 'string', default: '3' } },
  strict: false,
});
const sizes = [Number(values.rows), Number(values.rows) * 10];
const folder = mkdtempSync(join(tmpdir(), 'terno-bench-'));
const instance = await DuckDBInstance.create(':memory:');
const duckdb = await instance.connect();

async function seconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return (performance.now() - started) / 1000;
}

/** Opens the file and counts its rows. */
async function open(path: string, rows: number): Promise<void> {
  const dialect = await openDialect(path);
  const result = await dialect.query('SELECT count(*) FROM sales', { maxRows: 1, timeoutMs: 600_000 });
  await dialect.close();
  if (result.rows[0]?.[0] !== rows) throw new Error(`Counted ${result.rows[0]?.[0]} rows of ${rows}.`);
}

try {
  const times: number[] = [];
  for (const rows of sizes) {
    const path = join(folder, 'sales.csv');
    await duckdb.run(`COPY (SELECT i AS id, CASE WHEN i % 7 = 0 THEN 'Acme, Inc' ELSE 'shop ' || i % 5000 END AS shop,
      DATE '2020-01-01' + (i % 2000)::INT AS day, ((i % 99991) * 1.37)::DECIMAL(12, 2) AS amount, nullif(i % 50, 0) AS quantity,
      ['open', 'paid', 'void'][i % 3 + 1] AS status FROM range(${rows}) t(i)) TO '${path}'`);
    const scan = (options: string) => () => duckdb.run(`SELECT max(COLUMNS(*)) FROM read_csv('${path}'${options})`);
    // They take turns, and each keeps its best time.
    const works = [() => open(path, rows), scan(', sample_size = -1'), scan('')];
    const best = works.map(() => Infinity);
    for (let round = 0; round < Number(values.rounds); round++) {
      for (const [at, work] of works.entries()) best[at] = Math.min(best[at] as number, await seconds(work));
    }
    const [terno = 0, whole = 0, sampled = 0] = best;
    times.push(terno);
    console.log(`${rows.toLocaleString('en-US')} rows, opened and counted: ${terno.toFixed(2)} s`);
    console.log(`  ${(terno / whole).toFixed(2)} times DuckDB's scan with types from all rows (${whole.toFixed(2)} s)`);
    console.log(
      `  ${(terno / sampled).toFixed(2)} times DuckDB's scan with types from a sample (${sampled.toFixed(2)} s)`,
    );
  }
  console.log(`Ten times the rows: ${((times[1] as number) / (times[0] as number)).toFixed(1)} times the time`);
} finally {
  duckdb.closeSync();
  instance.closeSync();
  rmSync(folder, { recursive: true, force: true });
}
