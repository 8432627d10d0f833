import type { WatchMessage } from '../../page/watch/messages.js';
import type { DialogAnswer } from '../../workflow/steps.js';
import type { LibraryCall, SeenWait } from '../observation.js';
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

/** What only the script's library can tell. */
export type ScriptEntry =
  /** The script asked for an action. `straightOn`: as soon as its last one had returned. */
  | { type: 'call'; straightOn: boolean; call: LibraryCall }
  | { type: 'waited'; wait: SeenWait }
  /** It read the page's title, or something that a replay can't look at, such as the body of a response. */
  | { type: 'title'; title: string }
  | { type: 'unseen' };

/** What happened during a capture, in the order in which it was told. Every time is the browser's. */
export type LogEntry =
  | ScriptEntry
  | { type: 'message'; place: Place; message: WatchMessage; paths?: Promise<(string | undefined)[]> }
  | { type: 'script'; script: ForeignScript }
  /** A request that could write, with the scripts from outside that led to it. */
  | { type: 'request'; scripts: ForeignScript[]; at: number }
  | { type: 'loaded'; tabId: string }
  | { type: 'download' }
  /** A script's request was answered. */
  | { type: 'answered'; begunAt: number; at: number }
  /** `asked` is a document's wish to navigate; a navigation that `started` without one came from outside. */
  | { type: 'asked'; frameId: string; url: string; byScript: boolean }
  | { type: 'started'; tabId: string; url: string; how: string }
  | { type: 'chooser' }
  | { type: 'dialog'; answer: DialogAnswer };

/** When a message was sent, or 0 if it doesn't say. */
export function timeOf(message: WatchMessage): number {
  return message.kind === 'change' ? message.change.at : 'at' in message ? message.at : 0;
}

/** The two processes that tell of one navigation may do so in either order. */
export function outsideNavigations(log: LogEntry[]): Set<LogEntry> {
  const entries = log.filter(({ type }) => type === 'asked' || type === 'started');
  const outside = new Set(entries.filter(({ type }) => type === 'started'));
  for (const [index, asked] of entries.entries()) {
    if (asked.type !== 'asked') continue;
    const started = [...entries.slice(index + 1, index + 4), entries[index - 1]].find(
      (each) => each?.type === 'started' && outside.has(each) && each.tabId === asked.frameId && each.url === asked.url,
    );
    if (started) outside.delete(started);
  }
  return outside;
}
