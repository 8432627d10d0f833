import type { Page as PlaywrightPage } from 'playwright-core';
import { afterAll, beforeAll } from 'vitest';
import { launchPlaywright } from './browsers.js';

/** A Playwright page in a browser of its own, for the length of a file. */
export function usePlaywright() {
  const held = { page: undefined as unknown as PlaywrightPage };
  beforeAll(async () => {
    held.page = await (await (await launchPlaywright()).newContext()).newPage();
  }, 700_000);
  afterAll(() => held.page?.context().browser()?.close());
  return held;
}
