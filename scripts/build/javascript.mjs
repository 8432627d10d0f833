import { createHash } from 'node:crypto';
import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { filesIn, root } from './packages.mjs';

/**
 * Builds one package into its flat `dist`, unless it is current.
 * `dist/NAME.js` comes from `src/NAME.ts`, for each export, each bin and each `NAME.worker.ts`.
 * `src/NAME.page.ts` becomes one browser script, `dist/NAME.page.js`.
 * `copyToDist` in the manifest names data folders to take from the root's development dependencies.
 */
export async function buildJavaScript({ folder, manifest }) {
  const outDir = join(folder, 'dist');
  const stampFile = join(outDir, '.stamp');
  const stamp = fingerprint(folder);
  if (existsSync(stampFile) && readFileSync(stampFile, 'utf8') === stamp) return;

  const { build } = await import('tsup');
  const sources = readdirSync(join(folder, 'src'));
  const named = (suffix) => sources.filter((file) => file.endsWith(suffix)).map((file) => basename(file, '.ts'));
  const entries = (names) => Object.fromEntries(names.map((name) => [name, join(folder, 'src', `${name}.ts`)]));
  const published = [
    ...Object.values(manifest.exports).map((target) => target.default),
    ...Object.values(manifest.bin ?? {}),
  ].flatMap((path) => (path ? [basename(path, '.js')] : []));
  const shared = { config: false, outDir, silent: true, tsconfig: join(root, 'tsconfig.json') };

  await build({
    ...shared,
    entry: entries([...published, ...named('.worker.ts')]),
    format: 'esm',
    target: 'node20',
    clean: ['!**/*.d.ts'],
    removeNodeProtocol: false,
    noExternal: [/^@terno\/internal\//],
    external: [/^(?![./]|[A-Za-z]:[\\/])/],
  });
  if (named('.page.ts').length > 0) {
    await build({
      ...shared,
      entry: entries(named('.page.ts')),
      format: 'iife',
      platform: 'browser',
      target: 'es2022',
      // Terx sends its script to the browser on every run.
      minify: true,
      noExternal: [/./],
      outExtension: () => ({ js: '.js' }),
    });
  }
  for (const [name, from] of Object.entries(manifest.copyToDist ?? {})) {
    cpSync(join(root, 'node_modules', from), join(outDir, name), { recursive: true });
  }
  writeFileSync(stampFile, stamp);
}

function fingerprint(folder) {
  const hash = createHash('sha256');
  const inputs = [
    fileURLToPath(import.meta.url),
    join(folder, 'package.json'),
    ...filesIn(join(folder, 'src')),
    ...filesIn(join(root, 'packages/internal/src')),
  ];
  for (const file of inputs) hash.update(file).update(readFileSync(file));
  return hash.digest('hex');
}
