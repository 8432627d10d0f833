import type { Page as PlaywrightPage } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { launchPlaywright } from './browsers.js';
import { codes, type Options, type useRig } from './rig.js';
import type { Pages } from './site.js';

/** A Playwright page in a browser of its own, for the length of a file. */
export function usePlaywright() {
  const held = { page: undefined as unknown as PlaywrightPage };
  beforeAll(async () => {
    held.page = await (await (await launchPlaywright()).newContext()).newPage();
  }, 700_000);
  afterAll(() => held.page?.context().browser()?.close());
  return held;
}

/** Gives a function that captures a script on one page, replays it on another, and returns the status, codes and log. */
export function replayerOn(rig: ReturnType<typeof useRig>) {
  return async (
    page: PlaywrightPage,
    [first, second]: Pages[],
    script: () => Promise<unknown>,
    { timeoutMs, ...options }: Options = {},
    variables = options.variables,
  ) => {
    const run = async (html: Pages, more: Options) => {
      rig.site.serve(html);
      await page.goto(rig.site.url);
      return rig.run(script, { page, capture: 'page', ...options, ...more });
    };
    expect((await run(first, {})).report).toMatchObject({ recorded: true, reasons: [] });
    const result = await run(second, { variables, mode: 'replay', timeoutMs });
    return [result.report.status, ...codes(result), ...rig.site.log];
  };
}
