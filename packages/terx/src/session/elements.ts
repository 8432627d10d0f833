import type { Driver } from '../browser/driver.js';
import type { ElementHandle } from '../browser/snapshot.js';
import type { World } from '../browser/world.js';
import { Stop } from '../workflow/report.js';

/** A number from the latest snapshot, or the exact text of an element that is not listed there. */
export type Pointer = number | { text: string; within?: string };

/** The numbers by which a model points at elements. A number is never given to another element. */
export class Elements {
  #lastId = 0;
  readonly #listed = new Map<number, ElementHandle>();
  readonly #ids = new WeakMap<World, Map<number, number>>();

  register(handle: ElementHandle): number {
    const ids = this.#ids.get(handle.view.world) ?? new Map<number, number>();
    const id = ids.get(handle.ref) ?? ++this.#lastId;
    this.#ids.set(handle.view.world, ids.set(handle.ref, id));
    this.#listed.set(id, handle);
    return id;
  }

  clear(): void {
    this.#listed.clear();
  }

  async find(driver: Driver, pointer: Pointer): Promise<ElementHandle> {
    if (typeof pointer === 'object') return withText(driver, pointer);
    const handle = this.#listed.get(pointer);
    if (!handle) throw new Stop('target_changed', `There is no element ${pointer} now. Look at the page again.`);
    return handle;
  }
}

async function withText(driver: Driver, { text, within }: Exclude<Pointer, number>): Promise<ElementHandle> {
  const query = { target: { role: 'generic', name: text, within }, purpose: 'click', recorded: false } as const;
  const matches: ElementHandle[] = [];
  for (const view of await driver.tab.views())
    for (const ref of (await view.world.call('find', query, false)).refs) matches.push({ view, ref });
  const [match] = matches;
  if (match && matches.length === 1) return match;
  throw match
    ? new Stop('ambiguous_target', `${matches.length} elements have that text. Name its row with "within".`)
    : new Stop('target_not_found', 'No element has exactly that text. Give the whole text of one cell or line.');
}
