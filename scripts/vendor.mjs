// Usage: pnpm vendor FOLDER [package ...]
// Packs these packages (default: all) and those that they need into FOLDER, for `npm install ./FOLDER/*.tgz`.
import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { publicPackages, root, withTheirNeeds } from './build/packages.mjs';

const [folder, ...given] = process.argv.slice(2);
const known = publicPackages().map(({ name }) => name);
const names = given.map((name) => name.replace('@terno/', ''));
const unknown = names.find((name) => !known.includes(name));
if (!folder || known.includes(folder) || unknown || !process.env.npm_execpath) {
  const problem = unknown ? `There is no package ${unknown}. ` : '';
  console.error(`${problem}Usage: pnpm vendor FOLDER [package ...]\nThe packages are: ${known.join(', ')}.`);
  process.exit(2);
}

const target = resolve(process.env.INIT_CWD ?? '.', folder);
const packages = withTheirNeeds(names.length > 0 ? names : known);
// An older version of the same package would match `*.tgz` too.
const isOlder = (file) => packages.some(({ name }) => new RegExp(`^terno-${name}-\\d.*\\.tgz$`).test(file));
for (const file of existsSync(target) ? readdirSync(target).filter(isOlder) : []) rmSync(join(target, file));
const filters = packages.flatMap(({ manifest }) => ['--filter', manifest.name]);
execFileSync(process.execPath, [process.env.npm_execpath, ...filters, 'pack', '--pack-destination', target], {
  cwd: root,
  stdio: ['ignore', 'ignore', 'inherit'],
});
console.log(`Packed ${packages.length} packages. In your project, run: npm install ${join(target, '*.tgz')}`);
