import { unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import { Stop } from '../workflow/report.js';
import type { Condition, Wait } from '../workflow/steps.js';
import type { Effects } from './effects.js';

/** Waits for what the recorded script waited for. */
export async function repeatWaits(driver: Driver, effects: Effects, waits: Wait[]): Promise<void> {
  for (const { pauseMs, afterInputMs, shown, gone } of waits) {
    await driver.settle();
    const ms = pauseMs ?? (afterInputMs && afterInputMs - (performance.now() - effects.actedAt));
    if (ms && ms > 0) await effects.pause(ms);
    const condition = shown ?? gone;
    if (!condition) continue;
    const isMet = async (): Promise<true | undefined> =>
      ((await driver.isQuiet()) && (await isShown(driver, condition)) === Boolean(shown)) || undefined;
    if (await driver.poll(isMet)) continue;
    throw new Stop(
      'wait_timeout',
      `The recorded script waited here for "${Object.values(condition).join(', ')}" to ${shown ? 'show' : 'go'}, and it did not within ${driver.timeoutMs} ms. If that differs from run to run, pass it in "variables".`,
    );
  }
}

/** In any document of the run. Undefined when one went away meanwhile. */
async function isShown(driver: Driver, condition: Condition): Promise<boolean | undefined> {
  const views = await Promise.all(driver.tabs.flatMap((tab) => (tab.closed ? [] : unlessGone(tab.views(), undefined))));
  const answers = await Promise.all(
    views.flat().map((view) => view && unlessGone(view.world.call('showsAny', condition), undefined)),
  );
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}
