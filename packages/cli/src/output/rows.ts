import { headOf, printable } from '@terno/internal/text';
import type { ToolDisplay } from '@terno/protocol';
import { eastAsianWidth } from 'get-east-asian-width';
import type { Colors } from './print.js';

/** A line that is safe to print. The chat wraps it to the screen; elsewhere the terminal does. */
export interface Row {
  text: string;
  /** Stands before the text. */
  lead?: string;
  /** Stands before each further line of a wrapped row. Default: spaces as wide as `lead`. */
  hang?: string;
  /** Cut off instead of wrapped. */
  clip?: boolean;
}

/** Gives the code's lines, coloured. */
export type Highlighter = (code: string, language?: string) => string[];

export interface Style {
  colors: Colors;
  highlight?: Highlighter;
}

export const BLANK: Row = { text: '' };

export function lineOf({ lead = '', text }: Row): string {
  return lead + text;
}

export function linesIn(text: string): string[] {
  return printable(text).replace(/\n+$/, '').split('\n');
}

/** How many cells of a terminal it takes. It holds no control character. */
export function widthOf(text: string): number {
  let width = 0;
  for (const character of text)
    if (!/[\p{Mn}\p{Cf}]/u.test(character)) width += eastAsianWidth(character.codePointAt(0) ?? 0);
  return width;
}

/** Outside text as one short line. */
export function oneLine(text: string, length = 200): string {
  const flat = printable(headOf(text, 4 * length))
    .replace(/\s+/g, ' ')
    .trim();
  return flat.length > length || text.length > 4 * length ? `${headOf(flat, length - 1)}…` : flat;
}

/** A title, with the lines behind a bar that outside text can't step around. */
export function panel(title: string, lines: readonly string[], paint: (text: string) => string): Row[] {
  const lead = paint('│ ');
  return [
    { lead: paint('╭─ '), hang: lead, text: paint(title) },
    ...lines.map((text) => ({ lead, hang: lead, text })),
    { text: paint('╰─') },
  ];
}

/** All of a display, as text. */
export function displayLines(display: ToolDisplay, { colors, highlight }: Style): string[] {
  switch (display.type) {
    case 'text':
      return linesIn(display.text);
    case 'code':
      return highlight?.(printable(display.code), display.language) ?? linesIn(display.code);
    case 'diff':
      return diffLines(display.diff, colors);
    case 'tasks':
      return display.tasks.map(({ subject, status }) => {
        if (status === 'completed') return colors.dim(`[x] ${oneLine(subject)}`);
        return status === 'in_progress' ? colors.bold(`[>] ${oneLine(subject)}`) : `[ ] ${oneLine(subject)}`;
      });
    default:
      return linesIn(JSON.stringify(display, null, 2));
  }
}

function diffLines(diff: string, { bold, cyan, green, red, dim }: Colors): string[] {
  const paints: Record<string, (text: string) => string> = { '+': green, '-': red, '@': cyan, '\\': dim };
  const lines = linesIn(diff);
  // Only what comes before the first hunk is a header: a removed line may start with "--" too.
  const firstHunk = lines.findIndex((line) => line.startsWith('@@'));
  return lines.map((line, at) => (at < firstHunk ? bold(line) : (paints[line.charAt(0)]?.(line) ?? line)));
}

/** 950, 12.3k, 1.2M. */
export function shortCount(count: number): string {
  if (count < 1000) return String(count);
  return count < 999_950 ? `${(count / 1e3).toFixed(1)}k` : `${(count / 1e6).toFixed(1)}M`;
}
