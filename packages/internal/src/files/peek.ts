import { closeSync, openSync, readSync } from 'node:fs';

/** Up to `length` bytes from `position`. None if the file can't be read. */
export function peek(path: string, length: number, position = 0): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  let file: number | undefined;
  try {
    file = openSync(path, 'r');
    return bytes.subarray(0, readSync(file, bytes, 0, length, position));
  } catch {
    return bytes.subarray(0, 0);
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
