import { givenName } from './names.js';
import { selectorOf } from './roles.js';
import type { Tree } from './tree.js';
import { visibilityOf } from './visibility.js';

/** Call before opening a list that the page draws. The result tells whether an option can be that list's, and not another's. */
export function optionTestOf(tree: Tree, opener: Element): (option: Element) => boolean {
  const isInside = (inner: Element, outer: Element): boolean => tree.ancestorsOf(inner).includes(outer);
  const lists = selectorOf('listbox');
  const name = givenName(tree, opener);
  // One that shows already is another's if it has its own name, or if ours says that it is shut.
  const others = tree.query(lists).filter((list) => {
    if (isInside(list, opener) || isInside(opener, list) || visibilityOf(tree, list) !== 'shown') return false;
    const expanded = opener.getAttribute('aria-expanded');
    return expanded === null ? !['', name].includes(givenName(tree, list)) : expanded === 'false';
  });
  return (option) => {
    if (isInside(option, opener)) return true;
    if (opener.matches('[role=listbox]') && opener.querySelector('[role=option]')) return false;
    const ids = ['aria-controls', 'aria-owns'].flatMap((each) => opener.getAttribute(each)?.split(/\s+/) ?? []);
    const owned = ids
      .flatMap((id) => (opener.getRootNode() as Partial<Document>).getElementById?.(id) ?? [])
      .filter((each) => each.querySelector('[role=option]'));
    if (owned.length > 0) return owned.some((list) => isInside(option, list));
    return !others.some((list) => isInside(option, list));
  };
}

/** For an option of a list that takes several, where a second click would undo the first. */
export function isSelected(element: Element): boolean | undefined {
  const state = element.matches('[aria-multiselectable=true] [role=option]') && element.getAttribute('aria-selected');
  return state ? state === 'true' : undefined;
}
