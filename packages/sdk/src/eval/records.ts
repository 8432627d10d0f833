import { readFile, stat } from 'node:fs/promises';
import { extname } from 'node:path';
import { decodeText } from '@terno/internal/files/decode-text';
import { parseJsonc } from '@terno/internal/formats/jsonc';
import { isObject } from '@terno/internal/is-object';
import type { Row } from '@terno/internal/table/row';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

export interface FileRecord {
  value: unknown;
  /** As in "line 7". */
  place: string;
}

type Reader = (bytes: Buffer, path: string) => Promise<FileRecord[]>;

const READERS = { yaml: fromYaml, yml: fromYaml, json: fromJson, jsonl: fromLines, csv: fromCsv, tsv: fromCsv };
export type RecordFormat = keyof typeof READERS;

/** The records of a file that holds a list of them, at least one. Its name says its format. */
export async function readRecords(
  path: string,
  { formats, maxMegabytes }: { formats: readonly RecordFormat[]; maxMegabytes: number },
): Promise<FileRecord[]> {
  try {
    const stats = await stat(path).catch(() => undefined);
    if (!stats?.isFile()) throw new Error(stats ? 'it is not a file' : 'there is no such file');
    const format = formats.find((each) => `.${each}` === extname(path).toLowerCase());
    if (!format) throw new Error(`save it as one of ${formats.map((each) => `.${each}`).join(', ')}`);
    if (stats.size > maxMegabytes * 2 ** 20) throw new Error(`it is over ${maxMegabytes} MB`);
    const read: Reader = READERS[format];
    const records = await read(await readFile(path), path);
    if (records.length === 0) throw new Error('it has no tasks');
    return records;
  } catch (error) {
    if (error instanceof TernoError) throw error;
    throw new TernoError('invalid_input', `Can't read ${path}: ${messageOf(error).replace(/\.$/, '')}.`);
  }
}

function listed(list: unknown): FileRecord[] {
  const items = (isObject(list) && Object.keys(list).join() === 'tasks' ? list.tasks : list) || [];
  if (!Array.isArray(items)) throw new Error('it must hold a list of tasks');
  return items.map((value, index) => ({ value, place: `task ${index + 1}` }));
}

/** Every value stays text, so that `007`, `1.10` and `no` are compared as they were typed. */
async function fromYaml(bytes: Buffer): Promise<FileRecord[]> {
  const { parseDocument, visit } = await import('yaml');
  const document = parseDocument(decodeText(bytes), { schema: 'failsafe', merge: true });
  // Unquoted, the start of `! grep x` is a tag and the end of `Fix bug #12` is a comment.
  visit(document, {
    Scalar(_, { tag, type, comment, value }) {
      const cut = type === 'PLAIN' && /^[^\s#]/.test(comment ?? '');
      const lost = tag?.startsWith('!') ? `${tag} before` : cut && `#${comment} after`;
      if (lost) throw new Error(`YAML drops the ${lost} "${value}". Put the value in quotes`);
    },
  });
  const [problem] = document.errors;
  if (problem) throw new Error(problem.message.replace(/:?\n.*/s, ''));
  return listed(document.toJS());
}

async function fromJson(bytes: Buffer): Promise<FileRecord[]> {
  return listed(await parseJsonc(decodeText(bytes)));
}

async function fromLines(bytes: Buffer): Promise<FileRecord[]> {
  const records: FileRecord[] = [];
  for (const [index, line] of decodeText(bytes)
    .split(/\r\n?|\n/)
    .entries()) {
    const place = `line ${index + 1}`;
    const value = await parseJsonc(line).catch((error: unknown) => {
      throw new Error(messageOf(error).replace(/line 1$/, place));
    });
    if (value !== undefined) records.push({ value, place });
  }
  return records;
}

/** The header is the first row with a `prompt` cell. Cells stay text, and an empty one is left out. */
async function fromCsv(bytes: Buffer, path: string): Promise<FileRecord[]> {
  const { openCsv } = await import('@terno/internal/table/csv');
  const { Readable } = await import('node:stream');
  const isHeader = ({ cells }: Row): boolean => cells.some((cell) => cell.trim().toLowerCase() === 'prompt');
  const source = await openCsv(path, () => Readable.from([bytes]), {}, isHeader);
  const records: FileRecord[] = [];
  let names: string[] | undefined;
  for await (const batch of source.rows()) {
    for (const row of batch) {
      const header = names;
      if (!header) {
        if (isHeader(row)) names = row.cells.map((cell) => cell.trim().toLowerCase());
        continue;
      }
      if (row.cells.every((cell, at) => cell.trim().toLowerCase() === header[at])) continue;
      const filled = row.cells.flatMap((cell, at) => (cell === '' ? [] : [[header[at], cell]]));
      if (filled.some(([name]) => !name))
        throw new Error(`line ${row.line} has a cell in no named column. Put text that holds a separator in quotes`);
      const value = Object.fromEntries(filled);
      if (Object.keys(value).length < filled.length) throw new Error('two columns have the same name');
      records.push({ value, place: `line ${row.line}` });
    }
  }
  if (!names) throw new Error('no column is named prompt');
  return records;
}
