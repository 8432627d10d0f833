import { isChanging, normalize, renderedText } from '../text.js';
import { nameOf } from './names.js';
import { headingsOver } from './place.js';
import { CONTROL, HEADING, OPTION, roleOf } from './roles.js';
import { isAlike, isPage, otherRowsOf, piecesOf, ROW, rowOf, twinsOf } from './rows.js';
import type { Tree } from './tree.js';

const PEERS = 4;
const MAX_TITLE_LENGTH = 60;
const COMMAND =
  /^(edit|change|view|open|show|details?|more|delete|remove|erase|archive|restore|cancel|approve|reject|pay|refund|send|resend|download|select|add|(de|re)?activate|(en|dis)able|(un)?(lock|block|publish)|ban|suspend|revoke|mark|close|reopen|start|stop|log|sign)\b/i;
const SHOWS_DATA = /^(link|generic|cell|gridcell|rowheader|checkbox|radio)$/;

/** The tags that lead from `top` down to an element, each with its number among its like: `/td:2/a:1`. */
export function positionOf(top: Element, element: Element): string | undefined {
  const steps: string[] = [];
  for (let each: Element | null = element; each !== top; each = each.parentElement) {
    if (!each || each.localName.includes(':')) return undefined;
    steps.unshift(stepTo(each));
  }
  return steps.length > 0 ? `/${steps.join('/')}` : undefined;
}

export function hasPosition(element: Element, position: string): boolean {
  let each: Element | null = element;
  for (const step of position.split('/').filter(Boolean).reverse()) {
    if (!each || stepTo(each) !== step) return false;
    each = each.parentElement;
  }
  return true;
}

function stepTo(element: Element): string {
  let number = 1;
  for (let each = element.previousElementSibling; each; each = each.previousElementSibling)
    if (each.localName === element.localName) number++;
  return `${element.localName}:${number}`;
}

/** The fixed parts of an element's name, if the rest is its record's own text: "Select " of "Select Mia Chen". */
export function fixedPartsOf(tree: Tree, element: Element, role: string, name: string): string[] | undefined {
  const row = rowOf(tree, element);
  const position = row && positionOf(row, element);
  if (!row || !position || name === '') return undefined;
  const peers = otherRowsOf(row, PEERS).flatMap((other) => {
    const peer = Array.from(other.querySelectorAll(element.localName)).find(
      (each) => positionOf(other, each) === position,
    );
    return peer ? nameOf(tree, peer, role) : [];
  });
  // A cell goes by its place, whatever it holds for this record.
  if (/^(grid)?cell$/.test(role) && !COMMAND.test(name) && (peers.length === 0 || peers.some((each) => each !== name)))
    return ['', ''];
  if (peers.includes(name)) return undefined;
  const own = piecesOf(tree, row, element).find(
    ({ text }) => text.length >= 3 && !isChanging(text) && name.includes(text),
  );
  if (own) return [name.slice(0, name.indexOf(own.text)), name.slice(name.indexOf(own.text) + own.text.length)];
  // Two states of one command differ between rows too, so a button needs more rows to show that it bears a name.
  const differs = new Set(peers).size === peers.length && (SHOWS_DATA.test(role) || peers.length >= 2);
  const lead = /^\S+ /.exec(name)?.[0] ?? '';
  if (differs && lead && peers.length > 0 && COMMAND.test(lead) && peers.every((each) => each.startsWith(lead)))
    return [lead, ''];
  const isCommand = COMMAND.test(name) && (peers.length === 0 || peers.some((each) => COMMAND.test(each)));
  return differs && !isCommand ? ['', ''] : undefined;
}

/** Whether an element's row, or the option that it is, has no other beside it. */
export function isOnlyResult(tree: Tree, element: Element): boolean {
  if (roleOf(element) === 'option') return tree.query(OPTION).filter(isOffered).length === 1;
  const row = rowOf(tree, element);
  return row !== undefined && otherRowsOf(row, 1).length === 0;
}

