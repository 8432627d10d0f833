import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { runTerno, scratch, startTerno } from '../../../test/support/cli.js';

const fixture = readFileSync(new URL('../../routines/test/fixtures/v1/book.yaml', import.meta.url), 'utf8');
/** The scripts here are not those that it was taught with. */
const saved = fixture.replace(/^programs:\n( .*\n)+/m, '');

/** There is no key and no model in it. */
function project(files = {}) {
  const cwd = scratch({
    '.terno/routines/book.yaml': saved,
    'rate.txt': '120\n',
    book: '#!/bin/sh\necho "$1" >> log\n',
    notify: '#!/bin/sh\n[ "$1" != Slow ] || { touch waiting; sleep 600; }\n',
    ...files,
  });
  for (const name of ['book', 'notify']) chmodSync(join(cwd, name), 0o755);
  return { cwd, log: () => (existsSync(join(cwd, 'log')) ? readFileSync(join(cwd, 'log'), 'utf8') : '') };
}

test('a run prints what the routine returns, and shows in the ledger', async () => {
  const { cwd } = project();
  const args = ['run', 'book', '--var', 'client=a=b', '--yes', '--json'];
  const { code, stdout, stderr } = await runTerno(args, { cwd, env: { TERNO_SANDBOX: 'docker' } });
  expect(stderr).not.toMatch(/docker|sandbox/i);
  expect([code, JSON.parse(stdout)]).toMatchObject([0, { status: 'done', output: { rate: '120' } }]);
  expect((await runTerno(['routines'], { cwd })).stdout).toMatch(/book\(client: string\) +1 +0 +5 +11,237 /);
});

test('a list does not say that there are no routines, if one was left out', async () => {
  const { cwd } = project({ '.terno/routines/book.yaml': 'damaged' });
  const { stdout, stderr } = await runTerno(['routines'], { cwd });
  expect([stdout, stderr]).toEqual(['', expect.stringContaining('is no valid routine')]);
});

test('a step that is not allowed stops it, with the flag that would allow it', async () => {
  const { cwd, log } = project();
  const { code, stderr } = await runTerno(['run', 'book', '--var', 'client=Bolt'], { cwd });
  expect([code, log()]).toEqual([1, '']);
  expect(stderr).toMatch(
    /with --yes, which here allows only the calls that were approved.*\n1\. done: .*\n2\. not run: /,
  );
});

test('a batch that is killed goes on, and leaves the row that was under way in doubt', async () => {
  const { cwd, log } = project({ 'rows.csv': 'client\nBolt\nSlow\nCole\n' });
  const args = ['run', 'book', '--each', 'rows.csv', '--yes'];
  const { child, ended } = startTerno(args, { cwd });
  await vi.waitUntil(() => existsSync(join(cwd, 'waiting')), 50_000);
  child.kill('SIGKILL');
  await ended;
  const { code, stdout } = await runTerno(args, { cwd });
  expect([code, log()]).toEqual([1, 'Bolt\nSlow\nCole\n']);
  expect(stdout).toContain('2 done, 0 refused, 1 in doubt');
}, 120_000);

test('a changed script stops it, until restore accepts that', async () => {
  const { cwd } = project({ '.terno/routines/book.yaml': fixture });
  const run = () => runTerno(['run', 'book', '--var', 'client=Bolt', '--yes'], { cwd });
  expect((await run()).stderr).toMatch(/book, which it runs, has changed.*terno routines restore book/);
  await runTerno(['routines', 'restore', 'book'], { cwd });
  expect((await run()).code).toBe(0);
});

test('a stop says that a new run repeats its effects, and when it sets the routine aside', async () => {
  const { cwd } = project({ notify: '#!/bin/sh\nexit 3\n' });
  const run = async () => (await runTerno(['run', 'book', '--var', 'client=Bolt', '--yes'], { cwd })).stderr;
  expect(await run()).toContain('A new run starts over');
  expect(await run()).not.toContain('set aside');
  expect(await run()).toMatch(/book is now set aside.*terno routines restore book/);
});
