import type { WatchMessage } from '../../page/watch/messages.js';
import type { DialogAnswer } from '../../workflow/steps.js';
import type { ScriptNature } from './scripts.js';

export interface ForeignScript {
  /** Counts up through a capture. */
  number: number;
  nature: Promise<ScriptNature>;
}

/** A document, for as long as it lives. */
export interface Place {
  tabId: string;
  frameId: string;
  /** The title of its frame; nothing for a top document. */
  frameTitle: Promise<string | undefined>;
}

/** What the browser told during a capture, in the order in which it came. */
export type LogEntry =
  | { type: 'message'; place: Place; message: WatchMessage; paths?: Promise<(string | undefined)[]> }
  | { type: 'script'; script: ForeignScript }
  /** A request that could write, with the scripts from outside that led to it. */
  | { type: 'request'; scripts: ForeignScript[]; at: number }
  | { type: 'loaded'; tabId: string; at: number }
  | { type: 'download' }
  /** A script's request was answered. Both times are the browser's. */
  | { type: 'answered'; begunAt: number; at: number }
  /** `asked` is a document's wish to navigate; a navigation that `started` without one came from outside. */
  | { type: 'asked'; frameId: string; url: string; byScript: boolean }
  | { type: 'started'; tabId: string; url: string; how: string }
  | { type: 'chooser' }
  /** The script asked its library for an action. `straightOn`: as soon as its last one had returned. */
  | { type: 'call'; straightOn: boolean }
  | { type: 'dialog'; answer: DialogAnswer };