export function isOffered(option: Element): boolean {
  const { width, height } = option.getBoundingClientRect();
  const parent = option.parentElement?.getBoundingClientRect();
  const shows = width > 1 && height > 1 && parent?.width !== 0 && option.checkVisibility({ visibilityProperty: true });
  return shows && !option.matches('[aria-disabled=true]');
}

/** The heading of the list that an element's row is in, without its numbers. A page's only title is none. */
export function listNameOf(tree: Tree, element: Element): string | undefined {
  const row = rowOf(tree, element);
  if (!row) return undefined;
  const plain = (text: string): string | undefined => normalize(text.replace(/\(?\d[\d,.]*\)?/g, '')) || undefined;
  const drawn = groupTitleOf(row) ?? boxTitleOf(tree, row);
  if (drawn) return plain(renderedText(drawn));
  for (const box of tree.ancestorsOf(row).slice(1, 4)) {
    if (isPage(box)) break;
    const title = box.querySelector(':scope > :is(caption,legend,summary)');
    const label = title ? renderedText(title) : box.getAttribute('aria-label');
    if (label) return plain(label);
  }
  const [heading] = headingsOver(tree, row).filter((each) => !row.contains(each) && each.matches(HEADING));
  return heading && (heading.localName !== 'h1' || tree.query('h1').length > 1)
    ? plain(renderedText(heading))
    : undefined;
}

function isTitle(element: Element): boolean {
  const { length } = normalize(element.textContent ?? '');
  return length > 0 && length <= MAX_TITLE_LENGTH && !element.matches(CONTROL) && !element.querySelector(CONTROL);
}

/** A line among the rows that heads those after it, as a list's subheader or a table's group row does. */
function groupTitleOf(row: Element): Element | undefined {
  const [kind] = row.classList;
  for (let each = row.previousElementSibling; each; each = each.previousElementSibling) {
    const isOther = row.matches('tr')
      ? each.childElementCount === 1 && row.childElementCount > 1
      : /title|head|group|divider|label/i.test(each.classList[0] ?? '') && each.classList[0] !== kind;
    if (isOther && each.localName === row.localName && isTitle(each)) return each;
  }
  return undefined;
}

/** The words that open one of several like boxes, such as a board's columns, when they are not marked as a heading. */
function boxTitleOf(tree: Tree, row: Element): Element | undefined {
  for (const box of tree.ancestorsOf(row).slice(1, 4)) {
    const title = box.firstElementChild;
    if (isPage(box)) break;
    if (!title || title.contains(row) || title.matches(`${ROW},thead`) || isAlike(title, row) || !isTitle(title))
      continue;
    const isTitled = (twin: Element): boolean =>
      twin.firstElementChild !== null && isAlike(twin.firstElementChild, title);
    if (twinsOf(tree, box).some(isTitled)) return title;
  }
  return undefined;
}

/** The texts of an element's row by which a dialog might name its record. */
export function rowTextsOf(tree: Tree, element: Element): string[] {
  const row = rowOf(tree, element);
  const pieces = row ? piecesOf(tree, row) : [];
  return pieces.flatMap(({ element, text }) => (element.closest(CONTROL) && COMMAND.test(text) ? [] : text));
}

/** Links that say the same and lead to the same place are one link, unless a row's text may be what their handler goes by. */
export function isSameLink(tree: Tree, a: Element, b: Element): boolean {
  const meaningOf = (link: Element): string | undefined => {
    if (!link.matches('a[href]:not([href=""],[href="#"],[href="#!"],[href^=javascript i])')) return undefined;
    const row = rowOf(tree, link);
    if (row && piecesOf(tree, row, link, 1).length > 0) return undefined;
    const attributes = Array.from(link.attributes).filter(({ name }) => /^(href|target|on\w+|data-.*)$/.test(name));
    return JSON.stringify([
      normalize(link.textContent ?? ''),
      attributes.map(({ name, value }) => [name, value]).sort(),
    ]);
  };
  const meaning = meaningOf(a);
  return meaning !== undefined && meaning === meaningOf(b);
}
