import { readFile } from 'node:fs/promises';
import { throwIfAborted } from '@terno/internal/abort';
import { isSecretFile } from '@terno/internal/secret-files';
import { messageOf } from '@terno/internal/text';
import { type RunScope, TernoError, type ToolAccess, type ToolPreview, type ToolReply } from '@terno/protocol';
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
  readonly #previewed = new WeakMap<FileCall, { path: string; hash?: string }>();

  constructor(private readonly parts: FileWriterParts) {}

  async preview(call: FileCall, change: Change, scope: RunScope): Promise<ToolPreview> {
    const file = await this.#locate(call.path);
    this.#previewed.set(call, { path: file.path });
    const access: ToolAccess[] = [{ type: 'write', path: file.path }];
    try {
      const current = await this.#load(file, scope);
      this.#previewed.set(call, { path: file.path, hash: current.bytes && hashOf(current.bytes) });
      return { access, display: await diffOf(file.name, current.bytes, change(current).bytes) };
    } catch (error) {
      // Failing now spares a needless prompt, but "no match" tells of a file's content, so for these the gate comes first.
      if (file.inside && !isSecretFile(file.name)) throw error;
      return { access, note: `This is likely to fail: ${messageOf(error)}` };
    }
  }

  apply(call: FileCall, change: Change, scope: RunScope): Promise<ToolReply> {
    const { seen, journal } = this.parts;
    return this.#queue.run(async () => {
      const file = await this.#locate(call.path);
      const shown = this.#previewed.get(call);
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
