import { readFile, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { decodeText } from '@terno/internal/decode-text';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';

const MAX_BYTES = 2 ** 20;

export interface TextFile {
  path: string;
  content: string;
}

/** Undefined when there is no such file. A folder counts as none, since `.env` is often a Python environment. */
export async function readConfigFile(path: string): Promise<TextFile | undefined> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) return undefined;
    if (stats.size > MAX_BYTES) throw new Error('it is over 1 MB');
    return { path, content: decodeText(await readFile(path)) };
  } catch (cause) {
    if (['ENOENT', 'ENOTDIR'].includes((cause as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw new TernoError('configuration', `Can't read ${path}: ${messageOf(cause)}.`, { cause });
  }
}

export async function nearestFile(folder: string, name: string): Promise<TextFile | undefined> {
  const file = await readConfigFile(join(folder, name));
  return file ?? (dirname(folder) === folder ? undefined : nearestFile(dirname(folder), name));
}

/** A JSON object, with comments and trailing commas allowed. */
export async function parseJsonFile({ path, content }: TextFile): Promise<Record<string, unknown>> {
  const { parse, printParseErrorCode } = await import('jsonc-parser');
  const errors: import('jsonc-parser').ParseError[] = [];
  const value = parse(content, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const [error] = errors;
  if (error) {
    const line = content.slice(0, error.offset).split('\n').length;
    const problem = printParseErrorCode(error.error)
      .replace(/\B[A-Z]/g, ' $&')
      .toLowerCase();
    throw new TernoError('configuration', `${path} is not valid JSON: ${problem} on line ${line}.`);
  }
  if (typeof value !== 'object' || Array.isArray(value))
    throw new TernoError('configuration', `${path} must hold a JSON object.`);
  return value;
}
