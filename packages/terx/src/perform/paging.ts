import { unlessGone } from '../browser/channel.js';
import type { Purpose } from '../page/messages.js';
import type { Target } from '../workflow/target.js';
import type { Effects } from './effects.js';
import { isPresent, stopFor } from './locate.js';
import type { Performer } from './performer.js';

const MAX_PAGES = 500;

/** Turns a list's pages until the target is on one. */
export async function turnPages(
  performer: Performer,
  effects: Effects,
  target: Target,
  purpose: Purpose,
  pager: Target,
): Promise<void> {
  const { driver } = performer;
  const isThere = async (): Promise<boolean> =>
    (await driver.isQuiet()) && isPresent(driver, performer.request(target, purpose));
  for (let page = 1; page <= MAX_PAGES; page++) {
    // A numbered pager has a control for each page.
    const turn = performer.further({ ...pager, name: pager.name.replace(/\d+/, String(page + 1)) }, 'click');
    await driver.settle();
    if (await isThere()) return;
    await unlessGone(effects.awaitCalm(), undefined);
    const next = await driver.poll(async () =>
      (await isThere()) ? 'found' : (await isPresent(driver, turn, { ready: true })) || undefined,
    );
    if (next === 'found') return;
    if (!next) break;
    await performer.withTarget(turn, (ready) => performer.click(ready));
  }
  throw stopFor(target, { code: 'target_not_found', detail: 'was not found on any page of the list' });
}
