import { basename, join, relative, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { decodeText } from '@terno/internal/files/decode-text';
import { peek } from '@terno/internal/files/peek';
import { statOf } from '@terno/internal/files/stat-of';
import type { Call } from '../script/engine.js';
import type { Bound } from './bounds.js';
import { bashTokens } from './call-tokens.js';
import { SQL_CLIENTS } from './command-tokens.js';
import { contentOf } from './file-content.js';
import { type Shape, shapeChange, shapeOf } from './shape.js';
import { shellFilesIn } from './shell-files.js';
import { namesMatching } from './shell-words.js';

const BY_POSITION = /^([gm]?awk|cut)$/;
const TABLE = /\.[ct]sv$/i;
const IMPORTED = /^\.import\b.*?(?:'([^']+)'|"([^"]+)"|(\S+\.[ct]sv))/gim;
const SKIPS_HEADER = /--skip|\bheader\b|ignore 1|NR *(>|!=)|tail -n ?\+2/i;
const SPLITS_AT_COMMA = /\s-[Fd] ?['"]?,|\bFS *= *",/;
/** For `$NF`, `-f2-` and whatever else may be the last. */
const ANY_COLUMN = 1000;
const START_BYTES = 64 * 1024;

type Expected = Pick<Bound, 'headers' | 'plainColumns'>;

/**
 * What the example shows of the CSV files that a command reads by the position of their columns. `placeOf` says where a
 * file is now that the job is done, and gives nothing for one that it has changed.
 */
export function csvFilesReadBy(call: Call, workdir: string, placeOf: (path: string) => string | undefined): Expected {
  const command = String(call.input.command);
  const usage = { names: () => false, skipsFirst: SKIPS_HEADER.test(command) };
  const tables = tablesIn(call, workdir).map((paths) => paths.flatMap((path) => placeOf(path) ?? []));
  const headers = tables.map((paths): Shape => {
    const [shape, ...others] = paths.map((path) => shapeOf(startOf(path), usage));
    const isShared = others.every((other) => isDeepStrictEqual(other, shape));
    return typeof shape === 'object' && '$header' in shape && isShared ? shape : 'any';
  });
  const columns = SPLITS_AT_COMMA.test(command) && tables.length > 0 ? columnsUsedBy(command) : 0;
  return {
    ...(headers.some((each) => each !== 'any') && { headers }),
    ...(columns > 0 && !tables.flat().some((path) => lineSplitWrongly(path, columns)) && { plainColumns: columns }),
  };
}

export function changeInCsvFiles({ headers, plainColumns }: Expected, call: Call, workdir: string): string | undefined {
  const tables = headers || plainColumns ? tablesIn(call, workdir) : [];
  for (const [at, paths] of tables.entries())
    for (const path of paths) {
      const name = relative(workdir, path);
      const change =
        tables.length === headers?.length && shapeChange(headers[at] ?? 'any', startOf(path) || null, name);
      if (change) return change;
      const line = plainColumns && lineSplitWrongly(path, plainColumns);
      if (line)
        return `line ${line} of ${name} has a cell in quotes with a comma or a line break, which would be split.`;
    }
  return undefined;
}

/** The files of each name or pattern. */
function tablesIn(call: Call, workdir: string): string[][] {
  const tokens = bashTokens(call);
  const programs = tokens.flatMap(({ kind, text }) => (kind === 'program' ? basename(text) : []));
  if (!programs.some((each) => BY_POSITION.test(each) || SQL_CLIENTS.test(each))) return [];
  const named = shellFilesIn(tokens, workdir)
    .filter(({ program }) => BY_POSITION.test(program) || SQL_CLIENTS.test(program))
    .flatMap(({ sources }) => sources)
    .map(({ path, glob }) => (glob ? namesMatching(glob).map((name) => join(glob.folder, name)) : [path]));
  const inCode = (programs.includes('cd') ? [] : tokens).flatMap(({ kind, text }) =>
    kind === 'string'
      ? text
      : [...text.matchAll(IMPORTED)].map(([, single, double, bare]) => single ?? double ?? bare ?? ''),
  );
  return [...named, ...inCode.map((name) => [resolve(workdir, name)])].map((paths) =>
    paths.filter((path) => TABLE.test(path)),
  );
}

/** Up to the last one that `$3` or `-f2,3` names. */
function columnsUsedBy(command: string): number {
  const lists = [...command.matchAll(/\$(\d+|\(?[a-zA-Z]+)|\s-f ?'?([\d,-]+)/g)].map(
    ([, field, list]) => field ?? list ?? '',
  );
  return Math.max(0, ...lists.flatMap((list) => (/\d$/.test(list) ? list.split(/[,-]/).map(Number) : ANY_COLUMN)));
}

/** The first line in which a split at commas would cut one of the first cells. */
function lineSplitWrongly(path: string, columns: number): number | undefined {
  const bytes = contentOf(path);
  if (!bytes?.includes('"')) return undefined;
  const isCut = (cell: string): boolean => cell.startsWith('"') && cell.split('"').length % 2 === 0;
  const at = decodeText(bytes)
    .split('\n')
    .findIndex((line) => line.split(',', columns).some(isCut));
  return at < 0 ? undefined : at + 1;
}

function startOf(path: string): string {
  return statOf(path)?.isFile() ? decodeText(peek(path, START_BYTES)) : '';
}
