import { createHash } from 'node:crypto';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '@terno/internal/text';
import type { ImagePart, ToolResultPart } from '@terno/protocol';

const EXTENSIONS: Record<string, string> = { 'image/jpeg': 'jpg', 'image/gif': 'gif', 'image/webp': 'webp' };
const labels = new WeakMap<ImagePart, string>();
let folder: string | undefined;

/** The pictures that a call made. One that was read from a file is the person's already. */
export function picturesOf({ name, content }: ToolResultPart): ImagePart[] {
  return name === 'read_file' ? [] : content.filter((part) => part.type === 'image');
}

/** Says where the picture is, having saved it in a private temporary folder. */
export function savedPicture(image: ImagePart): string {
  const label = labels.get(image) ?? save(image);
  labels.set(image, label);
  return label;
}

function save({ data, mediaType }: ImagePart): string {
  try {
    folder ??= mkdtempSync(join(tmpdir(), 'terno-images-'));
    const name = createHash('sha256').update(data).digest('hex').slice(0, 8);
    const path = join(folder, `${name}.${EXTENSIONS[mediaType] ?? 'png'}`);
    writeFileSync(path, data, 'base64');
    return `Image: ${path}`;
  } catch (error) {
    return `An image could not be saved: ${messageOf(error)}`;
  }
}
