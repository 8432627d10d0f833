import { readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import type { Column } from '@terno/internal/table/column-types';
import type { CsvSource } from '@terno/internal/table/csv';
import { TIME_FORMATS } from '@terno/internal/table/dates';
import { openTables } from '@terno/internal/table/open-tables';
import { optionAdvice, type TableOptions } from '@terno/internal/table/options';
import { readTable, type Table } from '@terno/internal/table/read-table';
import type { Sheet } from '@terno/internal/table/workbook';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { quoteName, quoteText } from '../sql-text.js';
import { DATA_FILE } from '../url.js';
import { type TidyFile, tidyFile } from './tidy-copy.js';

/** The engine's own limit is 2 MB, and its buffers grow with it. */
const USUAL_ROW_LENGTH = 500_000;
/** Up to here a copy is loaded, which leaves nothing on disk. */
const MAX_LOADED_CELLS = 500_000;

export interface LoadedFiles {
  /** By table: how it was read, or why it was not. No cell is quoted. */
  notes: Map<string, string[]>;
  /** What the engine goes on reading. */
  paths: string[];
  /** Removes the copies among them, once the engine is closed. */
  release(): void;
}

const text = (value: string): string => quoteText(value, 'duckdb');
const identifier = (name: string): string => quoteName(name, 'duckdb');

export function dataFiles(path: string): string[] {
  if (!statSync(path).isDirectory()) return [path];
  // Excel keeps a lock file, named ~$..., beside an open workbook.
  const names = readdirSync(path).filter((name) => DATA_FILE.test(name) && !/^(\.|~\$)/.test(name));
  if (names.length > 0) return names.sort().map((name) => join(path, name));
  throw new TernoError('configuration', `${path} is a folder with no CSV, xlsx or Parquet file. Name a database file.`);
}

/** Makes a table of each file or sheet. One that can't be read is left out with a note, unless none can be. */
export async function loadFiles(
  connection: DuckDBConnection,
  files: string[],
  options: TableOptions,
): Promise<LoadedFiles> {
  const scanned: TidyFile[] = [];
  const release = (): void => {
    for (const file of scanned) file.remove?.();
  };
  const loaded: LoadedFiles = { notes: new Map(), paths: [], release };
  const taken = new Set<string>();
  const claim = (...choices: string[]): string => {
    let name = choices.find((choice) => !taken.has(choice.toLowerCase())) ?? '';
    for (let copy = 2; name === '' || taken.has(name.toLowerCase()); copy++) name = `${choices[0]}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  };
  const failures: string[] = [];
  const fail = (name: string, file: string, cause: unknown): void => {
    // The engine's later lines quote the file's rows.
    const reason =
      cause instanceof TernoError ? cause.message : `${basename(file)}: ${messageOf(cause).split('\n')[0]}`;
    failures.push(reason);
    loaded.notes.set(name, [`It is left out. ${reason}`]);
  };
  let tables = 0;
  for (const path of files) {
    const file = basename(path);
    const stem = file.replace(DATA_FILE, '');
    try {
      if (/\.parquet$/i.test(path)) {
        await connection.run(
          `CREATE VIEW ${identifier(claim(stem, file))} AS FROM read_parquet(${text(literalPattern(path))})`,
        );
        loaded.paths.push(path, literalPattern(path));
        tables++;
        continue;
      }
      const sources = await openTables({ path, name: file, options });
      for (const source of sources) {
        const sheet = 'title' in source ? source.title : undefined;
        const name =
          sheet === undefined || (files.length > 1 && sources.length === 1)
            ? claim(stem, file)
            : claim(files.length > 1 ? `${stem}_${sheet}` : sheet);
        try {
          const table = await readTable(source, options);
          if (table.columns.length === 0 && sheet !== undefined) continue;
          if (table.columns.length === 0) throw new Error('it is empty.');
          const tidy = await tidyFile(path, source, table);
          const query = selectFrom(tidy, table, 'shape' in source ? source.shape().longestRow : 0);
          if (tidy.remove && table.rowCount * table.width <= MAX_LOADED_CELLS) {
            await connection.run(`CREATE TABLE ${identifier(name)} AS ${query}`).finally(tidy.remove);
          } else {
            scanned.push(tidy);
            await connection.run(`CREATE VIEW ${identifier(name)} AS ${query}`);
            loaded.paths.push(tidy.path, literalPattern(tidy.path));
          }
          loaded.notes.set(name, [
            ...sourceNotes(source),
            ...table.notes,
            ...table.columns.flatMap(({ note }) => note ?? []),
          ]);
          tables++;
        } catch (cause) {
          fail(name, path, cause);
        }
      }
    } catch (cause) {
      fail(claim(stem, file), path, cause);
    }
  }
  if (tables > 0) return loaded;
  release();
  throw new TernoError('invalid_input', failures[0] ?? `${basename(files[0] ?? '')}: its sheets are empty.`);
}

function sourceNotes(source: Sheet | CsvSource): string[] {
  if ('notes' in source) return source.notes;
  const { name, detected } = source.encoding;
  return detected
    ? [`It is not UTF-8, and is read as ${name}. If letters look wrong, ${optionAdvice('encoding=NAME')}.`]
    : [];
}

/** The engine guesses nothing: it is given text cells, and how to convert each. */
function selectFrom({ path, separator, header, gzipped }: TidyFile, table: Table, longestRow: number): string {
  const cells = Array.from({ length: table.width }, (_, index) => `c${index}: 'VARCHAR'`);
  const long = longestRow > USUAL_ROW_LENGTH ? `, max_line_size = ${4 * longestRow}` : '';
  return `SELECT ${table.columns.map((column) => `${converted(column)} AS ${identifier(column.name)}`)}
    FROM read_csv(${text(literalPattern(path))}, auto_detect = false, hive_partitioning = false, header = ${header},
      delim = ${text(separator)}, quote = '"', escape = '"', compression = '${gzipped ? 'gzip' : 'none'}', columns = {${cells}}${long}) AS file`;
}

function converted({ index, type, missing, decomposed }: Column): string {
  const raw = `file.c${index}`;
  const cell = missing.length > 0 ? `CASE WHEN ${raw} NOT IN (${missing.map(text)}) THEN ${raw} END` : raw;
  switch (type.kind) {
    case 'text':
      return decomposed ? `nfc_normalize(${raw})` : raw;
    case 'boolean':
    case 'time':
      return `CAST(${cell} AS ${type.kind})`;
    case 'zoned':
      return `CAST(${cell} AS TIMESTAMPTZ)`;
    case 'date':
    case 'timestamp': {
      const { format, kind } = type;
      const formats = (kind === 'date' ? [''] : [...TIME_FORMATS, '']).map((time) => text(`${format}${time}`));
      return `CAST(${format ? `strptime(${cell}, [${formats}])` : cell} AS ${kind})`;
    }
    case 'number': {
      const sqlType = { integer: 'BIGINT', double: 'DOUBLE', decimal: `DECIMAL(38, ${type.scale})` }[type.storage];
      if (type.plain) return `CAST(${cell} AS ${sqlType})`;
      const bare = type.currency ? `replace(${cell}, ${text(type.currency)}, '')` : cell;
      const digits = `replace(regexp_replace(${bare}, '^[^0-9.]+|[^0-9]+$|[^0-9eE+${type.mark === 'point' ? '.' : ','}-]', '', 'g'), ',', '.')`;
      return `CAST(CASE WHEN regexp_matches(${bare}, '^[^0-9]*[-−(]|-$') THEN '-' ELSE '' END || ${digits} AS ${sqlType})`;
    }
  }
}

/** The engine takes a path for a glob, so that `sales[1].csv` would be `sales1.csv`. */
function literalPattern(path: string): string {
  return path.replace(/[[*?]/g, '[$&]');
}
