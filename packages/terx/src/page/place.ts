import { escapeRegExp, isChanging, normalize, renderedText, withoutCount } from '../text.js';
import type { Target } from '../workflow/target.js';
import type { Obstacle, Place } from './messages.js';
import { nameOf } from './names.js';
import { CONTROL, DIALOG } from './roles.js';
import { peerStateOf, rowStateOf } from './row-marks.js';
import { CARD, NOT_CONTENT, ROW } from './rows.js';
import type { Tree } from './tree.js';

const HEADINGS = 'h1,h2,h3,h4,h5,h6,[role=heading]';
const OWN_OUTLINE = `${ROW},${CARD},${DIALOG},nav,aside,[role=navigation],[role=alert],[role=status]`;
const ASIDE = `${NOT_CONTENT},label,header,nav,aside,[role=banner],[class*=banner],:is(${CONTROL}):not(a,summary)`;
const TEXTS_BEFORE = 2;
const MAX_NODES_BEFORE = 200;
const MAX_LABEL_LENGTH = 80;

export function placeOf(tree: Tree, element: Element): Place {
  return {
    path: location.protocol.startsWith('http') ? location.pathname : undefined,
    headings: headingsOver(tree, element).map(textOf),
    after: textsBefore(element),
    submits: defaultButtonOf(tree, element),
    row: rowStateOf(tree, element),
    peers: peerStateOf(tree, element),
  };
}

/** Why this is not the place where the target was recorded, if it isn't. */
export function wrongPlace(tree: Tree, element: Element, { page = {} }: Target): Obstacle | undefined {
  const { path, headings, after, submits } = page;
  if (path !== undefined && !isAtPath(path))
    return { code: 'route_mismatch', detail: `was recorded at ${path}, but the page is at ${location.pathname}` };
  const elsewhere = (where: string, wanted: string[], found: string[]): Obstacle => ({
    code: 'target_not_found',
    detail: `was not found ${where} "${wanted.join(', ')}"; the one on the page is ${where} "${found.join(', ')}"`,
  });
  const over = headings ? headingsOver(tree, element).map(textOf) : [];
  if (headings?.some((wanted) => !over.some((each) => isHeading(each, wanted))))
    return elsewhere('under the heading', headings, over);
  const before = after ? textsBefore(element) : [];
  if (after?.some((wanted, index) => wanted !== '*' && normalize(wanted) !== before[index]))
    return elsewhere('after', after, before);
  const button = submits && defaultButtonOf(tree, element);
  if (button && button !== submits)
    return { code: 'target_changed', detail: `would now submit by "${button}", and not by "${submits}"` };
  return undefined;
}

/** The headings that an element stands under, nearest first. In a toolbar above them all, it is under the page's title. */
export function headingsOver(tree: Tree, element: Element): Element[] {
  const line = tree.ancestorsOf(element);
  const precedes = (heading: Element): boolean => {
    const peer = line.find((each) => each.getRootNode() === heading.getRootNode());
    return peer !== undefined && Boolean(heading.compareDocumentPosition(peer) & Node.DOCUMENT_POSITION_FOLLOWING);
  };
  const applies = (heading: Element): boolean => {
    const owner = heading.closest(OWN_OUTLINE);
    return (!owner || line.includes(owner)) && heading.checkVisibility({ visibilityProperty: true });
  };
  const all = tree.query(HEADINGS);
  const over: Element[] = [];
  let level = Number.POSITIVE_INFINITY;
  for (const heading of all.toReversed()) {
    if (levelOf(heading) >= level || !precedes(heading) || !applies(heading)) continue;
    over.push(heading);
    level = levelOf(heading);
  }
  const title = level > 1 ? all.find((each) => levelOf(each) === 1 && applies(each)) : undefined;
  return [...over, ...(title ? [title] : [])];
}

function textOf(heading: Element): string {
  return withoutCount(normalize(renderedText(heading)));
}

function levelOf(heading: Element): number {
  return Number(heading.getAttribute('aria-level') ?? /^h(\d)$/.exec(heading.localName)?.[1]) || 2;
}

/** What names a record that has no row or card of its own. A heading, or another list's row, ends the search. */
function textsBefore(element: Element): string[] {
  const walker = document.createTreeWalker(element.getRootNode(), NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  walker.currentNode = element;
  const rowAbove = element.closest('tr')?.previousElementSibling;
  const texts: string[] = [];
  for (let count = 0; count < MAX_NODES_BEFORE && texts.length < TEXTS_BEFORE && walker.previousNode(); count++) {
    const node = walker.currentNode;
    const holder = node instanceof Element ? node : node.parentElement;
    const text = normalize(node instanceof Text ? node.data : node instanceof HTMLImageElement ? node.alt : '');
    if (!holder || !/[\p{L}\p{N}]/u.test(text) || !holder.checkVisibility({ visibilityProperty: true })) continue;
    if (holder.closest(ASIDE)?.contains(element) === false) continue;
    const record = holder.closest(`${HEADINGS},${ROW},${CARD},${DIALOG}`);
    if (record && record !== rowAbove && !record.contains(element)) break;
    if (text.length <= MAX_LABEL_LENGTH && !isChanging(text)) texts.push(text);
  }
  return texts;
}

/** Its name without numbers, which change with what the form holds. */
function defaultButtonOf(tree: Tree, element: Element): string | undefined {
  const form = element instanceof HTMLInputElement && !/^(submit|button|image)$/.test(element.type) && element.form;
  const buttons = form ? (tree.query(':is(button,input):default') as HTMLButtonElement[]) : [];
  const button = buttons.find((each) => each.form === form && /^(submit|image)$/.test(each.type));
  return button && normalize(nameOf(tree, button, 'button').replace(/\S*\d\S*/g, ''));
}

function isAtPath(path: string): boolean {
  const segmentsOf = (each: string): string[] => each.toLowerCase().split('/').filter(Boolean);
  const wanted = segmentsOf(path);
  const found = segmentsOf(location.pathname);
  const depthFits = wanted.at(-1) === '**' ? found.length >= wanted.length : found.length === wanted.length;
  return depthFits && wanted.every((segment, index) => segment.startsWith('*') || segment === found[index]);
}

function isHeading(shown: string, wanted: string): boolean {
  const start = wanted.startsWith('…') ? '(?<![\\p{L}\\p{N}])' : '^';
  const end = wanted.endsWith('…') ? '(?![\\p{L}\\p{N}])' : '$';
  return new RegExp(start + escapeRegExp(normalize(wanted.replace(/^…|…$/g, ''))) + end, 'iu').test(shown);
}
