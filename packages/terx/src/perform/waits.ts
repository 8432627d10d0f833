import { unlessGone } from '../browser/channel.js';
import { holdsIn } from '../browser/checks.js';
import type { Driver } from '../browser/driver.js';
import { type Check, describeCheck } from '../workflow/checks.js';
import { Stop } from '../workflow/report.js';
import type { Condition, Wait } from '../workflow/steps.js';
import type { Effects } from './effects.js';

/** Waits for what the recorded script waited for. */
export async function repeatWaits(driver: Driver, effects: Effects, waits: Wait[]): Promise<void> {
  for (const { pauseMs, afterInputMs, shown, gone, exact, holds } of waits) {
    await driver.settle();
    const ms = pauseMs ?? (afterInputMs && afterInputMs - (performance.now() - effects.actedAt));
    if (ms && ms > 0) await effects.pause(ms);
    if (holds) await awaitCheck(driver, holds);
    const condition = shown ?? gone;
    if (!condition) continue;
    const isMet = async (): Promise<true | undefined> =>
      ((await driver.isQuiet()) && (await isShown(driver, condition, exact)) === Boolean(shown)) || undefined;
    if (await driver.poll(isMet)) continue;
    throw new Stop(
      'wait_timeout',
      `The recorded script waited here for "${Object.values(condition).join(', ')}" to ${shown ? 'show' : 'go'}, and it did not within ${driver.timeoutMs} ms. If that differs from run to run, pass it in "variables".`,
    );
  }
}

async function awaitCheck(driver: Driver, check: Check): Promise<void> {
  const isMet = async (): Promise<true | undefined> =>
    ((await driver.isQuiet()) && (await holdsIn(driver.tabs[0] ?? driver.tab, check))) || undefined;
  if (await driver.poll(isMet)) return;
  throw new Stop(
    'wait_timeout',
    `The recorded script went on from here only once this was true, and it was not within ${driver.timeoutMs} ms: ${describeCheck(check)}`,
  );
}

/** In any document of the run. Undefined when one went away meanwhile. */
async function isShown(driver: Driver, condition: Condition, exact?: boolean): Promise<boolean | undefined> {
  const views = await Promise.all(driver.tabs.flatMap((tab) => (tab.closed ? [] : unlessGone(tab.views(), undefined))));
  const answers = await Promise.all(
    views.flat().map((view) => view && unlessGone(view.world.call('showsAny', condition, exact), undefined)),
  );
  return answers.includes(true) || (answers.includes(undefined) ? undefined : false);
}
