import type { ElementDescription } from '../page/lookalikes.js';
import type { Deed } from '../page/watch/messages.js';
import type { DialogAnswer } from '../workflow/steps.js';

/** An action that has been taken, in literal words: it is matched to variables only afterwards. */
export interface Observation {
  deed: Deed | { action: 'navigate'; url: string } | { action: 'waitFor'; text: string };
  subject?: ElementDescription;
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
