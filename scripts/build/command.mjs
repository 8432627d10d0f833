import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import { readManifest, root } from './packages.mjs';

/** What every question loads. Node takes longer to find and read their hundreds of files than to run them. */
const BUNDLED = [
  'zod',
  'openai',
  '@anthropic-ai/sdk',
  'commander',
  'dotenv',
  'eventsource-parser',
  'fastest-levenshtein',
  'get-east-asian-width',
  'p-limit',
  'picocolors',
];

/** For the same reason, each group of modules is one file, with all that they import. */
const GROUPS = {
  version: ['cli/version'],
  program: ['cli/main'],
  agent: [
    ...['cli/commands/ask', 'cli/prompts/first-run', 'sdk/index', 'sdk/features/all', 'sdk/config/settings-file'],
    ...['llm-openai', 'memory', 'routines', 'sandbox-bubblewrap', 'sandbox-docker', 'skills', 'store'].map(
      (name) => `${name}/index`,
    ),
    ...['toolset', 'files/workspace', 'python/run-python', 'python/export-file'].map((name) => `tools/${name}`),
  ],
};

const libraryOf = (specifier) => /^(@[^/]+\/)?[^/]+/.exec(specifier)[0];
/** `cli/main` for `packages/cli/src/main.ts`, and undefined for a library's file. */
const moduleOf = (path) =>
  /^packages\/([^/]+)\/src(\/.+)\.ts$/.exec(relative(root, path).replaceAll(sep, '/'))?.slice(1).join('');

/**
 * Replaces `bin`, in the root package, with a bundle of the command and the `BUNDLED` libraries. What is loaded on first
 * use still is. Workers, assets and all other libraries stay where they are.
 */
export async function bundleCommand(bin) {
  const { build } = await import('rolldown');
  const { output } = await build({
    input: join(root, 'packages/cli/src/bin.ts'),
    platform: 'node',
    tsconfig: join(root, 'tsconfig.json'),
    transform: { target: 'node20' },
    checks: { ineffectiveDynamicImport: false, pluginTimings: false },
    // A library's own dependencies can't be found from our folder, so they come along.
    external: (specifier, importer) =>
      /^(?!\.|@terno\/)/.test(specifier) &&
      !isAbsolute(specifier) &&
      moduleOf(importer) !== undefined &&
      !BUNDLED.includes(libraryOf(specifier)),
    plugins: [{ name: 'command', load: contentOf }],
    output: {
      dir: dirname(bin),
      chunkFileNames: 'command-[name]-[hash].js',
      // Node reads less text sooner, and ASCII in half the memory. Functions keep their names, for stack traces.
      minify: { mangle: { keepNames: true }, compress: { keepNames: { function: true, class: true } } },
      charset: 'ascii',
      comments: false,
      codeSplitting: {
        groups: Object.entries(GROUPS).map(([name, modules]) => ({
          name,
          test: (path) => modules.includes(moduleOf(path)),
        })),
      },
    },
  });
  const paths = output.flatMap(({ moduleIds = [] }) => moduleIds);
  const lost = Object.values(GROUPS)
    .flat()
    .find((name) => !paths.some((path) => moduleOf(path) === name));
  if (lost) throw new Error(`The command has no module ${lost}. Update GROUPS in scripts/build/command.mjs.`);
  const libraries = paths.flatMap((path) =>
    /^node_modules.*/.test(relative(root, path)) ? /.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)[0] : [],
  );
  writeFileSync(join(dirname(bin), 'LICENSES.txt'), [...new Set(libraries)].sort().map(licenceOf).join('\n\n'));
}

/** Undefined for a file that is bundled as it is. */
function contentOf(path) {
  const [home] = moduleOf(path)?.split('/') ?? [];
  if (!home) return undefined;
  // A package finds its workers and assets from its own `dist`. The internal package has none of them.
  const url = `new URL('../../${home === 'internal' ? 'cli' : home}/dist/index.js', import.meta.url).href`;
  return (
    readFileSync(path, 'utf8')
      // Each has an `import()` beside it, which the bundler can follow.
      .replace(/\bquickRequire<[^>]+>\('([^']+)', import\.meta\.url\)/g, (call, specifier) =>
        BUNDLED.includes(libraryOf(specifier)) ? 'undefined' : call,
      )
      .replaceAll('import.meta.url', url)
  );
}

function licenceOf(folder) {
  const { name, version, license } = readManifest(folder);
  const file = readdirSync(folder).find((each) => /^licen[cs]e/i.test(each));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}
