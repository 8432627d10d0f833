/** What passes between Node and the script in the page. Types only. */

import type { Condition } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import type { Item } from './items.js';

export type Purpose = 'click' | 'type' | 'select' | 'setChecked' | 'press' | 'upload' | 'hover' | 'read';

export interface Query {
  /** With its variables filled in. */
  target: Target;
  purpose: Purpose;
  /** A recorded target also says where it is not: in no dialog, unless it names one. */
  recorded: boolean;
  /** Passes over the element that was clicked last. */
  notPrevious?: boolean;
  /** How long the element that was clicked last is left alone. Unless `patient`, any change to the page ends the wait. */
  reactionMs?: number;
  patient?: boolean;
  /** The element that the caller pointed at. The target then only serves to find it again if the page draws it anew. */
  pointed?: number;
  /**
   * Leaves the focused field ahead of the input, so that what leaving sets off has happened by then. A key comes back to
   * it. A click does so only for the field's submit button, and then needs no pause between press and release.
   */
  leaveFirst?: boolean;
}

/** A change to a document's content. */
export interface Change {
  /** The part that changed, then those around it. */
  regions: string[];
  /** A list's rows, a text or value in its place, or something new. */
  kind: 'list' | 'text' | 'added';
  /** By the browser's clock. */
  at: number;
  /** An input's own handlers made it. */
  atOnce: boolean;
  /** The document was still setting itself up. */
  loading: boolean;
}

/** The options that are open under a field. `marked` says that the page calls them options. */
export interface Choices {
  labels: string[];
  active?: number;
  marked: boolean;
}

export interface FormControl {
  name: string;
  kind: 'box' | 'radio' | 'list' | 'text';
  value: string;
  preset: boolean;
}

export interface FormState {
  controls: FormControl[];
  inForm: boolean;
  submits: boolean;
}

export interface Point {
  x: number;
  y: number;
}

export interface PageLocation {
  url: string;
  title: string;
  origin: string;
  focused: boolean;
}

/** What our script sees as it enters a document. `holds` is said of the condition that it was sent with. */
export interface Arrival extends PageLocation {
  holds: boolean;
}

export interface Survey {
  origin: string;
  loading: boolean;
  /** How many elements the document has. */
  size: number;
  /** Whether closed shadow roots must be asked for before the answer counts. */
  suspects: boolean;
  frames: { ref: number; title: string }[];
}

export interface Found {
  refs: number[];
  /** Why nothing was found, when something came close. */
  near?: 'hidden' | 'elsewhere';
  /** Where the pointer might reveal the target. */
  reveal?: Point;
}

export interface Obstacle {
  code: string;
  detail: string;
  /** Waiting won't help. */
  final?: boolean;
  reveal?: Point;
}

export type Aim =
  | { obstacle: Obstacle }
  | {
      point: Point;
      checked?: boolean;
      mixed?: boolean;
      kind: 'text' | 'picker' | 'select' | 'other';
      /** A list that is open already. */
      expanded?: boolean;
      /** What a field or a native list holds. */
      content?: string;
      /** A click will take the focus from a field that was just filled. */
      leavesField?: boolean;
      /** For the first box of a segmented field: each box, with the length that it takes if it says. */
      segments?: { ref: number; length?: number }[];
    };

/** A recorded target, to be found and aimed at in one call: in a document at this origin, where `unless` does not hold. */
export interface DirectQuery extends Query {
  origin: string;
  unless?: Condition;
}

export interface DirectAim {
  survey: Survey;
  ref: number;
  aim: Aim;
}

/** What became of the input: `blocked` reached nothing, and `slipped` began on the target but was stopped short of a click or submit. */
export type Delivery = 'delivered' | 'blocked' | 'slipped' | 'unseen';

export interface ContextText {
  text: string;
  /** A time, a count or the like. */
  changing: boolean;
  /** No neighbouring row has it. */
  distinct: boolean;
  column?: string;
  slot?: string;
}

export interface Standing extends Item {
  /** How many items of its list stand before and after it. */
  before: number;
  after: number;
  /** Those items, on a side where they are few. */
  others: { before?: Item[]; after?: Item[] };
}

/** Where an element stands, beyond its own row or card. */
export interface Place {
  /** Of its document, where that has one. */
  path?: string;
  headings: string[];
  /** The few texts just before it, nearest first. */
  after: string[];
  /** For a field: the button that Enter presses. */
  submits?: string;
  row?: Standing;
  /** Among the nearest elements of its kind. `spansRows`: the others are in other rows. */
  peers?: Standing & { spansRows: boolean };
}

/** An element as recording sees it: literal page text, not yet matched to variables. */
export interface ElementDescription {
  role: string;
  name: string;
  /** What a person would call it, as in a `FormControl`. */
  label: string;
  /** The name is the element's content, so it can't identify an element whose content is to be read. */
  namedByContent: boolean;
  /** What is fixed of a name whose rest belongs to its record. */
  fixedParts?: string[];
  /** Its name ends in a number that no like element has another of. */
  counted?: boolean;
  testId?: string;
  caption?: string;
  key?: string;
  icon?: string;
  className?: string;
  boxClass?: string;
  position?: string;
  dialog: boolean;
  editable: boolean;
  /** It is a password field, so no part of its text may be kept. */
  password: boolean;
  checked?: boolean;
  /** It is the element that was clicked last. */
  previous: boolean;
  /** The page did not finish changing at once after the last click. */
  slowReaction: boolean;
  place?: Place;
  form?: FormState;
  /** The heading of its list, and whether another list on the page has another. */
  list?: { name: string; rivalled: boolean };
  /** Its row, or the option that it is, is the only one. */
  onlyResult: boolean;
  /** It is in a notice about cookies or consent. */
  inBanner: boolean;
  /** It stands where a list's page controls do. */
  inPager: boolean;
  /** As in a `Change`. */
  regions: string[];
  /** The column of the text that `within` matched, or failing that its place in the record. */
  withinColumn?: string;
  withinSlot?: string;
  context?: { kind: 'row' | 'dialog' | 'section'; texts: ContextText[]; neighbours: boolean };
  /** Never stored. */
  rowTexts: string[];
  /** Whether a search by its role and name finds it. */
  findable: boolean;
  lookalikes: Lookalike[];
  /** The attributes by which a selector could have chosen it among its like, such as its row's id. Never stored. */
  marks: string[];
}

export type Signal = 'testId' | 'key' | 'icon' | 'caption' | 'className' | 'position' | 'boxClass';

/** Other elements that have an element's role and name, by what they share with it. */
export interface Lookalike {
  signals: Signal[];
  /** The texts of the element's row that stand beside the lookalike too. */
  texts: string[];
  /** It is in a list of the same heading. */
  sameList: boolean;
}

export interface SnapshotItem {
  ref: number;
  role: string;
  name: string;
  /** The first text of its row, card or dialog. */
  within?: string;
  value?: string;
  checked?: boolean;
  disabled?: boolean;
  options?: string[];
}

export interface DocumentSnapshot {
  items: SnapshotItem[];
  text: string;
  truncated: boolean;
}

/** Times by a document's clock. */
export interface PageClock {
  now: number;
  /** When the handlers of its last input had run. */
  inputHandledAt: number;
  /** Every timer that was due by then has run. */
  timersRunTo: number;
}
