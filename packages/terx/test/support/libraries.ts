import type { Page as PlaywrightPage } from 'playwright-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { launchPlaywright } from './browsers.js';
import { codes, type Options, SOON, type useRig } from './rig.js';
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

/**
 * Gives a function that captures a script on the first page, with its choices vouched for, and replays it with other
 * values on each page. The replays after the first are meant to stop, so they don't wait long, unless `later` says so.
 */
export function outcomesOn(rig: ReturnType<typeof useRig>) {
  return async (
    page: PlaywrightPage,
    pages: Pages[],
    script: () => Promise<unknown>,
    [recorded, next]: Options['variables'][] = [{ note: 'Soon' }, { note: 'Later' }],
    later: Options = SOON,
  ) => {
    const run = async (html: Pages, options: Options) => {
      rig.site.serve(html);
      await page.goto(rig.site.url);
      return rig.run(script, { page, capture: 'page', constants: true, ...options });
    };
    expect((await run(pages[0], { variables: recorded })).report).toMatchObject({ recorded: true, reasons: [] });
    const outcomes: string[][] = [];
    for (const [index, html] of pages.entries()) {
      const result = await run(html, { variables: next, mode: 'replay', ...(index > 0 && later) });
      outcomes.push([result.report.status, ...codes(result), ...rig.site.log]);
    }
    return outcomes;
  };
}
