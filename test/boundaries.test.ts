import { existsSync, readFileSync } from 'node:fs';
import { builtinModules } from 'node:module';
import { join } from 'node:path';
import ts from 'typescript';
import { describe, expect, test } from 'vitest';
import { filesIn, publicPackages, readManifest, root } from '../scripts/build/packages.mjs';
import { rootExports } from '../scripts/build/root-exports.mjs';
import { standaloneDependencies } from '../scripts/build/standalone.mjs';
import { scratch } from './support/cli.js';
import { folderCycles } from './support/folder-cycles.js';

const packages = publicPackages();
const names = packages.map(({ name }) => name);
const features = names.filter((name) => !['sdk', 'cli'].includes(name));

/** Which of our packages each may import. The default is the protocol alone. */
const MAY_IMPORT = {
  protocol: [],
  'llm-ai-sdk': ['protocol', 'llm-kit'],
  'llm-anthropic': ['protocol', 'llm-kit'],
  'llm-local': ['protocol', 'llm-kit'],
  'llm-openai': ['protocol', 'llm-kit'],
  testing: ['protocol', 'llm-kit'],
  'sandbox-docker': ['protocol', 'sandbox-kit'],
  'sandbox-bubblewrap': ['protocol', 'sandbox-kit'],
  'sandbox-local': ['protocol', 'sandbox-kit'],
  temporal: ['protocol', 'core'],
  sdk: features,
  cli: ['sdk', ...features.filter((name) => name !== 'core')],
};

/** What the built JavaScript imports, so that bundled internals count too. */
function importsOf(folder) {
  const files = filesIn(join(folder, 'dist')).filter((file) => file.endsWith('.js') && !file.endsWith('.page.js'));
  const specifiers = files.flatMap((file) =>
    ts.preProcessFile(readFileSync(file, 'utf8')).importedFiles.map(({ fileName }) => fileName),
  );
  return [
    ...new Set(specifiers.filter((each) => !each.startsWith('.')).map((each) => /^(@[^/]+\/)?[^/]+/.exec(each)[0])),
  ];
}

describe.each(packages)('$name', ({ name, folder, manifest }) => {
  const imports = importsOf(folder);
  const isBuiltIn = (specifier) => specifier.startsWith('node:') || builtinModules.includes(specifier);

  test('imports only those of our packages that it may, and declares all that it imports', () => {
    const allowed = (MAY_IMPORT[name] ?? ['protocol']).map((each) => `@terno/${each}`);
    const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
    expect([...imports, ...declared].filter((each) => each.startsWith('@terno/') && !allowed.includes(each))).toEqual(
      [],
    );
    expect(imports.filter((each) => !isBuiltIn(each) && !declared.includes(each))).toEqual([]);
    if (['protocol', 'core'].includes(name)) expect(imports.filter(isBuiltIn)).toEqual([]);
  });

  test('is publishable', () => {
    expect(manifest).toMatchObject({
      name: `@terno/${name}`,
      version: readManifest(root).version,
      license: 'MIT',
      type: 'module',
    });
    const shipped = [
      ...Object.values(manifest.exports).map((target) => target.default),
      ...Object.values(manifest.bin ?? {}),
      ...manifest.files,
      'README.md',
    ];
    expect(shipped.filter((path) => !existsSync(join(folder, path)))).toEqual([]);
  });
});

test('the root exports every package (node scripts/sync-root.mjs)', () => {
  expect(readManifest(root).exports).toEqual(rootExports());
});

test("the root declares its packages' dependencies (node scripts/sync-root.mjs)", () => {
  const { dependencies, peerDependencies, peerDependenciesMeta } = readManifest(root);
  expect({ dependencies, peerDependencies, peerDependenciesMeta }).toEqual(standaloneDependencies());
});

describe('folders', () => {
  test.each([...names, 'internal'])('those of %s import in one direction', (name) => {
    expect(folderCycles(join(root, 'packages', name, 'src'))).toEqual([]);
  });

  test('a cycle is found through types, import() and a third folder', () => {
    const source = scratch({
      'a/one.ts': "import type { Two } from '../b/deep/two.js';",
      'b/deep/two.ts': "export const load = () => import('../../c/three.js');",
      'c/three.ts': "export * from '../a/one.js';",
      'd/four.ts': "import '../a/one.js';",
    });
    expect(folderCycles(source).sort()).toEqual([
      'a/one.ts imports ../b/deep/two.js',
      'b/deep/two.ts imports ../../c/three.js',
      'c/three.ts imports ../a/one.js',
    ]);
  });
});
