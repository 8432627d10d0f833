import { lstat, readdir } from 'node:fs/promises';
import { absolutePath } from '@terno/internal/files/real-path';
import picomatch from 'picomatch';

const MAX_MATCHES = 10_000;
const WILDCARD = /(?<!\\)(?:\\\\)*[*?[]/;

/** The words that bash would make of a glob in `folder`, as things are now. Undefined when there are too many. */
export async function expandGlob(glob: string, folder: string): Promise<string[] | undefined> {
  let words = [''];
  for (const [index, segment] of glob.split('/').entries()) {
    const starts = words.map((word) => (index === 0 ? '' : `${word}/`));
    if (!WILDCARD.test(segment)) {
      words = starts.map((start) => start + unescaped(segment));
      continue;
    }
    const matches = picomatch(segment.replace(/[(){}|]/g, '\\$&'), { nonegate: true, noextglob: true, posix: true });
    const listings = starts.map(async (start) => {
      const names = await readdir(absolutePath(folder, start)).catch(() => []);
      return names.filter((name) => matches(name)).map((name) => start + name);
    });
    words = (await Promise.all(listings)).flat();
    if (words.length > MAX_MATCHES) return undefined;
  }
  const found = await Promise.all(words.map((word) => lstat(absolutePath(folder, word)).catch(() => undefined)));
  return words.filter((_, index) => found[index]);
}

/** What bash passes on when a glob matches nothing. */
export function unescaped(glob: string): string {
  return glob.replace(/\\(.)/gs, '$1');
}
