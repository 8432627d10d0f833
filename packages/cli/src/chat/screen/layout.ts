import { Markdown, truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@mariozechner/pi-tui';
import { printable } from '@terno/internal/text';
import type { Row } from '../../output/rows.js';
import { MARKDOWN_THEME } from './theme.js';

const MIN_TEXT_WIDTH = 4;

/** The screen's lines for these rows. None is wider than `width`. */
export function layOut(rows: readonly Row[], width: number): string[] {
  return rows.flatMap(({ text, lead = '', hang = ' '.repeat(visibleWidth(lead)), clip }) => {
    const room = Math.max(MIN_TEXT_WIDTH, width - visibleWidth(lead));
    const spaced = text.replaceAll('\t', '    ');
    const lines = clip ? [truncateToWidth(spaced, room, '…')] : wrapTextWithAnsi(spaced, room);
    return lines.map((line, at) => fit((at === 0 ? lead : hang) + line, width));
  });
}

export function markdownLines(text: string, width: number): string[] {
  const safe = printable(text);
  try {
    return new Markdown(safe, 0, 0, MARKDOWN_THEME).render(width).map((line) => fit(line.trimEnd(), width));
  } catch {
    // Nested too deeply for the parser.
    return layOut([{ text: safe }], width);
  }
}

/** The library stops the program on a line that is too wide. */
export function fit(line: string, width: number): string {
  return visibleWidth(line) > width ? truncateToWidth(line, width, '') : line;
}
