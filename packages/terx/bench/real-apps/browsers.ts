import { launchPlaywright, launchPuppeteer } from '../../test/support/browsers.js';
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
    const browser = await launchPlaywright();
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 } });
    return { newPage: () => context.newPage(), pages: () => context.pages(), close: () => browser.close() };
  },
  async puppeteer() {
    const { browser, close } = await launchPuppeteer();
    const context = await browser.createBrowserContext();
    return { newPage: () => context.newPage(), pages: () => context.pages(), close };
  },
};

/** A browser for each library, started when first needed. They can't share one: each would answer the other's dialogs. */
export function browsers() {
  const started: Partial<Record<Library, Launched>> = {};
  const tabs: Partial<Record<Library, Tab>> = {};
  return {
    /** The tab of the last run: a new one costs more than most runs do. */
    async tab(library: Library): Promise<Tab> {
      started[library] ??= await launchers[library]();
      tabs[library] ??= await started[library].newPage();
      for (const other of await started[library].pages()) if (other !== tabs[library]) await other.close();
      return tabs[library];
    },
    /** For a tab that was left halfway, and may ask before it is left. */
    async discard(library: Library) {
      await tabs[library]?.close();
      delete tabs[library];
    },
    async close() {
      for (const browser of Object.values(started)) await browser.close();
    },
  };
}

export type Browsers = ReturnType<typeof browsers>;
