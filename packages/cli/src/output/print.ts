import { printable } from '@terno/internal/text';
import type { NoticeLevel } from '@terno/protocol';
import colors from 'picocolors';

type Colors = ReturnType<typeof colors.createColors>;

function colorsFor(stream: NodeJS.WriteStream): Colors {
  const { NO_COLOR, FORCE_COLOR = '0', TERM } = process.env;
  return colors.createColors(!NO_COLOR && (FORCE_COLOR !== '0' || (Boolean(stream.isTTY) && TERM !== 'dumb')));
}

export const stdoutColors: Colors = colorsFor(process.stdout);
export const stderrColors: Colors = colorsFor(process.stderr);

/** A line on stdout, as it is: pass what came from outside through `printable` first. */
export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

export function printJson(value: unknown): void {
  print(JSON.stringify(value));
}

export function printNotice(message: string, level: NoticeLevel): void {
  const text = printable(message);
  process.stderr.write(`${level === 'warning' ? stderrColors.yellow(`warning: ${text}`) : stderrColors.dim(text)}\n`);
}

export function printError(message: string): void {
  process.stderr.write(`${stderrColors.red('error:')} ${printable(message)}\n`);
}

/** Rows with their columns aligned. The last column is not padded. */
export function printTable(rows: readonly (readonly string[])[]): void {
  const cells = rows.map((row) => row.map((cell) => printable(cell).replace(/\s+/g, ' ')));
  const width = (column: number): number => Math.max(...cells.map((row) => row[column]?.length ?? 0));
  const widths = cells[0]?.map((_, column) => width(column)) ?? [];
  for (const row of cells)
    print(
      row
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}
