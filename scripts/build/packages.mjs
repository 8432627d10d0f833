import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));

export const readManifest = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

/** The paths of all files below a folder. */
export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** The packages that are published, as `{ name, folder, manifest }`; `name` has no scope. */
export const publicPackages = () =>
  readdirSync(join(root, 'packages'))
    .map((name) => ({ name, folder: join(root, 'packages', name) }))
    .filter(({ folder }) => existsSync(join(folder, 'package.json')))
    .map((found) => ({ ...found, manifest: readManifest(found.folder) }))
    .filter(({ manifest }) => !manifest.private);

/** These public packages, by their names with no scope, and all of ours that they depend on. */
export function withTheirNeeds(names) {
  const all = new Map(publicPackages().map((each) => [each.name, each]));
  const needed = new Set(names);
  for (const name of needed)
    for (const other of Object.keys(all.get(name).manifest.dependencies ?? {}))
      if (other.startsWith('@terno/')) needed.add(other.slice('@terno/'.length));
  return [...needed].map((name) => all.get(name));
}
