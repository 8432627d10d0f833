import { describe } from './describe.js';
import { findMatches } from './find.js';
import type { Description, Purpose } from './messages.js';
import { captionOf, givenName, iconOf, keyOf, nameOf, testIdOf } from './names.js';
import { placeOf } from './place.js';
import { CONTROL, DIALOG, NAMED_BY_CONTENT } from './roles.js';
import { besideHolders, holdersOf, ROW } from './rows.js';
import type { Tree } from './tree.js';

const MAX_NAME_LENGTH = 200;
const MAX_LOOKALIKES = 20_000;
const MAX_COMPARED = 200;

/** Other elements that have a subject's role and name, by what they share with it. */
export interface Lookalike {
  signals: ('testId' | 'icon' | 'caption' | 'key')[];
  /** The texts of the subject's row that stand beside the lookalike too. */
  texts: string[];
}

/** An element at the moment when it was acted on, with enough to build and verify its target after it has gone. */
export interface ElementDescription extends Description {
  /** Whether a search by its role and name finds it. */
  findable: boolean;
  lookalikes: Lookalike[];
  /** It is a password field, so no part of its text may be kept. */
  password: boolean;
  /** The attributes by which a selector could have chosen it among its like, such as its row's id. Never stored. */
  marks: string[];
}

/** `previous` is the element that was clicked before. The tree must have been scanned. */
export function subjectOf(tree: Tree, element: Element, purpose: Purpose, previous?: Element): ElementDescription {
  const described = describe(tree, element);
  const reading = purpose === 'read';
  if (!reading && described.name === '' && !element.matches(CONTROL) && !NAMED_BY_CONTENT.test(described.role)) {
    // A list item or a paragraph has no name of its own, so it goes by its text.
    Object.assign(described, { role: 'generic', name: nameOf(tree, element, 'generic') });
  }
  const name = reading && described.namedByContent ? '' : described.name;
  const target = { role: described.role, name, dialog: tree.closest(element, DIALOG) !== undefined };
  const { elements } = findMatches(tree, { target, purpose, recorded: true }, { native: [] });
  const isSame = (each: Element): boolean => each === element || (target.role === 'generic' && element.contains(each));
  const self = elements.find(isSame);
  const others = elements.filter((each) => each !== self).slice(0, MAX_LOOKALIKES);
  return {
    ...described,
    previous: element === previous,
    place: placeOf(tree, element),
    // The one who clicked again may have waited for the page to finish.
    slowReaction: true,
    findable: self !== undefined && (name.length <= MAX_NAME_LENGTH || givenName(tree, element) !== ''),
    lookalikes: others.length > 0 ? lookalikesOf(tree, described, others) : [],
    password: element.matches('input[type=password],input[autocomplete$=-password]'),
    marks: marksOf(tree, element, others),
  };
}

function marksOf(tree: Tree, element: Element, others: Element[]): string[] {
  const line = tree.ancestorsOf(element);
  const shared = new Set(others.slice(0, MAX_COMPARED).flatMap((other) => tree.ancestorsOf(other)));
  const row = tree.closest(element, ROW);
  const own =
    others.length > 0 ? line.filter((each) => !shared.has(each)) : line.slice(0, row ? line.indexOf(row) + 1 : 0);
  const valued = element.matches('button,[type=checkbox],[type=radio]');
  return own
    .flatMap((each) => Array.from(each.attributes))
    .filter(({ name }) => /^(id|href|action|data-.*)$/.test(name) || (valued && name === 'value'))
    .map(({ value }) => value.slice(0, MAX_NAME_LENGTH));
}

function lookalikesOf(tree: Tree, subject: ReturnType<typeof describe>, others: Element[]): Lookalike[] {
  const beside = (subject.context?.texts ?? []).map(({ text, column }) => ({
    text,
    elements: new Set(besideHolders(tree, holdersOf(tree, text, column), others)),
  }));
  const kinds = new Map<string, Lookalike>();
  for (const other of others) {
    const own = {
      testId: testIdOf(other),
      icon: subject.icon && iconOf(other),
      key: keyOf(other),
      caption: subject.name === '' || subject.caption ? captionOf(tree, other) : undefined,
    };
    const lookalike = {
      signals: (['testId', 'icon', 'caption', 'key'] as const).filter((signal) => own[signal] === subject[signal]),
      texts: beside.filter(({ elements }) => elements.has(other)).map(({ text }) => text),
    };
    kinds.set(JSON.stringify(lookalike), lookalike);
  }
  return [...kinds.values()];
}
