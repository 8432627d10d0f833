import type { ToolDisplay } from '@terno/protocol';
import type { Colors } from './print.js';
import { linesIn, oneLine, widthOf } from './rows.js';

type Table = Extract<ToolDisplay, { type: 'table' }>;

const GAP = ' │ ';
/** Text is wrapped no narrower than this. */
const MIN_TEXT_WIDTH = 12;
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;

/** Every value of a result, whole. Long text is wrapped, and a table that is still too wide is shown row by row. */
export function tableLines({ columns, rows }: Table, colors: Colors, width = Number.POSITIVE_INFINITY): string[] {
  if (columns.length === 0) return [];
  const names = columns.map((name) => oneLine(name));
  const cells = rows.map((row) => row.map((value) => linesIn(String(value ?? 'NULL').replaceAll('\t', ' '))));
  const isNumber = columns.map((_, at) => rows.every((row) => row[at] === null || NUMBER.test(String(row[at]))));
  const widest = (at: number): number =>
    cells.reduce((most, row) => Math.max(most, ...(row[at] ?? []).map(widthOf)), 1);
  const natural = names.map((name, at) => Math.max(widthOf(name), widest(at)));
  const least = natural.map((full, at) => Math.min(full, Math.max(MIN_TEXT_WIDTH, isNumber[at] ? widest(at) : 0)));
  const widths = narrowed(natural, least, width - GAP.length * (columns.length - 1));
  const paint = (row: number, at: number, text: string): string => (rows[row]?.[at] === null ? colors.dim(text) : text);

  if (!widths) {
    const labelWidth = Math.max(...names.map(widthOf));
    const room = Math.max(MIN_TEXT_WIDTH, width - labelWidth - GAP.length);
    const field = (lines: string[], at: number): string[] =>
      wrap(lines, room).map(
        (line, n) => colors.bold(pad(n === 0 ? (names[at] ?? '') : '', labelWidth)) + colors.dim(GAP) + line,
      );
    return cells.length === 0
      ? [colors.bold(names.join(', '))]
      : cells.flatMap((row, at) => [colors.dim(`── row ${at + 1} ──`), ...row.flatMap(field)]);
  }
  const draw = (row: string[][], style: (at: number, text: string) => string): string[] => {
    const wrapped = row.map((lines, at) => wrap(lines, widths[at] ?? 1));
    return Array.from({ length: Math.max(...wrapped.map(({ length }) => length)) }, (_, line) =>
      wrapped
        .map((lines, at) => style(at, pad(lines[line] ?? '', widths[at] ?? 0, isNumber[at])))
        .join(colors.dim(GAP))
        .trimEnd(),
    );
  };
  return [
    ...draw(
      names.map((name) => [name]),
      (_, text) => colors.bold(text),
    ),
    colors.dim(widths.map((each) => '─'.repeat(each)).join('─┼─')),
    ...cells.flatMap((row, rowAt) => draw(row, (at, text) => paint(rowAt, at, text))),
  ];
}

/** The widest columns give way first. Undefined when even the least widths don't fit. */
function narrowed(natural: number[], least: number[], room: number): number[] | undefined {
  for (let cap = Math.min(room, Math.max(...natural)); cap > 0; cap--) {
    const widths = natural.map((full, at) => Math.max(least[at] ?? 0, Math.min(full, cap)));
    if (widths.reduce((sum, each) => sum + each) <= room) return widths;
  }
  return undefined;
}

function pad(text: string, width: number, right = false): string {
  const spaces = ' '.repeat(Math.max(0, width - widthOf(text)));
  return right ? spaces + text : text + spaces;
}

/** At spaces, and inside a word only when it is longer than a line. */
function wrap(lines: readonly string[], width: number): string[] {
  return lines.flatMap((text) => {
    if (widthOf(text) <= width) return [text];
    const wrapped = [''];
    for (const word of text.split(/(?<= )/)) {
      for (const piece of widthOf(word.trimEnd()) > width ? [...word] : [word]) {
        if (widthOf(wrapped.at(-1) + piece.trimEnd()) > width) wrapped.push('');
        wrapped[wrapped.length - 1] += piece;
      }
    }
    return wrapped.map((line) => line.trimEnd());
  });
}
