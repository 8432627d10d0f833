import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { decodeText } from '@terno/internal/files/decode-text';
import { parseJsonc } from '@terno/internal/formats/jsonc';
import { isObject } from '@terno/internal/is-object';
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
    // These files are small, and a trip to the thread pool costs more than reading one.
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size > MAX_BYTES) throw new Error('it is over 1 MB');
    return { path, content: decodeText(readFileSync(path)) };
  } catch (cause) {
    if (['ENOENT', 'ENOTDIR'].includes((cause as NodeJS.ErrnoException).code ?? '')) return undefined;
    throw new TernoError('configuration', `Can't read ${path}: ${messageOf(cause)}.`, { cause });
  }
}

/** The `.env` files of a project's folders, nearest first. With none there, it is the nearest above them. */
export async function dotenvFiles(folders: readonly string[], root: string): Promise<TextFile[]> {
  const own = await Promise.all(folders.map((folder) => readConfigFile(join(folder, '.env'))));
  return (own.some(Boolean) ? own : [await nearestFile(root, '.env')]).filter((file) => file !== undefined);
}

async function nearestFile(folder: string, name: string): Promise<TextFile | undefined> {
  const file = await readConfigFile(join(folder, name));
  return file ?? (dirname(folder) === folder ? undefined : nearestFile(dirname(folder), name));
}

/** A JSON object, with comments and trailing commas allowed. */
export async function parseJsonFile({ path, content }: TextFile): Promise<Record<string, unknown>> {
  const value = await parseJsonc(content).catch((error: unknown) => {
    throw new TernoError('configuration', `${path} is not valid JSON: ${messageOf(error)}.`);
  });
  if (value === undefined || value === null) return {};
  if (isObject(value)) return value;
  throw new TernoError('configuration', `${path} must hold a JSON object.`);
}
