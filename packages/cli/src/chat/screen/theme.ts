import { createRequire } from 'node:module';
import type { EditorTheme, MarkdownTheme } from '@mariozechner/pi-tui';
import type { HLJSApi } from 'highlight.js';
import { stdoutColors as colors } from '../../output/print.js';
import type { Style } from '../../output/rows.js';

type Paint = (text: string) => string;

const { bold, blue, cyan, dim, green, italic, magenta, red, strikethrough, underline, yellow } = colors;
const MAX_HIGHLIGHTED_LENGTH = 20_000;
const ENTITIES: Record<string, string> = { '&amp;': '&', '&lt;': '<', '&gt;': '>', '&quot;': '"', '&#x27;': "'" };
const SCOPES: [Paint, string[]][] = [
  [magenta, ['keyword', 'literal', 'selector-tag', 'name']],
  [green, ['string', 'regexp', 'addition']],
  [yellow, ['number', 'symbol', 'variable']],
  [cyan, ['built_in', 'type', 'attr', 'attribute', 'meta']],
  [blue, ['title', 'section']],
  [dim, ['comment', 'quote']],
  [red, ['deletion']],
];
let highlighter: HLJSApi | undefined;

/** Each line closes its own colours, so that it can be wrapped or put behind a bar. */
function highlight(code: string, info = ''): string[] {
  const [language = ''] = info.split(/\s/);
  if (!colors.isColorSupported || language === '' || code.length > MAX_HIGHLIGHTED_LENGTH) return code.split('\n');
  // Drawing can't wait for an import, and many chats show no code.
  highlighter ??= createRequire(import.meta.url)('highlight.js/lib/common') as HLJSApi;
  if (!highlighter.getLanguage(language)) return code.split('\n');

  const open: (Paint | undefined)[] = [];
  const html = highlighter.highlight(code, { language, ignoreIllegals: true }).value;
  const painted = html.replace(/<span class="(?:hljs-)?([\w-]+)[^>]*>|<\/span>|[^<\n]+/g, (piece, scope?: string) => {
    if (scope) open.push(SCOPES.find(([, scopes]) => scopes.includes(scope))?.[0]);
    else if (piece === '</span>') open.pop();
    else return (open.at(-1) ?? String)(piece.replace(/&[#\w]+;/g, (entity) => ENTITIES[entity] ?? entity));
    return '';
  });
  return painted.split('\n');
}

export const STYLE: Style = { colors, highlight };

export const MARKDOWN_THEME: MarkdownTheme = {
  heading: cyan,
  link: blue,
  linkUrl: dim,
  code: cyan,
  codeBlock: String,
  codeBlockBorder: dim,
  quote: dim,
  quoteBorder: dim,
  hr: dim,
  listBullet: cyan,
  bold,
  italic,
  strikethrough,
  underline,
  highlightCode: highlight,
  codeBlockIndent: '',
};

export const EDITOR_THEME: EditorTheme = {
  borderColor: dim,
  selectList: { selectedPrefix: cyan, selectedText: cyan, description: dim, scrollInfo: dim, noMatch: dim },
};
