import { isChanging, renderedText } from '../text.js';
import { containerOf } from './describe.js';
import { contentOf, isChecked, kindOf } from './fields.js';
import type { DocumentSnapshot, SnapshotItem } from './messages.js';
import { captionOf, nameOf, steadyNameOf, testIdOf } from './names.js';
import { TABLE } from './reading.js';
import { CONTROL, roleOf, withRoles } from './roles.js';
import type { Tree } from './tree.js';
import { isDisabled, visibilityOf } from './visibility.js';

const LISTED = `${CONTROL},h1,h2,h3,output,[onclick],[draggable=true],img[alt]:not([alt=""],a *,button *),${TABLE},${withRoles('heading status alert treeitem')}`;
const MAX_OPTIONS = 30;

export interface SnapshotLimits {
  maxItems: number;
  maxTextLength: number;
}

/** The controls and text of a document. When there are too many controls, the list starts at the visible part. */
export function snapshotOf(tree: Tree, refOf: (element: Element) => number, limits: SnapshotLimits): DocumentSnapshot {
  const all = tree.query(LISTED);
  const listed = all.length > limits.maxItems ? all.filter((each) => each.getBoundingClientRect().bottom >= 0) : all;
  const items: SnapshotItem[] = [];
  let truncated = listed.length < all.length;
  for (const element of listed) {
    if (visibilityOf(tree, element) === 'hidden' && !element.matches('input[type=file]')) continue;
    truncated ||= items.length >= limits.maxItems;
    if (items.length >= limits.maxItems) break;
    items.push(itemOf(tree, element, refOf(element)));
  }
  const text = tree.roots
    .flatMap((root) => (root instanceof Document ? [root.body] : Array.from(root.children)))
    .map((each) => (each instanceof HTMLElement && each.checkVisibility() ? renderedText(each) : ''))
    .join('\n')
    .replace(/\s*\n\s*/g, '\n')
    .trim();
  return {
    items,
    text: text.slice(0, limits.maxTextLength),
    truncated: truncated || text.length > limits.maxTextLength,
  };
}

function itemOf(tree: Tree, element: Element, ref: number): SnapshotItem {
  const role = roleOf(element);
  const container = element.matches(`${CONTROL},img`) ? containerOf(tree, element) : undefined;
  const hasValue = kindOf(element) !== 'other' || role === 'status' || role === 'alert';
  const value = hasValue || role === 'combobox' ? contentOf(element) : '';
  return {
    ref,
    role,
    name:
      (steadyNameOf(tree, element) ?? nameOf(tree, element, role)) ||
      captionOf(tree, element) ||
      testIdOf(element) ||
      '',
    within:
      container?.kind === 'section'
        ? undefined
        : container?.pieces.find(({ text }) => !/^#?\d{1,3}\.?$/.test(text) && !isChanging(text))?.text,
    value: value && element.matches('[type=password]') ? '(hidden)' : value || undefined,
    checked: isChecked(element),
    disabled: isDisabled(tree, element) || undefined,
    options:
      element instanceof HTMLSelectElement
        ? Array.from(element.options, (each) => each.label).slice(0, MAX_OPTIONS)
        : undefined,
  };
}
