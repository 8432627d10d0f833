import { chromium } from 'playwright-core';
import { ensureChromium, launchChromium } from '../../../../test/support/chromium.js';
import type { Library } from './task.js';

/** What the benchmark itself needs of either library's page. */
export interface Tab {
  goto(url: string): Promise<unknown>;
  waitForFunction(expression: string): Promise<unknown>;
  setDefaultTimeout(ms: number): void;
  screenshot(options: { path: `${string}.png` }): Promise<unknown>;
  close(): Promise<void>;
}

interface Launched {
  newPage(): Promise<Tab>;
  pages(): Tab[] | Promise<Tab[]>;
  close(): Promise<void>;
}

const launchers: Record<Library, () => Promise<Launched>> = {
  async playwright() {
    const args = ['--disable-gpu', '--disable-quic'];
    const browser = await chromium.launch({ executablePath: await ensureChromium(), args });
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    return { newPage: () => context.newPage(), pages: () => context.pages(), close: () => browser.close() };
  },
  async puppeteer() {
    const { browser, close } = await launchChromium();
    const context = await browser.createBrowserContext();
    return { newPage: () => context.newPage(), pages: () => context.pages(), close };
  },
};

/** A browser for each library, started when first needed. They can't share one: each would answer the other's dialogs. */
export function browsers() {
  const started: Partial<Record<Library, Launched>> = {};
  return {
    async withTab<Result>(library: Library, use: (tab: Tab) => Promise<Result>): Promise<Result> {
      started[library] ??= await launchers[library]();
      const browser = started[library];
      try {
        return await use(await browser.newPage());
      } finally {
        for (const tab of await browser.pages()) await tab.close();
      }
    },
    async close() {
      for (const browser of Object.values(started)) await browser.close();
    },
  };
}

export type Browsers = ReturnType<typeof browsers>;
