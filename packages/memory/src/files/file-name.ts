import { createHash } from 'node:crypto';

export const CONTENTS_FILE = 'MEMORY.md';
export const INDEX_FILE = '.index.db';
export const TRASH_FOLDER = '.trash';

const MAX_STEM_CHARACTERS = 56;
const RESERVED = /^(?:memory|con|prn|aux|nul|com\d|lpt\d)$/;

export function isMemoryFile(file: string): boolean {
  return /^[^.~].*\.md$/is.test(file) && file.toLowerCase() !== CONTENTS_FILE.toLowerCase();
}

export function digestOf(text: string | Uint8Array): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 16);
}

export function slugOf(name: string): string {
  const words = name.toLowerCase().match(/[\p{L}\p{N}\p{M}_]+/gu) ?? [];
  return [...words.join('-')].slice(0, MAX_STEM_CHARACTERS).join('');
}

/** A file name without its extension that is safe on every system, and is no other name's even where case is ignored. */
export function stemOf(name: string): string {
  return slugOf(name) === name && !RESERVED.test(name)
    ? name
    : `${slugOf(name) || 'memory'}.${digestOf(name).slice(0, 10)}`;
}
