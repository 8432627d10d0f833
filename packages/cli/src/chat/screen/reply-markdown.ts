import { Markdown, wrapTextWithAnsi } from '@mariozechner/pi-tui';
import { MARKDOWN_THEME } from './theme.js';

const MIN_ITEM_WIDTH = 4;

/** What we read of the parser's tokens. */
interface Token {
  type: string;
  ordered?: boolean;
  start?: number;
  items?: { task: boolean; checked?: boolean; tokens: Token[] }[];
}

/** The library's class, with the one private method that we extend. Its version is pinned, and a test covers this. */
const LibraryMarkdown = Markdown as unknown as new (
  ...args: ConstructorParameters<typeof Markdown>
) => {
  render(width: number): string[];
  renderToken(token: Token, width: number, nextType?: string, style?: unknown): string[];
};

/** Lays out lists itself: the library drops their tables and check boxes, and needs colours to nest them. */
export class ReplyMarkdown extends LibraryMarkdown {
  constructor(text: string) {
    super(text, 0, 0, MARKDOWN_THEME);
  }

  override renderToken(token: Token, width: number, nextType?: string, style?: unknown): string[] {
    if (!token.items) return super.renderToken(token, width, nextType, style);
    return token.items.flatMap(({ task, checked, tokens }, at) => {
      const bullet = token.ordered ? `${(token.start ?? 1) + at}. ` : '- ';
      const lead = task ? `${bullet}[${checked ? 'x' : ' '}] ` : bullet;
      const room = Math.max(MIN_ITEM_WIDTH, width - lead.length);
      const [first = '', ...rest] = tokens
        .map((block) => (block.type === 'text' ? { ...block, type: 'paragraph' } : block))
        .flatMap((block) => this.renderToken(block, room, undefined, style))
        .flatMap((line) => wrapTextWithAnsi(line, room));
      return [MARKDOWN_THEME.listBullet(lead) + first, ...rest.map((line) => ' '.repeat(lead.length) + line)];
    });
  }
}
