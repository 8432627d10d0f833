import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installFolder } from './install.mjs';

/** The path of a small file to upload. */
export function upload(name: string): string {
  const folder = join(installFolder, 'uploads');
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), `The text of ${name}\n`);
  return join(folder, name);
}
