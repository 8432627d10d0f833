import type { Driver } from '../browser/driver.js';
import type { ElementHandle, PageSnapshot } from '../browser/snapshot.js';
import { Stop } from '../workflow/report.js';

/** A snapshot as a model reads it, one element a line, and each element in words. */
export function formatSnapshot({ url, title, elements, text, truncated }: PageSnapshot): {
  text: string;
  labels: Map<number, string>;
} {
  const labels = new Map<number, string>();
  const lines = elements.map(({ id, role, name, within, value, checked, disabled, options }) => {
    const label = [role, name && JSON.stringify(name), within && `in ${JSON.stringify(within)}`]
      .filter(Boolean)
      .join(' ');
    labels.set(id, `${label} at ${url}`);
    const state = [
      value && `= ${JSON.stringify(value)}`,
      checked !== undefined && (checked ? 'checked' : 'unchecked'),
      disabled && 'disabled',
      options && `options ${JSON.stringify(options)}`,
    ];
    return [`[${id}]`, label, ...state].filter(Boolean).join(' ');
  });
  const more = truncated ? ['(There is more. Scroll with browser_snapshot.)'] : [];
  return { text: [`Page: ${title} (${url})`, ...lines, `Text: ${JSON.stringify(text)}`, ...more].join('\n'), labels };
}

/** For what a snapshot shows only as text, such as a table's cell. */
export async function elementWithText(
  driver: Driver,
  { text, within }: { text: string; within?: string },
): Promise<ElementHandle> {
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
