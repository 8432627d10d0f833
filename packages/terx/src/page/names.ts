import { normalize, renderedText, undecorated } from '../text.js';
import { CONTROL, NAMED_BY_CONTENT, OPTION, roleOf } from './roles.js';
import type { Tree } from './tree.js';

const ICON = '[class*=material-icons],[class*=material-symbols],mat-icon';
const FIELD = 'input:not([type=hidden]),select,textarea';
const TEST_IDS = ['data-testid', 'data-test-id', 'data-test', 'data-cy', 'data-qa'];

interface Walk {
  tree: Tree;
  start: Element;
  /** Leaves out icons and generated content. */
  plain: boolean;
}

/** The accessible name. It is computed here because libraries can't see into closed shadow roots, and Chrome's own is slow. */
export function nameOf(tree: Tree, element: Element, role: string, plain = false): string {
  const walk = { tree, start: element, plain };
  return (
    normalize(statedName(walk, element)) ||
    (NAMED_BY_CONTENT.test(role) ? normalize(contentOf(walk, element)) : '') ||
    normalize(element.getAttribute('title') || element.getAttribute('placeholder') || '')
  );
}

/** The name that an author gave, as against one that is the element's content. */
export function givenName(tree: Tree, element: Element): string {
  return nameOf(tree, element, 'group');
}

/** A drawn list is often labelled by its own value too. This is its name without that, or the label of the `select` it stands for. */
export function steadyNameOf(tree: Tree, element: Element): string | undefined {
  if (roleOf(element) !== 'combobox') return undefined;
  const root = element.getRootNode() as Document;
  const labels = (element.getAttribute('aria-labelledby')?.split(/\s+/) ?? []).flatMap(
    (id) => root.getElementById(id) ?? [],
  );
  const outer = labels.filter((each) => !element.contains(each));
  const native = tree
    .ancestorsOf(element)
    .slice(0, 4)
    .map((each) => each.previousElementSibling)
    .find((each) => each?.matches('select[aria-hidden=true]'));
  if (native && outer.length === 0) return undecorated(givenName(tree, native));
  return outer.length < labels.length ? undecorated(outer.map((each) => each.textContent).join(' ')) : undefined;
}

/** What a person would call a control. */
export function labelOf(tree: Tree, element: Element): string {
  return undecorated(nameOf(tree, element, roleOf(element))) || captionOf(tree, element) || keyOf(element) || '';
}

function statedName(walk: Walk, element: Element): string {
  const root = element.getRootNode() as Document;
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  const referenced = ids
    .flatMap((id) => root.getElementById(id) ?? [])
    .map((each) => each.getAttribute('aria-label') || contentOf(walk, each) || each.textContent)
    .join(' ');
  if (referenced.trim()) return referenced;
  const label = element.getAttribute('aria-label');
  if (label?.trim()) return label;
  const labels = walk.tree.labelsOf(element).map((each) => contentOf(walk, each));
  return labels.join(' ').trim() || nativeName(walk, element);
}

function nativeName(walk: Walk, element: Element): string {
  if (element instanceof HTMLInputElement) {
    if (element.type === 'image') return element.alt || element.value || 'Submit';
    if (element.type === 'submit') return element.value || 'Submit';
    if (element.type === 'reset') return element.value || 'Reset';
    return element.type === 'button' ? element.value : '';
  }
  if (element.matches('img,area')) return element.getAttribute('alt') ?? '';
  const title = element.matches('svg,fieldset,table') && element.querySelector(':scope > :is(title,legend,caption)');
  if (!title) return '';
  return title.localName === 'title' ? (title.textContent ?? '') : contentOf(walk, title);
}

function contentOf(walk: Walk, element: Element): string {
  const parts = walk.tree.childrenOf(element).map((node) => {
    if (node instanceof Text) return node.data;
    return node instanceof Element ? partOf(walk, node) : '';
  });
  return generated(walk, element, '::before') + parts.join('') + generated(walk, element, '::after');
}

function partOf(walk: Walk, element: Element): string {
  if (element === walk.start || element.matches('[aria-hidden=true],select,textarea,script,style')) return '';
  if (walk.plain && element.matches(`${ICON},img,svg,[role=img]`)) return ' ';
  const { display, visibility } = getComputedStyle(element);
  if (display === 'none' || visibility !== 'visible') return '';
  const given = element.getAttribute('aria-label') || nativeName(walk, element);
  const text = given || contentOf(walk, element) || element.getAttribute('title') || '';
  const inline = !given && element.localName !== 'br' && (display === 'inline' || display === 'contents');
  return inline ? text : ` ${text} `;
}

function generated(walk: Walk, element: Element, pseudo: string): string {
  // On an option it is a hint or a tick, such as "Press to select", that comes and goes with the highlight.
  if (walk.plain || (walk.start.matches(OPTION) && walk.start.textContent?.trim())) return '';
  // With `content: "x" / "alternative"`, the last string is the one that is read out.
  return /"([^"]*)"$/.exec(getComputedStyle(element, pseudo).content)?.[1] ?? '';
}

export function testIdOf(element: Element): string | undefined {
  return TEST_IDS.map((name) => element.getAttribute(name)).find(Boolean) ?? undefined;
}

/** The `name` of a field, or an id that a person chose rather than a framework. */
export function keyOf(element: Element): string | undefined {
  return element.getAttribute('name') || (/^[a-z][a-z_-]*$/i.test(element.id) ? element.id : undefined);
}

