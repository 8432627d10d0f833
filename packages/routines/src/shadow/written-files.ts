import { decodeText } from '@terno/internal/files/decode-text';
import { absolutePath } from '@terno/internal/files/real-path';
import { isJson } from '@terno/internal/text';
import type { JsonValue } from '@terno/protocol';
import { parseAllDocuments } from 'yaml';
import { contentOf } from '../bounds/file-content.js';
import type { Call } from '../script/engine.js';

const FORMATS = [
  { name: 'JSON', extension: /\.json$/i, parses: (text: string): boolean => isJson(text.trim()) },
  {
    name: 'YAML',
    extension: /\.ya?ml$/i,
    parses: (text: string): boolean =>
      parseAllDocuments(text, { logLevel: 'silent' }).every(({ errors }) => errors.length === 0),
  },
];
const QUOTED_CELL = /(?<=^\ufeff?|[,;\t\n])"[^"]*(?:""[^"]*)*"/g;

/** A header, the rule below it, and the rows. */
const MARKDOWN_TABLE = /^(\|.*)\r?\n\|[-:| ]+\r?((?:\n\|.*\r?)*)/gm;

/** What the call would break in a JSON or YAML file or a table. A flaw in what was read is not its doing. */
export function flawInWritten(
  { name, input }: Call,
  earlier: () => { call: Call; value?: JsonValue }[],
): string | undefined {
  const { path, content, old_string: oldText, new_string: newText } = input;
  if (typeof path !== 'string' || !/^(write|edit)_file$/.test(name)) return undefined;
  const texts = (of: (call: Call) => boolean = () => true): string[] =>
    earlier()
      .flatMap(({ call, value }) =>
        !of(call) ? [] : typeof value === 'object' && value !== null ? Object.values(value) : [value],
      )
      .filter((each) => typeof each === 'string');
  const format = FORMATS.find(({ extension }) => extension.test(path));
  if (format) {
    const before = texts((call) => isReadOf(path, call)).at(-1);
    const after = name === 'write_file' ? content : before?.replace(String(oldText), () => String(newText));
    const breaks =
      typeof after === 'string' && !format.parses(after) && (before === undefined || format.parses(before));
    return breaks ? `is not valid ${format.name}` : undefined;
  }
  if (typeof content !== 'string') return undefined;
  const isMarkdown = /\.md$/i.test(path);
  const wider = isMarkdown ? wideMarkdownRows(content) : /\.[ct]sv$/i.test(path) ? wideRows(content) : [];
  if (wider.length === 0) return undefined;
  const read = new Set(texts().flatMap(isMarkdown ? linesOf : rowsOf));
  const row = wider.find((each) => !read.has(each));
  return row && `has more cells than its header in the row ${JSON.stringify(row.slice(0, 200))}`;
}

/** What an edit would break in a JSON or YAML file as it is on the disk, for code that does not read it first. */
export function flawInEdited({ input }: Call, workdir: string): string | undefined {
  const { path, old_string: oldText, new_string: newText, replace_all: all } = input;
  const format = FORMATS.find(({ extension }) => extension.test(String(path)));
  const bytes = format && contentOf(absolutePath(workdir, String(path)));
  if (!format || !bytes) return undefined;
  const before = decodeText(bytes).replaceAll('\r\n', '\n');
  const after = before[all ? 'replaceAll' : 'replace'](String(oldText), () => String(newText));
  return !format.parses(after) && format.parses(before)
    ? `${path} would no longer be valid ${format.name}.`
    : undefined;
}

function isReadOf(path: string, { name, input }: Call): boolean {
  return name === 'read_file' ? input.path === path : String(input.command).replace(/['"]/g, '') === `cat ${path}`;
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
