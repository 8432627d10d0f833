import { ProcessTerminal } from '@mariozechner/pi-tui';

const CLEAR_SCROLLBACK = '\x1b[3J';

/**
 * The library redraws by clearing the scrollback, which also holds what the user did before the chat. This terminal keeps
 * it, and prints again only the lines that it lacks.
 */
export class ScrollbackTerminal extends ProcessTerminal {
  #frames: { lines: readonly string[]; columns: number; rows: number }[] = [];
  #hasRedrawn = false;

  /** Call it with each frame, before that is written. */
  track(lines: string[]): string[] {
    this.#frames = [...this.#frames.slice(-1), { lines: [...lines], columns: this.columns, rows: this.rows }];
    return lines;
  }

  override write(data: string): void {
    const at = data.indexOf(CLEAR_SCROLLBACK);
    super.write(
      at < 0 ? data : this.#redraw(data.slice(0, at), data.slice(at + CLEAR_SCROLLBACK.length).split('\r\n')),
    );
  }

  #redraw(clearScreen: string, lines: string[]): string {
    // Until the first redraw, the screen itself may show the user's earlier work.
    const scrollAway = this.#hasRedrawn ? '' : '\n'.repeat(this.rows);
    this.#hasRedrawn = true;
    const from = Math.max(0, Math.min(lines.length - this.rows, this.#linesInScrollback()));
    return scrollAway + clearScreen + lines.slice(from).join('\r\n');
  }

  #linesInScrollback(): number {
    const [before, now] = this.#frames;
    if (!before || !now) return 0;
    // At another width they wrap differently, and are left as they are.
    const changed = before.columns === now.columns ? before.lines.findIndex((line, at) => line !== now.lines[at]) : -1;
    return Math.min(before.lines.length - before.rows, changed < 0 ? before.lines.length : changed);
  }
}
