// Opening a CSV file as a database, against DuckDB's own reading of it.
// Usage: pnpm bench csv-open [--rows N] [--rounds N]
import { transcode } from 'node:buffer';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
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

interface Time {
  wall: number;
  /** Over all threads. Other work on the machine changes it little. */
  cpu: number;
}

/** In seconds, the best of the rounds. */
async function time(work: () => Promise<unknown>): Promise<Time> {
  const best = { wall: Infinity, cpu: Infinity };
  for (let round = 0; round < Number(values.rounds); round++) {
    const [started, used] = [performance.now(), process.cpuUsage()];
    await work();
    const { user, system } = process.cpuUsage(used);
    best.wall = Math.min(best.wall, (performance.now() - started) / 1000);
    best.cpu = Math.min(best.cpu, (user + system) / 1e6);
  }
  return best;
}

const ratio = (a: Time, b: Time): string =>
  `${(a.wall / b.wall).toFixed(1)} times (CPU: ${(a.cpu / b.cpu).toFixed(1)})`;

/** Opens the file and counts its rows. */
async function open(path: string, rows: number): Promise<void> {
  const dialect = await openDialect(path);
  const result = await dialect.query('SELECT count(*) FROM sales', { maxRows: 1, timeoutMs: 600_000 });
  await dialect.close();
  if (result.rows[0]?.[0] !== rows) throw new Error(`Counted ${result.rows[0]?.[0]} rows of ${rows}.`);
}

try {
  const smaller = new Map<string, Time>();
  for (const rows of sizes) {
    const path = join(folder, 'sales.csv');
    await duckdb.run(`COPY (SELECT i AS id, CASE WHEN i % 7 = 0 THEN 'Acme, Inc' ELSE 'café ' || i % 5000 END AS shop,
      DATE '2020-01-01' + (i % 2000)::INT AS day, ((i % 99991) * 1.37)::DECIMAL(12, 2) AS amount, nullif(i % 50, 0) AS quantity,
      ['open', 'paid', 'void'][i % 3 + 1] AS status FROM range(${rows}) t(i)) TO '${path}'`);
    const scan = (options: string) => () => duckdb.run(`SELECT max(COLUMNS(*)) FROM read_csv('${path}'${options})`);
    const [whole, sampled] = [await time(scan(', sample_size = -1')), await time(scan(''))];
    const [sums] = (
      await duckdb.runAndReadAll(`SELECT sum(amount::DECIMAL(12, 2)), sum(quantity) FROM '${path}'`)
    ).getRows();
    const tidy = readFileSync(path);
    const forms: Record<string, () => (string | Buffer)[]> = {
      tidy: () => [tidy],
      'a title and a totals row': () => ['Sales,,,,,\n,,,,,\n', tidy, `Total,,,${sums},\n`],
      'Windows-1252': () => [transcode(tidy, 'utf8', 'latin1')],
      'a total that only its sums show': () => [tidy, `,Company,,${sums},\n`],
    };
    console.log(`${rows.toLocaleString('en-US')} rows, opened and counted:`);
    for (const [form, pieces] of Object.entries(forms)) {
      await writeFile(path, pieces());
      const terno = await time(() => open(path, rows));
      const growth = smaller.has(form) ? `; ${ratio(terno, smaller.get(form) as Time)} a tenth of the rows` : '';
      smaller.set(form, terno);
      console.log(`  ${form}: ${terno.wall.toFixed(1)} s (CPU: ${terno.cpu.toFixed(1)} s)${growth}`);
      console.log(
        `    ${ratio(terno, whole)} DuckDB's scan with types from all rows, ${ratio(terno, sampled)} from a sample`,
      );
    }
  }
} finally {
  duckdb.closeSync();
  instance.closeSync();
  rmSync(folder, { recursive: true, force: true });
}
