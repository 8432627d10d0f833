import { isChanging, normalize } from '../text.js';
import { regionsOf } from './changes.js';
import { isChecked } from './fields.js';
import { formStateOf } from './form-state.js';
import { compareWithLookalikes, positionIn } from './lookalikes.js';
import type { ContextText, ElementDescription, Purpose } from './messages.js';
import {
  boxClassOf,
  captionOf,
  classOf,
  columnOf,
  givenName,
  iconOf,
  keyOf,
  labelOf,
  nameOf,
  steadyNameOf,
  testIdOf,
} from './names.js';
import { placeOf } from './place.js';
import { fixedPartsOf, isOnlyResult, rowTextsOf } from './records.js';
import { CONTROL, DIALOG, HEADING, NAMED_BY_CONTENT, roleOf } from './roles.js';
import {
  besideHolders,
  CARD,
  holdersOf,
  isPage,
  mayHold,
  otherRowsOf,
  type Piece,
  piecesOf,
  ROW,
  twinsOf,
} from './rows.js';
import { slotOf } from './slots.js';
import type { Tree } from './tree.js';

const MAX_TEXT_LENGTH = 200;
const MAX_TEXTS = 8;
/** Rows are counted this far, to tell a row's number from an identifier. */
const MAX_NUMBERED = 500;
const FEW_TEXTS = 4;
const PAGER = 'nav,[rel=next],[class*=pagin i],[class*=pager i],[class*=paging i]';
const BANNER = /cookie|consent|gdpr/i;
const NUMBERED =
  /^(id|no\.?|number|ref\w*|order|invoice|ticket|issue|case|room|seat|table|version)( ?(id|no\.?|number|#))?$/i;
const DATE = /\d{4}-\d\d-\d\d|\d[/.]\d{1,2}[/.]\d\d|\b\d{1,2},? \d{4}\b/;

interface Container {
  element: Element;
  kind: 'row' | 'dialog' | 'section';
  pieces: Piece[];
}

export interface DescribeOptions {
  purpose: Purpose;
  /** The text by which the caller named its row. */
  within?: string;
  /** The element that was clicked before. */
  previous?: Element;
  /** An element that is a row itself is told by its own texts. */
  mayBeRow?: boolean;
}

/** An element as it is now, with enough to build and verify its target after it has gone. The tree must have been scanned. */
export function describe(
  tree: Tree,
  element: Element,
  { purpose, within, previous, mayBeRow }: DescribeOptions,
): ElementDescription {
  const own = mayBeRow ? asRow(tree, element) : undefined;
  const reading = purpose === 'read';
  let role = roleOf(element);
  let name = steadyNameOf(tree, element) ?? nameOf(tree, element, role);
  if (!reading && name === '' && !element.matches(CONTROL) && !NAMED_BY_CONTENT.test(role)) {
    // A list item or a paragraph has no name of its own, so it goes by its text.
    role = 'generic';
    name = nameOf(tree, element, role);
  }
  // In a row that the caller names, a signal must be one that other rows have too.
  const word = normalize(within ?? '')
    .toLowerCase()
    .split(' ')[0];
  const shared = (signal: string | undefined): string | undefined =>
    word && signal && (/\d/.test(signal) || signal.toLowerCase().includes(word)) ? undefined : signal;
  const holders = within === undefined ? [] : holdersOf(tree, normalize(within));
  const holder = holders.find((each) => besideHolders(tree, [each], [element]).length > 0);
  const sends = (purpose === 'click' && role === 'button') || purpose === 'press';
  const seen = {
    role,
    name,
    label: labelOf(tree, element),
    namedByContent: NAMED_BY_CONTENT.test(role) && name !== givenName(tree, element),
    fixedParts: reading ? undefined : fixedPartsOf(tree, element, role, name),
    testId: shared(testIdOf(element)),
    caption: own ? undefined : within === undefined ? captionOf(tree, element) : columnOf(element),
    key: shared(keyOf(element)),
    icon: name === '' && !reading ? iconOf(element) : undefined,
    className: classOf(element),
    boxClass: boxClassOf(element),
    rowTexts: rowTextsOf(tree, element),
    position: positionIn(tree, element),
    dialog: tree.closest(element, DIALOG) !== undefined,
    editable: element.matches(':read-write'),
    password: element.matches('input[type=password],input[autocomplete$=-password]'),
    checked: isChecked(element),
    previous: element === previous,
    // The one who clicked again may have waited for the page to finish.
    slowReaction: true,
    place: placeOf(tree, element),
    form: sends ? formStateOf(tree, element) : undefined,
    onlyResult: isOnlyResult(tree, element),
    inBanner: isInBanner(tree, element),
    inPager:
      element.closest(PAGER) !== null ||
      (!element.closest('form') && !/\d/.test(name) && tree.query('td,[role=gridcell],li button').length > 1),
    regions: regionsOf(tree, element),
    withinColumn: holder && columnOf(holder),
    withinSlot: holder && !columnOf(holder) ? slotOf(tree, holder, element) : undefined,
    context: within === undefined ? contextOf(tree, element, own) : undefined,
  };
  return { ...seen, ...compareWithLookalikes(tree, element, seen, purpose) };
}

function isInBanner(tree: Tree, element: Element): boolean {
  return tree
    .ancestorsOf(element)
    .slice(0, 6)
    .some((box) => {
      if (isPage(box) || box.matches(`${ROW},form:has(input:read-write)`)) return false;
      const floats = box.matches(DIALOG) || /fixed|sticky/.test(getComputedStyle(box).position);
      return (
        BANNER.test(`${box.id} ${box.getAttribute('class')} ${box.getAttribute('aria-label')}`) ||
        ((floats || (box.textContent ?? '').length < 400) && /\bcookies\b/i.test(box.textContent ?? ''))
      );
    });
}

/** The row, card or dialog that an element belongs to; failing those, the boxes around it up to one that has a title. */
export function containerOf(tree: Tree, target: Element): Container | undefined {
  const inRow = tree
    .ancestorsOf(target)
    .slice(1)
    .some((each) => each.matches(ROW) && rowPieces(tree, each, target).length > 0);
  let section: Container | undefined;
  let complete = false;
  for (const element of tree.ancestorsOf(target).slice(1)) {
    if (isPage(element) || element.matches('nav,[role=navigation],[role=menu],[role=tablist]')) break;
    const pieces = element.matches(ROW) ? rowPieces(tree, element, target) : piecesOf(tree, element, target);
    if (element.matches(DIALOG)) return { element, kind: 'dialog', pieces: withName(tree, element, pieces) };
    if (pieces.length === 0 || complete) continue;
    if (element.matches(ROW)) return { element, kind: 'row', pieces: [...pieces, ...outerTitle(tree, element)] };
    if (inRow) continue;
    if (isRepeated(tree, element, target)) return { element, kind: 'row', pieces };
    const title = titleOf(pieces, target);
    const card = element.matches(CARD);
    complete = card || title !== undefined || pieces.length > FEW_TEXTS;
    // A page's own title is held apart from the anchor, by `wrongPlace`.
    if (!card && title?.element.closest('h1')) continue;
    const own = title ? [title] : pieces.length > FEW_TEXTS && section ? [] : wordsOf(pieces, target, card);
    const kept = section?.pieces.filter((piece) => !own.some((each) => each.element === piece.element)) ?? [];
    if (own.length > 0) section = { element, kind: 'section', pieces: [...own, ...kept] };
  }
  return section;
}

function asRow(tree: Tree, element: Element): Container | undefined {
  const isRow =
    element.matches(`${ROW},${CARD}`) || (element.querySelector('button,a[href]') && twinsOf(tree, element).length > 0);
  const pieces = isRow ? piecesOf(tree, element) : [];
  return pieces.length > 1 ? { element, kind: 'row', pieces } : undefined;
}

function rowPieces(tree: Tree, row: Element, target: Element): Piece[] {
  const pieces = piecesOf(tree, row, target);
  return pieces.length > 0 ? pieces : withName(tree, row, fallbackPieces(row, target));
}

/** The title of the card that holds a list: every card may have a row of the same name. */
function outerTitle(tree: Tree, row: Element): Piece[] {
  const card = tree.ancestorsOf(row).find((each) => each !== row && each.matches(`${ROW},${CARD}`));
  const title = card && titleOf(piecesOf(tree, card, row), row);
  return title ? [title] : [];
}

/** Whether its neighbours are built the same, down to a control like the target. */
function isRepeated(tree: Tree, element: Element, target: Element): boolean {
  // The lines of a form are alike too, but their text is a caption, not a record.
  if (target.matches(':read-write,select') && !element.querySelector('button,a[href]')) return false;
  return twinsOf(tree, element).some((twin) => twin.querySelector(target.localName));
}

function titleOf(pieces: Piece[], target: Element): Piece | undefined {
  return pieces.findLast(
    ({ element }) =>
      element.closest(HEADING) && !(element.compareDocumentPosition(target) & Node.DOCUMENT_POSITION_PRECEDING),
  );
}

/** The few words of a box that has no title. Around a field they are help or an error, and come and go. */
function wordsOf(pieces: Piece[], target: Element, card: boolean): Piece[] {
  if (!card && target.matches(':read-write,select')) return [];
  return pieces
    .filter(({ text }) => text.length <= 80 && !/^\d{1,2}$/.test(text) && !isChanging(text))
    .slice(0, FEW_TEXTS);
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

/** A small number or a date mostly changes, but not the 17 of "Order | 17", nor the date that heads a row. */
function isIdentifier(piece: Piece, { kind, pieces }: Container, column = ''): boolean {
  const index = pieces.indexOf(piece);
  if (!/^#?\d+$/.test(piece.text)) return kind === 'row' && index === 0 && DATE.test(piece.text);
  return NUMBERED.test(column || (pieces[index === 0 ? 1 : index - 1]?.text ?? ''));
}

function hasHolderBeside(tree: Tree, row: Element, text: string, column: string | undefined): boolean {
  return Array.from(row.parentElement?.children ?? []).some(
    (each) =>
      each !== row &&
      mayHold(each, text) &&
      holdersOf(tree, text, column, each).some((holder) => tree.ancestorsOf(holder).includes(each)),
  );
}

function contextOf(tree: Tree, target: Element, container = containerOf(tree, target)): ElementDescription['context'] {
  if (!container) return undefined;
  const { element, kind } = container;
  const before = otherRowsOf(element, MAX_NUMBERED).filter(
    (each) => each.compareDocumentPosition(element) & Node.DOCUMENT_POSITION_FOLLOWING,
  );
  const position = String(before.length + 1);
  const texts: ContextText[] = [];
  for (const piece of container.pieces.filter(({ text }) => text.length <= MAX_TEXT_LENGTH).slice(0, MAX_TEXTS)) {
    const column = columnOf(piece.element);
    const holders = holdersOf(tree, piece.text, column, element);
    // Only a text that leads back to the target now can do so later.
    if (besideHolders(tree, holders, [target]).length === 0) continue;
    const numbering = piece === container.pieces[0] && piece.text.replace(/[#.]/g, '') === position;
    const count = piece !== container.pieces[0] && /^\d{1,2}$/.test(piece.text);
    texts.push({
      text: piece.text,
      column,
      slot: column || kind === 'dialog' || element === target ? undefined : slotOf(tree, piece.element, target),
      changing: (numbering || count || isChanging(piece.text)) && !isIdentifier(piece, container, column),
      distinct: !hasHolderBeside(tree, element, piece.text, column),
    });
  }
  return {
    kind,
    texts,
    neighbours:
      kind === 'row' &&
      Array.from(element.parentElement?.children ?? []).some(
        (each) =>
          each !== element && each.localName === element.localName && !each.querySelector('th:not([scope=row])'),
      ),
  };
}
