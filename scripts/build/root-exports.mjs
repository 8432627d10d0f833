import { posix } from 'node:path';
import { publicPackages } from './packages.mjs';

/** The root's `exports`: each package as `terno/NAME`, and the SDK's entries also with no name before them. */
export function rootExports() {
  const entries = publicPackages().flatMap(({ name, manifest }) =>
    Object.entries(manifest.exports).flatMap(([subpath, target]) => {
      const moved = Object.entries(target).map(([condition, path]) => [
        condition,
        `./${posix.join('dist', name, path)}`,
      ]);
      const subpaths = [`./${name}${subpath.slice(1)}`, ...(name === 'sdk' ? [subpath] : [])];
      return subpaths.map((each) => [each, Object.fromEntries(moved)]);
    }),
  );
  return Object.fromEntries(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
}
