import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { startMockProvider } from '@terno/testing';
import { publint } from 'publint';
import { build } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { publicPackages, readManifest, root, withTheirNeeds } from '../../scripts/build/packages.mjs';
import { evaluate, expectWorkingBin, NODES, project, run } from './support.js';

const packages = publicPackages();
const packed = project();
const { version } = readManifest(root);
const tarball = (name) => join(packed, `${name.replace('@terno/', 'terno-')}-${version}.tgz`);
const pnpm = (node, cwd, ...args) => run(node, cwd, node, [process.env.npm_execpath, ...args]);

beforeAll(async () => {
  // This is `pnpm vendor`, less the build that has just been done.
  await run(process.execPath, root, process.execPath, ['scripts/vendor.mjs', packed], {
    npm_execpath: process.env.npm_execpath,
  });
  await run(process.execPath, root, 'npm', ['pack', '--ignore-scripts', '--pack-destination', packed]);
});

/** As docs/install.md says for each manager. Install scripts are off, as nothing here opens SQLite. */
async function install(node, manager, names) {
  if (manager === 'npm') {
    const folder = project();
    const needed = withTheirNeeds(names.map((name) => name.replace('@terno/', '')));
    const tarballs = needed.map(({ manifest }) => tarball(manifest.name));
    await run(node, folder, 'npm', ['install', '--ignore-scripts', '--prefer-offline', ...tarballs]);
    return folder;
  }
  const files = (list) => Object.fromEntries(list.map((name) => [name, `file:${tarball(name)}`]));
  const overrides = files(packages.map(({ manifest }) => manifest.name));
  const folder = project({ dependencies: files(names), pnpm: { overrides } });
  writeFileSync(join(folder, 'pnpm-workspace.yaml'), 'hoist: false\n');
  await pnpm(node, folder, 'install', '--ignore-scripts', '--prefer-offline', '--no-frozen-lockfile');
  return folder;
}

const installed = (folder) =>
  Object.keys(JSON.parse(readFileSync(join(folder, 'package-lock.json'), 'utf8')).packages).join('\n');

test.each(['terno', ...packages.map(({ manifest }) => manifest.name)])(
  'publint and Are The Types Wrong accept %s',
  async (name) => {
    const bytes = new Uint8Array(readFileSync(tarball(name)));
    expect((await publint({ pack: { tarball: bytes.buffer }, level: 'warning' })).messages).toEqual([]);
    // The packages are ESM only, so `require` and the resolution of Node 10 don't apply.
    // The root's entries are the packages' own files, which are checked there, so one of each kind is enough.
    const sample = name === 'terno' ? { entrypoints: ['.', './http', './core', './terx/agent'] } : {};
    const { types, problems } = await checkPackage(createPackageFromTarballData(bytes), sample);
    expect(types).toBeTruthy();
    expect(
      problems.filter(
        (problem) => !['node10', 'node16-cjs'].includes(problem.resolutionKind ?? problem.resolutionOption),
      ),
    ).toEqual([]);
  },
);

describe.each(NODES)('on %s', (node) => {
  test.each(['npm', 'pnpm'])('%s gives a working bin, and every package imports', async (manager) => {
    const names = packages
      .filter(({ manifest }) => !manifest.peerDependencies || manifest.peerDependenciesMeta)
      .map(({ manifest }) => manifest.name);
    const folder = await install(node, manager, names);
    await expectWorkingBin(node, folder);
    const counts = await evaluate(
      node,
      folder,
      `for (const name of ${JSON.stringify(names)}) console.log(Object.keys(await import(name)).length)`,
    );
    expect(counts.trim().split('\n').map(Number).filter(Boolean)).toHaveLength(names.length);
  });
});

test('core with one provider brings no SQLite, browser or Docker code, runs, and bundles for a browser', async () => {
  const folder = await install(process.execPath, 'npm', ['@terno/core', '@terno/llm-openai']);
  expect(installed(folder)).not.toMatch(/sqlite|drizzle|puppeteer|playwright|docker/);

  await using mock = await startMockProvider(['Hello.']);
  const program = `import { Agent } from '@terno/core'; import { openai } from '@terno/llm-openai';
    console.log((await new Agent({ llm: openai({ apiKey: 'test-key', baseURL: '${mock.baseURL}' }) }).run('Hi')).answer);`;
  expect(await evaluate(process.execPath, folder, program)).toBe('Hello.\n');

  writeFileSync(join(folder, 'page.js'), "export { Agent } from '@terno/core';");
  await build({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    build: { lib: { entry: 'page.js', formats: ['es'] } },
  });
  const bundle = readdirSync(join(folder, 'dist'))
    .map((file) => readFileSync(join(folder, 'dist', file), 'utf8'))
    .join('');
  expect(bundle).toContain('spawn_agent');
  // Asking a runtime for a module that it may lack is no import.
  expect(bundle).not.toMatch(/browser-external|(?<!getBuiltinModule\?\.\()["']node:/);
});

test('both providers answer from a server bundle that has no node_modules', async () => {
  const folder = await install(process.execPath, 'npm', ['@terno/core', '@terno/llm-openai', '@terno/llm-anthropic']);
  await using mock = await startMockProvider(['One.', 'Two.']);
  const program = `import { Agent } from '@terno/core';
    import { anthropic } from '@terno/llm-anthropic'; import { openai } from '@terno/llm-openai';
    for (const provider of [openai, anthropic])
      console.log((await new Agent({ llm: provider({ apiKey: 'test-key', baseURL: '${mock.baseURL}' }) }).run('Hi')).answer);`;
  writeFileSync(join(folder, 'server.mjs'), program);
  await build({
    root: folder,
    configFile: false,
    logLevel: 'silent',
    ssr: { noExternal: true },
    build: { ssr: 'server.mjs', target: 'node20', rollupOptions: { output: { entryFileNames: 'server.mjs' } } },
  });
  rmSync(join(folder, 'node_modules'), { recursive: true });
  expect(await evaluate(process.execPath, folder, "await import('./dist/server.mjs')")).toBe('One.\nTwo.\n');
});

test('terx brings no agent or model code', async () => {
  const folder = await install(process.execPath, 'npm', ['@terno/terx']);
  expect(installed(folder)).not.toMatch(/@terno\/(core|llm|sdk)|openai|anthropic/);
  expect(
    await evaluate(process.execPath, folder, "console.log(typeof (await import('@terno/terx')).TerxWorkflow)"),
  ).toBe('function\n');
});
