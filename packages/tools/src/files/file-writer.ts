import { readFile } from 'node:fs/promises';
import { throwIfAborted } from '@terno/internal/abort';
import { isSecretFile } from '@terno/internal/secret-files';
import { messageOf } from '@terno/internal/text';
import {
  type ConversationState,
  type RunScope,
  TernoError,
  type ToolAccess,
  type ToolContext,
  type ToolPreview,
  type ToolReply,
} from '@terno/protocol';
import { Queue } from '../queue.js';
import type { Journal } from '../undo/journal.js';
import { diffOf } from './diff.js';
import { MAX_FILE_BYTES, save } from './save.js';
import { hashOf, type SeenFiles } from './seen-files.js';
import { type Location, statIfPresent, type Workspace } from './workspace.js';

export interface CurrentFile {
  name: string;
  /** Absent when there is no such file. */
  bytes?: Buffer;
  /** Whether it has changed since this conversation read it, or since the call's preview. */
  stale: boolean;
}

/** Works out a file's next content, or throws the reason why not. */
export type Change = (current: CurrentFile) => { bytes: Buffer; summary: string };

/** A tool's validated input. */
interface FileCall {
  path: string;
}

/** What a preview found. It has no `hash` when there was no file, or it could not be read. */
type Shown = { path: string; hash?: string };

export interface FileWriterParts {
  workspace: Workspace;
  seen: SeenFiles;
  journal?: Journal;
  writeOutside: boolean;
}

/** The one way by which tools change files: confined, one at a time, and journalled. */
export class FileWriter {
  readonly #queue = new Queue();
  /** What each call's preview showed. An approval can take minutes, and holds only for that. */
  readonly #previewed = new WeakMap<FileCall, Shown>();
  /** The same for the waiting calls of resumed runs, by conversation and then call. Their second preview is shown to nobody. */
  readonly #resumed = new Map<string, Map<string, Shown>>();

  constructor(private readonly parts: FileWriterParts) {}

  async preview(call: FileCall, change: Change, scope: RunScope): Promise<ToolPreview> {
    const file = await this.#locate(call.path);
    const memo: Shown = { path: file.path };
    this.#previewed.set(call, memo);
    const access: ToolAccess[] = [{ type: 'write', path: file.path }];
    try {
      const current = await this.#load(file, scope);
      if (current.bytes) memo.hash = hashOf(current.bytes);
      return { access, memo, display: await diffOf(file.name, current.bytes, change(current).bytes) };
    } catch (error) {
      // Failing now spares a needless prompt, but "no match" tells of a file's content, so for these the gate comes first.
      if (file.inside && !isSecretFile(file.name)) throw error;
      return { access, memo, note: `This is likely to fail: ${messageOf(error)}` };
    }
  }

  /** While `resume` runs, each call that waits in `state` is held to the preview with which it paused. */
  async resuming<Result>(state: ConversationState, resume: () => Promise<Result>): Promise<Result> {
    const shown = new Map<string, Shown>();
    for (const progress of state.run?.calls ?? []) {
      if (progress?.status !== 'waiting') continue;
      const { call, preview } = progress.request;
      if (typeof preview?.memo?.path === 'string') shown.set(call.id, preview.memo as Shown);
    }
    this.#resumed.set(state.id, shown);
    try {
      return await resume();
    } finally {
      this.#resumed.delete(state.id);
    }
  }

  apply(call: FileCall, change: Change, scope: ToolContext): Promise<ToolReply> {
    const { seen, journal } = this.parts;
    return this.#queue.run(async () => {
      const file = await this.#locate(call.path);
      const shown = this.#resumed.get(scope.conversationId)?.get(scope.callId) ?? this.#previewed.get(call);
      if (shown && shown.path !== file.path) {
        throw new TernoError(
          'invalid_input',
          `${call.path} now leads somewhere else, so nothing was written. Try again.`,
        );
      }
      const current = await this.#load(file, scope);
      if (shown && current.bytes && shown.hash !== hashOf(current.bytes)) current.stale = true;
      const { bytes, summary } = change(current);
      const display = await diffOf(file.name, current.bytes, bytes);
      throwIfAborted(scope.signal);

      const retract = await journal?.record(scope, file.path, current.bytes, bytes).catch((error: unknown) => {
        scope.notice(`The change to ${file.name} can't be undone: ${messageOf(error)}`, 'warning');
      });
      try {
        await save(file.path, bytes);
      } catch (cause) {
        await retract?.();
        const advice = 'Check its permissions, and that each part of its path is a folder.';
        throw new TernoError('storage', `Can't write ${file.name} (${messageOf(cause)}). ${advice}`, { cause });
      }
      // An edit doesn't show the model what someone else changed, so a stale file stays stale.
      return { content: summary, display, ...(!current.stale && { memo: seen.note(scope, file.path, bytes) }) };
    });
  }

  async #locate(path: string): Promise<Location> {
    const { workspace, writeOutside } = this.parts;
    const file = await workspace.locate(path);
    if (file.inside || writeOutside) return file;
    throw new TernoError(
      'invalid_input',
      `Refused: ${path} leads to ${file.path}, outside the working folder ${workspace.root}. Write inside it, or have the user set the \`writeOutside\` option.`,
    );
  }

  async #load({ path, name }: Location, scope: RunScope): Promise<CurrentFile> {
    const stats = await statIfPresent(path);
    if (!stats) return { name, stale: false };
    if (!stats.isFile()) throw new TernoError('invalid_input', `${name} is not a regular file. Give a file's path.`);
    if (stats.size > MAX_FILE_BYTES) {
      throw new TernoError(
        'invalid_input',
        `${name} is over 32 MiB, too large for this tool. Change it with a command.`,
      );
    }
    const bytes = await readFile(path);
    return { name, bytes, stale: this.parts.seen.changed(scope, path, bytes) };
  }
}
