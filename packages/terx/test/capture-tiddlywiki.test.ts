import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Page } from 'puppeteer-core';
import { beforeAll, expect, it } from 'vitest';
import { freePort } from '../../../test/support/database-server.js';
import { usePlaywright } from './support/libraries.js';
import { useRig } from './support/rig.js';

const rig = useRig();
const playwright = usePlaywright();
const timeout = 60_000;
let url = '';

beforeAll(async () => {
  const folder = mkdtempSync(join(tmpdir(), 'terx-wiki-'));
  const info = { plugins: ['tiddlywiki/tiddlyweb'], themes: ['tiddlywiki/vanilla'] };
  writeFileSync(join(folder, 'tiddlywiki.info'), JSON.stringify(info));
  const port = await freePort();
  const program = createRequire(import.meta.url).resolve('tiddlywiki/tiddlywiki.js');
  const wiki = spawn(process.execPath, [program, folder, '--listen', `port=${port}`], { stdio: 'ignore' });
  url = `http://127.0.0.1:${port}`;
  return () => {
    wiki.kill();
    rmSync(folder, { recursive: true });
  };
});

const scripts = {
  async Puppeteer(title: string, text: string) {
    const { page } = rig;
    await page.locator('button[aria-label="new tiddler"]').click();
    await page.locator('input.tc-titlebar').fill(title);
    const editor = await (await page.waitForSelector('iframe.tc-edit-texteditor-body'))?.contentFrame();
    await editor?.type('textarea', text);
    await page.click('button[aria-label="Confirm changes to this tiddler"]');
  },
  async Playwright(title: string, text: string) {
    const { page } = playwright;
    await page.getByRole('button', { name: 'new tiddler' }).click();
    await page.fill('input.tc-titlebar', title);
    await page.frameLocator('iframe.tc-edit-texteditor-body').locator('textarea').fill(text);
    await page.getByRole('button', { name: 'Confirm changes to this tiddler' }).click();
  },
};

it.each(['Puppeteer', 'Playwright'] as const)(
  'captures a %s script on TiddlyWiki, and replays it with new values',
  async (library) => {
    await expect.poll(() => fetch(`${url}/status`).then(({ ok }) => ok), { timeout, interval: 200 }).toBe(true);
    const page = (library === 'Puppeteer' ? rig.page : playwright.page) as Page;
    for (const [status, title, text] of [
      ['miss', `${library} notes`, 'Milk'],
      ['hit', `${library} "list"`, 'Two books\nand a paper'],
    ]) {
      await page.goto(url, { timeout });
      const { report } = await rig.run(() => scripts[library](title, text), {
        page,
        capture: 'page',
        variables: { title, text },
        precondition: { titleContains: 'TiddlyWiki' },
        postcondition: { selectorExists: '.tc-tiddler-view-frame[data-tiddler-title="{{title}}"]' },
        timeoutMs: timeout,
      });
      expect(report).toMatchObject({ status, reasons: [] });
      const saved = () =>
        fetch(`${url}/recipes/default/tiddlers/${encodeURIComponent(title)}`).then((response) => response.json());
      await expect.poll(saved, { timeout }).toMatchObject({ title, text });
      await page.waitForFunction('!$tw.syncer.isDirty()');
    }
  },
  300_000,
);
