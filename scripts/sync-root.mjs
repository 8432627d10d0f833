// Copies the packages' outside dependencies and their exports into the root's package.json. Run `pnpm install` afterwards.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, root } from './build/packages.mjs';
import { rootExports } from './build/root-exports.mjs';
import { standaloneDependencies } from './build/standalone.mjs';

const manifest = { ...readManifest(root), exports: rootExports(), ...standaloneDependencies() };
writeFileSync(join(root, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
