import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { beforeAll, expect, test } from 'vitest';
import { publicPackages, root } from '../../scripts/build/packages.mjs';
import { evaluate, expectWorkingBin, NODES, project, run } from './support.js';

// npm installs the last commit, not the working tree. One install serves both Nodes, since compiling SQLite takes minutes.
const folder = project();
beforeAll(() => run(process.execPath, folder, 'npm', ['install', `git+${pathToFileURL(root)}`]));

test.each(NODES)('the bin and the import work on %s', async (node) => {
  await expectWorkingBin(node, folder);
  expect(
    await evaluate(
      node,
      folder,
      "import { createAgent, Agent } from 'terno'; console.log(typeof createAgent, typeof Agent)",
    ),
  ).toBe('function function\n');
});

const entries = [
  'terno/http',
  ...publicPackages().flatMap(({ name, manifest }) =>
    Object.keys(manifest.exports).map((subpath) => `terno/${name}${subpath.slice(1)}`),
  ),
];

test.each(NODES)('every terno/NAME imports on %s, with one copy of each class', async (node) => {
  const program = `const found = {};
    for (const name of ${JSON.stringify(entries)})
      found[name] = await import(name).then((all) => Object.keys(all).length > 0, (error) => error.message);
    const [sdk, core, protocol, store] = await Promise.all(['', '/core', '/protocol', '/store'].map((name) => import('terno' + name)));
    const { postgresStore } = await import('terno/store/postgres');
    const same = [sdk.Agent === core.Agent, core.TernoError === protocol.TernoError,
      postgresStore({ url: 'postgresql://127.0.0.1:1/unused' }) instanceof store.ConversationStore];
    console.log(JSON.stringify({ found, same }));`;
  expect(JSON.parse(await evaluate(node, folder, program))).toEqual({
    found: {
      ...Object.fromEntries(entries.map((name) => [name, true])),
      // It is for Temporal's bundler, and Temporal's SDK is optional.
      'terno/temporal/workflow': expect.stringContaining('@temporalio/workflow'),
    },
    same: [true, true, true],
  });
});

test('SQLite stores open, with their migrations', async () => {
  const terno = (...args) =>
    run(process.execPath, folder, join(folder, 'node_modules/.bin/terno'), args, { TERNO_HOME: join(folder, 'home') });
  await evaluate(
    process.execPath,
    folder,
    "import Database from 'better-sqlite3'; new Database('shop.db').exec('CREATE TABLE orders (id INTEGER PRIMARY KEY); INSERT INTO orders VALUES (1)')",
  );
  expect(JSON.parse(await terno('deep_research', '--database-url', 'shop.db', '--json'))).toMatchObject({ ok: true });
});

test('the types resolve', async () => {
  const code =
    "import { createAgent } from 'terno';\n// @ts-expect-error\nexport const answer: number = (await (await createAgent()).run('Hi')).answer;\n";
  writeFileSync(
    join(folder, 'user.ts'),
    `${code}export { Agent } from 'terno/core';\nexport { chatHandler } from 'terno/http';\n`,
  );
  const options = [
    '--noEmit',
    '--strict',
    '--module',
    'nodenext',
    '--target',
    'esnext',
    '--types',
    'node',
    '--typeRoots',
    join(root, 'node_modules/@types'),
  ];
  expect(
    await run(process.execPath, folder, process.execPath, [
      join(root, 'node_modules/typescript/bin/tsc'),
      ...options,
      'user.ts',
    ]),
  ).toBe('');
});
