import { unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import { parseKey, pressKey } from '../browser/input.js';
import type { Tab } from '../browser/tab.js';
import { normalize } from '../text.js';
import { Stop } from '../workflow/report.js';
import type { Step, StepOf } from '../workflow/steps.js';
import { checkUrl } from './check-step.js';
import { awaitCondition } from './conditions.js';
import { locate, stopFor, tabsFor } from './locate.js';
import type { Performer } from './performer.js';

/** How long a value that differs gets to become the recorded one. */
const SETTLING_MS = 2000;

export async function navigate({ driver, events }: Performer, step: StepOf<'navigate'>): Promise<void> {
  const { url, newTab } = step;
  const relative = !URL.canParse(url);
  await driver.settle();
  if (newTab) await driver.openTab();
  if (newTab && !url) return;
  const tab = relative ? await tabAtOrigin(driver, step) : driver.tab;
  const { href } = checkUrl(url, relative ? (await tab.location()).url : undefined);
  tab.activity.startCounting();
  events.onInput();
  const { errorText, isDownload } = await tab.channel.send('Page.navigate', { url: href });
  if (errorText && !isDownload && errorText !== 'net::ERR_HTTP_RESPONSE_CODE_FAILURE')
    throw new Stop('navigation_failed', `The page did not load: ${errorText}.`);
  await driver.poll(async () =>
    (await driver.isQuiet()) && !(await tab.views())[0].survey.loading ? true : undefined,
  );
}

export async function pressOnPage({ driver, events }: Performer, step: StepOf<'press'>): Promise<void> {
  const tab = await tabAtOrigin(driver, step);
  await events.beforeInput?.();
  // It was recorded with the focus on no element, and must not go to one that has the focus now.
  await tab.inTop((world) => world.call('blur'));
  tab.activity.startCounting();
  events.onInput();
  await pressKey(tab.channel, parseKey(step.key));
}

export async function waitFor({ driver }: Performer, { condition }: StepOf<'waitFor'>): Promise<void> {
  const failing = await awaitCondition(driver, condition);
  if (failing.length > 0)
    throw new Stop('wait_timeout', `Waited ${driver.timeoutMs} ms in vain for ${failing.join(' and ')}.`);
}

export async function read(performer: Performer, { target, output, attribute }: StepOf<'read'>): Promise<string> {
  const { view, ref } = await locate(performer.driver, performer.request(target, 'read'));
  const value = await (output === undefined
    ? view.world.call('valueIn', ref, attribute)
    : view.world.call('read', ref));
  if (value !== undefined) return value;
  throw stopFor(target, { code: 'partial_table', detail: 'has more rows than it shows. Filter it, or download it' });
}

/** Holds the page to something that the recorded script read, and may have gone by. */
export async function expect(performer: Performer, step: StepOf<'expect'>): Promise<void> {
  const { driver } = performer;
  const { target, text, attribute, title, absent = {} } = step;
  const advice = 'The recorded script read that, and may do otherwise now. Run it with mode "record"';
  if (title !== undefined) {
    const tab = await tabAtOrigin(driver, step);
    const isSame = async (): Promise<true | undefined> =>
      normalize((await tab.location()).title) === normalize(title) || undefined;
    if (await driver.poll(isSame, Math.min(SETTLING_MS, driver.timeoutMs))) return;
    throw new Stop('premise_changed', `The page's title is not "${title}". ${advice}.`);
  }
  if (!target) {
    const views = await (await tabAtOrigin(driver, step)).views();
    const shown = await Promise.all(views.map(({ world }) => unlessGone(world.call('showsAny', absent), false)));
    if (shown.includes(true))
      throw new Stop(
        'premise_changed',
        `The page shows ${Object.values(absent).join(', ')}, and did not when recorded. ${advice}.`,
      );
    return;
  }
  const request = performer.request(target, 'read');
  let found = '';
  const same = await driver.poll(
    async () => {
      const { view, ref } = await locate(driver, request);
      found = normalize(await unlessGone(view.world.call('valueIn', ref, attribute), ''));
      return text === undefined || found === normalize(text) || undefined;
    },
    Math.min(SETTLING_MS, driver.timeoutMs),
  );
  if (!same)
    throw stopFor(target, {
      code: 'premise_changed',
      detail: `holds "${found.slice(0, 100)}", and not "${text?.slice(0, 100)}". ${advice}`,
    });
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
