import type { Page } from 'puppeteer-core';
import type { BrowserPage } from '../browser/connection.js';
import { type LaunchOptions, type OpenBrowser, openBrowser } from '../browser/launch.js';

export interface PageOptions {
  /** The caller's own page. Without one, a browser starts when a page is first needed. */
  page?: BrowserPage;
  launch?: LaunchOptions;
  /** In a running browser, leaves the owner's tabs where they are. */
  newTab?: boolean;
}

/** A session's page. A browser that has gone is started again. */
export class PageSource {
  #opened: (OpenBrowser & { page: Page }) | undefined;

  constructor(private readonly options: PageOptions) {}

  async page(): Promise<BrowserPage> {
    const { page: own, launch, newTab } = this.options;
    if (own) return own;
    if (this.#opened?.browser.connected && !this.#opened.page.isClosed()) return this.#opened.page;
    const opened = this.#opened?.browser.connected ? this.#opened : await openBrowser(launch);
    const page =
      (newTab && launch?.cdpUrl ? undefined : (await opened.browser.pages())[0]) ?? (await opened.browser.newPage());
    this.#opened = { ...opened, page };
    return page;
  }

  async close(): Promise<void> {
    await this.#opened?.close();
  }
}
