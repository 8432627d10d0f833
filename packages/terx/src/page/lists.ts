import { normalize, renderedText } from '../text.js';
import { contentOf, kindOf } from './fields.js';
import type { Choices } from './messages.js';
import { givenName, nameOf } from './names.js';
import { isOffered } from './records.js';
import { CONTROL, OPTION, selectorOf } from './roles.js';
import { twinsOf } from './rows.js';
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
      .filter((each) => Array.from(each.querySelectorAll(OPTION)).some(isOffered));
    if (owned.length > 0) return owned.some((list) => isInside(option, list));
    return !others.some((list) => isInside(option, list));
  };
}

/** For an option of a list that takes several, where a second click would undo the first. */
export function isSelected(element: Element): boolean | undefined {
  const state = element.matches('[aria-multiselectable=true] [role=option]') && element.getAttribute('aria-selected');
  return state ? state === 'true' : undefined;
}

const HIGHLIGHTED = '[class*=highlighted],[class*=-active],[class~=active],[class*=focused]';
const MAX_OPTIONS = 500;
const FIELD_LEVELS = 5;

/** The control that a library draws in place of a `select` that it has hidden. Any other element is itself. */
export function drawnListOf(element: Element): Element {
  const drawn = element.matches('select[aria-hidden=true]') ? element.nextElementSibling : null;
  return drawn?.querySelector('[role=combobox]') ?? element;
}

/**
 * The options that are open under a field, and the one that a key would take. `changed` are the lists that typing
 * changed, for a page that marks no options.
 */
export function optionsUnder(
  tree: Tree,
  field: Element,
  changed: Element[],
): { options: Element[]; active?: Element; marked: boolean } {
  const plain = changed.filter((list) => list.matches('ul,ol') && !list.querySelector('button,input'));
  const isOwn = optionTestOf(tree, field);
  const marked = tree.query(OPTION).filter((each) => isOffered(each) && isOwn(each));
  const options = (marked.length > 0 ? marked : Array.from(plain.at(-1)?.children ?? []).filter(isOffered)).slice(
    0,
    MAX_OPTIONS,
  );
  const id = field.getAttribute('aria-activedescendant');
  const only = (selector: string): Element | undefined => {
    const [first, ...others] = options.filter((each) => each.matches(selector));
    return others.length === 0 ? first : undefined;
  };
  const active = options.find((each) => id && each.id === id) ?? only(HIGHLIGHTED) ?? only('[aria-selected=true]');
  return { options, active, marked: marked.length > 0 };
}

export function choicesUnder(tree: Tree, field: Element, changed: Element[]): Choices {
  const { options, active, marked } = optionsUnder(tree, field, changed);
  return {
    labels: options.map((each) => nameOf(tree, each, 'option')),
    active: active && options.indexOf(active),
    marked,
  };
}

/** An option that is about to be chosen. The result tells whether the page has taken it. */
export function watchChoice(tree: Tree, option: Element, opener: Element | undefined): () => boolean {
  const label = normalize(renderedText(option).trim().split('\n')[0] ?? '').toLowerCase();
  const openers = [...tree.query(':is([role=combobox],[aria-haspopup])[aria-expanded=true]'), opener ?? tree.focused()];
  const boxes = openers.flatMap((each) => (each && each !== document.body ? boxesAround(tree, each) : []));
  const shows = (node: Node): string => {
    if (node instanceof Text) return node.data;
    // While the list is open, a field holds the search, and not the choice.
    if (node instanceof HTMLInputElement) return option.isConnected && isOffered(option) ? '' : node.value;
    if (
      !(node instanceof Element) ||
      node === option ||
      node.matches(`${OPTION},[role=listbox],[aria-live],select,script`)
    )
      return '';
    return Array.from(node.childNodes, shows).join('');
  };
  return () => boxes.some((box) => box.isConnected && normalize(shows(box)).toLowerCase().includes(label));
}

/** A list's field, and the boxes around it that hold no other list. */
function boxesAround(tree: Tree, field: Element): Element[] {
  const around = tree.ancestorsOf(field).slice(0, FIELD_LEVELS);
  const end = around.findIndex(
    (each) => each.matches('body,main,table') || each.querySelectorAll('[role=combobox]').length > 1,
  );
  return end < 0 ? around : around.slice(0, end);
}

const PICKED = '[class*=selected i],[class*=checked i],[class*=chosen i],[aria-selected=true]';

/**
 * For an item that is about to be clicked, in a list whose items are not marked as options. The result tells whether the
 * click chose a value: the opener then shows it, a field that takes no typing has changed, or the item is marked.
 */
export function watchPick(tree: Tree, item: Element, opener: Element | undefined): (() => boolean) | undefined {
  const isCommand = item.matches(CONTROL) && !item.matches('[role=menuitem]');
  const row = isCommand
    ? undefined
    : tree
        .ancestorsOf(item)
        .slice(0, 3)
        .find((each) => twinsOf(tree, each).length > 0 || each.matches('li'));
  const label = normalize(renderedText(item));
  if (!row || label === '' || row.closest('nav,tr,[role=row],[role=tablist]')) return undefined;
  const boxes = opener ? tree.ancestorsOf(opener).slice(0, 2) : [];
  const shown = (box: Element): string => (kindOf(box) === 'text' ? contentOf(box) : normalize(renderedText(box)));
  const fields = tree.query('input:is([type=hidden],[readonly]),select') as HTMLInputElement[];
  const values = fields.map(({ value }) => value);
  const isMarked = (): boolean => item.matches(PICKED) || row.matches(PICKED);
  const wasMarked = isMarked();
  return () =>
    (!isOffered(item) && boxes.some((box) => shown(box).length <= label.length + 30 && shown(box).includes(label))) ||
    fields.some(({ value }, index) => value !== '' && value !== values[index]) ||
    (isMarked() && (!wasMarked || item.closest('form') !== null));
}
