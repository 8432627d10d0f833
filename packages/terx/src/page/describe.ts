import type { ContextText, Description } from './messages.js';
import { captionOf, columnOf, givenName, keyOf, nameOf, testIdOf } from './names.js';
import { DIALOG, HEADING, roleOf } from './roles.js';
import { besideHolders, CARD, holdersOf, isPage, type Piece, piecesOf, ROW, twinsOf } from './rows.js';
import { isChanging, normalize } from './text.js';
import type { Tree } from './tree.js';

const MAX_TEXT_LENGTH = 200;
const MAX_TEXTS = 8;

interface Container {
  element: Element;
  kind: 'row' | 'dialog' | 'section';
  pieces: Piece[];
}

/** Everything about an element from which recording can build a target. */
export function describe(tree: Tree, element: Element, within?: string): Omit<Description, 'previous'> {
  const role = roleOf(element);
  const name = nameOf(tree, element, role);
  const holders = within === undefined ? [] : holdersOf(tree, normalize(within));
  const holder = holders.find((each) => besideHolders(tree, [each], [element]).length > 0);
  return {
    role,
    name,
    namedByContent: name !== givenName(tree, element),
    testId: testIdOf(element),
    caption: captionOf(tree, element),
    key: keyOf(element),
    dialog: tree.closest(element, DIALOG) !== undefined,
    editable: element.matches(':read-write'),
    withinColumn: holder && columnOf(holder),
    context: within === undefined ? contextOf(tree, element) : undefined,
  };
}

/** The row, card or dialog that an element belongs to; failing those, the nearest box that has a title or a few words. */
export function containerOf(tree: Tree, target: Element): Container | undefined {
  let section: Container | undefined;
  let linksOnly: Container | undefined;
  for (const element of tree.lineOf(target).slice(1)) {
    if (isPage(element) || element.matches('nav,[role=navigation],[role=menu],[role=tablist]')) break;
    const pieces = piecesOf(tree, element, target);
    if (element.matches(DIALOG)) return section ?? { element, kind: 'dialog', pieces: withName(tree, element, pieces) };
    if (element.matches(ROW)) {
      const texts = pieces.length > 0 ? pieces : withName(tree, element, fallbackPieces(element, target));
      if (texts.length > 0) return { element, kind: 'row', pieces: texts };
    }
    if (section || pieces.length === 0 || element.matches('td,th,[role=cell],[role=gridcell]')) continue;
    if (tree.closest(element, ROW)) continue;
    if (pieces.every(({ element: each }) => each.closest('a'))) {
      linksOnly = isRepeated(tree, element, target) ? { element, kind: 'row', pieces } : linksOnly;
    } else if (isRepeated(tree, element, target)) return { element, kind: 'row', pieces };
    else if (!tree.closest(element, DIALOG)) section = asSection(element, pieces, target);
  }
  return section ?? linksOnly;
}

function isRepeated(tree: Tree, element: Element, target: Element): boolean {
  // The lines of a form are alike too, but their text is a caption, not a record.
  if (target.matches(':read-write,select') && !element.querySelector('button,a[href]')) return false;
  return twinsOf(tree, element).length > 0;
}

function asSection(element: Element, pieces: Piece[], target: Element): Container | undefined {
  const titles = pieces.filter((piece) => piece.element.closest(HEADING));
  const card = element.matches(CARD);
  // A page's own title says nothing about which record a button serves.
  if (!card && titles.some((piece) => piece.element.closest('h1'))) return { element, kind: 'section', pieces: [] };
  const before = titles.filter(
    (piece) => piece.element.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const title = before.at(-1);
  if (title) return { element, kind: 'section', pieces: [title] };
  if (!card && target.matches(':read-write,select')) return undefined;
  const short = pieces.filter(({ text }) => text.length <= 60 && !/[.!?:]$/.test(text) && !isChanging(text));
  if (short.length === 0) return undefined;
  return { element, kind: 'section', pieces: card || pieces.length <= 5 ? short : [] };
}

function withName(tree: Tree, element: Element, pieces: Piece[]): Piece[] {
  const text = element.matches('[aria-label],[aria-labelledby]') ? givenName(tree, element) : '';
  return text ? [{ element, text }, ...pieces.filter((piece) => piece.text !== text)] : pieces;
}

/** For a row whose only words are in its fields or, in a table, its other buttons. */
function fallbackPieces(row: Element, target: Element): Piece[] {
  const selector = `input[value]:read-write:not([type=password])${row.matches('li') ? '' : ',button'}`;
  return Array.from(row.querySelectorAll(selector))
    .filter((element) => element !== target)
    .map((element) => ({ element, text: normalize(element.getAttribute('value') ?? element.textContent ?? '') }))
    .filter(({ text }) => text !== '');
}

function contextOf(tree: Tree, target: Element): Description['context'] {
  const container = containerOf(tree, target);
  if (!container) return undefined;
  const { element, kind } = container;
  const siblings = Array.from(element.parentElement?.children ?? []).filter(
    (each) => each.localName === element.localName && (each === element || !each.querySelector('th:not([scope=row])')),
  );
  const position = String(siblings.indexOf(element) + 1);
  const texts: ContextText[] = [];
  for (const piece of container.pieces.filter(({ text }) => text.length <= MAX_TEXT_LENGTH).slice(0, MAX_TEXTS)) {
    const column = columnOf(piece.element);
    const holders = holdersOf(tree, piece.text, column);
    // Only a text that leads back to the target now can do so later.
    if (besideHolders(tree, holders, [target]).length === 0) continue;
    const numbering = piece === container.pieces[0] && piece.text.replace(/[#.]/g, '') === position;
    const count = piece !== container.pieces[0] && /^\d{1,2}$/.test(piece.text);
    texts.push({
      text: piece.text,
      column,
      changing: numbering || count || isChanging(piece.text),
      distinct: !holders.some((holder) => !element.contains(holder) && element.parentElement?.contains(holder)),
    });
  }
  return { kind, texts, neighbours: kind === 'row' && siblings.length > 1 };
}
