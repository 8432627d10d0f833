import type { RunIdentity } from '@terno/protocol';

export interface FileChange {
  path: string;
  before: Buffer | undefined;
  after: Buffer;
  folders: string[];
}

/** Told of each change before it is made. What it returns takes the entry back. */
export interface ChangeLog {
  record(scope: RunIdentity, change: FileChange): Promise<() => Promise<void>>;
}
