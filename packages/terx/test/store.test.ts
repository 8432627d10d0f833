import { execFile } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ReplayCache } from '@terno/terx';
import Database from 'better-sqlite3';
import fc from 'fast-check';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { openSqliteStore } from '../src/store/sqlite-store.js';
import { Redactor } from '../src/workflow/redaction.js';
import { escapeTemplate, fill } from '../src/workflow/templates.js';
import { describeStore } from './support/store-suite.js';

const root = mkdtempSync(join(tmpdir(), 'terx-store-'));
const newPath = () => join(mkdtempSync(join(root, 'each-')), 'cache.db');
const fixture = (name: string) => new URL(`fixtures/${name}`, import.meta.url);
const built = new URL('../dist/index.js', import.meta.url).href;
const node = (code: string, ...args: string[]) =>
  promisify(execFile)(process.execPath, ['--input-type=module', '-e', code, ...args]);
afterAll(() => rmSync(root, { recursive: true }));

function cacheAt(path: string): ReplayCache {
  const cache = new ReplayCache({ path });
  onTestFinished(() => cache.close());
  return cache;
}

function copyOfFixture(change = ''): string {
  const path = newPath();
  copyFileSync(fixture('cache-1.db'), path);
  new Database(path).exec(change).close();
  return path;
}

describeStore('SQLite', async () => {
  const path = newPath();
  return () => openSqliteStore(path);
});

describe('the cache file', () => {
  it('opens format 1, and finds entries by scope and domain', async () => {
    const cache = cacheAt(copyOfFixture());
    expect(await cache.list({ scopeId: 'acme:admin', domain: '127.0.0.1' })).toMatchObject([
      { task: 'remove a member', hits: 1 },
    ]);
    expect([await cache.invalidate({ scopeId: 'other' }), await cache.invalidate({ task: 'remove a member' })]).toEqual(
      [0, 1],
    );
    expect(await cache.verifyAudit()).toMatchObject({ ok: true, records: 4 });
    await expect(cache.invalidate({})).rejects.toMatchObject({ code: 'invalid_input' });
  });

  it('imports an export of format 2, whole', async () => {
    const cache = cacheAt(newPath());
    const json = readFileSync(fixture('export-2.json'), 'utf8');
    await cache.import(json);
    expect(JSON.parse(await cache.export())).toEqual(JSON.parse(json));
  });

  it('refuses a newer format, untouched', async () => {
    const path = copyOfFixture('PRAGMA user_version = 99');
    const before = readFileSync(path);
    await expect(cacheAt(path).list()).rejects.toMatchObject({ code: 'unsupported_version' });
    expect(readFileSync(path).equals(before)).toBe(true);
  });

  it.each([
    [`UPDATE audit SET body = replace(body, 'miss', 'hit') WHERE sequence = 1`, 1],
    ['DELETE FROM audit WHERE sequence = 1', 1],
    ['DELETE FROM audit WHERE sequence = 2', 2],
    ['DELETE FROM audit_head', 0],
  ])('notices tampering: %s', async (change, brokenAt) => {
    expect(await cacheAt(copyOfFixture(change)).verifyAudit()).toEqual({ ok: false, brokenAt });
  });

  it('is private, and safe for processes that create and write it at once', async () => {
    const path = newPath();
    const code = `import { ReplayCache } from '${built}';
      const cache = new ReplayCache({ path: process.argv[1] });
      for (let count = 0; count < 25; count++) await cache.invalidate('all');`;
    await Promise.all([1, 2, 3].map(() => node(code, path)));
    expect(await cacheAt(path).verifyAudit()).toMatchObject({ ok: true, records: 75 });
    expect(statSync(path).mode & 0o077).toBe(0);
  });

  it.each([
    ['"action": "click"', '"action": "evaluate"', 'invalid_input'],
    ['"action": "click"', '"script": "alert(1)", "action": "click"', 'invalid_input'],
    [/,\s+"origin": "[^"]*"(?=\s+})/g, '', 'invalid_input'],
    ['"version": 1', '"version": 3', 'unsupported_version'],
    ['{', '', 'invalid_input'],
  ])('imports nothing when %s becomes %s', async (from, to, code) => {
    const cache = cacheAt(newPath());
    const json = readFileSync(fixture('export-1.json'), 'utf8');
    await expect(cache.import(json.replace(from, to))).rejects.toMatchObject({ code });
    expect([await cache.list(), await cache.import(json), await cache.export()]).toEqual([
      [],
      1,
      json.replace('"version": 1', '"version": 2'),
    ]);
  });
});

it('loads no MCP, browser, database or command-line code on import', async () => {
  const hook =
    'export const resolve = (name, context, next) => { if (/modelcontext|puppeteer|commander|sqlite|drizzle|terno.core/.test(name)) throw new Error(name); return next(name, context); }';
  const code = `import { register } from 'node:module'; register('data:text/javascript,' + encodeURIComponent(process.argv[1]));
    console.log(Object.keys(await import('${built}')).join())`;
  expect((await node(code, hook)).stdout.trim().split(',')).toEqual([
    'ReplayCache',
    'TerxWorkflow',
    'WorkflowLibrary',
    'dryRunWorkflow',
    'findBrowser',
    'parseWorkflow',
    'recordWorkflow',
    'runBatch',
    'runWorkflow',
    'sessionFor',
    'sqliteApprovals',
  ]);
});

describe('templates and redaction', () => {
  const seeded = { seed: 1, numRuns: 200 };
  const awkward = fc.string({
    unit: fc.constantFrom('{', '}', '{{', 'v', '}}', ' ', '$&', '/', '?', '#', '&', '%', 'é', '😀', '.'),
    minLength: 1,
  });

  it('never reads page text or a value as a template', () => {
    const variables = new Map([['v', 'filled']]);
    fc.assert(
      fc.property(awkward, (text) => fill({ text: escapeTemplate(text) }, variables).text === text),
      seeded,
    );
    fc.assert(
      fc.property(awkward, (text) => fill({ text: '{{v}}' }, new Map([['v', text]])).text === text),
      seeded,
    );
  });

  it('keeps a value inside its own query parameter', () => {
    const query = (text: string) => [
      ...new URL(fill({ url: 'https://app.test/?q={{v}}&z=1' }, new Map([['v', text]])).url).searchParams,
    ];
    fc.assert(
      fc.property(
        awkward,
        (text) =>
          void expect(query(text)).toEqual([
            ['q', text],
            ['z', '1'],
          ]),
      ),
      seeded,
    );
  });

  it('recognises a value in the common encodings, at any offset', () => {
    const secrets = fc
      .string({ minLength: 8, maxLength: 30 })
      .filter((text) => text.trim().length >= 8 && !text.includes('{{'));
    fc.assert(
      fc.property(secrets, fc.string({ maxLength: 5 }), (secret, before) => {
        const redactor = new Redactor(new Map([['secret', secret]]));
        const binary = (['base64', 'base64url', 'hex'] as const).map((encoding) =>
          Buffer.from(before + secret).toString(encoding),
        );
        return [
          secret,
          encodeURIComponent(secret),
          String(new URLSearchParams({ secret })),
          JSON.stringify(secret),
          ...binary,
        ].every((text) => redactor.shows(text));
      }),
      seeded,
    );
  });
});
