import { escapeRegExp } from '../text.js';
import { isMissing } from './column.js';
import { numberKind } from './numbers.js';
import { type CellPattern, COMBINING, MAX_IRREGULAR_ROWS, type Row, type Shortcut, tableError } from './row.js';

const MAX_ROW_LENGTH = 16 * 2 ** 20;
/** How many rows one match of the shortcut passes over. */
const RUN = 64;
const [TAB, LF, CR, SPACE, QUOTE] = [9, 10, 13, 32, 34];
/** Besides spaces: the padding of fixed-width exports, and the end-of-file mark of DOS programs. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is trimmed
const PADDING = /^[\s\u200b\0\x1a]+|(?<![\s\u200b\0\x1a])[\s\u200b\0\x1a]+$/g;

/**
 * Splits text into rows, a piece at a time. It takes any mix of line ends, spaces around cells, and stray quotes.
 * CSV libraries can't hand over their position to a `Shortcut`, and without one a large file takes ten times as long.
 */
export class CsvParser {
  /** The rows, empty ones too, that are not as RFC 4180 has it, so that a strict parser could give other cells. */
  readonly irregular: Row[] = [];
  /** That of the first row. */
  lineEnd: string | undefined;
  longestRow = 0;
  #text = '';
  /** How much came before `#text`. */
  #offset = 0;
  #oddQuotes = false;
  #at = 0;
  #line = 1;
  #gap = false;
  #runs: { cells: CellPattern[]; strict: boolean; one: RegExp; many: RegExp } | undefined;
  readonly #separatorCode: number;

  constructor(
    private readonly name: string,
    private readonly separator: string,
  ) {
    this.#separatorCode = separator === '' ? -1 : separator.charCodeAt(0);
  }

  /** Whether `irregular` lists them all. */
  get strict(): boolean {
    return this.irregular.length <= MAX_IRREGULAR_ROWS;
  }

