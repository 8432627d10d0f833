import { isJson } from '@terno/internal/text';
import type { JsonValue } from '@terno/protocol';
import type { Call } from '../script/engine.js';

const QUOTED_CELL = /(?<=^\ufeff?|[,;\t\n])"[^"]*(?:""[^"]*)*"/g;

/** A header, the rule below it, and the rows. */
const MARKDOWN_TABLE = /^(\|.*)\r?\n\|[-:| ]+\r?((?:\n\|.*\r?)*)/gm;

/** What a value that was not escaped did to a JSON file or a table that the call writes. A row that was read is not its doing. */
export function flawInWritten({ name, input }: Call, results: () => (JsonValue | undefined)[]): string | undefined {
  const { path, content } = input;
  if (name !== 'write_file' || typeof path !== 'string' || typeof content !== 'string') return undefined;
  if (/\.json$/i.test(path)) return isJson(content.trim()) ? undefined : 'is not valid JSON';
  const isMarkdown = /\.md$/i.test(path);
  const wider = isMarkdown ? wideMarkdownRows(content) : /\.[ct]sv$/i.test(path) ? wideRows(content) : [];
  if (wider.length === 0) return undefined;
  const texts = results().flatMap((each) => (typeof each === 'object' && each !== null ? Object.values(each) : [each]));
  const read = new Set(
    texts.flatMap((each) => (typeof each === 'string' ? (isMarkdown ? linesOf : rowsOf)(each) : [])),
  );
  const row = wider.find((each) => !read.has(each));
  return row && `has more cells than its header in the row ${JSON.stringify(row.slice(0, 200))}`;
}

function linesOf(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

function rowsOf(text: string): string[] {
  return linesOf(text.replace(QUOTED_CELL, '""'));
}

function wideRows(table: string): string[] {
  const [header = '', ...rows] = rowsOf(table);
  const [mark = ','] = [',', ';', '\t'].sort((a, b) => header.split(b).length - header.split(a).length);
  return rows.filter((row) => row.split(mark).length > header.split(mark).length);
}

function wideMarkdownRows(text: string): string[] {
  const widthOf = (row: string): number =>
    row
      .trim()
      .replace(/\\\||\|$/g, '')
      .split('|').length;
  return [...text.matchAll(MARKDOWN_TABLE)].flatMap(([, header = '', rows = '']) =>
    linesOf(rows).filter((row) => widthOf(row) > widthOf(header)),
  );
}
