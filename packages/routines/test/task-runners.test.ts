import { expect, test } from 'vitest';
import { learn } from './support/job.js';

const manifest = (scripts, version = '1.0.0') =>
  JSON.stringify({
    name: 'app',
    version,
    scripts: { ship: 'npm run pack', pack: 'sh tools/pack.sh', test: 'node test/all.js', ...scripts },
  });
const FILES = {
  Makefile: 'include rules.mk\nship:\n\ttrue\n',
  'rules.mk': 'A = 1\n',
  'site/build.mk': 'ship:\n\ttrue\n',
  'package.json': manifest(),
  'site/package.json': manifest(),
  'tools/pack.sh': 'true\n',
  'test/all.js': '',
  justfile: 'ship:\n  true\n',
};

/** The runner itself is never started, so none has to be installed. */
async function afterChange(command, later) {
  const whole = `true || { ${command}; }`;
  const { again, put, library, dir } = await learn({
    files: FILES,
    made: [whole],
    code: `await $(${JSON.stringify(whole)});`,
  });
  put(later);
  return { again, restore: () => library.restore('job', { workdir: dir }), reason: (await again()).reason };
}

test.each([
  ['make ship', { Makefile: 'ship:\n\tfalse\n' }, 'Makefile'],
  ['make -j4 ship', { 'rules.mk': 'A = 2\n' }, 'Makefile'],
  ['make -C site -f build.mk', { 'site/build.mk': '' }, 'site/build.mk'],
  ['just ship', { justfile: '' }, 'justfile'],
  ['npm run ship', { 'package.json': manifest({ ship: 'false' }) }, 'script ship in package.json'],
  ['pnpm ship', { 'package.json': manifest({ preship: 'false' }) }, 'script ship'],
  ['yarn --silent ship', { 'package.json': manifest({ pack: 'false' }) }, 'script ship'],
  ['cd tools && npm run -s ship', { 'tools/pack.sh': 'false\n' }, 'script ship'],
  ['npm --prefix=site run ship', { 'site/package.json': manifest({ ship: '' }) }, 'site/package.json'],
  ['npm version patch', { 'package.json': manifest({ postversion: 'git push' }) }, 'script version'],
  ['uv run sh tools/pack.sh', { 'tools/pack.sh': 'false\n' }, 'tools/pack.sh'],
])('%s stops when what it runs has changed, until that is accepted', async (command, later, named) => {
  const { reason, restore, again } = await afterChange(command, later);
  expect(reason).toMatchObject({ code: 'changed', message: expect.stringContaining(named) });
  await restore();
  expect((await again()).status).toBe('done');
});

test('a new version, another script or a new test is no change', async () => {
  const later = { 'package.json': manifest({ lint: 'true' }, '1.1.0'), 'test/all.js': '// more' };
  const { reason } = await afterChange('npm run ship && npm test', later);
  expect(reason).toBeUndefined();
});

test('a Makefile that the routine edits is no change', async () => {
  const { again } = await learn({
    files: { Makefile: 'V = 1\n' },
    made: ["sed -i.bak 's/^V = .*/V = 25/' Makefile", 'true || make'],
    example: { v: 25 },
    code: `await $(sh\`sed -i.bak 's/^V = .*/V = \${input.v}/' Makefile\`); await $('true || make');`,
  });
  await again({ v: 26 });
  expect((await again({ v: 27 })).reason).toBeUndefined();
});
