import type { PageSnapshot } from '../browser/snapshot.js';
import type { BrowserSession } from '../session/browser-session.js';
import type { Pointer } from '../session/elements.js';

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

/** The page as the agent last saw it. */
export class PageView {
  #labels = new Map<number, string>();

  constructor(private readonly session: BrowserSession) {}

  async look(): Promise<string> {
    const { text, labels } = formatSnapshot(await this.session.snapshot());
    this.#labels = labels;
    return text;
  }

  /** An element in words, for a person who approves an action. */
  labelOf(pointer: Pointer): string {
    return (typeof pointer === 'number' && this.#labels.get(pointer)) || JSON.stringify(pointer);
  }
}
