import { escapeRegExp, normalize, renderedText } from '../text.js';
import type { Condition } from '../workflow/steps.js';
import { holdersOf } from './rows.js';
import type { Tree } from './tree.js';
import { isTuckedAway } from './visibility.js';

/** The parts of a condition that hold in this document. Throws on a selector that isn't one. */
export function partsHolding(tree: Tree, condition: Condition): (keyof Condition)[] {
  const tests: Record<keyof Condition, (value: string) => boolean> = {
    urlContains: (value) => spellingsOf(location.href).some((url) => url.includes(value)),
    titleContains: (value) => normalize(document.title).includes(normalize(value)),
    textContains: (value) => showsText(tree, normalize(value)),
    selectorExists: (value) => tree.roots.some((root) => root.querySelector(value)),
  };
  return (Object.keys(tests) as (keyof Condition)[]).filter((part) => {
    const value = condition[part];
    return value !== undefined && tests[part](value);
  });
}

/** Whether the document shows a condition's text, in any case, or an element of its selector. An `exact` text is all of an element's. */
export function showsAny(tree: Tree, { textContains, selectorExists }: Condition, exact = false): boolean {
  const isShown = (each: Element): boolean => each.checkVisibility({ visibilityProperty: true });
  if (selectorExists && tree.query(selectorExists).some(isShown)) return true;
  if (textContains !== undefined && exact) return holdersOf(tree, normalize(textContains)).length > 0;
  return textContains !== undefined && showsText(tree, normalize(textContains), true);
}

function spellingsOf(url: string): string[] {
  try {
    return [url, decodeURIComponent(url), decodeURIComponent(url.replaceAll('+', ' '))];
  } catch {
    return [url];
  }
}

/** `innerText` lays out and copies the whole page, so it is asked only of the smallest elements that may have the text. */
function showsText(tree: Tree, text: string, ignoreCase = false): boolean {
  const source = text
    .replaceAll(' ', '')
    .split('')
    .map(escapeRegExp)
    .join('[\\s\\u00ad\\u200b\\ufe0f\\ue000-\\uf8ff]*');
  const anyCase = new RegExp(source, 'i');
  const sameCase = new RegExp(source);
  const written = (node: Node): string => (node.textContent ?? '').normalize('NFC');

  const search = (parent: Element | ShadowRoot): boolean => {
    let rest = '';
    for (let node = parent.firstChild; node; node = node.nextSibling) {
      if (node instanceof Comment) continue;
      const part = written(node);
      if (!(node instanceof Element) || !anyCase.test(part)) rest += part;
      else if (search(node)) return true;
    }
    if (!anyCase.test(rest)) return false;
    const element = parent instanceof ShadowRoot ? parent.host : parent;
    const seen = element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
    if (!seen && getComputedStyle(element).display !== 'contents') return false;
    if (isTuckedAway(element)) return false;
    const shown = normalize(parent instanceof HTMLElement ? renderedText(parent) : rest);
    return (
      shown.includes(text) || ((ignoreCase || sameCase.test(rest)) && shown.toLowerCase().includes(text.toLowerCase()))
    );
  };
  return tree.roots.some((root) => {
    const top = root instanceof Document ? root.body : root;
    return top !== null && anyCase.test(written(top)) && search(top);
  });
}

/** Until its scripts have run, a page shows buttons that do nothing. A slow image holds it up only briefly. */
export function isLoading(): boolean {
  if (document.readyState !== 'interactive') return document.readyState === 'loading';
  const [timing] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const parsedAt = timing?.domContentLoadedEventEnd ?? 0;
  return parsedAt === 0 || performance.now() - parsedAt < 1000;
}
