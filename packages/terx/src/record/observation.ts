import type { DialogAnswer } from '../contract/steps.js';
import type { Deed } from '../page/capture/sightings.js';
import type { Subject } from '../page/subject.js';

/** An action that has been taken, in literal words: it is matched to variables only afterwards. */
export interface Observation {
  deed: Deed | { action: 'navigate'; url: string } | { action: 'waitFor'; text: string };
  subject?: Subject;
  origin?: string;
  pageOrigin?: string;
  /** The title of its frame. */
  frame?: string;
  tab: number;
  /** For an upload: where each file is, if that is known. */
  paths?: (string | undefined)[];
  /** Whether the postcondition held just before. */
  proven?: boolean;
  dialogs: DialogAnswer[];
}
