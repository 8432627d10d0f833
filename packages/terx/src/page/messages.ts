/** What passes between Node and the script in the page. Types only. */
import type { Condition, Target } from '../workflow/steps.js';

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
  | { point: Point; checked?: boolean; mixed?: boolean; kind: 'text' | 'picker' | 'select' | 'other' };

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

/** Where an element stands, beyond its own row or card. */
export interface Place {
  /** Of its document, where that has one. */
  path?: string;
  headings: string[];
  /** The few texts just before it, nearest first. */
  after: string[];
  /** For a field: the button that Enter presses. */
  submits?: string;
}

/** An element as recording sees it: literal page text, not yet matched to variables. */
export interface Description {
  role: string;
  name: string;
  /** The name is the element's content, so it can't identify an element whose content is to be read. */
  namedByContent: boolean;
  testId?: string;
  caption?: string;
  key?: string;
  icon?: string;
  dialog: boolean;
  editable: boolean;
  checked?: boolean;
  /** It is the element that was clicked last. */
  previous: boolean;
  /** The page did not finish changing at once after the last click. */
  slowReaction: boolean;
  place?: Place;
  /** The column of the text that `within` matched, or failing that its place in the record. */
  withinColumn?: string;
  withinSlot?: string;
  context?: { kind: 'row' | 'dialog' | 'section'; texts: ContextText[]; neighbours: boolean };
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
