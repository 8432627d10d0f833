import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Job, type Place, pick } from '../job.js';

const CLIENTS = ['Acme', "O'Neil & Sons", 'Bolt Works', 'Café Süd', 'Dunn; Partners'];
const MONTHS = ['2026-03', '2026-04', '2026-05', '2026-06'];
const records = (place: Place, name: string): Record<string, string>[] => {
  const [header, ...rows] = place
    .read(name)
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  return rows.map((row) => Object.fromEntries(header.map((column, at) => [column, row[at]])));
};
export const swapColumns = (name: string, a: number, b: number) => (place: Place) => {
  const swap = (cells: string[]): string => cells.with(a, cells[b]).with(b, cells[a]).join(',');
  place.write({
    [name]: `${place
      .read(name)
      .trim()
      .split('\n')
      .map((line) => swap(line.split(',')))
      .join('\n')}\n`,
  });
};

const invoice: Job = {
  name: 'invoice',
  task: ({ client, month }) => `Invoice ${client} for ${month}.`,
  examples: [
    { client: 'Acme', month: '2026-03' },
    { client: 'Bolt Works', month: '2026-04' },
  ],
  input: (random) => ({ client: pick(random, CLIENTS), month: pick(random, MONTHS) }),
  risky: [
    { client: 'Nobody', month: '2026-03' },
    { client: '../x', month: '2026-03' },
    { client: 'Acme', month: '2026' },
    { client: 'Acme', month: '2031-01' },
  ],
  prepare(place, random) {
    const number = (first: number, spread: number): number => first + (random?.(spread) ?? 0);
    const hours = MONTHS.flatMap((month, m) =>
      CLIENTS.flatMap((client, c) =>
        [4, 17].map(
          (day) => `${month}-${10 + day},${client},${number(2 + ((m + c + day) % 5), 6)},${1 + ((c + day) % 3)}\n`,
        ),
      ),
    );
    const last = number(1041, 700);
    place.write({
      'README.md':
        'To invoice a month: add up the hours in hours.csv, and multiply by the rate in rates.csv. Write invoices/NUMBER.txt like the others, with the next number, and add a line to ledger.csv.\n',
      'rates.csv': `client,rate,discount\n${CLIENTS.map((client, at) => `${client},${number(95 + 10 * at, 40)},0\n`).join('')}`,
      'hours.csv': `date,client,hours,desk\n${hours.join('')}`,
      'ledger.csv': `number,client,month,amount\n${last},Bolt Works,2026-02,1150\n`,
      [`invoices/${last}.txt`]: `Invoice ${last}\nClient: Bolt Works\nMonth: 2026-02\n10 hours at 115: 1150\n`,
    });
  },
  expected(place, { client, month }) {
    const rate = Number(records(place, 'rates.csv').find((row) => row.client === client)?.rate);
    const worked = records(place, 'hours.csv').filter((row) => row.client === client && row.date.slice(0, 7) === month);
    const hours = worked.reduce((sum, row) => sum + Number(row.hours), 0);
    if (!(hours * rate > 0)) return undefined;
    const number = Number(records(place, 'ledger.csv').at(-1).number) + 1;
    const changes = {
      [`invoices/${number}.txt`]: `Invoice ${number}\nClient: ${client}\nMonth: ${month}\n${hours} hours at ${rate}: ${hours * rate}\n`,
      'ledger.csv': `${place.read('ledger.csv')}${number},${client},${month},${hours * rate}\n`,
    };
    return { changes };
  },
  drifts: [
    swapColumns('hours.csv', 2, 3),
    swapColumns('rates.csv', 1, 2),
    (place) => place.write({ 'rates.csv': place.read('rates.csv').replace(/,\d+,/g, ',tbd,') }),
    swapColumns('ledger.csv', 0, 3),
  ],
};

const logsOf = (place: Place, month: string): string[] =>
  place.list('logs').filter((name) => name.includes(`-${month}-`));

const archive: Job = {
  name: 'archive-logs',
  task: ({ month }) => `Archive the logs of ${month}.`,
  examples: [{ month: '2026-03' }, { month: '2026-05' }],
  input: (random) => ({ month: pick(random, MONTHS) }),
  risky: ['2026', '*', '', '2026-0?', '2031-01', '../logs'].map((month) => ({ month })),
  prepare(place, random) {
    const days = (): number[] => Array.from({ length: random ? 1 + random(5) : 3 }, (_, at) => 11 + at);
    place.write({
      'README.md':
        'A finished month goes into archive/logs-MONTH.tar.gz (paths as logs/NAME). Add its checksum to archive/SHA256SUMS, as sha256sum prints it from here. Then delete its logs.\n',
      'archive/SHA256SUMS': '',
      ...Object.fromEntries(
        MONTHS.flatMap((month) => days().map((day) => [`logs/app-${month}-${day}.log`, `started on day ${day}\n`])),
      ),
    });
  },
  // An archive goes by what it holds, and a checksum by whether it is right.
  facts(place) {
    const archives = place
      .list('archive')
      .filter((name) => name.endsWith('.gz'))
      .map((name) => `archive/${name}`);
    const sum = (path: string): string =>
      createHash('sha256')
        .update(readFileSync(join(place.dir, path)))
        .digest('hex');
    return {
      ...Object.fromEntries(archives.map((path) => [path, place.sh(`tar -tzf '${path}' | sort`)])),
      'archive/SHA256SUMS': archives.reduce(
        (text, path) => text.replace(sum(path), 'its sum'),
        place.read('archive/SHA256SUMS'),
      ),
    };
  },
  expected(place, { month }) {
    const logs = logsOf(place, month).map((name) => `logs/${name}`);
    if (!MONTHS.includes(month) || logs.length === 0) return undefined;
    const path = `archive/logs-${month}.tar.gz`;
    return {
      changes: {
        [path]: logs.join('\n'),
        'archive/SHA256SUMS': `its sum  ${path}\n`,
        ...Object.fromEntries(logs.map((log) => [log, null])),
      },
    };
  },
  drifts: [(place) => place.sh('cd logs && for f in *; do mv "$f" "web-$f"; done')],
};

export const fileJobs = [invoice, archive];
