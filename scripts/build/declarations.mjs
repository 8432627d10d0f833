import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { filesIn, root } from './packages.mjs';

/** Emits declarations beside each package's JavaScript, unless they are current. One compiler run serves all packages. */
export function buildDeclarations(packages) {
  const folder = join(root, '.cache/declarations');
  const stampFile = join(folder, '.stamp');
  const stamp = [import.meta.filename, ...packages.map((each) => join(each.folder, 'dist/.stamp'))]
    .map((file) => readFileSync(file, 'utf8'))
    .join('\n');
  const emitted = packages.every((each) => existsSync(join(each.folder, 'dist/index.d.ts')));
  if (emitted && existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const config = {
    extends: '../../tsconfig.json',
    // Checking is the job of `pnpm typecheck`, and would double the time of an install.
    compilerOptions: { outDir: '.', declaration: true, emitDeclarationOnly: true, noCheck: true, stripInternal: true },
    include: ['../../packages/*/src'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc');
  execFileSync(process.execPath, [tsc, '--project', folder], { stdio: 'inherit' });

  for (const { name, folder: target, manifest } of packages) {
    for (const stale of filesIn(join(target, 'dist')).filter((file) => file.endsWith('.d.ts'))) rmSync(stale);
    const from = join(folder, 'packages', name, 'src');
    for (const file of publicDeclarations(from, manifest)) cpSync(join(from, file), join(target, 'dist', file));
  }
  writeFileSync(stampFile, stamp);
}

/** The declaration files that a package's exports lead to, relative to `folder`. */
function publicDeclarations(folder, manifest) {
  const files = new Set(Object.values(manifest.exports).flatMap(({ types }) => (types ? [basename(types)] : [])));
  const declared = { ...manifest.dependencies, ...manifest.peerDependencies };
  for (const file of files) {
    for (const [, specifier] of readFileSync(join(folder, file), 'utf8').matchAll(
      /(?:from |import\()["']([^"']+)["']/g,
    )) {
      if (specifier.startsWith('.')) files.add(join(dirname(file), specifier.replace(/\.js$/, '.d.ts')));
      else if (!specifier.startsWith('node:') && !(/^(@[^/]+\/)?[^/]+/.exec(specifier)[0] in declared)) {
        throw new Error(
          `${manifest.name}: ${file} needs ${specifier}, which users don't get. Mark what uses it @internal.`,
        );
      }
    }
  }
  return files;
}
