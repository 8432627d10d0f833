import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { decodeText } from '@terno/internal/files/decode-text';
import { CONTENTS_FILE } from './file-name.js';

const ENTRY = /^\s*(?:[-*] )?\[(?:\\.|[^\\\]])*\]\((?:\.\/)?[^/)]*\.md\)/i;

interface Listed {
  file: string;
  name: string;
  description: string;
}

/** Brings `MEMORY.md` up to date, keeping lines that aren't entries at its top. Returns whether it had to write. */
export async function writeContentsPage(dir: string, memories: Iterable<Listed>): Promise<boolean> {
  const path = join(dir, CONTENTS_FILE);
  const stats = await lstat(path).catch(() => undefined);
  const current = stats?.isFile() ? decodeText(await readFile(path)) : '';
  const others = current.split(/\r?\n/).filter((line) => !ENTRY.test(line));
  const heading = others.join('\n').trim() || '# Memory';
  const page = `${heading}\n\n${[...memories].map(entryFor).sort().join('')}`;
  if (page === current) return false;
  await writeAtomic(path, page);
  return true;
}

function entryFor({ file, name, description }: Listed): string {
  const target = file.replace(/[ %()<>#?\n\r]/g, (mark) => `%${mark.charCodeAt(0).toString(16).padStart(2, '0')}`);
  const line = `- [${name.replace(/[[\]\\]/g, '\\$&')}](${target})${description && ` — ${description}`}`;
  return `${line.replace(/\s+/g, ' ').replace(/\p{Cs}/gu, '\ufffd')}\n`;
}
