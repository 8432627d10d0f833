/** What the watcher tells Node. Types only. */
import type { Condition, Wait } from '../../workflow/steps.js';
import type { Rank } from '../../workflow/target.js';
import type { Change, Choices, ElementDescription, Point } from '../messages.js';

/** An action, in the page's own literal words. */
export type Action =
  | { action: 'click' | 'doubleClick' | 'hover' }
  | { action: 'drag'; to: ElementDescription; at: Point }
  | {
      action: 'type';
      /** What the field holds now. */
      text: string;
      /** The characters that were entered, before any mask of the page's. */
      entered?: string;
      /** What the field held before, if that was not replaced. */
      kept?: string;
      wasEmpty?: boolean;
      /** What it held before keys stepped its value. */
      from?: string;
    }
  | { action: 'select'; label: string; value?: string; rank?: Required<Rank>; from?: string }
  | { action: 'setChecked'; checked: boolean }
  | { action: 'press'; key: string; choices?: Choices }
  /** `id` asks for the files' paths. */
  | { action: 'upload'; names: string[]; id?: number };

/** Who made an event: a mouse or keyboard, a library's own world, or some script of the page's world. */
export type Source = 'device' | 'tool' | 'script';

/** What a script asked of the page, as Node tells the watcher. */
export interface ReadCall {
  /** The same for each call of a loop that waits. */
  key: string;
  /** `wanted` is a state that the script is about to give a box, or a text that it has filled a field with. */
  what: 'content' | 'presence' | 'wanted' | 'wait';
  selector?: string;
  attribute?: string;
  checked?: boolean;
  text?: string;
  /** Only the first of the elements was read. */
  first?: boolean;
  /** The call said that nothing is there, or waited until that was so. */
  none?: boolean;
  /** What would have to show for it to say otherwise. */
  absent?: Condition;
  /** For a wait: its text must be the whole of an element's. */
  exact?: boolean;
  /** For a call that names no element: the selectors in its code, and the texts in its result. */
  search?: { selectors: string[]; texts: string[] };
}

export interface Origins {
  origin: string;
  pageOrigin?: string;
}

export interface ActionMessage extends Origins {
  kind: 'action';
  action: Action;
  /** A later action of the document with the same number takes this one's place. */
  serial: number;
  element?: ElementDescription;
  /** The number of the field, as in `changed`. */
  field?: number;
  source: Source;
  /** By the browser's clock. */
  at: number;
  /** It only says what a call has asked for, and counts if that call gave no input. */
  standsIn?: boolean;
  /** Whether the postcondition held just before. */
  proven: boolean;
  /** Something was scrolled since the last action. */
  scrolled?: boolean;
  /** Its element is in the one whose presence a script has just asked about. */
  wasLookedFor?: boolean;
  /** The texts of each element in its row that a script has just read together with those of other rows. */
  readInRow?: string[][];
  /** What a script waited to see since its last action, and has gone again. */
  passed?: Condition[];
}

export interface ReadMessage extends Origins {
  kind: 'read';
  call: Pick<ReadCall, 'key' | 'what' | 'attribute' | 'absent' | 'first' | 'selector'>;
  /** How many elements were read. Undefined when they could not be found. */
  count?: number;
  /** The first few of them. */
  items: { element: ElementDescription; text: string }[];
}

export type WatchMessage =
  | ActionMessage
  | ReadMessage
  /** A wait has ended. It has no condition if none says the same as its selector. */
  | { kind: 'waited'; wait: Wait & { selector?: string } }
  /** The document has begun, or gone to another entry of its history. */
  | { kind: 'arrived'; at: number; isNew: boolean }
  | { kind: 'retract'; serial: number }
  /** Input that no step can repeat. */
  | { kind: 'unsupported'; what: string }
  /** Something that has no real input behind it: the page's own doing, unless a script from outside was running. */
  | { kind: 'activity'; what: 'click' | 'submit' | 'document' | 'storage'; source: Source }
  | { kind: 'change'; change: Change }
  /** The last action sent a form; the option that it chose shows in its field; or it chose a value, though by no option. */
  | { kind: 'outcome'; what: 'submits' | 'showsChoice' | 'picks' }
  /** A real mouse button or key went down, whatever came of it. */
  | { kind: 'input' }
  /** A field that changed without an event. An emptied one comes with its description. */
  | ({ kind: 'changed'; at: number; field: number; emptied?: ElementDescription } & Origins)
  /** There may be closed shadow roots, which only the debugger can hand over. */
  | { kind: 'look' }
  /** The answer to `check`: all that happened before has been told. */
  | { kind: 'checked'; upTo: number };
