import { truncateToWidth, visibleWidth, wrapTextWithAnsi } from '@mariozechner/pi-tui';
import { printable } from '@terno/internal/text';
import type { Row } from '../../output/rows.js';
import { ReplyMarkdown } from './reply-markdown.js';

const MIN_TEXT_WIDTH = 4;
/** The library takes quadratic time over a long word, so it is given a piece at a time. */
const PIECE_LENGTH = 500;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a colour code must not be cut in two
const PIECE = /(?:\x1b\[[\d;]*m|.){1,500}/gsu;
const MAX_MARKDOWN_WORD = 2000;

/** The screen's lines for these rows. None is wider than `width`. */
export function layOut(rows: readonly Row[], width: number): string[] {
  return rows.flatMap(({ text, lead = '', hang = ' '.repeat(visibleWidth(lead)), clip }) => {
    const room = Math.max(MIN_TEXT_WIDTH, width - visibleWidth(lead));
    const spaced = text.replaceAll('\t', '    ');
    const lines = clip ? [truncateToWidth(spaced, room, '…')] : wrap(spaced, room);
    return lines.map((line, at) => fit((at === 0 ? lead : hang) + line, width));
  });
}

function wrap(text: string, width: number): string[] {
  if (text.length <= PIECE_LENGTH) return wrapTextWithAnsi(text, width);
  const lines: string[] = [];
  let rest = '';
  for (const [piece] of text.matchAll(PIECE)) {
    // The last line goes round again with the next piece. The mark keeps its trailing spaces.
    const wrapped = wrapTextWithAnsi(`${rest}${piece}|`, width);
    rest = (wrapped.pop() ?? '').replace(/\|([^|]*)$/, '$1');
    lines.push(...wrapped);
  }
  return visibleWidth(rest) > 0 ? [...lines, rest] : lines;
}

export function markdownLines(text: string, width: number): string[] {
  const safe = printable(text);
  const plain = (): string[] =>
    layOut(
      safe.split('\n').map((line) => ({ text: line })),
      width,
    );
  if (safe.split(/[ \n]/).some((word) => word.length > MAX_MARKDOWN_WORD)) return plain();
  try {
    return new ReplyMarkdown(safe).render(width).map((line) => fit(line.trimEnd(), width));
  } catch {
    // Nested too deeply for the parser.
    return plain();
  }
}

/** The library stops the program on a line that is too wide. */
export function fit(line: string, width: number): string {
  return visibleWidth(line) > width ? truncateToWidth(line, width, '') : line;
}
