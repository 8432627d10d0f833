import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { createStateFolder } from '@terno/internal/state/state-folder';
import { TernoError } from '@terno/protocol';
import { parseJsonFile, readConfigFile, type TextFile } from './files.js';

export interface TrustRequest extends TextFile {
  /** What the file would do, a line each, with secrets masked. It is the project's text: show it as text. */
  effects: string[];
}

/** True trusts this folder's files for now. A function asks a person, and a yes lasts until the file changes. */
export type TrustOption = boolean | ((request: TrustRequest) => boolean | Promise<boolean>);

const digest = (text: string): string => createHash('sha256').update(text).digest('hex');

/** Decides once for each content of each file, and warns of what it withholds. */
export function createTrust(
  home: string,
  option: TrustOption | undefined,
  warn: (message: string) => void,
): (request: TrustRequest) => Promise<boolean> {
  const decided = new Map<string, Promise<boolean>>();
  const decide = async (request: TrustRequest): Promise<boolean> => {
    if (option === true) return true;
    // A record for each file, so that processes never overwrite each other's.
    const record = join(home, 'trust', `${digest(request.path)}.json`);
    const sha256 = digest(request.content);
    if ((await readRecord(record))?.sha256 === sha256) return true;
    if (typeof option === 'function' && (await option(request)) === true) {
      await createStateFolder(join(home, 'trust'));
      await writeAtomic(record, `${JSON.stringify({ version: 1, path: request.path, sha256 })}\n`, { mode: 0o600 });
      return true;
    }
    warn(
      `${request.path} is not trusted, so this is ignored: ${request.effects.join('; ')}. To use it, pass --trust (in code, trust: true).`,
    );
    return false;
  };
  return (request) => {
    const key = `${request.path}\0${request.content}`;
    const decision = decided.get(key) ?? decide(request);
    decided.set(key, decision);
    return decision;
  };
}

/** An answer that the user gave earlier. */
export async function readRecord(path: string): Promise<Record<string, unknown> | undefined> {
  const file = await readConfigFile(path);
  // A damaged record trusts nothing, and the next yes replaces it.
  const record = file && (await parseJsonFile(file).catch(() => undefined));
  if (typeof record?.version === 'number' && record.version > 1) {
    throw new TernoError(
      'unsupported_version',
      `${path} has format ${record.version}; this release reads 1. Upgrade Terno.`,
    );
  }
  return record;
}
