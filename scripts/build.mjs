// Usage: node scripts/build.mjs [package ...]   builds the JavaScript of packages that have changed
//        node scripts/build.mjs --root          also builds the root package's JavaScript
//        node scripts/build.mjs --release       also builds all declarations and the root package
import { parseArgs } from 'node:util';
import { buildDeclarations } from './build/declarations.mjs';
import { buildJavaScript } from './build/javascript.mjs';
import { publicPackages } from './build/packages.mjs';
import { buildStandalone } from './build/standalone.mjs';

const { values, positionals } = parseArgs({
  options: { release: { type: 'boolean' }, root: { type: 'boolean' } },
  allowPositionals: true,
});
const packages = publicPackages().filter(({ name }) => positionals.length === 0 || positionals.includes(name));

for (const each of packages) await buildJavaScript(each);
if (values.release) buildDeclarations(packages);
if (values.release || values.root) await buildStandalone();
