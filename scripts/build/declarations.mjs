import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { filesIn, root } from './packages.mjs';

/** Emits declarations beside each package's JavaScript. One compiler run serves all packages. */
export function buildDeclarations(packages) {
  const folder = join(root, '.cache/declarations');
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const config = {
    extends: '../../tsconfig.json',
    // Checking is the job of `pnpm typecheck`, and would double the time of an install.
    compilerOptions: { outDir: '.', declaration: true, emitDeclarationOnly: true, noCheck: true },
    include: ['../../packages/*/src'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', folder], { stdio: 'inherit' });

  for (const { name, folder: target } of packages) {
    for (const stale of filesIn(join(target, 'dist')).filter((file) => file.endsWith('.d.ts'))) rmSync(stale);
    cpSync(join(folder, 'packages', name, 'src'), join(target, 'dist'), { recursive: true });
  }
}
