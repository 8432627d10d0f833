import { stripVTControlCharacters } from 'node:util';
import { Editor, type TUI } from '@mariozechner/pi-tui';
import { printable } from '@terno/internal/text';
import { fit } from './layout.js';
import { EDITOR_THEME, STYLE } from './theme.js';

const MIN_EDITOR_WIDTH = 6;
const MAX_REMEMBERED_LENGTH = 20_000;
const { cyan, dim } = STYLE.colors;

/** The library's editor, behind a label such as `permission>`. */
export class InputBox extends Editor {
  constructor(
    tui: TUI,
    private readonly label = '',
  ) {
    super(tui, EDITOR_THEME, { autocompleteMaxVisible: 8 });
  }

  /** Leaves out a huge paste: it would come back unfolded, and be slow to edit. */
  override addToHistory(text: string): void {
    if (text.length <= MAX_REMEMBERED_LENGTH) super.addToHistory(printable(text).replaceAll('\t', '    '));
  }

  override render(width: number): string[] {
    const label = width > this.label.length + 2 + MIN_EDITOR_WIDTH ? `${this.label}> ` : '';
    const lines = super.render(Math.max(MIN_EDITOR_WIDTH, width - label.length));
    const bottom = lines.findLastIndex((line) => stripVTControlCharacters(line).startsWith('───'));
    return lines.map((line, at) => {
      if (at === 0 || at === bottom) return fit(dim('─'.repeat(label.length)) + line, width);
      return fit((at === 1 ? cyan(label) : ' '.repeat(label.length)) + line, width);
    });
  }
}
