import { setTimeout as sleep } from 'node:timers/promises';
import type { Client } from '../transport/sdk.js';

const ACKNOWLEDGE_MS = 5000;
const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 60_000;

export type ListName = 'tools' | 'prompts';
export const LISTS: readonly ListName[] = ['tools', 'prompts'];

/** Older servers send changes unasked. */
export function onListChanged(client: Client, onChanged: (list: ListName) => void): void {
  for (const list of LISTS) client.setNotificationHandler(`notifications/${list}/list_changed`, () => onChanged(list));
}

/** From 2026-07-28, changes come on a stream that we keep open until `ended`. Resolves once the first try is over. */
export async function subscribe(
  client: Client,
  onChanged: (list: ListName) => void,
  ended: AbortSignal,
): Promise<void> {
  const lists = LISTS.filter((list) => client.getServerCapabilities()?.[list]?.listChanged);
  if (client.getProtocolEra() !== 'modern' || lists.length === 0) return;
  const filter = Object.fromEntries(lists.map((list) => [`${list}ListChanged`, true]));
  const listen = (): Promise<{ closed: Promise<unknown> } | undefined> =>
    client.listen(filter, { timeout: ACKNOWLEDGE_MS }).catch(() => undefined);

  let stream = await listen();
  const keepOpen = async (): Promise<void> => {
    for (let delayMs = FIRST_DELAY_MS; ; delayMs = Math.min(delayMs * 2, MAX_DELAY_MS)) {
      const since = Date.now();
      await stream?.closed;
      if (Date.now() - since > MAX_DELAY_MS) delayMs = FIRST_DELAY_MS;
      await sleep(delayMs, undefined, { signal: ended, ref: false });
      stream = await listen();
      // What changed in between was told to nobody.
      if (stream) for (const list of lists) onChanged(list);
    }
  };
  keepOpen().catch(() => {});
}