/** Its first class, if a person seems to have chosen that. */
export function classOf(element: Element): string | undefined {
  const [name = ''] = element.classList;
  return /^(?!css-|sc-)[a-z][a-z_-]{2,40}$/.test(name) ? name : undefined;
}

/** The class of the nearest box around an element that has one, short of its row. A state is no such class. */
export function boxClassOf(element: Element): string | undefined {
  for (let box = element.parentElement, level = 0; box && level < 3; box = box.parentElement, level++) {
    if (box.matches('tr,li,[role=row],[role=listitem]')) break;
    const name = classOf(box);
    if (name) return /active|selected|current|open|show|first|last|odd|even/.test(name) ? undefined : name;
  }
  return undefined;
}

/** What tells one picture-only control from another: its glyph, image, drawing or icon class. */
export function iconOf(element: Element): string | undefined {
  const parts = [element, ...element.querySelectorAll('*')].slice(0, 10);
  const generated = parts.map((each) => getComputedStyle(each, '::before').content).join('');
  const glyphs = `${element.textContent}${generated}`
    .match(/\p{Co}/gu)
    ?.map((each) => each.codePointAt(0)?.toString(16));
  const source = element.querySelector('img[src],use[href],path[d]');
  const drawn =
    source?.getAttribute('d') ?? (source?.getAttribute('href') ?? source?.getAttribute('src'))?.split('?')[0];
  const classes = parts
    .flatMap((each) => Array.from(each.classList))
    .filter((name) => /^(icon|fa|bi|mdi|glyphicon)-/.test(name));
  return glyphs?.join(' ') || drawn?.slice(-60) || classes.join(' ') || undefined;
}

/** The heading of the table column that holds an element. */
export function columnOf(element: Element): string | undefined {
  const cell = element.closest('td,th,[role=cell],[role=gridcell],[role=rowheader]');
  const row = cell?.parentElement;
  const table = row?.closest('table,[role=table],[role=grid],[role=treegrid]');
  // A grid that draws only some columns, or wraps its cells, says which column each is in.
  const index = Number(cell?.getAttribute('aria-colindex'));
  const stated = index > 0 && table?.querySelector(`[role=columnheader][aria-colindex="${index}"]:not([aria-colspan])`);
  if (stated) return headingOf(stated) || undefined;
  const first = table?.querySelector('tr,[role=row]');
  if (!cell || !row || !first || first === row || first.children.length !== row.children.length) return undefined;
  if (first.querySelector('td,[role=cell],[role=gridcell]') && !first.closest('thead')) return undefined;
  const heading = first.children[Array.from(row.children).indexOf(cell)];
  return (heading && headingOf(heading)) || undefined;
}

/** A column's heading as it shows: without the hidden hints and the numbers of its sorting controls. */
export function headingOf(cell: Element): string {
  const shown = (node: Node): string => {
    if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
    const hidden =
      getComputedStyle(node).display !== 'contents' &&
      (!node.checkVisibility({ visibilityProperty: true }) || node.getBoundingClientRect().width <= 1);
    return hidden || node.matches(`${ICON},[class*=priority]`) ? '' : Array.from(node.childNodes, shown).join('');
  };
  return undecorated(Array.from(cell.childNodes, shown).join('')) || undecorated(cell.textContent ?? '');
}

/** Format 1 kept a heading's hidden text too, so one that holds the heading that shows is the same. */
export function isColumn(element: Element, column: string): boolean {
  const shown = columnOf(element) ?? column;
  if (shown === column) return true;
  const headings = element.closest('table,[role=table],[role=grid]')?.querySelector('tr,[role=row]')?.children ?? [];
  return Array.from(headings).some(
    (each) => undecorated(each.textContent ?? '') === column && headingOf(each) === shown,
  );
}

/** The text that stands beside an element, or above its column, and labels it for the eye only. */
export function captionOf(tree: Tree, element: Element): string | undefined {
  const column = columnOf(element);
  if (column) return column;
  const sides = /^(checkbox|radio|switch)$/.test(roleOf(element))
    ? (['nextSibling', 'previousSibling'] as const)
    : (['previousSibling'] as const);
  for (const level of tree.ancestorsOf(element).slice(0, 3)) {
    if (level === document.body || level.querySelectorAll(FIELD).length > 1) break;
    for (const side of sides) {
      for (let node = level[side]; node; node = node[side]) {
        if (node instanceof Element && (node.matches(CONTROL) || node.querySelector(FIELD))) break;
        const shown = node instanceof Text || (node instanceof Element && node.checkVisibility());
        const text = shown ? undecorated(node.textContent ?? '') : '';
        if (text) return text.length <= 80 ? text : undefined;
      }
    }
  }
  return undefined;
}

/** A few words that let a person recognise an element, for a reason's message. */
export function sketch(tree: Tree, element: Element): string {
  const text = normalize(element.getAttribute('aria-label') ?? renderedText(element));
  const classes = Array.from(element.classList, (name) => `.${name}`).slice(0, 3);
  const tag = `<${element.localName}${element.id ? `#${element.id}` : classes.join('')}>`;
  const parent = tree.parentOf(element);
  if (text) return `${tag} "${text.slice(0, 2000)}"`;
  return parent && parent !== document.body && !element.id ? `${tag} in ${sketch(tree, parent)}` : tag;
}
