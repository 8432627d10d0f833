import { chmodSync, cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { bundleCommand } from './command.mjs';
import { filesIn, publicPackages, readManifest, root } from './packages.mjs';

const isOurs = (name) => name.startsWith('@terno/');

/** What the root's package.json must declare: it holds our packages, but not their dependencies. */
export function standaloneDependencies() {
  const merged = (field) => {
    const entries = publicPackages().flatMap(({ manifest }) =>
      Object.entries(manifest[field] ?? {}).filter(([name]) => !isOurs(name)),
    );
    const result = Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
    const clash = entries.find(([name, range]) => JSON.stringify(result[name]) !== JSON.stringify(range));
    if (clash) throw new Error(`Packages ask for different versions of ${clash[0]}. Make them agree.`);
    return result;
  };
  return Object.fromEntries(
    ['dependencies', 'peerDependencies', 'peerDependenciesMeta'].map((field) => [field, merged(field)]),
  );
}

/** Builds the root package: each package's published files in `dist/NAME`, importing each other by relative path. */
export async function buildStandalone() {
  const packages = publicPackages();
  const dist = join(root, 'dist');
  rmSync(dist, { recursive: true, force: true });
  const targets = new Map();
  for (const { name, folder, manifest } of packages) {
    for (const entry of manifest.files)
      cpSync(join(folder, entry), join(dist, name, entry), {
        recursive: true,
        filter: (path) => !path.endsWith('.stamp'),
      });
    writeFileSync(
      join(dist, name, 'package.json'),
      `${JSON.stringify({ type: 'module', version: manifest.version })}\n`,
    );
    for (const [subpath, target] of Object.entries(manifest.exports)) {
      if (target.default) targets.set(manifest.name + subpath.slice(1), join(dist, name, target.default));
    }
  }
  for (const file of filesIn(dist).filter((path) => /\.(js|d\.ts)$/.test(path))) {
    const code = readFileSync(file, 'utf8').replace(
      /(?<=\b(?:from|import)\s*\(?\s*["'])@terno\/[\w/-]+(?=["'])/g,
      (specifier) =>
        targets.has(specifier)
          ? `./${relative(dirname(file), targets.get(specifier)).replaceAll(sep, '/')}`.replace('./../', '../')
          : specifier,
    );
    writeFileSync(file, code);
  }
  for (const bin of Object.values(readManifest(root).bin)) {
    await bundleCommand(join(root, bin));
    chmodSync(join(root, bin), 0o755);
  }
}
