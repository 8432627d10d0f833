import { basename, resolve } from 'node:path';
import { decodeText } from '@terno/internal/files/decode-text';
import { peek } from '@terno/internal/files/peek';
import { statOf } from '@terno/internal/files/stat-of';
import type { Call } from '../script/engine.js';
import type { Bound } from './bounds.js';
import { bashTokens } from './call-tokens.js';
import { SQL_CLIENTS } from './command-tokens.js';
import { type Shape, shapeChange, shapeOf } from './shape.js';

const BY_POSITION = /^([gm]?awk|cut)$/;
const TABLE = /\.[ct]sv$/i;
const IMPORTED = /^\.import\b.*?(?:'([^']+)'|"([^"]+)"|(\S+\.[ct]sv))/gim;
const SKIPS_HEADER = /--skip|\bheader\b|ignore 1|NR *(>|!=)|tail -n ?\+2/i;
const START_BYTES = 64 * 1024;

/** The shape of each table that the command reads by the position of its columns. A file in `written` may have changed. */
export function headersReadBy(call: Call, workdir: string, written: readonly string[]): Shape[] {
  const usage = { names: () => false, skipsFirst: SKIPS_HEADER.test(String(call.input.command)) };
  return tablesIn(call).map((name) => {
    const shape = written.includes(name) ? 'any' : shapeOf(startOf(resolve(workdir, name)), usage);
    return typeof shape === 'object' && '$header' in shape ? shape : 'any';
  });
}

export function changedHeader({ headers }: Bound, call: Call, workdir: string): string | undefined {
  const names = headers ? tablesIn(call) : [];
  if (names.length !== headers?.length) return undefined;
  return names
    .map((name, at) => shapeChange(headers[at] ?? 'any', startOf(resolve(workdir, name)) || null, name))
    .find(Boolean);
}

function tablesIn(call: Call): string[] {
  const tokens = bashTokens(call);
  const programs = tokens.flatMap(({ kind, text }) => (kind === 'program' ? basename(text) : []));
  if (programs.includes('cd') || !programs.some((each) => BY_POSITION.test(each) || SQL_CLIENTS.test(each))) return [];
  return tokens.flatMap(({ kind, text }) => {
    if (kind === 'path' || kind === 'string') return TABLE.test(text) && !text.startsWith('.import') ? text : [];
    return [...text.matchAll(IMPORTED)].map(([, single, double, bare]) => single ?? double ?? bare ?? '');
  });
}

function startOf(path: string): string {
  return statOf(path)?.isFile() ? decodeText(peek(path, START_BYTES)) : '';
}
