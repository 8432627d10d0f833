import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';

const MAX_DEPTH = 4;
const MAX_ENTRIES = 5000;

/** The `.md` files in a folder and below it, as sorted relative paths with forward slashes. Links are followed. */
export async function markdownFilesIn(root: string, warn: (message: string) => void): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true }).catch(() => [])) {
      if (++seen > MAX_ENTRIES) {
        warn(`Only ${MAX_ENTRIES} entries of ${root} were looked at. Move the rest elsewhere.`);
        return files.sort();
      }
      const path = folder + entry.name;
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      const kind = entry.isSymbolicLink() ? await stat(join(root, path)).catch(() => undefined) : entry;
      if (kind?.isFile() && /\.md$/i.test(path)) files.push(path);
      else if (kind?.isDirectory() && path.split('/').length <= MAX_DEPTH) folders.push(`${path}/`);
    }
  }
  return files.sort();
}

/** A front matter field that is a list, or text with commas. A comma in brackets, as in `*.{ts,tsx}`, separates nothing. */
export function listField(value: unknown): string[] {
  if (Array.isArray(value)) return value.flatMap(listField);
  const items = String(value ?? '').match(/(?:\([^)]*\)|\{[^}]*\}|[^,\n])+/g) ?? [];
  return items.map((item) => item.trim().replace(/^(?:- +)?["'“‘]?|["'”’]$/g, '')).filter(Boolean);
}
