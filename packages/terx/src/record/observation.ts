import type { Change, Choices, ElementDescription } from '../page/messages.js';
import type { ReadMessage } from '../page/watch/messages.js';
import type { DialogAnswer, Step, Wait } from '../workflow/steps.js';
import type { Rank, Target } from '../workflow/target.js';
import type { Link } from './templater.js';
import type { SeenCheck } from './watch/predicates.js';

/** In a step whose element was pointed at or seen, rather than named. The writer puts the real target in its place. */
export const SEEN: Target = { role: 'generic', name: '' };

/** How a script asked its library for an action or a read. */
export interface LibraryCall {
  method?: string;
  selector?: string;
  /** Its keys would have been added to anything that the field held. */
  adds?: boolean;
  /** For a native list: the end from which it counted to its option, or else the text by which it asked for that. */
  countsFrom?: 'start' | 'end';
  option?: string;
}

/** In the script's literal words. */
export interface SeenWait extends Wait {
  selector?: string;
  holds?: SeenCheck;
  /** The check only says how many elements a search found. */
  counts?: boolean;
}

/** One thing that was done to the page or read from it, by any route. It is matched to variables only afterwards. */
export interface Observation {
  /** Its texts are templates: the author's own, or the page's literal words. */
  step: Step;
  /** `code` calls Terx's actions, a `model` calls tools, and a `script` drives the page by itself. */
  author: 'code' | 'model' | 'script';
  /** Whether the author wrote the step's target. */
  named?: boolean;
  /** The element as it was just before. */
  element?: ElementDescription;
  /** Where a drag ended. */
  destination?: ElementDescription;
  origin?: string;
  pageOrigin?: string;
  /** The title of its frame, and the browser's id for that. */
  frame?: string;
  frameId?: string;
  tab: number;
  /** For typing: the characters that were entered, and what the field held before if that was not replaced. */
  entered?: string;
  kept?: string;
  /** The answer to a prompt, as its author wrote it. */
  promptText?: string;
  /** For a native list: the option's value. For a `read`: what it gave. */
  value?: string;
  /** For a native list: where the option stood. */
  rank?: Required<Rank>;
  /** What a list, a number or a slider held before keys stepped it. */
  steppedFrom?: string;
  /** For a key: the options that it chose among. */
  choices?: Choices;
  /** For an upload: where each file is, if that is known. */
  paths?: (string | undefined)[];
  /** For an `expect` step: what the script read. */
  read?: Pick<ReadMessage, 'call' | 'count' | 'items'>;
  call?: LibraryCall;
  /** What the script has waited for since its last action. */
  waits?: SeenWait[];
  /** The texts of each part of its row that the script read while it looked through the rows. */
  readInRow?: string[][];
  /** It was read with all the others of its list. */
  ofList?: boolean;
  /** For typing: the field was empty. */
  wasEmpty?: boolean;
  /** It is one box of a segmented field. */
  segment?: boolean;
  /** The control that turned the list's pages on the way to it. */
  pager?: Observation;
  scrolled?: boolean;
  /** Its element is in the one whose presence the script had just asked about. */
  wasLookedFor?: boolean;
  /** Whether the postcondition held just before. */
  proven?: boolean;
  /** When its first and its last input came, by the browser's clock. */
  begunAt: number;
  at: number;
  /** These two grow until the next action, since a dialog or an effect may come late. */
  dialogs: DialogAnswer[];
  outcome: Outcome;
}

/** What followed an action. */
export interface Outcome {
  changes: Change[];
  /** When the tab went to another document, and when it sent a request that can write. */
  loadedAt?: number;
  wroteAt?: number;
  /** When requests from before the action were answered. What changed just then is their doing. */
  earlierAnswers?: number[];
  /** A request of its own was answered. */
  answered?: boolean;
  downloaded?: boolean;
  submits?: boolean;
  showsChoice?: boolean;
  /** It chose a value in a list whose items are not marked as options. */
  picks?: boolean;
  /** The script went on to its next action with no wait. */
  unawaited?: boolean;
  /** It waited for something that a replay can't look for, which may have been any of the changes. */
  awaited?: boolean;
}

/** In written code a literal is meant as one. A model or a script has only the values to give. */
export function linkOf({ author }: Observation): Link {
  return author === 'code' ? 'possible' : 'certain';
}

export function nameOf({ element }: Observation): string {
  return element ? `"${element.label || element.role}"` : 'a prompt';
}
