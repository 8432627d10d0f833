/** What the capture script tells Node. Types only. */
import type { ElementDescription } from '../lookalikes.js';

/** An action, in the page's own literal words. */
export type Deed =
  | { action: 'click' | 'hover' }
  | {
      action: 'type';
      /** What the field holds now. */
      text: string;
      /** The characters that were entered, before any mask of the page's. */
      entered?: string;
      /** What the field held before, if that was not replaced. */
      kept?: string;
    }
  | { action: 'select'; label: string; value?: string }
  | { action: 'setChecked'; checked: boolean }
  | { action: 'press'; key: string }
  /** `chooser`: the input is behind the button that was clicked last. `id` asks for the files' paths. */
  | { action: 'upload'; names: string[]; id?: number; chooser?: boolean }
  | { action: 'read'; output: string };

/** Who made an event: a mouse or keyboard, a library's own world, or some script of the page's world. */
export type Source = 'device' | 'tool' | 'script';

export type Sighting =
  | {
      kind: 'deed';
      deed: Deed;
      /** A later deed of the document with the same number takes this one's place. */
      serial: number;
      subject?: ElementDescription;
      /** The number of the field, as in `changed`. */
      field?: number;
      source: Source;
      origin: string;
      pageOrigin?: string;
      /** Whether the postcondition held just before. */
      proven: boolean;
    }
  | { kind: 'retract'; serial: number }
  /** Input that no step can repeat. */
  | { kind: 'unsupported'; what: string }
  /** Something that has no real input behind it: the page's own doing, unless a script from outside was running. */
  | { kind: 'effect'; what: 'click' | 'submit' | 'document' | 'storage'; source: Source }
  /** A field that changed without an event. An emptied one comes with its subject. */
  | { kind: 'changed'; field: number; emptied?: ElementDescription; origin: string; pageOrigin?: string }
  /** There may be closed shadow roots, which only the debugger can hand over. */
  | { kind: 'look' }
  /** The answer to `check`: all that happened before has been told. */
  | { kind: 'checked'; upTo: number };
