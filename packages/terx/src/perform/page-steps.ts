import type { Driver } from '../browser/driver.js';
import { parseKey, pressKey } from '../browser/input.js';
import type { Tab } from '../browser/tab.js';
import { Stop } from '../workflow/report.js';
import type { Step } from '../workflow/steps.js';
import { checkUrl } from './check-step.js';
import { tabsFor } from './locate.js';
import type { StepEvents, StepOf } from './perform.js';

export async function navigate(driver: Driver, step: StepOf<'navigate'>, events: StepEvents): Promise<void> {
  const { url, newTab } = step;
  const relative = !URL.canParse(url);
  await driver.settle();
  if (newTab) await driver.openTab();
  if (newTab && !url) return;
  const tab = relative ? await tabAtOrigin(driver, step) : driver.tab;
  const { href } = checkUrl(url, relative ? (await tab.location()).url : undefined);
  tab.activity.startCounting();
  events.onEffect();
  const { errorText } = await tab.channel.send('Page.navigate', { url: href });
  if (errorText && errorText !== 'net::ERR_HTTP_RESPONSE_CODE_FAILURE')
    throw new Stop('navigation_failed', `The page did not load: ${errorText}.`);
  await driver.poll(async () =>
    (await driver.isQuiet()) && !(await tab.views())[0].survey.loading ? true : undefined,
  );
}

export async function pressOnPage(driver: Driver, step: StepOf<'press'>, events: StepEvents): Promise<void> {
  const tab = await tabAtOrigin(driver, step);
  await events.beforeInput?.();
  // It was recorded with the focus on no element, and must not go to one that has the focus now.
  await tab.inTop((world) => world.call('blur'));
  tab.activity.startCounting();
  events.onEffect();
  await pressKey(tab.channel, parseKey(step.key));
}

/** The tab for a step that has no target. */
async function tabAtOrigin(driver: Driver, step: Step): Promise<Tab> {
  await driver.settle();
  const [tab] = tabsFor(driver, step, false);
  const origin = (await tab?.location())?.origin;
  if (tab && origin === (step.origin ?? origin)) return tab;
  throw new Stop(
    'origin_mismatch',
    `The step was recorded at ${step.origin}, but the page is at ${origin ?? 'no open tab'}.`,
  );
}
