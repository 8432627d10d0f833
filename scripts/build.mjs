// Usage: node scripts/build.mjs [--types] [package ...]
import { parseArgs } from 'node:util';
import { buildDeclarations } from './build/declarations.mjs';
import { buildJavaScript } from './build/javascript.mjs';
import { publicPackages } from './build/packages.mjs';

const { values, positionals } = parseArgs({ options: { types: { type: 'boolean' } }, allowPositionals: true });
const packages = publicPackages().filter(({ name }) => positionals.length === 0 || positionals.includes(name));

for (const each of packages) await buildJavaScript(each);
if (values.types) buildDeclarations(packages);
