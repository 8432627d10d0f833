import { unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import type { Tab } from '../browser/tab.js';
import type { Condition } from '../workflow/steps.js';

const THOROUGH_AFTER_MS = 300;

/** The parts of a condition that don't hold now. Text and selectors count in any frame; the condition may hold in any tab of the run. */
export async function failingParts(driver: Driver, condition: Condition, thorough = false): Promise<string[]> {
  let fewest: string[] | undefined;
  for (const tab of driver.tabs.filter((each) => !each.closed).reverse()) {
    const failing = await unlessGone(failingIn(tab, condition, thorough), Object.keys(condition));
    if (!fewest || failing.length < fewest.length) fewest = failing;
    if (fewest.length === 0) break;
  }
  return fewest ?? [];
}

async function failingIn(tab: Tab, condition: Condition, thorough: boolean): Promise<string[]> {
  const { textContains, selectorExists } = condition;
  // Most conditions hold in the top document as it is known, and then nothing need be looked over.
  const holding = new Set<string>(await tab.inTop((world) => world.call('holding', condition)));
  const failing = (): string[] => Object.keys(condition).filter((part) => !holding.has(part));
  if (!failing().some((part) => part === 'textContains' || part === 'selectorExists')) return failing();
  for (const { world } of await tab.views(thorough)) {
    for (const part of await unlessGone(world.call('holding', { textContains, selectorExists }), [])) holding.add(part);
  }
  return failing();
}

/** Waits for a condition. Returns the parts that still fail when the time is up. */
export async function awaitCondition(driver: Driver, condition: Condition, limitMs?: number): Promise<string[]> {
  if (Object.keys(condition).length === 0) return [];
  await driver.settle();
  let thoroughAt = performance.now() + THOROUGH_AFTER_MS;
  const failing = await driver.poll(async (last) => {
    if (!(await driver.isQuiet()) && !last) return undefined;
    const thorough = last || performance.now() > thoroughAt;
    const parts = await failingParts(driver, condition, thorough);
    if (thorough) thoroughAt = performance.now() + THOROUGH_AFTER_MS * 5;
    return parts.length === 0 || last ? parts : undefined;
  }, limitMs);
  driver.check();
  return failing ?? [];
}