  /** The rows that are complete once `piece` is added. */
  *rows(piece: string, last: boolean, shortcut?: Shortcut): Generator<Row> {
    this.#text = this.#text.slice(this.#at) + piece;
    this.#offset += this.#at;
    this.#at = 0;
    while (this.#at < this.#text.length) {
      if (shortcut && !this.#gap) this.#skip(shortcut);
      const start = this.#at;
      const row = this.#row(last);
      this.longestRow = Math.max(this.longestRow, (row ? this.#at : this.#text.length) - start);
      if (this.longestRow > MAX_ROW_LENGTH) this.#fail('is over 16 MB long. Check its quotes.');
      if (!row) return;
      if (!this.#gap) yield row;
    }
  }

  #skip(shortcut: Shortcut): void {
    const cells = shortcut.cells();
    if (!cells) return;
    if (this.#runs?.cells !== cells || this.#runs.strict !== this.strict) {
      const row = rowPattern(cells, this.separator, this.strict ? this.lineEnd : undefined);
      this.#runs = {
        cells,
        strict: this.strict,
        one: new RegExp(row, 'y'),
        many: new RegExp(`(?:${row}){${RUN}}`, 'y'),
      };
    }
    const { sum } = shortcut;
    const pass = (pattern: RegExp, limit: number): number => {
      let matches = 0;
      for (pattern.lastIndex = this.#at; matches < limit; matches++) {
        const match = sum ? pattern.exec(this.#text) : pattern.test(this.#text);
        if (!match || (match !== true && !sum?.(match))) break;
        this.#at = pattern.lastIndex;
      }
      return matches;
    };
    // Single rows come first, since a long run that fails is wasted.
    let count = pass(this.#runs.one, sum ? Infinity : RUN);
    if (count === RUN && !sum) count += RUN * pass(this.#runs.many, Infinity) + pass(this.#runs.one, RUN);
    this.#line += count;
    if (count > 0) shortcut.skipped(count);
  }

  /** Undefined when the row may go on in the next piece. */
  #row(last: boolean): Row | undefined {
    const text = this.#text;
    const row: Row = { line: this.#line, cells: [], afterGap: this.#gap };
    let at = this.#at;
    let breaks = 0;
    this.#oddQuotes = false;
    for (; ; at++) {
      const start = at;
      while (this.#isBlank(at)) at++;
      const quoted = text.charCodeAt(at) === QUOTE ? this.#quoted(at, last) : 'unquoted';
      if (quoted === 'more') return undefined;
      if (quoted === 'unquoted') {
        at = this.#cellEnd(at);
        const raw = text.slice(start, at);
        const cell =
          isPrintable(raw.charCodeAt(0)) && isPrintable(raw.charCodeAt(raw.length - 1))
            ? raw
            : raw.replace(PADDING, '');
        if (cell !== raw) row.padded = true;
        if (cell.includes('"')) row.strayQuote = true;
        row.cells.push(cell.length > 1 && cell[0] === '"' && cell.endsWith('"') ? cell.slice(1, -1) : cell);
      } else {
        const cell = withoutAlignment(quoted.cell);
        if (at > start || text.charCodeAt(quoted.end - 1) !== QUOTE || cell !== quoted.cell) row.padded = true;
        if (row.cells.push(cell) === 1) row.quoted = true;
        breaks += quoted.cell.match(/\r\n?|\n/g)?.length ?? 0;
        at = quoted.end;
      }
      if (text.charCodeAt(at) !== this.#separatorCode) break;
    }
    if (!last && at + 1 >= text.length) return undefined;
    const lineEnd = text.startsWith('\r\n', at) ? '\r\n' : text.charAt(at);
    this.lineEnd ??= lineEnd;
    this.#gap = row.cells.every((cell) => cell === '');
    const oddGap = this.#gap && (at > this.#at || this.separator === '');
    const oddEnd = lineEnd === '\r' || (lineEnd !== '' && lineEnd !== this.lineEnd);
    if (this.strict && (row.padded || this.#oddQuotes || oddGap || oddEnd)) this.irregular.push(row);
    row.span = [this.#offset + this.#at, this.#offset + at + lineEnd.length];
    this.#at = at + lineEnd.length;
    this.#line += breaks + 1;
    return row;
  }

  /** A cell such as `"Big" Bob` starts with a quote, and is not quoted. */
  #quoted(open: number, last: boolean): { cell: string; end: number } | 'unquoted' | 'more' {
    const text = this.#text;
    let backslashes = false;
    for (let at = text.indexOf('"', open + 1); at >= 0; at = text.indexOf('"', at + 1)) {
      if (backslashes && text[at - 1] === '\\') continue;
      if (text.charCodeAt(at + 1) === QUOTE) {
        at++;
        continue;
      }
      let end = at + 1;
      while (this.#isBlank(end)) end++;
      const inside = text.slice(open + 1, at);
      if (this.#cellEnd(end) === end) return { cell: inside.replaceAll(backslashes ? '\\"' : '""', '"'), end };
      this.#oddQuotes = true;
      if (text[at - 1] === '\\') backslashes = true;
      else if (/[\r\n]/.test(inside)) return this.#fail('opens a quote that is not closed. Check its quotes.');
      else return 'unquoted';
    }
    return last ? this.#fail('opens a quote that is not closed. Check its quotes.') : 'more';
  }

  #cellEnd(from: number): number {
    const text = this.#text;
    let at = from;
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code === this.#separatorCode || code === LF || code === CR) break;
    }
    return at;
  }

  #isBlank(at: number): boolean {
    const code = this.#text.charCodeAt(at);
    return (code === SPACE || code === TAB) && code !== this.#separatorCode;
  }

  #fail(problem: string): never {
    throw tableError(this.name, `line ${this.#line} ${problem}`);
  }
}

/** Excel's accounting formats put spaces around a number, and inside its quotes. */
function withoutAlignment(cell: string): string {
  if (!cell.startsWith(' ') && !cell.endsWith(' ')) return cell;
  const bare = cell.trim();
  return bare !== '' && (numberKind(bare) || (bare.includes('-') && isMissing(bare))) ? bare : cell;
}

const isPrintable = (code: number): boolean => code > SPACE && code < 127;

/** Matches one line that the parser would split into such cells. With `lineEnd`, only one that is strict too. */
function rowPattern(cells: CellPattern[], separator: string, lineEnd: string | undefined): string {
  const mark = escapeRegExp(separator);
  const edge = '\\s\\u200b\\0\\x1a';
  const inside = `[^"\\r\\n${COMBINING}]*`;
  const pad = lineEnd === undefined && separator !== ' ' ? ' *' : '';
  // No two alternatives match the same text, so a run that fails is given up without trying them in every combination.
  const patterns = cells.map(({ value, hasComma, optional, capture, except }) => {
    const bare = value ?? `[^${mark}"${edge}${COMBINING}][^${mark}\\r\\n${COMBINING}]*(?<![${edge}])`;
    const quoted = `"(?:${value ?? `(?!"(?!"))${inside}(?:""${inside})*`})"`;
    const splits = value !== undefined && ((hasComma && separator === ',') || separator === ' ');
    const cell = `(${capture ? '' : '?:'}${splits ? '' : `${bare}|`}${quoted}${optional ? '|""' : ''})${pad}`;
    return `${pad}${except ? `(?!"?${escapeRegExp(except)})` : ''}${optional ? `(?:${cell})?` : cell}`;
  });
  const filled = cells.every(({ optional }) => optional) ? `(?![${mark}" ]*[\\r\\n])` : '';
  return `${filled}${patterns.join(mark)}${lineEnd ?? '(?:\\r?\\n|\\r(?=[^\\n]))'}`;
}
