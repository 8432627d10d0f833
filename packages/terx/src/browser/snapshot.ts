import { headOf } from '@terno/internal/text';
import type { SnapshotItem } from '../page/messages.js';
import { normalize } from '../text.js';
import { unlessGone } from './channel.js';
import type { Driver } from './driver.js';
import type { View } from './tab.js';

const MAX_ITEMS = 200;
const MAX_TEXT_LENGTH = 4000;
const MAX_LABEL_LENGTH = 150;

/** An element of a live document. It is good until that document goes. */
export interface ElementHandle {
  view: View;
  ref: number;
}

export interface PageSnapshot {
  url: string;
  title: string;
  elements: (Omit<SnapshotItem, 'ref'> & { id: number })[];
  text: string;
  /** There is more: scroll, and look again. */
  truncated: boolean;
}

/**
 * A bounded view of the current tab, with its frames and shadow roots. `register` gives each element the id by which
 * it will be asked for. All page text passes through `redact` before it is cut, so that no half of a secret is left.
 */
export async function takeSnapshot(
  driver: Driver,
  register: (handle: ElementHandle) => number,
  redact: (text: string) => string,
): Promise<PageSnapshot> {
  await driver.settle();
  const { tab } = driver;
  const views = await driver.poll(async (last) => {
    const found = await tab.views();
    return last || !found[0].survey.loading ? found : undefined;
  });
  const { url, title } = await tab.location();
  const snapshot: PageSnapshot = {
    url: headOf(redact(url), 2000),
    title: label(title),
    elements: [],
    text: '',
    truncated: false,
  };
  function label(text: string): string {
    return headOf(normalize(redact(text)), MAX_LABEL_LENGTH);
  }
  for (const view of views ?? []) {
    const limits = { maxItems: MAX_ITEMS - snapshot.elements.length, maxTextLength: MAX_TEXT_LENGTH * 2 };
    const part = await unlessGone(view.world.call('snapshot', limits), undefined);
    for (const { ref, name, within, value, options, ...rest } of part?.items ?? []) {
      const texts = { name: label(name), within: within && label(within), value: value && label(value) };
      snapshot.elements.push({ id: register({ view, ref }), ...rest, ...texts, options: options?.map(label) });
    }
    snapshot.text = `${snapshot.text}\n${redact(part?.text ?? '')}`.trim();
    snapshot.truncated ||= part?.truncated ?? false;
  }
  snapshot.truncated ||= snapshot.text.length > MAX_TEXT_LENGTH;
  return { ...snapshot, text: headOf(snapshot.text, MAX_TEXT_LENGTH) };
}
