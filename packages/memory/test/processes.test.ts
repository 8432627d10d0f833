import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { open, scratch } from './support/stores.js';

const WRITER = fileURLToPath(new URL('support/writer.mjs', import.meta.url));

async function write(dir: string, prefix: string, count: number, killAfterMs?: number) {
  const child = spawn(process.execPath, [WRITER, dir, prefix, String(count)], { stdio: ['ignore', 'pipe', 'inherit'] });
  let printed = '';
  child.stdout.on('data', (chunk) => {
    if (printed === '' && killAfterMs !== undefined) setTimeout(() => child.kill('SIGKILL'), killAfterMs);
    printed += chunk;
  });
  const [code, signal] = await once(child, 'close');
  expect(signal ?? code).toBe(killAfterMs === undefined ? 0 : 'SIGKILL');
  return printed.trim().split('\n');
}

test('two processes save 20 each, and all 40 are found and listed', async () => {
  const { dir, find } = await open();
  const saved = await Promise.all([write(dir, 'a', 20), write(dir, 'b', 20)]);
  expect(readFileSync(join(dir, 'MEMORY.md'), 'utf8').match(/^- /gm)).toHaveLength(40);
  expect((await find('child')).sort()).toEqual(saved.flat().sort());
}, 60_000);

test('killing writers at random points loses no saved memory, and leaves none half written', async () => {
  const { dir } = scratch();
  const saved: string[] = [];
  for (const [round, delays] of fc.sample(fc.tuple(fc.nat(80), fc.nat(80)), { seed: 1, numRuns: 4 }).entries()) {
    saved.push(...(await Promise.all(delays.map((ms, writer) => write(dir, `w${round}${writer}`, 1e6, ms)))).flat());
  }
  const { store, find, warnings } = await open({ dir });
  expect(await find('child')).toEqual(expect.arrayContaining(saved));
  expect((await store.list()).filter(({ body }) => !body.endsWith('end'))).toEqual([]);
  expect(warnings).toEqual([]);
}, 120_000);
