import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { readManifest, root } from './packages.mjs';

/** What every question loads. Node takes longer to find and read their hundreds of files than to run them. */
const BUNDLED = [
  'zod',
  'openai',
  '@anthropic-ai/sdk',
  'commander',
  'eventsource-parser',
  'picocolors',
  'get-east-asian-width',
  'fastest-levenshtein',
];

const libraryOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];

/**
 * Replaces `bin`, in the root package, with a bundle of it and of the `BUNDLED` libraries. What is loaded on first use
 * still is. Workers, assets and all other libraries stay where they are.
 */
export async function bundleCommand(bin) {
  const { build } = await import('tsup');
  const outDir = dirname(bin);
  const plugin = {
    name: 'command',
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /^[^./]/ }, ({ path, importer, kind }) => {
        if (kind === 'entry-point' || BUNDLED.includes(libraryOf(path))) return undefined;
        // A library's own dependencies can't be found from our folder, so they come along.
        return isOurs(importer) ? { path, external: true } : undefined;
      });
      // The command speaks English, and the other languages are a third of zod.
      onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
        contents: 'export { default as en } from "./en.js";',
      }));
      onLoad({ filter: /\.js$/ }, ({ path }) =>
        isOurs(path) ? { contents: movedTo(outDir, path, readFileSync(path, 'utf8')) } : undefined,
      );
    },
  };
  const libraries = new Set();
  const collect = {
    name: 'libraries',
    setup: ({ onLoad }) =>
      onLoad({ filter: /node_modules/ }, ({ path }) => {
        if (!isOurs(path)) libraries.add(/.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)[0]);
      }),
  };
  await build({
    config: false,
    silent: true,
    entry: [bin.replaceAll(sep, '/')],
    outDir,
    format: 'esm',
    target: 'node20',
    removeNodeProtocol: false,
    noExternal: [/./],
    esbuildPlugins: [collect, plugin],
    esbuildOptions(options) {
      Object.assign(options, {
        allowOverwrite: true,
        chunkNames: 'command-[hash]',
        tsconfig: undefined,
        tsconfigRaw: '{}',
      });
      // Commander is CommonJS, and requires Node's own modules.
      options.banner = { js: 'const require = (name) => process.getBuiltinModule(name);' };
    },
  });
  writeFileSync(join(outDir, 'LICENSES.txt'), [...libraries].sort().map(licenceOf).join('\n\n'));
}

function isOurs(path) {
  return path.startsWith(join(root, 'dist') + sep);
}

/** The code of `path`, made to work from `folder`. */
function movedTo(folder, path, code) {
  const home = JSON.stringify(`./${relative(folder, path).replaceAll(sep, '/')}`);
  return (
    code
      // Each has an `import()` beside it, which the bundler can follow.
      .replace(/\bquickRequire\("([^"]+)", import\.meta\.url\)/g, (call, specifier) =>
        BUNDLED.includes(libraryOf(specifier)) ? 'void 0' : call,
      )
      .replaceAll('import.meta.url', `new URL(${home}, import.meta.url).href`)
  );
}

function licenceOf(folder) {
  const { name, version, license } = readManifest(folder);
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}
