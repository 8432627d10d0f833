// Copies the packages' outside dependencies into the root's package.json. Run `pnpm install` afterwards.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { readManifest, root } from './build/packages.mjs';
import { standaloneDependencies } from './build/standalone.mjs';

const manifest = { ...readManifest(root), ...standaloneDependencies() };
writeFileSync(join(root, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
