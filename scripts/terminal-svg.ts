const CELL = { width: 8.4, height: 18 };
const MARGIN = 20;
const CAPTION_HEIGHT = 36;
const INK = '#d8dee9';
/** By ANSI code, from 30. */
const COLOURS = ['#5c6370', '#f07178', '#98c379', '#e5c07b', '#61afef', '#c678dd', '#56b6c2', INK];

interface Pen {
  colour?: string;
  bold?: boolean;
  dim?: boolean;
  inverse?: boolean;
}

function changed(pen: Pen, code: number): Pen {
  if (code === 0) return {};
  if (code === 1) return { ...pen, bold: true };
  if (code === 2) return { ...pen, dim: true };
  if (code === 22) return { ...pen, bold: false, dim: false };
  if (code === 7 || code === 27) return { ...pen, inverse: code === 7 };
  return code >= 30 && code <= 39 ? { ...pen, colour: COLOURS[code - 30] } : pen;
}

const escaped = (text: string): string => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
const rounded = (value: number): number => Math.round(value * 10) / 10;

/** Each run is stretched to its cells, so that columns line up in any monospace font. */
function runOf(text: string, pen: Pen, column: number, row: number): string {
  const [x, y] = [rounded(MARGIN + column * CELL.width), CAPTION_HEIGHT + MARGIN + row * CELL.height];
  const width = rounded(text.length * CELL.width);
  if (pen.inverse && text.trim() === '') return `<rect x="${x}" y="${y}" width="${width}" height="${CELL.height}"/>`;
  if (text.trim() === '') return '';
  const style = [pen.colour && ` fill="${pen.colour}"`, pen.bold && ' font-weight="bold"', pen.dim && ' opacity=".6"'];
  return `<text x="${x}" y="${y + 14}" textLength="${width}" xml:space="preserve"${style.filter(Boolean).join('')}>${escaped(text)}</text>`;
}

/** Draws what `tmux capture-pane -e` printed. Each character takes one cell. */
export function svgOf(screen: string, { columns, caption }: { columns: number; caption: string }): string {
  const lines = screen.trimEnd().split('\n');
  let pen: Pen = {};
  const rows = lines.map((line, row) => {
    let column = 0;
    const runs = `[m${line}`.split('\x1b').map((piece, at) => {
      const [, codes = '', text = ''] = /^\[([\d;]*)m(.*)$/.exec(piece) ?? [];
      if (at > 0) pen = codes.split(';').map(Number).reduce(changed, pen);
      column += text.length;
      return runOf(text, pen, column - text.length, row);
    });
    return runs.join('');
  });
  const width = Math.ceil(columns * CELL.width + 2 * MARGIN);
  const height = CAPTION_HEIGHT + lines.length * CELL.height + 2 * MARGIN;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" fill="${INK}" font-family="Menlo, Consolas, 'DejaVu Sans Mono', monospace" font-size="14">
<title>${escaped(caption)}</title>
<rect width="${width}" height="${height}" rx="8" fill="#1b1e24"/>
<text x="${width / 2}" y="23" text-anchor="middle" font-size="12" opacity=".75">${escaped(caption)}</text>
<rect y="${CAPTION_HEIGHT}" width="${width}" height="1" opacity=".15"/>
${rows.filter(Boolean).join('\n')}
</svg>
`;
}
