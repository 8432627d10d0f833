import { TernoError } from '@terno/protocol';

export const FORMAT_VERSION = 3;
export const ID = /^\w[\w.:/-]{0,199}$/;

export interface ConversationSummary {
  id: string;
  /** The start of the user's first message. */
  title: string;
  user?: string;
  /** An ISO 8601 time. */
  updatedAt: string;
  /** Set when not even its first entry can be read. It then has no title or user, and can only be deleted. */
  damaged?: true;
}

export interface SaveOptions {
  /**
   * Every entry must outlast this process. This says when it must outlast a power failure: `true`, at once; `false`, once
   * a later one does; `background`, before the next one that is not `false` has been added. Default: true.
   */
  sync?: boolean | 'background';
}

/** Where conversations are kept: for each, a list of text entries that only grows. Implement it to keep them elsewhere. */
export interface ConversationLog {
  /** Only a log that says so gets `sync: 'background'`. */
  readonly syncsInBackground?: boolean;
  /**
   * Adds the entry at `position`, from 0, durably. False, with nothing changed, if that is not the next position:
   * of several writers, exactly one wins. `title` and `user` come with position 0.
   */
  append(
    id: string,
    position: number,
    entry: string,
    title?: string,
    user?: string,
    options?: SaveOptions,
  ): Promise<boolean>;
  /** The entries, byte for byte. None for an unknown id. */
  read(id: string): Promise<string[]>;
  /** Most recently changed first. With `user`, only theirs. Those that are `damaged` are listed only on request. */
  list(limit: number, user?: string, options?: { damaged?: boolean }): Promise<ConversationSummary[]>;
  delete(id: string): Promise<void>;
  close?(): Promise<void>;
}

export function refuseNewer(version: unknown, id: string): void {
  if (typeof version !== 'number' || version <= FORMAT_VERSION) return;
  throw new TernoError(
    'unsupported_version',
    `Conversation ${id} has format ${version}; this release reads up to ${FORMAT_VERSION}. Upgrade Terno.`,
  );
}

export function damaged(id: string, problem: string): TernoError {
  return new TernoError(
    'storage',
    `Conversation ${id} is damaged: ${problem}. Restore it from a backup, or start a new one.`,
  );
}
