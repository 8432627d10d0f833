import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { isInside, realTarget } from '@terno/internal/files/real-path';
import { isSecretFile } from '@terno/internal/secrets/secret-files';

const MENTION = /(?<=^|\s)@(?:"([^"\n]+)"|(\S+))/g;

/** Pasted text may mention anything, so secret files and those outside the project are left to the tools, which ask. */
export async function mentionedFiles(text: string, workdir: string): Promise<string[]> {
  const files: string[] = [];
  for (const [, quoted, bare = ''] of text.matchAll(MENTION)) {
    const names = quoted ? [quoted] : [bare, bare.replace(/[.,:;!?)]+$/, '')];
    const path = names.map((name) => resolve(workdir, name)).find(isFile);
    if (!path) continue;
    const real = await realTarget(path);
    if (isInside(await realTarget(workdir), real) && !isSecretFile(real.replaceAll('\\', '/'))) files.push(path);
  }
  return files;
}

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
