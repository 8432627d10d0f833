import { decodeStream, streamEncoding } from '../files/decode-stream.js';
import type { Encoding } from '../files/decode-text.js';
import { valueKind } from './column.js';
import { CsvParser } from './csv-parser.js';
import { numberKind } from './numbers.js';
import { optionAdvice, separatorName, type TableOptions } from './options.js';
import { commentCount, commonest, type Row, type RowSource, tableError } from './row.js';

/** The comma is last, since it is the likeliest to stand inside cells. */
const SEPARATORS = ['\t', ';', '|', ','];
const SEPARATOR_LINE = /^"?sep=(.)"?[,;]*(?=[\r\n])/i;
/** As R writes a header. Spaces separate cells nowhere else, unless an option says so. */
const SPACED_NAMES = /^"[^"\n]*"(?: "[^"\n]*")+\r?\n/;
const PROBE_ROWS = 200;
const PROBE_LENGTH = 2 ** 20;
/** The end of a file is always parsed, since totals and footers stand there. */
const TAIL_LENGTH = 16_384;

export interface CsvSource extends RowSource {
  separator: string;
  encoding: Encoding;
  gzipped?: boolean;
  /** Whether a line such as `sep=;` stands before the text. */
  hinted: boolean;
  /** What the rows' spans refer to. */
  text(): AsyncIterable<string>;
  /** What a whole reading has shown. */
  shape(): Pick<CsvParser, 'strict' | 'irregular' | 'lineEnd' | 'longestRow'>;
}

/** `bytes` opens the file afresh each time. `suits` picks the separator by a row that it must give, such as a known header. */
export async function openCsv(
  name: string,
  bytes: () => AsyncIterable<Buffer>,
  options: TableOptions = {},
  suits?: (row: Row) => boolean,
): Promise<CsvSource> {
  const encoding = await streamEncoding(bytes(), options.encoding);
  let head = '';
  for await (const piece of decodeStream(bytes(), encoding)) {
    head += piece;
    if (head.length >= PROBE_LENGTH) break;
  }
  if (looksBinary(head)) throw tableError(name, 'it is not text. Save it as CSV in UTF-8, or as xlsx.');
  const [hint = '', stated] = SEPARATOR_LINE.exec(head) ?? [];
  const given = options.separator ?? stated ?? (SPACED_NAMES.test(head) ? ' ' : undefined);
  const [separator = '', rival] = given === undefined ? findSeparators(head, suits) : [given];
  async function* text(): AsyncGenerator<string> {
    let skip = hint.length;
    for await (const piece of decodeStream(bytes(), encoding)) {
      yield piece.slice(skip);
      skip = Math.max(0, skip - piece.length);
    }
  }
  let parser = new CsvParser(name, separator);
  return {
    name,
    separator,
    doubt:
      rival &&
      `The separator is ambiguous, and is taken to be the ${separatorName(separator)}. If that is wrong, ${optionAdvice(`separator=${separatorName(rival)}`)}.`,
    encoding,
    hinted: hint !== '',
    text,
    shape: () => parser,
    async *rows(shortcut) {
      const own = new CsvParser(name, separator);
      parser = own;
      let tail = '';
      for await (const piece of text()) {
        const joined = tail + piece;
        tail = joined.slice(-TAIL_LENGTH);
        yield own.rows(joined.slice(0, -TAIL_LENGTH), false, shortcut);
      }
      yield own.rows(tail, true);
    },
  };
}

/** A stray NUL, as fixed-width exports leave, doesn't make text binary. */
function looksBinary(head: string): boolean {
  const start = head.slice(0, 8192);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is counted
  const controls = start.match(/[\x01-\x08]|(?<!\0)\0/g)?.length ?? 0;
  return controls > 2 + start.length * 0.1;
}

interface Fit {
  separator: string;
  score: number;
  /** The share of cells that are numbers or dates. */
  values: number;
}

/**
 * The separator, and then any that fits as well. The right one gives a long run of rows of one width. A decimal comma
 * can too, but it doesn't split the header. Of two that fit, the one that leaves more numbers and dates whole is right.
 */
function findSeparators(head: string, suits?: (row: Row) => boolean): string[] {
  const fits = SEPARATORS.map((separator) => {
    const all = probe(head, separator);
    const rows = all.slice(Math.max(0, commentCount(all) - 1));
    const widths = rows.map(({ cells }) => cells.length);
    const split = widths.filter((width) => width > 1);
    const { value: width, times } = commonest(split);
    let [run, longest] = [0, 0];
    for (const each of widths) {
      run = each === width ? run + 1 : 0;
      longest = Math.max(longest, run);
    }
    // Titles are not split either, but a table has few of them, and none among its rows.
    const below = widths.slice(widths.indexOf(width));
    const rare = widths[0] === 1 && (longest < 2 || below.filter((each) => each === 1).length * 2 > below.length + 2);
    const suited = suits !== undefined && rows.some((row) => row.cells.length > 1 && suits(row));
    // Under the wrong separator, the quotes around cells end up inside them.
    const fit = (times + longest) * (1 - rows.filter(({ strayQuote }) => strayQuote).length / (rows.length + 1));
    const cells = rows.flatMap((row) => row.cells.slice(0, 20).map((cell) => !row.padded && valueKind(cell)));
    const values = cells.filter(Boolean).length / (cells.length || 1);
    return { separator, score: suited ? Infinity : rare ? 0 : fit, values };
  });
  const [best, next] = fits.sort((a, b) => b.score - a.score || b.values - a.values) as [Fit, Fit];
  if (best.score === Infinity) return [best.separator];
  const lines = probe(head, '');
  const oneColumn =
    best.score === 0 ||
    (suits !== undefined && lines.some(suits)) ||
    (!lines[0]?.cells[0]?.includes(best.separator) && lines.slice(1).every(({ cells }) => numberKind(cells[0] ?? '')));
  if (oneColumn) return [''];
  return next.score === best.score && next.values === best.values ? [best.separator, next.separator] : [best.separator];
}

function probe(head: string, separator: string): Row[] {
  const rows: Row[] = [];
  try {
    for (const row of new CsvParser('', separator).rows(head, head.length < PROBE_LENGTH)) {
      if (rows.push(row) === PROBE_ROWS) break;
    }
  } catch {
    // Quotes that don't close under the right separator are reported when the file is read.
  }
  return rows;
}
