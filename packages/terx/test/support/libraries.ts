import { chromium, type Page as PlaywrightPage } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { ensureChromium } from '../../../../test/support/chromium.js';

/** A Playwright page in a browser of its own, for the length of a file. */
export function usePlaywright() {
  const held = { page: undefined as unknown as PlaywrightPage };
  beforeAll(async () => {
    const browser = await chromium.launch({
      executablePath: await ensureChromium(),
      args: ['--disable-gpu', '--disable-quic'],
    });
    held.page = await (await browser.newContext()).newPage();
  }, 700_000);
  afterAll(() => held.page?.context().browser()?.close());
  return held;
}
