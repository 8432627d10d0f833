import { normalize } from '../../text.js';
import { showsAny } from '../conditions.js';
import { contentOf, isChecked, kindOf } from '../fields.js';
import { valueIn } from '../reading.js';
import { holdersOf } from '../rows.js';
import type { Tree } from '../tree.js';
import type { ReadCall, ReadMessage } from './messages.js';
import { origins, type Reporter } from './reporter.js';

const MAX_ITEMS = 8;

/** Tells Node which elements a script has read, and what they held. `marked` are those that its library found. */
export function tellRead(reporter: Reporter, call: ReadCall, marked: Element[]): void {
  const { tree } = reporter;
  const { key, what, attribute, checked, text, first, none, search, selector } = call;
  tree.scan();
  if (what === 'wanted') {
    const box = marked[0] instanceof HTMLLabelElement ? marked[0].control : marked[0];
    if (box && checked !== undefined && isChecked(box) === checked)
      reporter.tell({ action: 'setChecked', checked }, box);
    else if (box && text !== undefined && kindOf(box) === 'text' && contentOf(box) === text)
      reporter.send({ ...reporter.prepare({ action: 'type', text }, box), standsIn: true });
    return;
  }
  if (what === 'wait') {
    const condition = isShown(tree, call) === !none ? call.absent : undefined;
    if (condition && !none) reporter.awaited.push(condition);
    reporter.send({ kind: 'waited', wait: { selector, [none ? 'gone' : 'shown']: condition, exact: call.exact } });
    return;
  }
  const found = none ? [] : search ? searched(tree, search, attribute) : marked.slice(0, first ? 1 : undefined);
  const absent = found?.length === 0 && isShown(tree, call) === false ? call.absent : undefined;
  if (what === 'content' && !attribute && found && found.length > 1)
    for (const each of found) reporter.readTogether.add(each);
  if (what === 'presence') reporter.lookedFor = found?.[0];
  const items: ReadMessage['items'] = (found && found.length <= MAX_ITEMS ? found : []).map((element) => ({
    element: reporter.describe(element, what === 'presence' ? 'hover' : 'read', what === 'content'),
    text: valueIn(element, attribute),
  }));
  const count = found?.length === 0 && !absent ? undefined : found?.length;
  reporter.send({ kind: 'read', call: { key, what, attribute, absent, first, selector }, count, items, ...origins() });
}

function isShown(tree: Tree, { absent, exact }: ReadCall): boolean | undefined {
  try {
    return absent && showsAny(tree, absent, exact);
  } catch {
    // A selector of the library's own, which the page doesn't know.
    return undefined;
  }
}

/** The elements that evaluated code has read: those that hold the texts of its result, or else that its selectors name. */
function searched(
  tree: Tree,
  { selectors, texts }: NonNullable<ReadCall['search']>,
  attribute?: string,
): Element[] | undefined {
  const named = selectors.map((selector) => {
    try {
      return tree.query(selector);
    } catch {
      return [];
    }
  });
  const holderOf = (text: string): Element | undefined => {
    const holds = (each: Element): boolean => normalize(valueIn(each, attribute)) === normalize(text);
    const fields = (): Element[] => tree.query('input,textarea').filter((each) => contentOf(each) === text);
    const candidates = named.flat().filter(holds);
    const [only, ...others] = new Set(
      candidates.length > 0 || attribute ? candidates : [...holdersOf(tree, normalize(text)), ...fields()],
    );
    return others.length === 0 ? only : undefined;
  };
  const holders = texts.slice(0, MAX_ITEMS + 1).map(holderOf);
  if (holders.length > 0 && holders.every((each) => each !== undefined)) return [...new Set(holders)];
  const found = named.filter(({ length }) => length > 0);
  if (selectors.length === 1 && found.length === 0 && texts.length === 0) return [];
  return found.length === 1 || (found.length > 1 && found.every(({ length }) => length === 1))
    ? found.flat()
    : undefined;
}
