import { isJson } from '@terno/internal/text';
import type { JsonValue } from '@terno/protocol';
import type { Call } from '../script/engine.js';

const QUOTED_CELL = /(?<=^\ufeff?|[,;\t\n])"[^"]*(?:""[^"]*)*"/g;

/** What a value that was not escaped did to a JSON file or a table that the call writes. A row that was read is not its doing. */
export function flawInWritten({ name, input }: Call, results: () => (JsonValue | undefined)[]): string | undefined {
  const { path, content } = input;
  if (name !== 'write_file' || typeof path !== 'string' || typeof content !== 'string') return undefined;
  if (/\.json$/i.test(path)) return isJson(content.trim()) ? undefined : 'is not valid JSON';
  if (!/\.[ct]sv$/i.test(path)) return undefined;
  const rowsOf = (text: string): string[] => text.replace(QUOTED_CELL, '""').split(/\r?\n/);
  const [header = '', ...rows] = rowsOf(content);
  const [mark = ','] = [',', ';', '\t'].sort((a, b) => header.split(b).length - header.split(a).length);
  const width = header.split(mark).length;
  const wider = rows.filter((row) => row.split(mark).length > width);
  if (wider.length === 0) return undefined;
  const texts = results().flatMap((each) => (typeof each === 'object' && each !== null ? Object.values(each) : [each]));
  const read = new Set(texts.flatMap((each) => (typeof each === 'string' ? rowsOf(each) : [])));
  const row = wider.find((each) => !read.has(each));
  return row && `has more cells than its header in the row ${JSON.stringify(row.slice(0, 200))}`;
}
