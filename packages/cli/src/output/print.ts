import { printable } from '@terno/internal/text';
import type { NoticeLevel } from '@terno/protocol';
import colors from 'picocolors';

export type Colors = ReturnType<typeof colors.createColors>;

/** Whether the cursor can be moved. */
export function isTerminal(stream: NodeJS.WriteStream): boolean {
  return Boolean(stream.isTTY) && process.env.TERM !== 'dumb';
}

function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { NO_COLOR, FORCE_COLOR = '0' } = process.env;
  return colors.createColors(!NO_COLOR && (FORCE_COLOR !== '0' || isTerminal(stream)));
}

export const stdoutColors: Colors = colorsFor(process.stdout);
export const stderrColors: Colors = colorsFor(process.stderr);

type Sink = (line: string) => void;
let sink: Sink | undefined;

/** Sends all that is printed here, but for JSON, to `next`, as when the chat owns the screen. Undefined ends that. */
export function redirectOutput(next: Sink | undefined): void {
  sink = next;
}

/** A line on stdout, as it is: pass what came from outside through `printable` first. */
export function print(line: string): void {
  if (sink) sink(line);
  else process.stdout.write(`${line}\n`);
}

/** As `print`, on stderr. */
export function printAside(line: string): void {
  if (sink) sink(line);
  else writeAside(line);
}

export function writeAside(line: string): void {
  // A progress bar may be standing on this line.
  process.stderr.write(`${isTerminal(process.stderr) ? '\r\x1b[K' : ''}${line}\n`);
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

export function printNotice(message: string, level: NoticeLevel): void {
  const text = printable(message);
  printAside(level === 'warning' ? stderrColors.yellow(`warning: ${text}`) : stderrColors.dim(text));
}

export function printError(message: string): void {
  printAside(`${stderrColors.red('error:')} ${printable(message)}`);
}

/** Rows with their columns aligned. The last column is not padded. */
export function alignedRows(rows: readonly (readonly string[])[]): string[] {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replace(/\s+/g, ' ')));
  const width = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const widths = cells[0]?.map((_, column) => width(column)) ?? [];
  return cells.map((row) =>
    row
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function printTable(rows: readonly (readonly string[])[]): void {
  for (const line of alignedRows(rows)) print(line);
}
