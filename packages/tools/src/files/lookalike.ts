import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** A name as it would be typed: macOS puts U+202F in a screenshot's, and word processors curl quotes. */
export function asTyped(name: string): string {
  return name
    .normalize('NFC')
    .replace(/\p{Zs}/gu, ' ')
    .replace(/[‘’ʼ]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐‑–—]/g, '-');
}

/** The absolute `path` itself if it exists, or else the one path on disk that looks the same, if there is one. */
export function lookalikePath(path: string): string {
  if (existsSync(path) || dirname(path) === path) return path;
  const folder = lookalikePath(dirname(path));
  const name = basename(path);
  if (existsSync(join(folder, name))) return join(folder, name);
  try {
    const [match, other] = readdirSync(folder).filter((entry) => asTyped(entry) === asTyped(name));
    return match !== undefined && other === undefined ? join(folder, match) : path;
  } catch {
    return path;
  }
}

/** Empty unless the absolute `path` is missing and has a lookalike, whose odd characters are then spelt out. */
export function realNameAdvice(path: string): string {
  const real = lookalikePath(path);
  if (real === path) return '';
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return `The name on disk is ${JSON.stringify(real).replace(/[^ -~]/g, escaped)}, as a JSON string.`;
}
