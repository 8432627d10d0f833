import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  type BrowserActions,
  ReplayCache,
  type RunOptions,
  type RunResult,
  TerxWorkflow,
  type WorkflowOptions,
} from '@terno/terx';
import type { Browser, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, beforeEach, expect } from 'vitest';
import { launchPuppeteer } from './browsers.js';
import { type Pages, type Site, startSite } from './site.js';

export type Cold = (browser: BrowserActions) => unknown;
export type Options = Partial<WorkflowOptions> & RunOptions;

/** For a run that is to be refused: it need not wait long for what never comes. */
export const SOON = { timeoutMs: 150 };

export const codes = ({ report }: RunResult) => report.reasons.map(({ code }) => code);

/** One browser, tab and site for a file, and a new cache for each test. */
export function useRig(launch = launchPuppeteer) {
  let close: () => Promise<void>;
  const rig = {
    browser: undefined as unknown as Browser,
    page: undefined as unknown as Page,
    site: undefined as unknown as Site,
    cache: undefined as unknown as ReplayCache,
    folder: '',

    async open(pages: Pages, path = '/') {
      rig.site.serve(pages);
      await rig.page.goto(rig.site.url + path);
    },
    options(options: Partial<WorkflowOptions> = {}): WorkflowOptions {
      const conditions = { precondition: { titleContains: 'App' }, postcondition: { textContains: 'All done' } };
      return { cache: rig.cache, page: rig.page, task: 'the task', scopeId: 'acme:admin', ...conditions, ...options };
    },
    run(cold: Cold | undefined, { approvalToken, signal, ...options }: Options = {}) {
      return new TerxWorkflow(rig.options(options)).run(cold, { approvalToken, signal });
    },
    async record(pages: Pages, cold: Cold, options: Options = {}) {
      await rig.open(pages);
      const result = await rig.run(cold, options);
      expect(result.report).toMatchObject({ status: 'miss', recorded: true, reasons: [] });
      return result;
    },
    async replay(pages: Pages, options: Options = {}) {
      await rig.open(pages);
      return rig.run(() => expect.unreachable('A replay must not run cold'), options);
    },
    async expectHit(pages: Pages, log: string[], options: Options = {}) {
      const result = await rig.replay(pages, options);
      expect({ ...result.report, log: rig.site.log }).toMatchObject({ status: 'hit', reasons: [], log });
      return result;
    },
    async expectRefusal(pages: Pages, code: string, options: Options = {}) {
      const result = await rig.replay(pages, { ...SOON, ...options });
      expect({ ...result.report, log: rig.site.log }).toMatchObject({
        status: 'refused',
        reasons: [{ code }],
        steps: [],
        log: [],
      });
      return result;
    },
    downloads: () => join(rig.folder, 'downloads'),
    /** Every byte of the cache's files. */
    disk: () =>
      readdirSync(rig.folder)
        .map((file) => readFileSync(join(rig.folder, file), 'latin1'))
        .join(''),
  };
  beforeAll(async () => {
    ({ browser: rig.browser, close } = await launch());
    rig.page = await rig.browser.newPage();
    rig.site = await startSite();
  }, 700_000);
  beforeEach(() => {
    rig.folder = mkdtempSync(join(tmpdir(), 'terx-'));
    rig.cache = new ReplayCache({ path: join(rig.folder, 'cache.db') });
  });
  afterEach(async () => {
    await rig.cache.close();
    rmSync(rig.folder, { recursive: true });
  });
  afterAll(async () => {
    rig.site?.close();
    await close?.();
  });
  return rig;
}

const remove = (name: string) => `<button onclick="done('remove ${name}')">Remove</button>`;

/** The ways in which pages list records. A name that ends in `!` has no button. */
export const LAYOUTS: Record<string, (names: string[]) => string> = Object.fromEntries(
  Object.entries<[string, (name: string, button: string, index: number) => string, string]>({
    table: [
      '<table><tr><th>#<th>Name<th>Role<th>',
      (name, button, index) => `<tr><td>${index + 1}<td>${name}<td>Editor<td>${button}`,
      '</table>',
    ],
    'list of bare text': ['<ul>', (name, button) => `<li>${name} ${button}</li>`, '</ul>'],
    cards: [
      '<div>',
      (name, button) => `<div class="card"><h3>${name}</h3><p>Editor</p><div>${button}</div></div>`,
      '</div>',
    ],
    'plain divs': ['<div>', (name, button) => `<div><span>${name}</span> ${button}</div>`, '</div>'],
    'grid of divs': [
      '<div>',
      (name, button) =>
        `<div class="r"><div class="c">${name}</div><div class="c">Editor</div><div class="c">${button}</div></div>`,
      '</div>',
    ],
    'forms with links': [
      '<div>',
      (name, button) => `<form onsubmit="return false"><a href="#">${name}</a> ${button}</form>`,
      '</div>',
    ],
    sections: ['', (name, button) => `<section><h2>${name}</h2><ul><li>${button}</li></ul></section>`, ''],
    'flat headings': ['<div>', (name, button) => `<h3>${name}</h3>${button}`, '</div>'],
  }).map(([layout, [start, row, end]]) => [
    layout,
    (names) =>
      `<h1>Team</h1>${start}${names.map((name, index) => row(name.replace('!', ''), name.endsWith('!') ? '' : remove(name), index)).join('')}${end}`,
  ]),
);
export const table = LAYOUTS.table as (names: string[]) => string;
