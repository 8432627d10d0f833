// Usage: node scripts/run-each.mjs demo|bench [name ...] [--option ...]
// Runs each demo or benchmark whose path holds one of the names, in its own process, on the built packages.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { join, relative } from 'node:path';
import { publicPackages, root } from './build/packages.mjs';

const [kind, ...rest] = process.argv.slice(2);
const firstOption = rest.findIndex((argument) => argument.startsWith('-'));
const names = firstOption < 0 ? rest : rest.slice(0, firstOption);
const options = rest.slice(names.length);

const folders =
  kind === 'demo' ? [join(root, 'examples/demo')] : publicPackages().map(({ folder }) => join(folder, 'bench'));
const all = folders
  .filter(existsSync)
  .flatMap((folder) => readdirSync(folder).map((file) => relative(root, join(folder, file))))
  .filter((path) => path.endsWith(`.${kind}.ts`));
const chosen = all.filter((path) => names.length === 0 || names.some((name) => path.includes(name)));

if (chosen.length === 0) {
  console.error(`No ${kind} matches "${names.join(' ')}". There are:\n${all.join('\n')}`);
  process.exit(2);
}
for (const path of chosen) {
  console.log(`\n=== ${path} ===`);
  const { status } = spawnSync(process.execPath, ['--import', 'tsx', path, ...options], {
    cwd: root,
    stdio: 'inherit',
    env: { ...process.env, TSX_TSCONFIG_PATH: join(root, 'tsconfig.base.json') },
  });
  if (status !== 0) process.exitCode = 1;
}
