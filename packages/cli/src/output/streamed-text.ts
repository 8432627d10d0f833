import { printable } from '@terno/internal/text';
import { widthOf } from './rows.js';

const TAB_WIDTH = 8;

/** A reply as it arrives on a terminal, which can be taken back while it is still on the screen. */
export class StreamedText {
  #shown = '';
  /** Half of a CRLF, perhaps. */
  #held = '';

  add(delta: string): void {
    const joined = this.#held + delta;
    this.#held = joined.endsWith('\r') ? '\r' : '';
    const text = printable(this.#held ? joined.slice(0, -1) : joined);
    this.#shown += text;
    process.stdout.write(text);
  }

  /** Leaves the text where it is, and the cursor on a new line. */
  end(): void {
    if (this.#shown !== '' && !this.#shown.endsWith('\n')) process.stdout.write('\n');
    this.#shown = this.#held = '';
  }

  /** False if some of it has scrolled away, in which case all of it stays. */
  erase(): boolean {
    const above = rowsAbove(this.#shown, process.stdout.columns || 80);
    const reachable = above < (process.stdout.rows || 24);
    if (reachable && this.#shown !== '') {
      process.stdout.write(`\r${above > 0 ? `\x1b[${above}A` : ''}\x1b[J`);
      this.#shown = '';
    }
    this.end();
    return reachable;
  }
}

function rowsAbove(text: string, columns: number): number {
  let [row, column] = [0, 0];
  for (const character of text) {
    if (character === '\n') [row, column] = [row + 1, 0];
    else if (character === '\t') column = Math.min(columns - 1, column + TAB_WIDTH - (column % TAB_WIDTH));
    else {
      const width = widthOf(character);
      [row, column] = column + width > columns ? [row + 1, width] : [row, column + width];
    }
  }
  return row;
}
