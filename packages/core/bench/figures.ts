import { cpus } from 'node:os';
import { parseArgs } from 'node:util';

/** Options that a benchmark doesn't know are meant for another. */
export function option(name: string): string | undefined {
  const value = parseArgs({ strict: false, options: { [name]: { type: 'string' } } }).values[name];
  return typeof value === 'boolean' ? refuse(`--${name} needs a value.`) : value;
}

export function roundsOption(fallback: number): number {
  const rounds = Number(option('rounds') ?? fallback);
  return Number.isInteger(rounds) && rounds > 0 ? rounds : refuse('--rounds takes a whole number above 0.');
}

export function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const at = (index: number): number => sorted[index] ?? Number.NaN;
  return (at((sorted.length - 1) >> 1) + at(sorted.length >> 1)) / 2;
}

/** As Markdown. The first row is the heading. */
export function printTable([heading = [], ...rows]: readonly string[][]): void {
  console.log(`\n${[heading, heading.map(() => '---'), ...rows].map((row) => `| ${row.join(' | ')} |`).join('\n')}\n`);
}

export function machine(nodeVersion = process.version): string {
  return `${cpus().length} cores of ${cpus()[0]?.model}, Node ${nodeVersion}`;
}
