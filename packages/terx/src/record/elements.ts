import type { Driver } from '../browser/driver.js';
import type { ElementHandle } from '../browser/snapshot.js';
import type { Description } from '../page/messages.js';
import { Stop } from '../workflow/report.js';
import type { Target } from '../workflow/steps.js';

export interface Found extends ElementHandle {
  /** As it was before the step. */
  element: Description;
}

export async function focusedElement(driver: Driver): Promise<ElementHandle | undefined> {
  await driver.settle();
  let handle: ElementHandle | undefined;
  for (const view of await driver.tab.views()) {
    const inFocusedFrame = view.holder ? view.holder.view === handle?.view && view.holder.ref === handle.ref : true;
    const ref = inFocusedFrame ? await view.world.call('focusedRef') : undefined;
    if (ref !== undefined) handle = { view, ref };
  }
  return handle;
}

/** Whether a filled-in target finds this element and no other. */
export async function means(target: Target, { view, ref }: ElementHandle): Promise<boolean> {
  const { refs } = await view.world.call('find', { target, purpose: 'press', recorded: true }, false);
  return refs.length === 1 && refs[0] === ref;
}

/** A click on a checkbox is kept as the state that it gave: a second click on one that is already so would undo it. */
export async function stateSetBy({
  view,
  ref,
  element,
}: Found): Promise<{ action: 'setChecked'; checked: boolean } | undefined> {
  if (!/^(checkbox|switch|menuitemcheckbox)$/.test(element.role)) return undefined;
  const checked = await view.world.call('isChecked', ref).catch(() => undefined);
  return checked === undefined || checked === element.checked ? undefined : { action: 'setChecked', checked };
}

export function staleElement(): Stop {
  return new Stop('target_changed', 'That element is no longer on the page as it was. Look at the page again.');
}
